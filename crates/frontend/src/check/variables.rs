//! Unification variables and rigid variables, and looking through them.
//!
//! Note [Levels]
//!
//! Each scope (a signature, a generalised binding, a match on an existential) is one level deeper than
//! the one around it. An unknown may be solved only with rigid variables of its own level or less, which
//! keeps them from escaping, and solving it lowers the unknowns in the solution to its level. So the
//! unknowns that are still deep when a binding has been checked are those that can be generalised.

use super::Checker;
use super::effort::STEPS_TO_BUILD;
use crate::resolved::Text;
use crate::types::{Scheme, Substitution, Type, TypeVariable};
use idler_diagnostics::Span;
use std::rc::Rc;

pub type Level = u32;

pub struct Unknown {
    pub level: Level,
    pub solution: Option<Type>,
    pub solved_at: Option<Span>,
}

pub struct Skolem {
    pub name: Text,
    /// Where the user bound it.
    pub binder: Option<Span>,
    pub level: Level,
    /// What a given equality says that it is, while that equality is in scope.
    pub refinement: Option<Type>,
    /// See Note [Choosing by kind].
    pub kind: Option<Type>,
}

impl Checker<'_> {
    pub(super) fn fresh(&mut self) -> Type {
        self.fresh_at(self.assumptions.level)
    }

    pub(super) fn fresh_at(&mut self, level: Level) -> Type {
        self.unknowns.push(Unknown { level, solution: None, solved_at: None });
        Type::Unknown(self.unknowns.len() as u32 - 1)
    }

    pub(super) fn fresh_for(&mut self, variables: &[TypeVariable]) -> Substitution {
        variables.iter().map(|variable| (variable.number, self.fresh())).collect()
    }

    /// A rigid variable of the scope that is about to be entered.
    pub(super) fn skolem(&mut self, name: Text) -> Type {
        self.skolem_at(name, self.assumptions.level + 1)
    }

    pub(super) fn skolem_at(&mut self, name: Text, level: Level) -> Type {
        self.skolems.push(Skolem { name, binder: None, level, refinement: None, kind: None });
        Type::Skolem(self.skolems.len() as u32 - 1)
    }

    pub(super) fn skolems_for(&mut self, variables: &[TypeVariable]) -> Substitution {
        variables.iter().map(|variable| (variable.number, self.skolem(variable.name.clone()))).collect()
    }

    /// Lets the user's type variables name these rigid ones.
    pub(super) fn bring_into_scope(&mut self, skolems: &Substitution) {
        for (number, ty) in skolems {
            self.scoped_variables.insert(*number, ty.clone());
            if let Type::Skolem(skolem) = ty {
                self.skolems[*skolem as usize].binder = self.provenance.binders.get(number).copied();
                self.skolems[*skolem as usize].kind = self.variable_kinds.get(number).cloned();
            }
        }
    }

    pub(super) fn fresh_variable(&mut self, name: &str) -> TypeVariable {
        TypeVariable { number: self.supply.number(), name: name.into(), inferred: true }
    }

    /// Looks through solved unknowns only.
    pub(super) fn follow<'t>(&'t self, mut ty: &'t Type) -> &'t Type {
        while let Type::Unknown(unknown) = ty
            && let Some(solution) = &self.unknowns[*unknown as usize].solution
        {
            ty = solution;
        }
        ty
    }

    /// The type with its outermost constructor in view, as far as it is known. It is never an alias.
    pub(super) fn head(&mut self, ty: &Type) -> Type {
        self.spend(1);
        match self.follow(ty).clone() {
            Type::Alias(alias) => self.head(&alias.expansion),
            Type::Skolem(skolem) => match self.skolems[skolem as usize].refinement.clone() {
                Some(refinement) => self.head(&refinement),
                None => Type::Skolem(skolem),
            },
            Type::Apply(pair) => match self.head(&pair[0]) {
                function @ Type::Constructor(..) => function.apply(pair[1].clone()),
                _ => Type::Apply(pair),
            },
            Type::Family(name, arguments) => self.reduce(&name, &arguments).unwrap_or(Type::Family(name, arguments)),
            other => other,
        }
    }

    pub(super) fn heads(&mut self, types: &[Type]) -> Vec<Type> {
        types.iter().map(|ty| self.head(ty)).collect()
    }

    /// The type with every solved unknown replaced.
    pub(super) fn resolved(&self, ty: &Type) -> Type {
        ty.rewrite(&mut |part| {
            self.spend(STEPS_TO_BUILD);
            let Type::Unknown(unknown) = part else { return None };
            self.unknowns[*unknown as usize].solution.as_ref().map(|it| self.resolved(it))
        })
    }

    /// The type with aliases expanded, refinements applied and families reduced, throughout.
    pub(super) fn normal_form(&mut self, ty: &Type) -> Type {
        self.spend(STEPS_TO_BUILD);
        let mut outermost = true;
        self.head(ty).rewrite(&mut |part| (!std::mem::take(&mut outermost)).then(|| self.normal_form(part)))
    }

    /// Whether `test` holds of the type or of any part, looking through solved unknowns.
    pub(super) fn any_part(&self, ty: &Type, test: &mut impl FnMut(&Type) -> bool) -> bool {
        self.spend(1);
        let ty = self.follow(ty);
        test(ty) || ty.any_child(|child| self.any_part(child, test))
    }

    /// The unsolved unknowns from left to right, with repeats.
    pub(super) fn unknowns_in(&self, ty: &Type) -> Vec<u32> {
        let mut found = Vec::new();
        self.any_part(ty, &mut |part| {
            if let Type::Unknown(unknown) = part {
                found.push(*unknown);
            }
            false
        });
        found
    }

    /// Substitutes, and renumbers the variables of inner schemes so that they can capture nothing.
    pub(super) fn substitute_renaming(&mut self, ty: &Type, substitution: &[(u32, Type)]) -> Type {
        ty.rewrite(&mut |part| match part {
            Type::Bound(_) => Some(part.substitute(substitution)),
            Type::Alias(alias) if matches!(alias.expansion, Type::Forall(_)) => {
                Some(self.substitute_renaming(&alias.expansion, substitution))
            }
            Type::Forall(scheme) => {
                let renumber = |old: &TypeVariable| TypeVariable { number: self.supply.number(), ..old.clone() };
                let variables: Vec<_> = scheme.variables.iter().map(renumber).collect();
                let renaming = scheme.variables.iter().zip(&variables).map(|(old, new)| (old.number, new.ty()));
                let inner: Substitution = renaming.chain(substitution.iter().cloned()).collect();
                let context = scheme.context.iter().map(|it| self.substitute_renaming(it, &inner)).collect();
                let body = self.substitute_renaming(&scheme.body, &inner);
                Some(Type::Forall(Rc::new(Scheme { variables, context, body })))
            }
            _ => None,
        })
    }

    /// The inverse of substituting rigid variables for bound ones.
    pub(super) fn abstracted(&self, ty: &Type, skolems: &[(u32, Type)]) -> Type {
        self.resolved(ty).rewrite(&mut |part| {
            let Type::Skolem(skolem) = part else { return None };
            let entry = skolems.iter().find(|entry| matches!(&entry.1, Type::Skolem(other) if other == skolem))?;
            Some(Type::Bound(entry.0))
        })
    }
}
