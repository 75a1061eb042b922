//! The straight-line output that waits for its blocks to be closed.

use crate::build::Statement;

#[derive(Default)]
pub struct Statements {
    all: Vec<Statement>,
    /// The positions of those that do more than allocate. A long literal floats its bindings out through
    /// every level of itself, and each level asks only about these.
    active: Vec<usize>,
}

impl Statements {
    pub fn end(&self) -> usize {
        self.all.len()
    }

    pub fn push(&mut self, statement: Statement) {
        if !matches!(statement, Statement::Let(..) | Statement::LetRec(_)) {
            self.active.push(self.end());
        }
        self.all.push(statement);
    }

    pub fn take_from(&mut self, first: usize) -> std::vec::Drain<'_, Statement> {
        self.active.truncate(self.active.partition_point(|&position| position < first));
        self.all.drain(first..)
    }

    pub fn active_from(&self, first: usize) -> impl Iterator<Item = &Statement> {
        let skipped = self.active.partition_point(|&position| position < first);
        self.active[skipped..].iter().map(|&position| &self.all[position])
    }
}
