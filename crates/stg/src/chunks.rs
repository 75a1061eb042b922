//! Lets the thunk for the rest of a list make many cells at once.
//!
//! Note [Chunks]
//!
//! A thunk that ends by putting another of its own shape in a constructor leaves a hole there instead, and
//! tries to fill it by running its code again on what that thunk would have held. So `++`, `map`, `zip` and
//! their like go on while their input is evaluated. An attempt takes a bounded number of steps, none of which
//! can fail, and makes the thunk after all where it would have to evaluate or call anything. Room for all of
//! it is reserved first, so no collection ever sees a hole.

use crate::*;
use idler_core::{Primitive, Purity};
use rustc_hash::{FxHashMap, FxHashSet};

/// The most turns of loops in one attempt.
const MOST_TURNS: usize = 16;
const MOST_WORDS: usize = 384;
/// In statements and blocks.
const LARGEST_THUNK: usize = 70;

pub fn make_chunks(program: &mut Program) {
    for code in &mut program.codes {
        if let Some(mut chunker) = Chunker::new(code, &program.shapes, &mut program.reps) {
            chunker.rewrite(code);
        }
    }
}

/// The best that can come of some part of an attempt.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    GivesUp,
    Finishes,
    MakesCell,
}

/// Where a block puts the next thunk in a constructor.
struct Cell {
    statement: usize,
    field: usize,
    /// What that thunk would hold.
    captured: Vec<Atom>,
}

struct Chunker<'a> {
    shapes: &'a [Shape],
    reps: &'a mut Vec<Rep>,
    /// The fields of each thunk of the code's own shape that has one use.
    next_thunks: FxHashMap<Var, Vec<Atom>>,
    /// The join points that do nothing but update with their parameter.
    exits: FxHashSet<Label>,
    /// What one turn can allocate.
    words: usize,
    /// A label of the attempt is that of the original plus this. Those from twice this on are its own.
    label_count: u32,
    renamed: FxHashMap<Var, Var>,
    /// Missing for a loop while it is being copied.
    outcomes: FxHashMap<Label, Outcome>,
}

/// The join points that an attempt adds.
#[derive(Clone, Copy)]
enum Point {
    Start,
    Turn,
    GiveUp,
    Finish,
}

impl<'a> Chunker<'a> {
    fn new(code: &Code, shapes: &'a [Shape], reps: &'a mut Vec<Rep>) -> Option<Self> {
        let closure = code.closure.as_ref().filter(|_| matches!(code.frame, Frame::Update(_)))?;
        let (mut size, mut words, mut label_count) = (0, 0, 0);
        let (mut next_thunks, mut exits, mut used) = (FxHashMap::default(), FxHashSet::default(), Vec::new());
        code.body.for_each_block(&mut |block| {
            size += 1 + block.statements.len();
            used.extend(block.end.atoms());
            for Statement { results, action, .. } in &block.statements {
                action.for_each_atom(|atom| used.push(atom));
                let Action::Allocate(objects) = action else { continue };
                words += objects.iter().map(|object| 2 + object.fields.len()).sum::<usize>();
                if let [object] = &objects[..]
                    && object.shape == closure.shape
                {
                    next_thunks.insert(results[0], object.fields.clone());
                }
            }
            let End::Join { points, .. } = &block.end else { return };
            for JoinPoint { label, params, body, .. } in points {
                label_count = label_count.max(label.0 + 1);
                if body.statements.is_empty()
                    && matches!(params[..], [it] if result(&body.end, &exits) == Some(Atom::Var(it)))
                {
                    exits.insert(*label);
                }
            }
        });
        if size > LARGEST_THUNK || 4 * words > MOST_WORDS || used.contains(&Atom::Var(closure.var)) {
            return None;
        }
        let (renamed, outcomes) = Default::default();
        let mut chunker = Chunker { shapes, reps, next_thunks, exits, words, label_count, renamed, outcomes };
        let mut holes = Vec::new();
        code.body.for_each_block(&mut |block| holes.extend(chunker.hole(block).map(|(_, _, thunk)| thunk)));
        holes.retain(|thunk| used.iter().filter(|atom| **atom == Atom::Var(*thunk)).count() == 1);
        chunker.next_thunks.retain(|thunk, _| holes.contains(thunk));
        (!holes.is_empty()).then_some(chunker)
    }

