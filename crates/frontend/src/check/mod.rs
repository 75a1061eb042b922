//! The type checker: from the resolved tree to the elaborated one.
//!
//! It is bidirectional. Equalities are solved as they arise where that is safe. Class constraints, and the
//! other equalities, are collected under implications that record what was given, and are solved when a
//! binding is generalised, after each top-level definition, and at the end of the module.

mod advice;
mod boot;
mod build;
mod built_in;
mod constraint;
mod declare;
mod describe;
mod display;
mod effort;
mod environment;
mod known;
pub mod primitives;
mod provenance;
mod report;
mod solve;
mod term;
mod unify;
mod variables;

pub use describe::Describer;

use crate::elaborated::{self, HoleId, Variable};
use crate::interface::{Interface, Value, ValueForm};
use crate::resolve::{Exports, Namespace};
use crate::resolved::{self, BindingKind, FamilyInstance, Global, Supply, Text, TypeDeclarationKind};
use crate::types::{Substitution, Type, TypeVariable};
use crate::{Interfaces, Options};
use constraint::{Assumptions, Cause, Constraint, Origin};
use environment::Environment;
use idler_core::{GlobalId, Inline};
use idler_diagnostics::{Diagnostic, SourceFile, Span};
use idler_syntax::Extensions;
use known::Known;
use provenance::Provenance;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::Cell;
use std::sync::Arc;
use variables::{Level, Skolem, Unknown};

/// With errors among the diagnostics, the interface is still of use but the module is not.
pub struct Checked {
    pub interface: Interface,
    pub module: elaborated::Module,
    pub main: Option<GlobalId>,
    pub diagnostics: Vec<Diagnostic>,
}

struct Checker<'a> {
    module: Text,
    file: &'a SourceFile,
    extensions: Extensions,
    library: bool,
    traced: bool,
    known: Known,
    supply: Supply,
    provenance: Provenance,
    diagnostics: Vec<Diagnostic>,
    /// Shown only if there are no errors.
    warnings: Vec<Diagnostic>,

    environment: Environment<'a>,
    /// Locals are unique, so nothing is ever taken out of this map or the next three.
    variables: FxHashMap<Variable, term::Entry>,
    /// What the type variables of the signatures and instances being checked stand for.
    scoped_variables: FxHashMap<u32, Type>,
    variable_kinds: FxHashMap<u32, Type>,
    /// What type variables stand for where they are used as kinds.
    kind_variables: FxHashMap<u32, Type>,
    /// The variables of pattern bindings whose patterns are not checked yet.
    awaiting_pattern: FxHashMap<Variable, Type>,
    /// Those given so far to the dictionaries and the methods of instances.
    instance_names: FxHashSet<GlobalId>,

    unknowns: Vec<Unknown>,
    skolems: Vec<Skolem>,
    assumptions: Assumptions,
    /// In the innermost scope.
    wanted: Vec<Constraint>,
    /// What earlier top-level definitions left for the end of the module.
    unsolved: Vec<Constraint>,
    goals: Vec<solve::Goal>,
    /// Where the constraint arose whose search for instances was given up.
    endless_search: Option<Span>,
    /// The least unknown solved in this round of the solver.
    oldest_solved: u32,
    /// Unknowns of this level or deeper may be solved anywhere. See Note [Untouchable unknowns].
    forced_from: Level,
    /// No more will be learnt, so the solver takes what fits rather than wait for what might.
    committing: bool,
    /// How many reductions of families are under way.
    reductions: u32,
    /// The effort that has gone into this definition.
    steps: Cell<usize>,
    broken_cycles: u32,

    output: elaborated::Module,
    /// The type behind each `RepId` but the first.
    represented: Vec<Type>,
    numbers: Vec<term::Number>,
    placed_calls: Vec<term::PlacedCall>,
    enumerations: Vec<(Span, HoleId, Type)>,
    unsafe_coercions: Vec<(HoleId, [Type; 2])>,
    lifted_instantiations: Vec<(Span, Type)>,
    /// Variables that are bound to thunks, each with why.
    lazy_variables: Vec<(Span, Type, &'static str)>,
    holes: Vec<report::Hole>,
}

