//! Turning the inferred types of a group of bindings into schemes.

use super::implicit::is_implicit_parameter;
use crate::check::Checker;
use crate::check::constraint::{Constraint, for_each_leaf};
use crate::elaborated::{Binder, Expr};
use crate::types::{Substitution, Type, TypeVariable, variable_name};
use idler_syntax::Extension;
use rustc_hash::FxHashSet;

/// What all the bindings of a group are abstracted over.
#[derive(Default)]
pub struct Generalisation {
    pub variables: Vec<TypeVariable>,
    /// The rigid variable that stands for each of `variables` inside the group.
    pub skolems: Substitution,
    pub context: Vec<Type>,
    pub dictionaries: Vec<Binder>,
}

impl Checker<'_> {
    /// Leaves the scope in which `types` were inferred. A restricted group takes no dictionaries.
    pub(in crate::check) fn generalise(&mut self, types: &[Type], restricted: bool) -> Generalisation {
        self.solve();
        let stuck = !self.unsolved().1.is_empty();
        if restricted && self.assumptions.level == 1 && crate::interactive::line_number(&self.module).is_some() {
            // See Note [Lines].
            types.iter().for_each(|ty| self.keep_monomorphic(ty));
        } else if stuck && self.assumptions.level > 1 && self.extensions.has(Extension::MonoLocalBinds) {
            // The uses of the binding may settle those equalities.
            types.iter().for_each(|ty| self.keep_monomorphic(ty));
        } else if stuck {
            let outer = std::mem::replace(&mut self.forced_from, self.assumptions.level);
            self.solve();
            self.forced_from = outer;
        }
        let mut candidates = self.candidates(restricted);
        let quantified = self.quantifiable(types, &candidates);
        let chosen: FxHashSet<u32> = quantified.iter().copied().collect();
        candidates.retain(|it| is_implicit_parameter(it) || self.unknowns_in(it).iter().any(|it| chosen.contains(it)));
        let context = self.without_implied(candidates);

        let wanted = std::mem::take(&mut self.wanted);
        self.leave();
        let mut result = Generalisation::default();
        for (position, unknown) in quantified.into_iter().enumerate() {
            let variable = self.fresh_variable(&variable_name(position));
            let skolem = self.skolem(variable.name.clone());
            self.unknowns[unknown as usize].solution = Some(skolem.clone());
            result.skolems.push((variable.number, skolem));
            result.variables.push(variable);
        }
        result.dictionaries = self.assume(&context, &[]);
        self.wanted = wanted;
        if !context.is_empty() {
            self.solve();
        }
        self.leave();
        result.context = context.iter().map(|it| self.abstracted(it, &result.skolems)).collect();
        result
    }

    pub(in crate::check) fn scheme_of(&mut self, generalisation: &Generalisation, ty: &Type) -> Type {
        if generalisation.variables.is_empty() && generalisation.context.is_empty() {
            return ty.clone();
        }
        let body = self.substitute_renaming(&self.resolved(ty), &[]);
        let body = self.abstracted(&body, &generalisation.skolems);
        Type::forall(generalisation.variables.clone(), generalisation.context.clone(), body)
    }

    /// The wanted predicates, and the wanted equalities.
    fn unsolved(&self) -> (Vec<Type>, Vec<(Type, Type)>) {
        let (mut predicates, mut equalities) = (Vec::new(), Vec::new());
        for_each_leaf(&self.wanted, &mut |leaf| match leaf {
            Constraint::Predicate(wanted) => predicates.push(wanted.predicate.clone()),
            Constraint::Equality(equality) => equalities.push((equality.left.clone(), equality.right.clone())),
            Constraint::Implication(_) => {}
        });
        (predicates, equalities)
    }

    /// The constraints that could go in a context. The unknowns of the others are not to be generalised.
    fn candidates(&mut self, restricted: bool) -> Vec<Type> {
        let (mut candidates, equalities) = self.unsolved();
        let level = self.assumptions.level;
        for (left, right) in equalities {
            let of_family = self.heads(&[left.clone(), right.clone()]).iter().any(|it| matches!(it, Type::Family(..)));
            let equality = self.known.equality(left, right);
            if of_family && level == 1 { candidates.push(equality) } else { self.keep_monomorphic(&equality) }
        }
        candidates.retain(|candidate| {
            let mut is_inner =
                |part: &Type| matches!(*part, Type::Skolem(it) if self.skolems[it as usize].level > level);
            let usable = !restricted && !self.any_part(candidate, &mut is_inner);
            if !usable {
                self.keep_monomorphic(candidate);
            }
            usable
        });
        candidates
    }

    fn keep_monomorphic(&mut self, ty: &Type) {
        for unknown in self.unknowns_in(ty) {
            let level = &mut self.unknowns[unknown as usize].level;
            *level = (*level).min(self.assumptions.level - 1);
        }
    }

    /// The unknowns of this scope that are in `types`, or that a constraint links to those.
    fn quantifiable(&self, types: &[Type], candidates: &[Type]) -> Vec<u32> {
        let inner = |ty: &Type| {
            let mut unknowns = self.unknowns_in(ty);
            unknowns.retain(|&unknown| self.unknowns[unknown as usize].level >= self.assumptions.level);
            unknowns
        };
        let mut seen = FxHashSet::default();
        let roots = types.iter().chain(candidates.iter().filter(|it| is_implicit_parameter(it)));
        let mut found: Vec<u32> = roots.flat_map(inner).filter(|&unknown| seen.insert(unknown)).collect();
        let links: Vec<Vec<u32>> = candidates.iter().map(inner).filter(|link| link.len() > 1).collect();
        loop {
            let before = found.len();
            for link in &links {
                if link.iter().any(|unknown| seen.contains(unknown)) {
                    found.extend(link.iter().filter(|&&unknown| seen.insert(unknown)));
                }
            }
            if found.len() == before {
                return found;
            }
        }
    }

    /// Drops repeats, and constraints that are superclasses of others.
    pub(in crate::check) fn without_implied(&mut self, constraints: Vec<Type>) -> Vec<Type> {
        let (mut kept, mut implied) = (Vec::<Type>::new(), Vec::new());
        for constraint in constraints {
            if kept.iter().any(|earlier| self.same(earlier, &constraint)) {
                continue;
            }
            if let Type::Constructor(class, arguments) = self.head(&constraint) {
                for superclass in self.superclasses(&class, &arguments) {
                    self.add_given(&superclass, Expr::Identity, 0, &mut implied);
                }
            }
            kept.push(constraint);
        }
        kept.retain(|constraint| !implied.iter().any(|it| self.same(&it.predicate, constraint)));
        kept
    }
}