    /// The statement and field that hold a next thunk, if nothing but allocation comes between it and the update.
    fn hole(&self, block: &Block) -> Option<(usize, usize, Var)> {
        result(&block.end, &self.exits)?;
        for (at, statement) in block.statements.iter().enumerate().rev() {
            let Action::Allocate(objects) = &statement.action else { return None };
            if let [Object { shape, fields }] = &objects[..]
                && matches!(self.shapes[shape.index()].kind, ShapeKind::Constructor { .. })
            {
                for (field, atom) in fields.iter().enumerate() {
                    match atom {
                        Atom::Var(thunk) if self.next_thunks.contains_key(thunk) => return Some((at, field, *thunk)),
                        _ => {}
                    }
                }
            }
        }
        None
    }

    fn cell(&self, block: &Block) -> Option<Cell> {
        self.hole(block).map(|(statement, field, thunk)| Cell {
            statement,
            field,
            captured: self.next_thunks[&thunk].clone(),
        })
    }

    fn label(&self, point: Point) -> Label {
        Label(2 * self.label_count + point as u32)
    }

    fn fresh(&mut self, rep: Rep) -> Var {
        self.reps.push(rep);
        Var(self.reps.len() as u32 - 1)
    }

    fn rename(&mut self, var: Var) -> Var {
        let renamed = self.renamed.get(&var).copied().unwrap_or_else(|| self.fresh(self.reps[var.index()]));
        *self.renamed.entry(var).or_insert(renamed)
    }

    fn renamed(&mut self, atom: Atom) -> Atom {
        if let Atom::Var(var) = atom { Atom::Var(self.rename(var)) } else { atom }
    }

    fn rewrite(&mut self, code: &mut Code) {
        let Some(Closure { shape, captured, .. }) = &code.closure else { return };
        let [hole, fuel, first_hole, last_hole] = [Rep::Word; 4].map(|rep| self.fresh(rep));
        let [first, last, thunk] = [Rep::Pointer; 3].map(|rep| self.fresh(rep));
        let (attempt, Outcome::MakesCell) = self.spend(fuel, |it, fuel| it.attempt(&code.body, 0, hole, fuel)) else {
            return;
        };
        let turns = MOST_TURNS.min(MOST_WORDS / self.words - 2);
        self.leave_holes(&mut code.body, (turns + 2) * self.words);

        let held: Vec<Var> = captured.iter().map(|&var| self.rename(var)).collect();
        let fallback = Block {
            statements: vec![Statement::new(
                vec![thunk],
                Action::Allocate(vec![Object { shape: *shape, fields: atoms_of(&held) }]),
            )],
            end: End::Jump(self.label(Point::Finish), atoms_of(&[hole, thunk])),
        };
        let turn = End::join(self.label(Point::GiveUp), Vec::new(), fallback, attempt);
        let initial: Vec<Var> = captured.iter().map(|var| self.fresh(self.reps[var.index()])).collect();
        let start = [vec![Atom::Var(first_hole), Atom::Word(turns as i64)], atoms_of(&initial)].concat();
        let repeat = End::Join {
            points: vec![JoinPoint::new(self.label(Point::Turn), [vec![hole, fuel], held].concat(), turn.into())],
            recursive: true,
            body: Box::new(End::Jump(self.label(Point::Turn), start).into()),
        };
        let finish = Block { statements: vec![fill(last_hole, Atom::Var(last))], end: End::Update(Atom::Var(first)) };
        let chunk = End::join(self.label(Point::Finish), vec![last_hole, last], finish, repeat.into());
        let original = std::mem::replace(&mut code.body, End::Unreachable.into());
        let params = [vec![first, first_hole], initial].concat();
        code.body = End::join(self.label(Point::Start), params, chunk.into(), original).into();
    }

