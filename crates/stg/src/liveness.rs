//! Fills in safepoints, and drops statements whose results nothing uses.

use crate::*;
use idler_core::Purity;
use rustc_hash::{FxHashMap, FxHashSet};

pub fn annotate(program: &mut Program) {
    let mut analysis =
        Analysis { positions: &mut program.positions, labels: FxHashMap::default(), used: FxHashSet::default() };
    for code in &mut program.codes {
        analysis.used.clear();
        analysis.labels.clear();
        let needs = analysis.block(&mut code.body);
        code.entry = analysis.settle(needs).safepoint();
    }
}

/// What the code from some point on needs.
#[derive(Clone, Default)]
struct Needs {
    live: Vec<Var>,
    mentions: Vec<Mention>,
}

impl Needs {
    fn insert(&mut self, var: Var) {
        if let Err(place) = self.live.binary_search(&var) {
            self.live.insert(place, var);
        }
    }

    fn remove(&mut self, vars: &[Var]) {
        for var in vars {
            if let Ok(place) = self.live.binary_search(var) {
                self.live.remove(place);
            }
        }
    }

    fn include(&mut self, other: &Needs) {
        other.live.iter().for_each(|&var| self.insert(var));
        self.mentions.extend(&other.mentions);
    }

    /// For settled needs.
    fn safepoint(&self) -> Safepoint {
        Safepoint { live: self.live.clone(), mentions: self.mentions.first().copied() }
    }
}

struct Analysis<'a> {
    positions: &'a mut Vec<Vec<Mention>>,
    labels: FxHashMap<Label, Needs>,
    /// Every variable that a statement kept so far uses.
    used: FxHashSet<Var>,
}

impl Analysis<'_> {
    /// Gathers the mentions under one node, so that all safepoints together take linear space.
    fn settle(&mut self, mut needs: Needs) -> Needs {
        needs.mentions.sort_unstable();
        needs.mentions.dedup();
        if needs.mentions.len() > 1 {
            let position = Mention::Position(PositionId(self.positions.len() as u32));
            self.positions.push(std::mem::replace(&mut needs.mentions, vec![position]));
        }
        needs
    }

    fn atom(&mut self, atom: Atom, needs: &mut Needs) {
        needs.mentions.extend(atom.mention());
        if let Atom::Var(var) = atom {
            self.used.insert(var);
            needs.insert(var);
        }
    }

    fn action(&mut self, action: &Action, needs: &mut Needs) {
        action.for_each_atom(|atom| self.atom(atom, needs));
        match action {
            Action::Allocate(objects) => needs.mentions.extend(objects.iter().map(|it| Mention::Shape(it.shape))),
            Action::Call(Call { callee: Callee::Direct(code), .. }) => needs.mentions.push(Mention::Code(*code)),
            _ => {}
        }
    }

    fn end_itself(&mut self, end: &End, needs: &mut Needs) {
        end.atoms().iter().for_each(|&atom| self.atom(atom, needs));
        match end {
            End::TailCall(Call { callee: Callee::Direct(code), .. }) => needs.mentions.push(Mention::Code(*code)),
            End::Jump(label, _) => self.labels.get(label).into_iter().for_each(|target| needs.include(target)),
            _ => {}
        }
    }

    fn block(&mut self, block: &mut Block) -> Needs {
        let mut needs = self.end(&mut block.end);
        let mut kept = Vec::with_capacity(block.statements.len());
        for mut statement in block.statements.drain(..).rev() {
            let pure = match &statement.action {
                Action::Allocate(_) | Action::Field { .. } => true,
                Action::Operate(Operation::Primitive(it), _) => {
                    matches!(it.info().purity, Purity::Pure | Purity::CanFail)
                }
                _ => false,
            };
            if pure && !statement.results.iter().any(|result| self.used.contains(result)) {
                continue;
            }
            needs.remove(&statement.results);
            // A callee owns its arguments: the caller must not keep them alive.
            if matches!(statement.action, Action::Evaluate(_) | Action::Call(_)) {
                needs = self.settle(needs);
                statement.safepoint = needs.safepoint();
                self.action(&statement.action, &mut needs);
            } else {
                self.action(&statement.action, &mut needs);
                needs.remove(&statement.results);
                if !pure || matches!(statement.action, Action::Allocate(_)) {
                    needs = self.settle(needs);
                    statement.safepoint = needs.safepoint();
                }
            }
            kept.push(statement);
        }
        kept.reverse();
        block.statements = kept;
        needs
    }

    fn end(&mut self, end: &mut End) -> Needs {
        let mut needs = Needs::default();
        match end {
            End::Switch { cases, default, .. } => {
                for block in cases.iter_mut().map(|case| &mut case.1).chain(default.as_deref_mut()) {
                    needs.include(&self.block(block));
                }
            }
            End::Join { points, recursive: true, body } => {
                let around = self.around_loop(points);
                self.labels.extend(points.iter().map(|point| (point.label, around.clone())));
                for point in points {
                    self.block(&mut point.body);
                    point.entry = around.safepoint();
                }
                needs = self.block(body);
                // The loop's variables are put in place where it is declared.
                needs.include(&around);
            }
            End::Join { points, recursive: false, body } => {
                for point in points {
                    let mut inside = self.block(&mut point.body);
                    inside.remove(&point.params);
                    let inside = self.settle(inside);
                    point.entry = inside.safepoint();
                    self.labels.insert(point.label, inside);
                }
                needs = self.block(body);
            }
            _ => {}
        }
        self.end_itself(end, &mut needs);
        needs
    }

    /// Everything that a loop uses and does not bind is needed all the way round it.
    fn around_loop(&mut self, points: &[JoinPoint]) -> Needs {
        let mut needs = Needs::default();
        let mut bound: FxHashSet<Var> = points.iter().flat_map(|point| &point.params).copied().collect();
        for point in points {
            point.body.for_each_block(&mut |block| {
                for statement in &block.statements {
                    bound.extend(&statement.results);
                    self.action(&statement.action, &mut needs);
                }
                if let End::Join { points, .. } = &block.end {
                    bound.extend(points.iter().flat_map(|point| &point.params));
                }
                self.end_itself(&block.end, &mut needs);
            });
        }
        needs.live.retain(|var| !bound.contains(var));
        self.settle(needs)
    }
}
