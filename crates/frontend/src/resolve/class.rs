//! Classes and instances.

use super::data::via_type;
use super::types::split_forall;
use super::{Namespace, Resolver};
use crate::resolved::*;
use idler_syntax::Extension;
use idler_syntax::ast::{self, DeclarationKind};
use rustc_hash::{FxHashMap, FxHashSet};

/// Each method that a class declares, with its type.
pub(super) fn method_signatures(class: &ast::Class) -> impl Iterator<Item = (&ast::Name, &ast::Type)> {
    let signatures = class.declarations.iter().filter_map(|declaration| match &declaration.kind {
        DeclarationKind::Signature { names, ty } => Some(names.iter().map(move |name| (name, ty))),
        _ => None,
    });
    signatures.flatten()
}

impl Resolver<'_> {
    pub(super) fn class(&mut self, source: &ast::Class) -> TypeDeclaration {
        let depth = self.type_variables.depth();
        let head = self.head(&source.head, None);
        let context = self.types(&source.context);
        let dependency = |it: &ast::Dependency| (self.positions(&it.from, &head), self.positions(&it.to, &head));
        let dependencies = source.dependencies.iter().map(dependency).collect();
        let method = |(name, ty): (&ast::Name, _)| Method {
            name: self.own(&name.text),
            ty: self.signature(ty),
            default_signature: None,
            default: None,
        };
        let methods = method_signatures(source).map(method).collect();
        let mut class = Class { context, dependencies, families: Vec::new(), family_defaults: Vec::new(), methods };
        for declaration in &source.declarations {
            match &declaration.kind {
                DeclarationKind::Family(family) => class.families.push(self.family(family)),
                DeclarationKind::DefaultSignature { names, ty } => {
                    for name in names {
                        if let Some(method) = self.own_method(&mut class.methods, name, &head.name) {
                            method.default_signature = Some(self.signature(ty));
                        }
                    }
                }
                _ => {}
            }
        }
        // Default methods are checked after all types, so what they mention does not order the types.
        let mentioned = self.mentioned_types.len();
        if !self.has(Extension::ScopedTypeVariables) {
            self.type_variables.unwind(depth);
        }
        self.default_methods(source, &head.name, &mut class.methods);
        self.mentioned_types.truncate(mentioned);
        self.type_variables.unwind(depth);
        for declaration in &source.declarations {
            if let DeclarationKind::TypeInstance(equation) = &declaration.kind {
                class.family_defaults.extend(self.type_equation(equation, Some(&head.name)));
            }
        }
        TypeDeclaration { head, kind: TypeDeclarationKind::Class(class) }
    }

    fn positions(&mut self, names: &[ast::Name], head: &Head) -> Vec<usize> {
        let position = |name: &ast::Name| {
            let position = head.parameters.iter().position(|parameter| parameter.variable.text == name.text);
            if position.is_none() {
                self.error(name.span, format!("`{name}` is not a parameter of `{}`", head.name));
            }
            position
        };
        names.iter().filter_map(position).collect()
    }

    fn own_method<'m>(
        &mut self,
        methods: &'m mut [Method],
        name: &ast::Name,
        class: &Global,
    ) -> Option<&'m mut Method> {
        let name = self.member_of(class, Namespace::Value, name)?;
        methods.iter_mut().find(|method| method.name == name)
    }

    fn default_methods(&mut self, source: &ast::Class, class: &Global, methods: &mut [Method]) {
        let declared: FxHashMap<&str, _> = method_signatures(source).map(|(name, ty)| (&*name.text, ty)).collect();
        let annotations = self.annotations(&source.declarations, &declared.keys().copied().collect());
        for (name, clauses) in self.method_bindings(&source.declarations) {
            let Some(method) = self.own_method(methods, name, class) else { continue };
            method.default = Some(self.scoped(|this| {
                let is_explicit = declared.get(&*name.text).is_some_and(|ty| split_forall(ty).0.is_some());
                if let TypeKind::Forall(binders, _) = &method.default_signature.as_ref().unwrap_or(&method.ty).kind
                    && (is_explicit || method.default_signature.is_some())
                    && this.has(Extension::ScopedTypeVariables)
                {
                    binders
                        .iter()
                        .for_each(|it| this.type_variables.bind(it.variable.text.clone(), it.variable.clone()));
                }
                this.function(
                    Variable::Global(method.name.clone()),
                    name,
                    clauses,
                    None,
                    annotations.inline(&name.text),
                )
            }));
        }
    }

    fn method_bindings<'s>(&mut self, declarations: &'s [ast::Declaration]) -> Vec<(&'s ast::Name, &'s [ast::Clause])> {
        let functions = declarations.iter().filter_map(|declaration| match &declaration.kind {
            DeclarationKind::Function { name, clauses } => Some((name, &clauses[..])),
            _ => None,
        });
        let bindings: Vec<_> = functions.collect();
        self.require_distinct(bindings.iter().map(|(name, _)| *name), "is defined twice");
        bindings
    }

    pub(super) fn instance(&mut self, source: &ast::Instance) -> Option<Instance> {
        let depth = self.type_variables.depth();
        let head = self.instance_head(&source.ty, source.overlap)?;
        let families =
            source.declarations.iter().filter_map(|it| self.family_instance(it, Some(&head.class))).collect();
        let bindings = self.method_bindings(&source.declarations);
        let defined: FxHashSet<&str> = bindings.iter().map(|(name, _)| &*name.text).collect();
        let annotations = self.annotations(&source.declarations, &defined);
        let mut methods = Vec::new();
        if self.has(Extension::ScopedTypeVariables) {
            for (name, clauses) in bindings {
                let Some(method) = self.member_of(&head.class, Namespace::Value, name) else { continue };
                let (signature, inline) =
                    (annotations.signatures.get(&*name.text).copied(), annotations.inline(&name.text));
                methods.push(self.function(Variable::Global(method), name, clauses, signature, inline));
            }
        } else {
            // The instance's variables still scope over the signatures of its methods.
            let signature =
                |(name, _): &(&ast::Name, _)| Some(self.signature(annotations.signatures.get(&*name.text)?));
            let signatures: Vec<_> = bindings.iter().map(signature).collect();
            self.type_variables.unwind(depth);
            for ((name, clauses), signature) in bindings.into_iter().zip(signatures) {
                let Some(method) = self.member_of(&head.class, Namespace::Value, name) else { continue };
                let function =
                    self.function(Variable::Global(method), name, clauses, None, annotations.inline(&name.text));
                methods.push(Function { signature, ..function });
            }
        }
        Some(Instance { head, families, methods })
    }

    pub(super) fn standalone_deriving(
        &mut self,
        strategy: Option<&ast::Strategy>,
        overlap: Option<Overlap>,
        ty: &ast::Type,
    ) -> Option<StandaloneDeriving> {
        let mut variables = self.bind_implicitly(via_type(strategy));
        let strategy = self.strategy(strategy);
        let mut head = self.instance_head(ty, overlap)?;
        variables.append(&mut head.variables);
        Some(StandaloneDeriving { head: InstanceHead { variables, ..head }, strategy })
    }

    /// Its variables stay in scope.
    fn instance_head(&mut self, source: &ast::Type, overlap: Option<Overlap>) -> Option<InstanceHead> {
        let (explicit, body) = split_forall(source);
        let variables = self.quantify(explicit, [body]);
        let (context, body) = match &body.kind {
            ast::TypeKind::Qualified(context, body) => (self.types(context), &**body),
            _ => (Vec::new(), body),
        };
        let (class, arguments) = self.constructor_application(body, "a class")?;
        Some(InstanceHead { variables, context, class, arguments, overlap, span: source.span })
    }
}