    /// Empties the field that a statement allocates, and adds a statement that gives its address.
    fn open_hole(&mut self, statements: &mut Vec<Statement>, at: usize, index: usize) -> Atom {
        let Statement { results, action: Action::Allocate(objects), .. } = &mut statements[at] else {
            unreachable!("a hole is in an object")
        };
        objects[0].fields[index] = Atom::UNUSED;
        let (hole, object, shape) = (self.fresh(Rep::Word), Atom::Var(results[0]), objects[0].shape);
        statements.push(Statement::new(vec![hole], Action::Operate(Operation::Hole { shape, index }, vec![object])));
        Atom::Var(hole)
    }

    /// Makes the original code go on with an attempt wherever it has made a cell.
    fn leave_holes(&mut self, block: &mut Block, words: usize) {
        let Some(Cell { statement, field, captured }) = self.cell(block) else {
            return block.end.for_each_child_mut(|child| self.leave_holes(child, words));
        };
        let hole = self.open_hole(&mut block.statements, statement, field);
        block
            .statements
            .insert(statement, Statement::new(Vec::new(), Action::Operate(Operation::Reserve { words }, Vec::new())));
        block.end = End::Jump(self.label(Point::Start), [block.end.atoms(), &[hole], &captured].concat());
    }

    fn give_up(&self) -> (Block, Outcome) {
        (End::Jump(self.label(Point::GiveUp), Vec::new()).into(), Outcome::GivesUp)
    }

    /// Gives up if the word is zero.
    fn unless_zero(&self, word: Var, rest: Block) -> End {
        End::Switch {
            test: Test::Word,
            on: Atom::Var(word),
            cases: vec![(0, self.give_up().0)],
            default: Some(Box::new(rest)),
        }
    }

    /// Counts one turn, and goes on with the fuel that is left.
    fn spend(&mut self, fuel: Var, rest: impl FnOnce(&mut Self, Var) -> (Block, Outcome)) -> (Block, Outcome) {
        let left = self.fresh(Rep::Word);
        let (mut block, outcome) = rest(self, left);
        block.statements.insert(0, primitive(vec![left], Primitive::IntSubtract, vec![Atom::Var(fuel), Atom::Word(1)]));
        (self.unless_zero(fuel, block).into(), outcome)
    }

