//! Choosing an instance.

use crate::check::Checker;
use crate::check::build::apply;
use crate::check::constraint::Wanted;
use crate::check::unify::{Fit, Stuck};
use crate::elaborated::{Binder, Binding, Expr, Group, Variable};
use crate::interface::Instance;
use crate::resolved::Overlap;
use crate::types::{Name, Substitution, Type};
use idler_core::Inline;

/// A constraint whose instance is chosen, while the context of that is being solved.
pub struct Goal {
    predicate: Type,
    /// Names its dictionary, if the context has turned out to need it.
    binder: Option<Binder>,
}

impl Checker<'_> {
    /// A constraint that its own instance needs, as `Show (Fix f)` may, gets a recursive dictionary.
    pub(super) fn solve_by_instance(&mut self, class: &Name, arguments: &[Type], wanted: &Wanted) -> Option<Expr> {
        for position in 0..self.goals.len() {
            if self.same(&self.goals[position].predicate.clone(), &wanted.predicate) {
                let binder = self.dictionary_binder(&wanted.predicate);
                return Some(Expr::Variable(self.goals[position].binder.get_or_insert(binder).variable));
            }
        }
        self.goals.push(Goal { predicate: wanted.predicate.clone(), binder: None });
        let evidence = self.apply_instance(class, arguments, wanted);
        let Some(binder) = self.goals.pop()?.binder else { return evidence };
        let result = Expr::Variable(binder.variable);
        let bindings = vec![Binding::Value { binder, inline: Inline::Default, body: evidence? }];
        Some(Expr::Let(vec![Group { recursive: true, bindings }], Box::new(result)))
    }

    fn apply_instance(&mut self, class: &Name, arguments: &[Type], wanted: &Wanted) -> Option<Expr> {
        let (matching, undecided) = self.matching_instances(class, arguments);
        let (instance, mut found) = self.most_specific(matching)?;
        if undecided && !self.committing && instance.overlap != Some(Overlap::Incoherent) {
            return None;
        }
        if self.complete(&instance, &mut found) {
            // The context will be solved with unknowns that are too new to count as progress.
            self.oldest_solved = 0;
        }
        let parts: Vec<Expr> =
            instance.context.iter().map(|it| self.solve_part(it.substitute(&found), wanted)).collect();
        Some(apply(Expr::Variable(Variable::Global(instance.dictionary)), parts))
    }

    /// The instances that match, and whether another might when more unknowns are solved.
    pub(in crate::check) fn matching_instances(
        &mut self,
        class: &Name,
        arguments: &[Type],
    ) -> (Vec<(Instance, Substitution)>, bool) {
        let (mut matching, mut undecided) = (Vec::new(), false);
        if matches!(arguments, [Type::Unknown(_)]) && !self.committing {
            let candidates = self.environment.instances_of(class, arguments);
            let mut instances = candidates.iter().flat_map(|instances| instances.iter());
            if !instances.any(|instance| matches!(instance.arguments[..], [Type::Bound(_)])) {
                return (matching, true);
            }
        }
        for instances in self.environment.instances_of(class, arguments) {
            for instance in instances.iter() {
                let mut found = Substitution::new();
                match self.fit_all(&instance.arguments, arguments, &mut found) {
                    Fit::Exact | Fit::Possible if !self.meets(&instance.kinds, &found) => {}
                    Fit::Exact => matching.push((instance.clone(), found)),
                    Fit::Possible => undecided |= instance.overlap != Some(Overlap::Incoherent),
                    Fit::Rigid | Fit::Apart => {}
                }
            }
        }
        (matching, undecided)
    }

    fn most_specific(&mut self, mut matching: Vec<(Instance, Substitution)>) -> Option<(Instance, Substitution)> {
        if matching.len() <= 1 {
            return matching.pop();
        }
        let mut survivors: Vec<usize> = (0..matching.len()).collect();
        survivors.retain(|&at| !matching.iter().any(|(other, _)| self.overrides(other, &matching[at].0)));
        let any = *survivors.first()?;
        survivors.retain(|&at| matching[at].0.overlap != Some(Overlap::Incoherent));
        (survivors.len() <= 1).then(|| matching.swap_remove(survivors.pop().unwrap_or(any)))
    }

    fn overrides(&mut self, specific: &Instance, general: &Instance) -> bool {
        let permitted = specific.overlap.is_some_and(|it| it != Overlap::Overlappable)
            || general.overlap.is_some_and(|it| it != Overlap::Overlapping);
        permitted && self.covers(general, specific) && !self.covers(specific, general)
    }

    /// Whether `general` matches whatever `specific` does.
    pub(in crate::check) fn covers(&mut self, general: &Instance, specific: &Instance) -> bool {
        let skolems = self.skolems_for(&specific.variables);
        let arguments: Vec<Type> = specific.arguments.iter().map(|it| it.substitute(&skolems)).collect();
        self.assume_kinds(&specific.kinds, &skolems);
        let mut found = Substitution::new();
        self.fit_all(&general.arguments, &arguments, &mut found) == Fit::Exact
            && self.meets(&general.kinds, &found)
            && general.kinds.iter().all(|(number, _)| self.kind_of(&Type::Bound(*number).substitute(&found)).is_some())
    }

    /// Gives unknowns to the variables that matching left open, and says whether there were any.
    pub(super) fn complete(&mut self, instance: &Instance, found: &mut Substitution) -> bool {
        let matched = found.len();
        for variable in &instance.variables {
            if !found.iter().any(|entry| entry.0 == variable.number) {
                found.push((variable.number, self.fresh()));
            }
        }
        found.len() > matched
    }

    /// A clash is not reported here: it leaves a constraint unsolved, which explains more.
    pub(super) fn suggest_equal(&mut self, lefts: &[Type], rights: &[Type]) {
        for (left, right) in lefts.iter().zip(rights) {
            let _ = self.try_unify(left, right, &mut Stuck::new());
        }
    }
}
