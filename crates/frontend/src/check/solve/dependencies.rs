//! What a wanted class constraint says of its unknowns, through dependencies and equalities among its superclasses.

use crate::check::Checker;
use crate::check::constraint::Constraint;
use crate::check::known::EQUALITY;
use crate::check::unify::Fit;
use crate::types::{Name, Substitution, Type};

/// How many superclasses of one constraint are looked at. Only a cyclic hierarchy reaches it.
const MOST_CONSEQUENCES: usize = 64;

impl Checker<'_> {
    pub(in crate::check) fn is_informative(&mut self, constraint: &Type) -> bool {
        let Type::Constructor(name, _) = constraint else { return false };
        name.hash == EQUALITY
            || self
                .environment
                .type_constructor(name)
                .is_some_and(|it| it.class().is_some_and(|class| class.informative))
    }

    /// The informative ones among a constraint and its superclasses.
    fn consequences(&mut self, constraint: &Type) -> Vec<(Name, Vec<Type>)> {
        let (mut waiting, mut found) = (vec![constraint.clone()], Vec::new());
        while let Some(next) = waiting.pop().filter(|_| found.len() < MOST_CONSEQUENCES) {
            let next = self.head(&next);
            if let Type::Constructor(class, arguments) = &next
                && self.is_informative(&next)
            {
                waiting.extend(self.superclasses(class, arguments));
                found.push((class.clone(), arguments.to_vec()));
            }
        }
        found
    }

    /// Solves the unknowns that an equality, a given or an instance determines, and says whether it tried any.
    pub(super) fn improve(&mut self, constraint: &Type) -> bool {
        let mut consequences = self.consequences(constraint);
        consequences.retain(|(_, arguments)| arguments.iter().any(|it| !self.unknowns_in(it).is_empty()));
        for (class, arguments) in &consequences {
            match class.hash {
                EQUALITY => self.suggest_equal(&arguments[..1], &arguments[1..]),
                _ => self.follow_dependencies(class, arguments),
            }
        }
        !consequences.is_empty()
    }

    fn follow_dependencies(&mut self, class: &Name, arguments: &[Type]) {
        let (dependencies, arguments) = (self.dependencies(class), self.heads(arguments));
        let givens = self.assumptions.givens.iter().filter_map(|given| given.predicate.arguments_of(class.hash));
        let givens: Vec<Vec<Type>> = givens.map(<[Type]>::to_vec).collect();
        let instances = self.environment.instances_of(class, &arguments);
        for (from, to) in &dependencies {
            let (known, determined) = (pick(&arguments, from), pick(&arguments, to));
            for given in &givens {
                if self.fit_all(&pick(given, from), &known, &mut Substitution::new()) == Fit::Exact {
                    self.suggest_equal(&pick(given, to), &determined);
                }
            }
            for instance in instances.iter().flat_map(|instances| instances.iter()) {
                let mut found = Substitution::new();
                if self.fit_all(&pick(&instance.arguments, from), &known, &mut found) == Fit::Exact {
                    self.complete(instance, &mut found);
                    let results: Vec<Type> =
                        pick(&instance.arguments, to).iter().map(|it| it.substitute(&found)).collect();
                    self.suggest_equal(&results, &determined);
                }
            }
        }
    }

    /// Two wanted constraints that agree on what determines must agree on what is determined.
    pub(super) fn improve_among_wanted(&mut self) {
        let mut seen: Vec<(Name, usize, Vec<Type>, Vec<Type>)> = Vec::new();
        for position in 0..self.wanted.len() {
            let Constraint::Predicate(wanted) = &self.wanted[position] else { continue };
            for (class, arguments) in self.consequences(&wanted.predicate.clone()) {
                for (dependency, (from, to)) in self.dependencies(&class).iter().enumerate() {
                    let (known, determined) = (pick(&arguments, from), pick(&arguments, to));
                    let earlier = seen.iter().find(|(other, other_dependency, other_known, _)| {
                        (other, *other_dependency) == (&class, dependency)
                            && self.fit_all(other_known, &known, &mut Substitution::new()) == Fit::Exact
                    });
                    match earlier {
                        Some((.., other)) => self.suggest_equal(other, &determined),
                        None => seen.push((class.clone(), dependency, known, determined)),
                    }
                }
            }
        }
    }

    fn dependencies(&mut self, class: &Name) -> Vec<(Vec<usize>, Vec<usize>)> {
        let entity = self.environment.type_constructor(class);
        entity.as_ref().and_then(|it| it.class()).map(|class| class.dependencies.clone()).unwrap_or_default()
    }
}

fn pick(arguments: &[Type], positions: &[usize]) -> Vec<Type> {
    positions.iter().filter_map(|&position| arguments.get(position).cloned()).collect()
}