pub fn check(
    mut module: resolved::Module,
    exports: Exports,
    file: &SourceFile,
    options: Options,
    imports: &[Arc<Interface>],
    interfaces: Interfaces,
) -> Result<Checked, Vec<Diagnostic>> {
    let mut checker = Checker::new(&module.name, module.extensions, file, options, imports, interfaces);
    checker.supply = std::mem::take(&mut module.supply);
    let attempt = checker.attempt(|checker| {
        checker.check_module(&module);
        let main = if options.entry { checker.check_main(&module, &exports) } else { None };
        checker.finish(&module);
        // No module can import itself, so the only interface with its name that it can see is that of its boot file.
        if let Some(boot) = interfaces(options.identity) {
            checker.check_against_boot(&boot);
        }
        main
    });
    let main = attempt.map_err(|reason| checker.diagnostics.drain(..).chain([*reason]).collect::<Vec<_>>())?;
    let Checker { environment, output, diagnostics: errors, warnings, .. } = checker;
    let mut diagnostics = if errors.is_empty() { warnings } else { errors };
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    diagnostics.dedup_by_key(|diagnostic| diagnostic.span);
    Ok(Checked { interface: environment.into_interface(exports), module: output, main, diagnostics })
}

impl<'a> Checker<'a> {
    fn new(
        name: &Text,
        extensions: Extensions,
        file: &'a SourceFile,
        options: Options,
        imports: &[Arc<Interface>],
        interfaces: Interfaces<'a>,
    ) -> Self {
        Checker {
            module: name.clone(),
            file,
            extensions,
            library: options.library,
            traced: options.traced,
            known: Known::new(),
            supply: Supply::default(),
            provenance: Provenance::default(),
            diagnostics: Vec::new(),
            warnings: Vec::new(),
            environment: Environment::new(name.clone(), imports, interfaces),
            variables: FxHashMap::default(),
            scoped_variables: FxHashMap::default(),
            variable_kinds: FxHashMap::default(),
            kind_variables: FxHashMap::default(),
            awaiting_pattern: FxHashMap::default(),
            instance_names: FxHashSet::default(),
            unknowns: Vec::new(),
            skolems: Vec::new(),
            assumptions: Assumptions::default(),
            wanted: Vec::new(),
            unsolved: Vec::new(),
            goals: Vec::new(),
            endless_search: None,
            oldest_solved: 0,
            forced_from: Level::MAX,
            committing: false,
            reductions: 0,
            steps: Cell::new(0),
            broken_cycles: 0,
            output: elaborated::Module { name: name.clone(), ..Default::default() },
            represented: Vec::new(),
            numbers: Vec::new(),
            placed_calls: Vec::new(),
            enumerations: Vec::new(),
            unsafe_coercions: Vec::new(),
            lifted_instantiations: Vec::new(),
            lazy_variables: Vec::new(),
            holes: Vec::new(),
        }
    }

    fn check_module(&mut self, module: &resolved::Module) {
        if &*self.module == built_in::MODULE {
            self.output.constructors.extend(built_in::layouts());
        }
        module.types.iter().for_each(|group| self.declare_types(group));
        // An associated equation takes the kinds of its variables from the head around it.
        module.instances.iter().filter(|it| !it.families.is_empty()).for_each(|it| self.check_head_kinds(&it.head));
        family_instances(module).for_each(|instance| self.declare_family_instance(instance));
        let written: Vec<_> = module.instances.iter().filter_map(|it| self.declare_written_instance(it)).collect();
        let derived = self.derive_instances(module);
        if &*self.module == primitives::MODULE {
            self.declare_primitives(&module.foreign_imports);
        } else {
            self.define_variants(module);
            module.foreign_imports.iter().for_each(|import| self.declare_foreign(import));
        }
        for group in &module.values {
            let bindings = self.check_group(group);
            self.output.bindings.extend(bindings);
            self.solve_definition();
        }
        for binding in module.values.iter().flat_map(|group| &group.bindings) {
            if let BindingKind::PatternSynonym(synonym) = &binding.kind {
                self.check_builder(synonym);
                self.solve_definition();
            }
        }
        for declaration in module.types.iter().flatten() {
            if let TypeDeclarationKind::Class(class) = &declaration.kind {
                self.check_default_methods(&declaration.head, class);
            }
        }
        written.iter().chain(&derived).for_each(|instance| self.check_instance(instance));
    }

