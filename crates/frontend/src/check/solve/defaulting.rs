//! The end of a module: choosing types that nothing in it determines.

use crate::check::Checker;
use crate::check::constraint::{Constraint, for_each_leaf};
use crate::types::{Name, Type};
use idler_syntax::Extension;
use std::collections::BTreeMap;

const NUMERIC: [&str; 7] = ["Num", "Real", "Integral", "Fractional", "Floating", "RealFrac", "RealFloat"];
/// The other classes that do not stand in the way of a default.
const STANDARD: [&str; 8] = ["Eq", "Ord", "Enum", "Ix", "Bounded", "Show", "Read", "IsString"];
/// The classes that also ask for a default under `ExtendedDefaultRules`.
const INTERACTIVE: [&str; 6] = ["Show", "Eq", "Ord", "Foldable", "Traversable", "IsString"];

impl Checker<'_> {
    /// Solves all that is left, guessing only when nothing else makes progress, and reports the rest.
    pub(in crate::check) fn solve_finally(&mut self, declared_defaults: Option<Vec<Type>>) {
        let defaults = declared_defaults.unwrap_or_else(|| self.standard_defaults());
        self.solve();
        self.forced_from = 0;
        for committing in [false, true] {
            self.committing = committing;
            self.solve();
            while self.apply_defaults(&defaults) {
                self.solve();
            }
        }
        self.report_unsolved();
    }

    fn standard_defaults(&self) -> Vec<Type> {
        let named = |name| Type::named("GHC.Types", name, []);
        let extended = ["()", "[]"].into_iter().filter(|_| self.extensions.has(Extension::ExtendedDefaultRules));
        let string = self.extensions.has(Extension::OverloadedStrings).then(|| self.known.string.clone());
        extended.chain(["Integer", "Double"]).map(named).chain(string).collect()
    }

    /// Says whether it solved any unknown.
    fn apply_defaults(&mut self, defaults: &[Type]) -> bool {
        let mut predicates = Vec::new();
        for_each_leaf(&self.wanted, &mut |leaf| {
            if let Constraint::Predicate(wanted) = leaf {
                predicates.push(wanted.predicate.clone());
            }
        });
        let mut classes: BTreeMap<u32, Vec<Name>> = BTreeMap::new();
        for predicate in predicates {
            if let Type::Constructor(class, arguments) = self.head(&predicate)
                && let [Type::Unknown(unknown)] = self.heads(&arguments)[..]
                && !classes.entry(unknown).or_default().contains(&class)
            {
                classes.entry(unknown).or_default().push(class);
            }
        }
        let mut progress = false;
        for (unknown, classes) in classes {
            if classes.iter().any(|class| self.asks_for_default(class))
                && classes.iter().all(|class| self.allows_default(class))
                && let Some(default) =
                    defaults.iter().find(|it| classes.iter().all(|class| self.has_instance(class, it)))
            {
                self.unknowns[unknown as usize].solution = Some(default.clone());
                progress = true;
            }
        }
        progress
    }

    fn asks_for_default(&self, class: &Name) -> bool {
        let text = &*class.text;
        NUMERIC.contains(&text) && class.module.starts_with("GHC.")
            || text == "IsString" && self.extensions.has(Extension::OverloadedStrings)
            || INTERACTIVE.contains(&text) && self.extensions.has(Extension::ExtendedDefaultRules)
    }

    fn allows_default(&self, class: &Name) -> bool {
        let is_standard = NUMERIC.iter().chain(&STANDARD).any(|name| **name == *class.text);
        is_standard && class.module.starts_with("GHC.") || self.extensions.has(Extension::ExtendedDefaultRules)
    }

    fn has_instance(&mut self, class: &Name, ty: &Type) -> bool {
        let head = self.head(ty);
        class.hash == crate::check::known::TYPEABLE || !self.matching_instances(class, &[head]).0.is_empty()
    }
}
