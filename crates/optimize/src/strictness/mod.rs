//! Strictness: what is sure to be evaluated is evaluated early, and passed and returned unboxed.

mod analysis;
mod demand;
mod passing;
mod results;
mod split;

use crate::occurrence::{self, Occurrence};
use crate::schedule::{self, Constructors, Group, Offshoots, Surroundings};
use crate::variables::Supply;
use analysis::{Analyser, Demands, FIXPOINT_ROUNDS};
use demand::Signature;
use idler_core::{Atom, Definition, Expr, GlobalId, Inline, Program, Rep, Var};
use passing::Passing;
use results::{Outcome, ResultAnalyser, Shape};
use rustc_hash::FxHashMap;
use split::{Plan, Splitter};

struct Summary {
    signature: Signature,
    outcome: Outcome,
    plan: Option<Plan>,
}

struct Member {
    definition: Definition,
    occurrences: Vec<Occurrence>,
    /// By variable. Labels have `State`.
    reps: Vec<Rep>,
    demands: Demands,
    outcomes: FxHashMap<Var, Outcome>,
}

impl Member {
    fn new(mut definition: Definition, constructors: &Constructors) -> Self {
        let occurrences = occurrence::analyse(&mut definition.body, constructors);
        let mut reps = vec![Rep::State; occurrences.len()];
        definition.body.walk(&mut |node| node.for_each_binder(|it| reps[it.var.0 as usize] = it.rep.clone()));
        Member { definition, occurrences, reps, demands: Demands::default(), outcomes: FxHashMap::default() }
    }
}

/// The analysis of one group.
struct Study<'a> {
    surroundings: &'a Surroundings<'a, Option<Summary>>,
    own: FxHashMap<GlobalId, Summary>,
    recursive: bool,
}

pub fn split_workers(program: &mut Program, pass: usize) {
    schedule::bottom_up(program, |Group { definitions, recursive }, surroundings| {
        let mut members: Vec<_> =
            definitions.into_iter().map(|it| Member::new(it, surroundings.constructors)).collect();
        let hopeful = |member: &Member| {
            let arity = member.definition.body.params().len();
            let shape = if arity == 0 { Shape::Unknown } else { Shape::Never };
            (
                member.definition.id,
                Summary { signature: Signature::hopeful(arity), outcome: Outcome { arity, shape }, plan: None },
            )
        };
        let mut study = Study { surroundings, own: members.iter().map(hopeful).collect(), recursive };
        study.find_demands(&mut members);
        study.find_results(&mut members);
        let mut offshoots = Offshoots::new(pass);
        let workers: Vec<_> = members.iter().map(|member| study.plan(&member.definition, &mut offshoots)).collect();
        let definitions: Vec<_> =
            members.into_iter().zip(workers).flat_map(|(member, worker)| study.split(member, worker)).collect();
        let summaries: Vec<_> = definitions.iter().map(|definition| study.own.remove(&definition.id)).collect();
        definitions.into_iter().zip(summaries).collect()
    });
}

impl Study<'_> {
    fn summary(&self, id: GlobalId) -> Option<&Summary> {
        self.surroundings.summaries.get(&id).map_or_else(|| self.own.get(&id), Option::as_ref)
    }

    fn own_mut(&mut self, member: &Member) -> &mut Summary {
        self.own.get_mut(&member.definition.id).expect("each member has a summary")
    }

    fn signature(&self, member: &mut Member) -> Signature {
        let globals = |id| self.summary(id).map(|summary| &summary.signature);
        let Member { definition, reps, demands, .. } = member;
        Analyser { constructors: self.surroundings.constructors, globals: &globals, reps, found: demands }
            .definition(&definition.body)
    }

    fn find_demands(&mut self, members: &mut [Member]) {
        let solved = (0..FIXPOINT_ROUNDS).any(|_| {
            let stable = members.iter_mut().fold(true, |stable, member| {
                let signature = self.signature(member);
                let earlier = &mut self.own_mut(member).signature;
                let signature = signature.or(earlier.clone());
                std::mem::replace(earlier, signature) == *earlier && stable
            });
            stable || !self.recursive
        });
        if !solved {
            self.own.values_mut().for_each(|summary| summary.signature = Signature::pessimistic(summary.outcome.arity));
            members.iter_mut().for_each(|member| _ = self.signature(member));
        }
    }

    fn shape(&self, member: &mut Member) -> Shape {
        let globals = |id| self.summary(id).map(|summary| &summary.outcome);
        let Member { definition, reps, demands, outcomes, .. } = member;
        let constructors = self.surroundings.constructors;
        let mut analyser = ResultAnalyser { constructors, globals: &globals, reps, demands, found: outcomes };
        match &definition.body {
            Expr::Lambda(params, body) => {
                let passing = Passing::for_params(params, &self.own[&definition.id].signature.params, constructors);
                analyser.function(params, &passing, body)
            }
            value => {
                Some(analyser.visit(value)).filter(|_| matches!(value, Expr::Construct(..))).unwrap_or(Shape::Unknown)
            }
        }
    }

    fn find_results(&mut self, members: &mut [Member]) {
        let constructors = self.surroundings.constructors;
        let mut stable = false;
        while !std::mem::replace(&mut stable, true) {
            for member in &mut *members {
                let (shape, recursive) = (self.shape(member), self.recursive);
                let earlier = &mut self.own_mut(member).outcome.shape;
                let shape = if recursive { shape.or(earlier.clone(), constructors) } else { shape }.trimmed();
                stable &= std::mem::replace(earlier, shape) == *earlier || !recursive;
            }
        }
    }

    /// The worker, if the definition gets one.
    fn plan(&mut self, definition: &Definition, offshoots: &mut Offshoots) -> Option<Definition> {
        let params = definition.body.params();
        if params.is_empty() || self.surroundings.census.of(definition.id).most_arguments < params.len() {
            return None;
        }
        let worker = Definition { inline: definition.inline, ..offshoots.of(definition, "w") };
        let Summary { signature, outcome, plan } = self.own.get_mut(&definition.id)?;
        *plan = Plan::new(Atom::Global(worker.id), params, signature, &outcome.shape, self.surroundings.constructors);
        plan.is_some().then_some(worker)
    }

    fn split(&self, member: Member, mut worker: Option<Definition>) -> impl Iterator<Item = Definition> + use<> {
        let Member { mut definition, occurrences, reps, demands, outcomes } = member;
        let mut splitter = Splitter {
            constructors: self.surroundings.constructors,
            globals: &|id| self.summary(id)?.plan.as_ref(),
            demands: &demands,
            outcomes: &outcomes,
            occurrences: &occurrences,
            reps: &reps,
            plans: FxHashMap::default(),
            supply: Supply(occurrences.len() as u32),
        };
        match (&mut worker, &self.own[&definition.id].plan) {
            (Some(worker), Some(plan)) => {
                worker.body = splitter.split(&mut definition.body, plan);
                definition.inline = Inline::Always;
            }
            _ => splitter.visit(&mut definition.body),
        }
        worker.into_iter().chain([definition])
    }
}
