//! Matching against several clauses.
//!
//! Columns are tested from left to right. The clauses are cut into runs that one `Case` can tell apart,
//! and a run that fails jumps to the next, so no right-hand side is ever copied.

use super::block::Block;
use super::pattern::{Shape, Test};
use super::{Lowering, atoms, lambda, literal, stored_rep};
use crate::elaborated::{Clause, Match, MatchKind, Operand, RepId, Variable};
use idler_core::{Alternative, Atom, Expr, GlobalId, Pattern, Rep, Var};
use idler_diagnostics::Span;
use rustc_hash::FxHashMap;

const PATTERN_FAILURE: GlobalId = GlobalId::of("GHC.Err", "patternFailure");

/// A clause that is partly matched.
struct Row<'m> {
    /// One for each subject. Both are stacks: the leftmost column is last.
    shapes: Vec<Shape<'m>>,
    bound: Vec<(Variable, Atom)>,
    clause: &'m Clause,
}

impl<'m> Row<'m> {
    fn first(&self) -> &Shape<'m> {
        &self.shapes[self.shapes.len() - 1]
    }

    /// Takes off the first column, binding its variables.
    fn advance(&mut self, subject: &Atom) -> Test<'m> {
        let shape = self.shapes.pop().unwrap_or_default();
        self.bound.extend(shape.binders.iter().map(|binder| (binder.variable, subject.clone())));
        shape.test
    }

    /// Replaces the first column by its parts.
    fn descend(&mut self, subject: &Atom) {
        if let Test::Constructor(_, parts) | Test::Tuple(_, parts) = self.advance(subject) {
            self.shapes.extend(parts.into_iter().rev());
        }
    }
}

/// Neighbouring rows with the same way of testing their first column are tested together.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Skip,
    Switch,
    /// The row is matched by itself.
    Alone,
}

fn way(row: &Row<'_>) -> Way {
    match row.shapes.last().map(|shape| &shape.test) {
        Some(Test::Any) => Way::Skip,
        Some(Test::Constructor(..) | Test::Tuple(..) | Test::Word(_)) => Way::Switch,
        _ => Way::Alone,
    }
}

impl<'m> Lowering<'m> {
    pub(super) fn function(&mut self, reps: &[RepId], source: &'m Match) -> Expr {
        let rows = self.rows_of(source);
        let param = |(position, rep): (usize, &RepId)| {
            let named = rows.iter().find_map(|row| row.shapes[reps.len() - 1 - position].binder());
            self.fresh_like(self.module.rep(*rep).clone(), named)
        };
        let params: Vec<_> = reps.iter().enumerate().map(param).collect();
        let body = self.block(|this, block| this.clauses(atoms(&params), rows, source, block));
        lambda(params, body)
    }

    pub(super) fn case(&mut self, operands: &'m [Operand], source: &'m Match, block: &mut Block) -> Expr {
        let rows = self.rows_of(source);
        let is_forced = |position| position == 0 && rows.first().is_none_or(|row| row.first().is_strict());
        let subjects = operands.iter().enumerate().map(|(position, it)| self.subject(it, is_forced(position), block));
        let subjects = subjects.collect();
        self.clauses(subjects, rows, source, block)
    }

