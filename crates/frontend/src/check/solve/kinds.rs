//! Instances and equations that differ only in kinds.
//!
//! Note [Choosing by kind]
//!
//! Types do not record kinds, so `(path :: Symbol) :> rest` would match `Capture a :> rest` too. A variable
//! that stands where any kind may, but has a particular one, therefore comes with a condition. After a match,
//! the kind of what it stands for is worked out from the head of that type. Where that fails, the match holds.

use crate::check::Checker;
use crate::check::known::CONSTRAINT;
use crate::check::unify::Fit;
use crate::interface::KindConditions;
use crate::resolved::Global;
use crate::types::{Substitution, Type};

impl Checker<'_> {
    /// For the arguments of a class or family, as written in this module.
    pub(in crate::check) fn kind_conditions(&mut self, owner: &Global, patterns: &[Type]) -> KindConditions {
        let mut conditions = KindConditions::new();
        let parameters = match self.declared_kind(owner) {
            Some(Type::Forall(scheme)) => self.parameter_kinds(&scheme.body),
            _ => Vec::new(),
        };
        for (position, pattern) in patterns.iter().enumerate() {
            let is_variable = &mut |part: &Type| matches!(part, Type::Bound(_));
            let is_open = parameters.get(position).is_some_and(|kind| self.any_part(kind, is_variable));
            match self.head(pattern) {
                Type::Constructor(name, parts) => conditions.extend(self.kind_conditions(&name, &parts)),
                Type::Bound(number) if is_open => {
                    let kind = self.kind_of_variable(number);
                    // A tuple of constraints cannot be told from a tuple of types.
                    if matches!(self.head(&kind), Type::Constructor(name, _) if name.hash != CONSTRAINT) {
                        conditions.push((number, self.generalise_kind(&kind)));
                    }
                }
                _ => {}
            }
        }
        conditions
    }

    pub(super) fn meets(&mut self, conditions: &KindConditions, found: &[(u32, Type)]) -> bool {
        conditions.iter().all(|(number, kind)| {
            let actual = self.kind_of(&Type::Bound(*number).substitute(found));
            actual.is_none_or(|actual| self.may_be_kind(kind, &actual))
        })
    }

    pub(super) fn may_be_kind(&mut self, condition: &Type, kind: &Type) -> bool {
        let pattern = if let Type::Forall(scheme) = condition { &scheme.body } else { condition };
        let kind = self.instantiate_kind(kind);
        self.fit(pattern, &kind, &mut Substitution::new()) != Fit::Apart
    }

    /// Lets rigid variables have the kinds that the conditions ask of the variables they stand for.
    pub(in crate::check) fn assume_kinds(&mut self, conditions: &KindConditions, skolems: &Substitution) {
        for (number, kind) in conditions {
            if let Type::Skolem(skolem) = Type::Bound(*number).substitute(skolems) {
                self.skolems[skolem as usize].kind = Some(kind.clone());
            }
        }
    }

    fn declared_kind(&mut self, name: &Global) -> Option<Type> {
        match name.text.strip_prefix('\'') {
            Some(promoted) => {
                Some(self.environment.constructor(&Global::new(name.module.clone(), promoted))?.signature.clone())
            }
            None => Some(self.environment.type_constructor(name)?.kind.clone()),
        }
    }

    pub(super) fn kind_of(&mut self, ty: &Type) -> Option<Type> {
        let (kind, applied) = match self.head(ty) {
            Type::Constructor(name, arguments) | Type::Family(name, arguments) => {
                (self.declared_kind(&name)?, arguments.len())
            }
            Type::Apply(pair) => (self.kind_of(&pair[0])?, 1),
            Type::Skolem(skolem) => (self.skolems[skolem as usize].kind.clone()?, 0),
            Type::Natural(_) => (Type::named("GHC.Types", "Nat", []), 0),
            Type::Symbol(_) => (Type::named("GHC.Types", "Symbol", []), 0),
            _ => return None,
        };
        (0..applied).try_fold(self.instantiate_kind(&kind), |kind, _| Some(self.head(&kind).unapply()?.1))
    }
}
