//! `Coercible`: whether two types are the same once newtypes are erased.

use crate::check::Checker;
use crate::check::constraint::Wanted;
use crate::check::known::COERCIBLE;
use crate::check::unify::{Fit, same_shape};
use crate::interface::{ConstructorForm, DataConstructor, TypeForm};
use crate::resolved::{Global, Role};
use crate::types::{Name, Substitution, Type};
use std::rc::Rc;

/// Past this depth a recursive newtype is compared by its arguments instead of being unwrapped again.
const UNWRAP_DEPTH: u32 = 12;

impl Checker<'_> {
    /// Says whether the constraint was solved, or replaced by simpler ones.
    pub(super) fn solve_coercible(&mut self, class: &Name, from: &Type, to: &Type, wanted: &Wanted) -> bool {
        let by_given = |checker: &mut Self, pair: [&Type; 2]| {
            checker.given_evidence(&Type::constructor(class, pair.map(Type::clone)), wanted).is_ok()
        };
        if matches!((from, to), (Type::Apply(_), Type::Apply(_)))
            && (by_given(self, [from, to]) || by_given(self, [to, from]))
        {
            return true;
        }
        let Some(parts) = self.coercion_parts(from, to, wanted) else { return false };
        for (from, to) in parts {
            self.solve_part(Type::constructor(class, [from, to]), wanted);
        }
        true
    }

    fn coercion_parts(&mut self, from: &Type, to: &Type, wanted: &Wanted) -> Option<Vec<(Type, Type)>> {
        if self.same(from, to) || self.is_given_coercible(from, to) {
            return Some(Vec::new());
        }
        if self.lacks_arguments(from) || self.lacks_arguments(to) {
            let argument = self.skolem_at("a".into(), 0);
            let is_open = |ty: &Type| matches!(ty, Type::Unknown(_));
            if !is_open(from) && !is_open(to) {
                return Some(vec![(from.clone().apply(argument.clone()), to.clone().apply(argument))]);
            }
        }
        let same_constructor = matches!((from, to), (Type::Constructor(a, _), Type::Constructor(b, _)) if a == b);
        if !same_constructor || wanted.depth < UNWRAP_DEPTH {
            match (self.unwrap_newtype(from), self.unwrap_newtype(to)) {
                (Some(from), Some(to)) if same_constructor => return Some(vec![(from, to)]),
                (Some(from), _) => return Some(vec![(from, to.clone())]),
                (_, Some(to)) => return Some(vec![(from.clone(), to)]),
                _ => {}
            }
        }
        match (from, to) {
            (Type::Constructor(name, froms), Type::Constructor(_, tos)) if same_constructor => {
                let mut parts = Vec::new();
                for (position, (from, to)) in froms.iter().zip(tos.iter()).enumerate() {
                    match self.role(name, position) {
                        Role::Phantom => {}
                        Role::Representational => parts.push((from.clone(), to.clone())),
                        Role::Nominal => self.unify(wanted.origin.span, to, from),
                    }
                }
                Some(parts)
            }
            (Type::Forall(a), Type::Forall(b)) if same_shape(a, b) => Some(self.align_schemes(a, b)),
            (Type::Unknown(_), _) | (_, Type::Unknown(_)) if !self.committing => None,
            _ if let Some(parts) = self.through_given(from, to, wanted) => Some(parts),
            // Nothing is known of the roles of a variable's parameters.
            (Type::Apply(from), Type::Apply(to)) => {
                self.unify(wanted.origin.span, &to[1], &from[1]);
                Some(vec![(from[0].clone(), to[0].clone())])
            }
            (Type::Unknown(_) | Type::Apply(_), _) | (_, Type::Unknown(_) | Type::Apply(_)) if self.committing => {
                self.unify(wanted.origin.span, to, from);
                Some(Vec::new())
            }
            _ => None,
        }
    }

    /// Whether it is a newtype that can be unwrapped only when it is applied to more.
    fn lacks_arguments(&mut self, ty: &Type) -> bool {
        let constructors = self.constructors_of(ty);
        let (Type::Constructor(_, arguments), Some([only])) = (ty, constructors.as_deref()) else { return false };
        matches!(only.form, ConstructorForm::Newtype)
            && matches!(&only.head, Type::Constructor(_, all) if all.len() > arguments.len())
    }

    /// Replaces a rigid side by what a given says that it can be coerced to.
    fn through_given(&mut self, from: &Type, to: &Type, wanted: &Wanted) -> Option<Vec<(Type, Type)>> {
        let givens = self.assumptions.givens.clone();
        let mut pairs = givens
            .iter()
            .filter_map(|given| given.predicate.arguments_of(COERCIBLE))
            .filter(|_| wanted.depth < UNWRAP_DEPTH);
        pairs.find_map(|pair| {
            // Always replacing the same side of a given keeps the search from going back and forth.
            let (rigid, other) = match &self.heads(pair)[..] {
                [rigid @ (Type::Skolem(_) | Type::Apply(_) | Type::Family(..)), other]
                | [other, rigid @ (Type::Skolem(_) | Type::Apply(_) | Type::Family(..))] => {
                    (rigid.clone(), other.clone())
                }
                _ => return None,
            };
            let rest = if self.same(&rigid, from) {
                to
            } else if self.same(&rigid, to) {
                from
            } else {
                return None;
            };
            Some(vec![(other, rest.clone())])
        })
    }

    fn is_given_coercible(&mut self, from: &Type, to: &Type) -> bool {
        let (forwards, backwards) = ([from.clone(), to.clone()], [to.clone(), from.clone()]);
        self.assumptions.givens.clone().iter().filter_map(|given| given.predicate.arguments_of(COERCIBLE)).any(
            |given| {
                [&forwards, &backwards]
                    .iter()
                    .any(|it| self.fit_all(given, *it, &mut Substitution::new()) == Fit::Exact)
            },
        )
    }

    /// The constructors of a data type or of an instance of a data family, given in head normal form.
    pub(in crate::check) fn constructors_of(&mut self, ty: &Type) -> Option<Vec<Rc<DataConstructor>>> {
        let Type::Constructor(name, arguments) = ty else { return None };
        let names = match &self.environment.type_constructor(name)?.form {
            TypeForm::Data(names) => names.clone(),
            TypeForm::DataFamily => {
                let arguments = self.heads(arguments);
                let Type::Constructor(_, listed) = self.reduce_open(name, &arguments)? else { return None };
                let name_of =
                    |it: &Type| if let Type::Constructor(name, _) = it { Some(Global::clone(name)) } else { None };
                listed.iter().filter_map(name_of).collect()
            }
            _ => return None,
        };
        names.iter().map(|name| self.environment.constructor(name)).collect()
    }

    /// What a newtype, in head normal form and with all its arguments, is made of.
    pub(in crate::check) fn unwrap_newtype(&mut self, ty: &Type) -> Option<Type> {
        let [constructor] = &self.constructors_of(ty)?[..] else { return None };
        let (ConstructorForm::Newtype, [field]) = (&constructor.form, &constructor.fields[..]) else { return None };
        let mut found = Substitution::new();
        (self.fit(&constructor.head, ty, &mut found) == Fit::Exact).then(|| field.substitute(&found))
    }
}