    fn solve_definition(&mut self) {
        self.solve();
        self.unsolved.append(&mut self.wanted);
        self.steps.set(0);
    }

    /// Defines `main` at the type `IO t`, however general its own is.
    fn check_main(&mut self, module: &resolved::Module, exports: &Exports) -> Option<GlobalId> {
        let Some(main) = &module.main else {
            self.error(Span::default(), "this module is a program's entry, so it must define `main`");
            return None;
        };
        let span = top_level_variables(module).into_iter().find(|it| it.0 == main).map(|it| it.1).unwrap_or_default();
        if &*self.module == "Main" && exports.find(Namespace::Value, "main").is_none() {
            self.error(span, "the module `Main` must export `main`");
        }
        let (expr, found) = self.infer_variable(span, &resolved::Variable::Global(main.clone()))?;
        let expected = Type::named("GHC.Types", "IO", [self.fresh()]);
        let body = self.subsume(expr, &found, &expected, &Origin { span, cause: Cause::Use(main.text.clone()) });
        let name = Global::new(self.module.clone(), "$main");
        self.define(&name, Inline::Default, body);
        Some(name.id())
    }

    fn finish(&mut self, module: &resolved::Module) {
        let defaults = module.defaults.as_ref().map(|types| types.iter().map(|it| self.type_of_any_kind(it)).collect());
        self.wanted.append(&mut self.unsolved);
        self.solve_finally(defaults);
        if self.diagnostics.is_empty() {
            self.fill_numbers();
            self.settle_places();
            self.settle_enumerations();
            self.settle_unsafe_coercions();
            self.check_lifted_instantiations();
            self.check_lazy_variables();
            self.settle_reps();
        }
        for (name, span) in top_level_variables(module) {
            let ty = self.exportable(&self.variables[&Variable::Global(name.id())].ty);
            if self.rep_so_far(&ty) != idler_core::Rep::Lazy {
                self.error(
                    span,
                    format!("`{name}` is at the top level, so it cannot have the unlifted type `{}`", self.show(&ty)),
                );
            }
            self.environment.values.declare(name, Value { ty, form: ValueForm::Defined });
        }
    }

    /// The type as an interface may hold it. Whatever nothing determined is `Any`.
    fn exportable(&self, ty: &Type) -> Type {
        let open = |part: &Type| matches!(part, Type::Unknown(_) | Type::Skolem(_));
        self.resolved(ty).rewrite(&mut |part| open(part).then(|| Type::named("GHC.Types", "Any", [])))
    }
}

fn bind_parameters(parameters: &[TypeVariable], arguments: &[Type]) -> Substitution {
    parameters.iter().map(|parameter| parameter.number).zip(arguments.iter().cloned()).collect()
}

fn family_instances(module: &resolved::Module) -> impl Iterator<Item = &FamilyInstance> {
    module.family_instances.iter().chain(module.instances.iter().flat_map(|instance| &instance.families))
}

fn top_level_variables<'m>(module: &'m resolved::Module) -> Vec<(&'m Global, Span)> {
    let mut found = Vec::new();
    let mut add = |variable: &'m resolved::Variable, span| {
        if let resolved::Variable::Global(name) = variable {
            found.push((name, span));
        }
    };
    for binding in module.values.iter().flat_map(|group| &group.bindings) {
        match &binding.kind {
            BindingKind::Function(function) => add(&function.name, function.name_span),
            BindingKind::Pattern { pattern, .. } => pattern.for_each_variable(&mut add),
            BindingKind::PatternSynonym(_) | BindingKind::Implicit(..) => {}
        }
    }
    found
}
