//! Declarations that are well kinded, but that could never be used or would make the solver inconsistent.

use crate::check::Checker;
use crate::check::unify::Stuck;
use crate::interface::{Class, Instance};
use crate::resolved::Global;
use crate::types::{Type, TypeVariable};
use idler_diagnostics::{Diagnostic, Span};
use idler_syntax::Extension;
use rustc_hash::FxHashSet;

impl Checker<'_> {
    /// Reports a variable that classes constrain, and that nothing else mentions.
    pub(in crate::check) fn check_unambiguous(&mut self, span: Span, ty: &Type) {
        let Type::Forall(scheme) = ty else { return };
        if self.extensions.has(Extension::AllowAmbiguousTypes) {
            return;
        }
        for variable in scheme.variables.iter().filter(|variable| !scheme.body.mentions(variable.number)) {
            let constraints: Vec<&Type> = scheme.context.iter().filter(|it| it.mentions(variable.number)).collect();
            if !constraints.is_empty() && constraints.iter().all(|it| self.says_nothing_of(it, variable)) {
                let name = &variable.name;
                let message =
                    format!("this type is ambiguous: `{name}` occurs only in constraints, so no use can settle it");
                let note = "with AllowAmbiguousTypes, a type application could";
                self.diagnostics.push(Diagnostic::error(span, message).with_note(note));
            }
        }
    }

    /// Whether it is a class of just that variable, with no dependency that could determine it.
    fn says_nothing_of(&mut self, constraint: &Type, variable: &TypeVariable) -> bool {
        let Type::Constructor(name, arguments) = constraint else { return false };
        let entity = self.environment.type_constructor(name);
        matches!(arguments[..], [Type::Bound(number)] if number == variable.number)
            && entity.as_ref().and_then(|it| it.class()).is_some_and(|class| class.dependencies.is_empty())
    }

    pub(super) fn check_not_own_superclass(&mut self, span: Span, name: &Global) {
        let (mut waiting, mut seen) = (vec![name.clone()], FxHashSet::default());
        while let Some(next) = waiting.pop() {
            let entity = self.environment.type_constructor(&next);
            for superclass in entity.iter().filter_map(|it| it.class()).flat_map(|class| &class.superclasses) {
                let Type::Constructor(superclass, _) = superclass else { continue };
                if **superclass == *name {
                    return self.error(span, format!("the class `{name}` is its own superclass"));
                }
                if superclass.module == self.module && seen.insert(superclass.hash) {
                    waiting.push(Global::clone(superclass));
                }
            }
        }
    }

    /// Whether two instances agree on what a dependency determines, wherever both apply.
    pub(super) fn respect_dependencies(&mut self, class: &Class, first: &Instance, second: &Instance) -> bool {
        class.dependencies.iter().all(|(from, to)| {
            let (lefts, rights) = (self.fresh_for(&first.variables), self.fresh_for(&second.variables));
            let mut unifies = |&position: &usize| match (first.arguments.get(position), second.arguments.get(position))
            {
                (Some(a), Some(b)) => {
                    self.try_unify(&a.substitute(&lefts), &b.substitute(&rights), &mut Stuck::new()).is_ok()
                }
                _ => true,
            };
            !from.iter().all(&mut unifies) || to.iter().all(unifies)
        })
    }

    pub(in crate::check) fn has_family(&self, ty: &Type) -> bool {
        self.any_part(ty, &mut |part| matches!(part, Type::Family(..)))
    }
}