    fn rows_of(&self, source: &'m Match) -> Vec<Row<'m>> {
        let shapes = |clause: &'m Clause| clause.patterns.iter().rev().map(|it| Shape::of(self.module, it)).collect();
        source.clauses.iter().map(|clause| Row { shapes: shapes(clause), bound: Vec::new(), clause }).collect()
    }

    fn clauses(&mut self, mut subjects: Vec<Atom>, rows: Vec<Row<'m>>, source: &Match, block: &mut Block) -> Expr {
        if let (true, Some(subject)) = (rows.is_empty(), subjects.first()) {
            self.name(Expr::Atom(subject.clone()), &Rep::Value, block);
        }
        subjects.reverse();
        let outer = std::mem::replace(&mut self.enclosing_match, source.span);
        let failure = self.label();
        let body = self.rows(&subjects, rows, failure);
        self.enclosing_match = outer;
        let complaint = |this: &mut Self| match &source.kind {
            MatchKind::Function(name) => this.failure(source.span, &format!("patterns in function {name}")),
            MatchKind::Lambda => this.failure(source.span, "patterns in lambda"),
            MatchKind::Case | MatchKind::Generated => this.failure(source.span, "patterns in case"),
            MatchKind::MultiWayIf => this.failure(source.span, "guards in multi-way if"),
        };
        self.join_if_used(failure, complaint, body)
    }

    /// Throws GHC's message for a failed match.
    pub(super) fn failure(&mut self, span: Span, what: &str) -> Expr {
        let message = literal::string(&format!("{}: Non-exhaustive {what}\n", self.file.describe(span)));
        self.block(|this, block| {
            Expr::Apply(Atom::Global(PATTERN_FAILURE), vec![this.name(message, &Rep::Lazy, block)])
        })
    }

    /// Lowers each option so that it jumps to the next if it fails, and the last to `failure`.
    fn first_of<T>(
        &mut self,
        options: impl ExactSizeIterator<Item = T>,
        failure: Var,
        mut lower: impl FnMut(&mut Self, T, Var) -> Expr,
    ) -> Expr {
        let count = options.len();
        let mut so_far: Option<(Expr, Var)> = None;
        for (position, option) in options.enumerate() {
            let next = if position + 1 == count { failure } else { self.label() };
            let expr = match so_far {
                None => lower(self, option, next),
                Some((earlier, label)) => self.join_if_used(label, |this| lower(this, option, next), earlier),
            };
            so_far = Some((expr, next));
        }
        so_far.map_or_else(|| self.jump(failure), |(expr, _)| expr)
    }

    fn rows(&mut self, subjects: &[Atom], rows: Vec<Row<'m>>, failure: Var) -> Expr {
        if let Some(Test::Force(_)) = rows.first().and_then(|row| row.shapes.last()).map(|shape| &shape.test) {
            return self.force_column(subjects, rows, failure);
        }
        let mut runs: Vec<Vec<Row<'m>>> = Vec::new();
        for row in rows {
            match runs.last_mut() {
                Some(run) if way(&row) != Way::Alone && way(&run[0]) == way(&row) => run.push(row),
                _ => runs.push(vec![row]),
            }
        }
        self.first_of(runs.into_iter(), failure, |this, run, failure| this.run(subjects, run, failure))
    }

    /// The first row evaluates the subject, so the bangs of later rows have nothing left to do.
    fn force_column(&mut self, subjects: &[Atom], mut rows: Vec<Row<'m>>, failure: Var) -> Expr {
        let mut subjects = subjects.to_vec();
        self.block(|this, block| {
            let first = subjects.len() - 1;
            subjects[first] = this.name(Expr::Atom(subjects[first].clone()), &Rep::Value, block);
            for row in rows.iter_mut().filter(|row| matches!(row.first().test, Test::Force(_))) {
                if let Test::Force(inner) = row.advance(&subjects[first]) {
                    row.shapes.push(*inner);
                }
            }
            this.rows(&subjects, rows, failure)
        })
    }

    fn run(&mut self, subjects: &[Atom], mut rows: Vec<Row<'m>>, failure: Var) -> Expr {
        match (way(&rows[0]), subjects.split_last()) {
            (Way::Skip, Some((subject, others))) => {
                rows.iter_mut().for_each(|row| row.descend(subject));
                self.rows(others, rows, failure)
            }
            (Way::Switch, Some((subject, others))) => self.switch(subject, others, rows, failure),
            _ => self.alone(subjects, rows.remove(0), failure),
        }
    }

    fn switch(&mut self, subject: &Atom, others: &[Atom], rows: Vec<Row<'m>>, failure: Var) -> Expr {
        let (rep, family_size) = match &rows[0].first().test {
            Test::Constructor(constructor, _) => (Rep::Value, constructor.family_size as usize),
            Test::Tuple(reps, _) => (Rep::Tuple(reps[..].into()), 1),
            _ => (Rep::Word, usize::MAX),
        };
        let mut positions = FxHashMap::default();
        let mut branches: Vec<Vec<Row<'m>>> = Vec::new();
        for row in rows {
            let key = match &row.first().test {
                Test::Constructor(constructor, _) => i64::from(constructor.tag),
                Test::Word(word) => *word,
                _ => 0,
            };
            let position = *positions.entry(key).or_insert(branches.len());
            branches.resize_with(positions.len(), Vec::new);
            branches[position].push(row);
        }
        let mut alternatives: Vec<_> =
            branches.into_iter().map(|it| self.branch(subject, others, it, failure)).collect();
        if alternatives.len() < family_size {
            alternatives.push(self.otherwise(failure));
        }
        Expr::Case(Box::new(Expr::Atom(subject.clone())), self.fresh(rep), alternatives)
    }

    /// The alternative for rows that all begin with the same constructor or number.
    fn branch(&mut self, subject: &Atom, others: &[Atom], mut rows: Vec<Row<'m>>, failure: Var) -> Alternative {
        let mut pattern = Pattern::Default;
        let body = self.block(|this, block| {
            let shapes: Vec<_> = rows.iter().map(Row::first).collect();
            let mut parts = Vec::new();
            match &shapes[0].test {
                Test::Constructor(constructor, _) => {
                    let binders = this.part_binders(constructor.fields.iter().map(stored_rep), &shapes);
                    parts = this.rebox(constructor, atoms(&binders), &shapes, block);
                    pattern = Pattern::Constructor(constructor.id, binders);
                }
                Test::Tuple(reps, _) => {
                    let binders = this.part_binders(reps.iter().cloned(), &shapes);
                    parts = atoms(&binders);
                    pattern = Pattern::Tuple(binders);
                }
                Test::Word(word) => pattern = Pattern::Word(*word),
                _ => {}
            }
            rows.iter_mut().for_each(|row| row.descend(subject));
            let subjects: Vec<_> = others.iter().cloned().chain(parts.into_iter().rev()).collect();
            this.rows(&subjects, rows, failure)
        });
        Alternative { pattern, body }
    }

    /// Matches what is left of one row, and then tries its guarded bodies.
    fn alone(&mut self, subjects: &[Atom], row: Row<'m>, failure: Var) -> Expr {
        self.block(|this, block| {
            row.bound.into_iter().for_each(|(variable, atom)| this.bind(variable, atom));
            for (shape, subject) in row.shapes.iter().zip(subjects).rev() {
                this.match_one(shape, subject.clone(), failure, block);
            }
            this.groups(&row.clause.groups, block);
            this.first_of(row.clause.bodies.iter(), failure, |this, guarded, failure| {
                this.block(|this, block| {
                    guarded.guards.iter().for_each(|guard| this.guard(guard, failure, block));
                    this.tail(&guarded.body, block)
                })
            })
        })
    }
}
