//! From parsed Haskell to Core, one module at a time.
//!
//! `resolve` gives the `resolved` tree, `check` gives the `elaborated` tree and the module's [`Interface`],
//! and `lower` gives Core.

#![forbid(unsafe_code)]

mod check;
mod coverage;
mod derive;
mod elaborated;
pub mod interactive;
mod interface;
mod lower;
mod resolve;
mod resolved;
mod table;
mod types;

pub use interface::Interface;

use idler_core::GlobalId;
use idler_diagnostics::{Diagnostic, SourceFile};
use idler_syntax::{Extension, ast};
use std::sync::Arc;

/// Finds a module's interface by its name. It is also asked for modules that are imported only indirectly,
/// and for those of the library that desugared code names.
pub type Interfaces<'a> = &'a dyn Fn(&str) -> Option<Arc<Interface>>;

#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// The name under which the module is compiled, which is unique in a program.
    pub identity: &'a str,
    /// It is part of idler's library, and may use `foreign import prim`.
    pub library: bool,
    /// It must define `main`.
    pub entry: bool,
    /// Every use of shared state notes its source line, and not only those that can block.
    pub traced: bool,
}

pub struct Compiled {
    pub interface: Interface,
    pub core: idler_core::Module,
    /// For an entry module, a definition of type `IO t`.
    pub main: Option<GlobalId>,
    /// Warnings.
    pub diagnostics: Vec<Diagnostic>,
}

pub fn compile(
    module: &ast::Module,
    file: &SourceFile,
    options: Options,
    interfaces: Interfaces,
) -> Result<Compiled, Vec<Diagnostic>> {
    let check::Checked { interface, module, main, diagnostics } = elaborate(module, file, options, interfaces)?;
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Err(diagnostics);
    }
    Ok(Compiled { interface, core: lower::lower(&module, file, !options.library), main, diagnostics })
}

/// Makes no Core. There is an interface even after type errors, so that importers can be checked too.
pub fn check(
    module: &ast::Module,
    file: &SourceFile,
    options: Options,
    interfaces: Interfaces,
) -> (Option<Interface>, Vec<Diagnostic>) {
    match elaborate(module, file, options, interfaces) {
        Ok(checked) => (Some(checked.interface), checked.diagnostics),
        Err(errors) => (None, errors),
    }
}

/// The interface of `GHC.Prim`, which has no source file and no Core.
pub fn primitive_interface() -> Interface {
    let source = check::primitives::source();
    let parsed = idler_syntax::parse("GHC/Prim.hs", source.as_bytes(), &Default::default(), &mut |_, _| None);
    let options = Options { identity: check::primitives::MODULE, library: true, entry: false, traced: false };
    let compiled = parsed.module.and_then(|module| compile(&module, &parsed.file, options, &|_| None));
    compiled.expect("the table of primitives is valid Haskell").interface
}

/// Fails if the names cannot be resolved, or the checker gives up.
type Reading = Result<check::Checked, Vec<Diagnostic>>;

/// A module that names no language, and has errors as GHC2021, is read again as Haskell 2010.
fn elaborate(module: &ast::Module, file: &SourceFile, options: Options, interfaces: Interfaces) -> Reading {
    let prelude = module.extensions.has(Extension::ImplicitPrelude).then_some("Prelude");
    let names = module.imports.iter().map(|import| &*import.module.text).chain(prelude);
    let imports: Vec<Arc<Interface>> = names.filter_map(interfaces).collect();
    let exports_of = |name: &str| imports.iter().find(|import| import.name() == name).map(|import| import.exports());
    let read_with = |extensions| {
        let (resolved, exports) = resolve::resolve(module, extensions, options.identity, &exports_of, interfaces)?;
        check::check(resolved, exports, file, options, &imports, interfaces)
    };
    let first: Reading = read_with(module.extensions);
    match module.extensions.as_haskell_2010() {
        Some(older) if errors(&first) > 0 && !options.library => std::cmp::min_by_key(first, read_with(older), errors),
        _ => first,
    }
}

fn errors(reading: &Reading) -> usize {
    // A reading that stops at the names has not got as far as one that has type errors.
    reading.as_ref().map_or(usize::MAX, |checked| checked.diagnostics.iter().filter(|it| it.is_error()).count())
}
