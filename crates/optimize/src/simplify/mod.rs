//! The simplifier: inlining, and the many small rewrites that it exposes.
//!
//! This file drives it over the program. [`state::Simplifier`] rewrites one definition once.

mod bindings;
mod calls;
mod cases;
mod constant_folding;
mod fusion;
mod state;
mod statements;
mod unfolding;

use crate::arity::{self, Arity};
use crate::build;
use crate::graph;
use crate::loops;
use crate::occurrence::{self, Occurrence};
use crate::schedule::{self, Constructors, Group, Offshoots, Surroundings};
use crate::variables::Supply;
use idler_core::{Atom, Binder, Definition, Expr, GlobalId, Inline, Program};
use rustc_hash::FxHashMap;
use state::{Function, Known, Simplifier};
use std::sync::Arc;
use unfolding::{Eagerness, Unfolding};

/// A definition is simplified until it stops changing, but at most this often in one pass.
const ROUNDS: usize = 5;
/// How often the parts of a constant are themselves taken apart.
const EXPOSURES: u32 = 2;
/// A constructor with more local bindings than this is a table, and is left whole.
const EXPOSED_BINDINGS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Inlines what is small, and fuses lists.
    Opening,
    /// Also inlines the functions that have one use. By now small wrappers no longer hide their uses.
    Fusing,
    /// Turns `foldr` and `build` into loops.
    Closing,
}

/// What the users of a definition know of it.
struct Summary {
    known: Known,
    arity: Arity,
}

/// What is known of globals while a group is simplified.
struct Globals<'a> {
    phase: Phase,
    surroundings: &'a Surroundings<'a, Summary>,
    /// Of the group itself.
    recent: FxHashMap<GlobalId, Summary>,
}

impl Globals<'_> {
    fn summary(&self, id: GlobalId) -> Option<&Summary> {
        self.surroundings.summaries.get(&id).or_else(|| self.recent.get(&id))
    }

    fn known(&self, id: GlobalId) -> &Known {
        self.summary(id).map_or(&Known::Nothing, |summary| &summary.known)
    }
}

struct Member {
    definition: Definition,
    occurrences: Vec<Occurrence>,
    /// See Note [Loop breakers].
    breaks_loop: bool,
    /// Another round may improve it.
    unsettled: bool,
}

pub fn simplify(program: &mut Program, phase: Phase, pass: usize) {
    schedule::bottom_up(program, |group, surroundings| {
        let mut globals = Globals { phase, surroundings, recent: FxHashMap::default() };
        let definitions = globals.simplify_and_expose(group, &mut Offshoots::new(pass), EXPOSURES);
        let with_summary = |definition: Definition| Some((globals.recent.remove(&definition.id)?, definition));
        definitions.into_iter().filter_map(with_summary).map(|(summary, definition)| (definition, summary)).collect()
    });
}

