//! `hs-boot` files, which declare enough of a module to break a cycle of imports.

use crate::ast::{Body, Clause, Declaration, DeclarationKind, Expr, ExprKind, Guarded, Module, Name};

/// What follows the extension of a module's file in that of its boot file.
pub const BOOT_SUFFIX: &str = "-boot";

/// Gives each signature the definition `x = x`, so that the file can be checked as any module is.
pub fn define_signatures(module: &mut Module) {
    let signed = module.declarations.iter().flat_map(|declaration| match &declaration.kind {
        DeclarationKind::Signature { names, .. } => &names[..],
        _ => &[],
    });
    let definitions: Vec<Declaration> = signed.map(circular_definition).collect();
    module.declarations.extend(definitions);
}

fn circular_definition(name: &Name) -> Declaration {
    let span = name.span;
    let result = Expr { kind: ExprKind::Variable(name.clone()), span };
    let body = Body { branches: vec![Guarded { guards: Vec::new(), result, span }], bindings: Vec::new() };
    let clauses = vec![Clause { patterns: Vec::new(), body, span }];
    Declaration { kind: DeclarationKind::Function { name: name.clone(), clauses }, span }
}
