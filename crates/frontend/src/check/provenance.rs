//! Where a type came from, so that a mismatch can point at both sides of the conflict.

use super::Checker;
use crate::types::{Name, Type};
use idler_diagnostics::{Label, Span};
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Default)]
pub struct Provenance {
    /// Each mention of a type's name in this module. Copies of a type share the allocation of that name.
    pub mentions: Vec<(Name, Span)>,
    /// The binders of type variables, by number.
    pub binders: FxHashMap<u32, Span>,
    /// What is being checked while types are unified.
    pub current: Span,
}

impl Checker<'_> {
    /// Points at the reason for `ty`, which is part of an error at `error`, if that lies elsewhere.
    pub(super) fn source_of(&self, ty: &Type, shown: &str, error: Span) -> Option<Label> {
        let written = |name: &Name| self.provenance.mentions.iter().find(|it| Rc::ptr_eq(&it.0, name)).map(|it| it.1);
        let declared = match self.follow(ty) {
            Type::Constructor(name, _) | Type::Family(name, _) => written(name),
            Type::Alias(alias) => written(&alias.name),
            Type::Skolem(skolem) => self.skolems[*skolem as usize].binder,
            _ => None,
        };
        let is_elsewhere = |span: &Span| span.end <= error.start || span.start >= error.end;
        let span = declared.filter(is_elsewhere).or_else(|| self.solved_at(ty).filter(is_elsewhere))?;
        Some(Label { span, message: format!("`{shown}` comes from here") })
    }

    /// Where the last of a chain of unknowns was solved.
    fn solved_at(&self, ty: &Type) -> Option<Span> {
        let Type::Unknown(unknown) = ty else { return None };
        let unknown = &self.unknowns[*unknown as usize];
        self.solved_at(unknown.solution.as_ref()?).or(unknown.solved_at)
    }
}
