//! Checking a module against its `hs-boot` file, by which some of its importers were compiled.

use super::Checker;
use crate::interface::{ConstructorForm, Interface};
use crate::resolve::{Entity, Namespace, Sort};
use idler_diagnostics::Span;

impl Checker<'_> {
    pub(super) fn check_against_boot(&mut self, boot: &Interface) {
        for entity in boot.exports().entities() {
            if entity.name.module == self.module && self.agrees(entity, boot) != Some(true) {
                self.error(
                    Span::default(),
                    format!("this module does not define `{}` as its hs-boot file declares it", entity.name),
                );
            }
        }
    }

    /// There is no answer if this module lacks it.
    fn agrees(&mut self, entity: &Entity, boot: &Interface) -> Option<bool> {
        let name = &entity.name;
        Some(match (entity.namespace, &entity.sort) {
            (Namespace::Type, _) => {
                let (declared, defined) = (boot.types.get(name.hash)?, self.environment.type_constructor(name)?);
                declared.class().is_none_or(|class| {
                    class.methods.is_empty() || defined.class().is_some_and(|it| it.dictionary == class.dictionary)
                })
            }
            (_, Sort::Constructor(_)) => {
                let (declared, defined) = (boot.constructors.get(name.hash)?, self.environment.constructor(name)?);
                let layout = |form: &ConstructorForm| {
                    if let ConstructorForm::Data(layout) = form { Some(layout.clone()) } else { None }
                };
                layout(&declared.form) == layout(&defined.form) && self.same(&declared.signature, &defined.signature)
            }
            _ => {
                let (declared, defined) = (boot.values.get(name.hash)?, self.environment.value(name)?);
                self.same(&declared.ty, &defined.ty)
            }
        })
    }
}