    /// A copy of the block, from one statement on, that fills the hole with its result or else gives up.
    fn attempt(&mut self, block: &Block, from: usize, hole: Var, fuel: Var) -> (Block, Outcome) {
        let mut statements = Vec::new();
        for (at, Statement { results, action, .. }) in block.statements.iter().enumerate().skip(from) {
            let (results, mut action): (Vec<Var>, _) =
                (results.iter().map(|&it| self.rename(it)).collect(), action.clone());
            action.for_each_atom_mut(|atom| *atom = self.renamed(*atom));
            let (check, guarded) = match action {
                // A hole may hold a thunk as well as a value.
                Action::Evaluate(source)
                    if at + 1 == block.statements.len()
                        && result(&block.end, &self.exits).map(|it| self.renamed(it))
                            == Some(Atom::Var(results[0])) =>
                {
                    let end = End::Jump(self.label(Point::Finish), vec![Atom::Var(hole), source]);
                    return (Block { statements, end }, Outcome::Finishes);
                }
                Action::Evaluate(source) => {
                    (primitive(vec![self.fresh(Rep::Word), results[0]], Primitive::Peek, vec![source]), None)
                }
                Action::Operate(Operation::Primitive(it), ref atoms) if is_division(it) => {
                    let positive =
                        primitive(vec![self.fresh(Rep::Word)], Primitive::IntGreater, vec![atoms[1], Atom::Word(0)]);
                    (positive, Some(Statement::new(results, action)))
                }
                _ if cannot_fail(&action) => {
                    statements.push(Statement::new(results, action));
                    continue;
                }
                _ => return self.give_up(),
            };
            let (mut rest, outcome) = self.attempt(block, at + 1, hole, fuel);
            rest.statements.splice(0..0, guarded);
            let end = self.unless_zero(check.results[0], rest);
            statements.push(check);
            return if outcome == Outcome::GivesUp { self.give_up() } else { (Block { statements, end }, outcome) };
        }
        let mut atoms: Vec<Atom> = block.end.atoms().iter().map(|&atom| self.renamed(atom)).collect();
        let (end, outcome) = match &block.end {
            _ if let Some(Cell { statement, field, captured }) = self.cell(block) => {
                let next = self.open_hole(&mut statements, statement - from, field);
                statements.push(fill(hole, atoms[0]));
                let passed = [next, Atom::Var(fuel)].into_iter().chain(captured.into_iter().map(|it| self.renamed(it)));
                let passed = passed.collect();
                (End::Jump(self.label(Point::Turn), passed), Outcome::MakesCell)
            }
            end if result(end, &self.exits).is_some() => {
                (End::Jump(self.label(Point::Finish), vec![Atom::Var(hole), atoms[0]]), Outcome::Finishes)
            }
            End::Jump(label, _) => {
                let mut jump = |it: &mut Self, fuel| {
                    atoms.push(Atom::Var(fuel));
                    End::Jump(Label(label.0 + it.label_count), std::mem::take(&mut atoms))
                };
                match self.outcomes.get(label).copied() {
                    Some(outcome) => (jump(self, fuel), outcome),
                    None => (
                        self.spend(fuel, |it, fuel| (jump(it, fuel).into(), Outcome::Finishes)).0.end,
                        Outcome::Finishes,
                    ),
                }
            }
            End::Switch { test, cases, default, .. } => {
                let mut best = Outcome::GivesUp;
                let mut branch = |block: &Block| {
                    let (block, outcome) = self.attempt(block, 0, hole, fuel);
                    best = best.max(outcome);
                    block
                };
                let cases = cases.iter().map(|(key, block)| (*key, branch(block))).collect();
                let default = default.as_deref().map(|block| Box::new(branch(block)));
                (End::Switch { test: *test, on: atoms[0], cases, default }, best)
            }
            End::Join { points, recursive, body } => {
                let (mut best, mut copies) = (Outcome::GivesUp, Vec::new());
                for point in points {
                    let fuel = self.fresh(Rep::Word);
                    let params = point.params.iter().map(|&param| self.rename(param)).chain([fuel]).collect();
                    let (body, outcome) = self.attempt(&point.body, 0, hole, fuel);
                    best = best.max(outcome);
                    copies.push(JoinPoint::new(Label(point.label.0 + self.label_count), params, body));
                }
                self.outcomes.extend(points.iter().map(|point| (point.label, best)));
                let (body, outcome) = self.attempt(body, 0, hole, fuel);
                (End::Join { points: copies, recursive: *recursive, body: Box::new(body) }, outcome)
            }
            _ => return self.give_up(),
        };
        if outcome == Outcome::GivesUp { self.give_up() } else { (Block { statements, end }, outcome) }
    }
}

/// The value that the thunk is updated with, if that is all that is left to do.
fn result(end: &End, exits: &FxHashSet<Label>) -> Option<Atom> {
    match end {
        End::Update(value) => Some(*value),
        End::Jump(label, atoms) if exits.contains(label) => Some(atoms[0]),
        _ => None,
    }
}

fn is_division(primitive: Primitive) -> bool {
    matches!(primitive, Primitive::IntQuot | Primitive::IntRem | Primitive::WordQuot | Primitive::WordRem)
}

fn cannot_fail(action: &Action) -> bool {
    match action {
        Action::Allocate(_) | Action::Field { .. } => true,
        Action::Operate(Operation::Primitive(it), _) => {
            it.info().purity == Purity::Pure || matches!(it, Primitive::Peek | Primitive::DataToTag)
        }
        _ => false,
    }
}

fn primitive(results: Vec<Var>, primitive: Primitive, atoms: Vec<Atom>) -> Statement {
    Statement::new(results, Action::Operate(Operation::Primitive(primitive), atoms))
}

fn fill(hole: Var, value: Atom) -> Statement {
    Statement::new(Vec::new(), Action::Operate(Operation::Fill, vec![Atom::Var(hole), value]))
}