impl Globals<'_> {
    fn simplify_and_expose(&mut self, group: Group, offshoots: &mut Offshoots, exposures: u32) -> Vec<Definition> {
        let mut definitions = self.simplify_group(group);
        if exposures == 0 {
            return definitions;
        }
        let parts: Vec<_> = definitions.iter_mut().flat_map(|it| self.expose_value(it, offshoots)).collect();
        if parts.is_empty() {
            return definitions;
        }
        definitions.extend(parts);
        let groups = schedule::layers(definitions).into_iter().flatten();
        groups.flat_map(|group| self.simplify_and_expose(group, offshoots, exposures - 1)).collect()
    }

    /// Makes globals of the bindings in front of a constant's value, so that its users can see the value.
    fn expose_value(&self, definition: &mut Definition, offshoots: &mut Offshoots) -> Vec<Definition> {
        let (mut value, mut count) = (&definition.body, 0);
        while let Expr::Let(_, _, body) | Expr::LetRec(_, body) = value {
            (value, count) = (body, count + 1);
        }
        let is_value = match value {
            Expr::Lambda(..) | Expr::Atom(_) => true,
            Expr::Construct(..) => count <= EXPOSED_BINDINGS,
            Expr::Apply(Atom::Global(id), atoms) => self.known(*id).arity().is_some_and(|arity| atoms.len() < arity),
            _ => false,
        };
        if count == 0 || !is_value || definition.inline == Inline::Never {
            return Vec::new();
        }
        let mut bindings: Vec<(Binder, Expr)> = Vec::new();
        loop {
            definition.body = match build::take(&mut definition.body) {
                Expr::Let(binder, value, body) => {
                    bindings.push((binder, *value));
                    *body
                }
                Expr::LetRec(group, body) => {
                    bindings.extend(group);
                    *body
                }
                value => break definition.body = value,
            };
        }
        let (mut parts, mut replacements) = (Vec::new(), FxHashMap::default());
        for (binder, body) in bindings {
            let part = offshoots.of(definition, binder.name.as_deref().unwrap_or("part"));
            replacements.insert(binder.var, Atom::Global(part.id));
            parts.push(Definition { body, inline: binder.inline, ..part });
        }
        parts.iter_mut().chain([definition]).for_each(|it| build::substitute(&mut it.body, &replacements));
        parts
    }

    fn simplify_group(&mut self, group: Group) -> Vec<Definition> {
        let mut recursive = group.recursive;
        let mut members = in_inlining_order(group, self.surroundings.constructors);
        for _ in 0..ROUNDS {
            let arities = self.expand(&mut members, recursive);
            if recursive {
                for (member, arity) in members.iter().zip(&arities) {
                    self.summarise(member, arity.clone(), false);
                }
            }
            let alone = members.len() == 1;
            let mut others_changed = false;
            for (member, arity) in members.iter_mut().zip(arities) {
                if member.unsettled || others_changed {
                    self.simplify_member(member);
                    others_changed |= member.unsettled && !member.breaks_loop;
                }
                if alone && recursive {
                    recursive = false;
                    member.definition.body.for_each_global(|id| recursive |= id == member.definition.id);
                    member.breaks_loop = recursive;
                }
                // The summary of a lone definition matters only after its last round.
                self.summarise(member, arity, !(member.breaks_loop || (alone && member.unsettled)));
            }
            if members.iter().all(|member| !member.unsettled) {
                return members.into_iter().map(|member| member.definition).collect();
            }
        }
        if let [member] = &members[..]
            && let Some(summary) = self.recent.remove(&member.definition.id)
        {
            self.summarise(member, summary.arity, !member.breaks_loop);
        }
        members.into_iter().map(|member| member.definition).collect()
    }

    /// Eta-expands the members and separates their loops.
    fn expand(&self, members: &mut [Member], recursive: bool) -> Vec<Arity> {
        let mut views: Vec<_> = members
            .iter_mut()
            .map(|Member { definition, occurrences, .. }| arity::Member {
                id: definition.id,
                least_arguments: self.surroundings.census.of(definition.id).least_arguments,
                body: &mut definition.body,
                occurrences,
            })
            .collect();
        let results = arity::expand(&mut views, recursive, self.surroundings.constructors, &|id| {
            self.summary(id).map(|summary| &summary.arity)
        });
        let any_expanded = results.iter().any(|(_, expanded)| *expanded);
        let finish = |(member, (arity, expanded)): (&mut Member, (Arity, bool))| {
            let Definition { id, body, .. } = &mut member.definition;
            let mut supply = if expanded { Supply::after(body) } else { Supply(member.occurrences.len() as u32) };
            let separated = loops::separate_local_loops(body, &mut supply)
                | (recursive && loops::separate_loop(&Atom::Global(*id), body, &mut supply));
            if expanded || separated {
                member.occurrences = occurrence::analyse(body, self.surroundings.constructors);
            }
            member.unsettled |= any_expanded || separated;
            arity
        };
        members.iter_mut().zip(results).map(finish).collect()
    }

    fn simplify_member(&self, member: &mut Member) {
        let Definition { body, inline, .. } = &mut member.definition;
        let mut simplifier = Simplifier::new(self, &member.occurrences, *inline);
        *body = simplifier.block(build::take(body), Vec::new());
        member.unsettled = simplifier.progressed;
        member.occurrences = occurrence::analyse(body, self.surroundings.constructors);
    }

    fn summarise(&mut self, member: &Member, arity: Arity, transparent: bool) {
        let Definition { id, body, inline, .. } = &member.definition;
        let transparent = transparent && *inline != Inline::Never;
        let known = match body {
            Expr::Lambda(params, _) => {
                let diverges = arity.diverges_with(params.len());
                let eagerness = match inline {
                    Inline::Always => Eagerness::Always,
                    _ if diverges => Eagerness::IfTiny,
                    _ if self.phase > Phase::Opening && self.surroundings.census.of(*id).count == 1 => {
                        Eagerness::OnlyUse
                    }
                    _ => Eagerness::IfWorthwhile,
                };
                let unfolding = transparent.then(|| Unfolding::of_global(body, &member.occurrences, eagerness, self));
                Known::Function(Arc::new(Function::new(params, diverges, unfolding.flatten())))
            }
            _ if arity.diverges_with(0) => Known::Diverges,
            Expr::Construct(id, atoms) if transparent => Known::Construct(*id, atoms.as_slice().into()),
            Expr::Atom(atom) if transparent => Known::Alias(atom.clone()),
            _ => Known::Nothing,
        };
        self.recent.insert(*id, Summary { known, arity });
    }
}

fn in_inlining_order(Group { definitions, recursive }: Group, constructors: &Constructors) -> Vec<Member> {
    let order = if definitions.len() == 1 {
        vec![(0, recursive)]
    } else {
        let component = graph::Component { members: (0..definitions.len()).collect(), recursive };
        let costs: Vec<_> = definitions.iter().map(|it| occurrence::inlining_cost(it.inline, &it.body)).collect();
        graph::break_loops(component, &schedule::dependencies(&definitions), &|position| costs[position])
    };
    let mut unplaced: Vec<_> = definitions.into_iter().map(Some).collect();
    let member = |(position, breaks_loop): (usize, bool)| {
        let mut definition = unplaced[position].take()?;
        let occurrences = occurrence::analyse(&mut definition.body, constructors);
        Some(Member { definition, occurrences, breaks_loop, unsettled: true })
    };
    order.into_iter().filter_map(member).collect()
}
