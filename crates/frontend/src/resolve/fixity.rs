//! Turns a flat chain of operators into a tree, for expressions, patterns and types alike.

use super::Resolver;
use crate::resolved::{Associativity, Fixity, Text};
use idler_diagnostics::{Diagnostic, Span};

#[derive(Clone)]
pub(super) struct Operator {
    pub text: Text,
    pub fixity: Fixity,
    pub span: Span,
}

impl Operator {
    pub fn negation(span: Span) -> Self {
        Operator { text: "-".into(), fixity: Fixity { associativity: Associativity::Left, precedence: 6 }, span }
    }

    fn describe(&self) -> String {
        format!("`{}` ({} {})", self.text, self.fixity.associativity.keyword(), self.fixity.precedence)
    }
}

/// `T` is what the tree is made of, and `F` is what an operator means.
pub(super) enum Token<T, F> {
    Operand(T),
    Prefix(Operator, F),
    Infix(Operator, F),
}

/// An operator that waits for its right operand. A prefix one has no left operand.
struct Pending<T, F> {
    left: Option<T>,
    operator: Operator,
    meaning: F,
}

/// Which of two neighbouring operators takes the operand between them, or `None` if they conflict.
fn winner(left: &Operator, right: &Operator) -> Option<Associativity> {
    let (left, right) = (left.fixity, right.fixity);
    match left.precedence.cmp(&right.precedence) {
        std::cmp::Ordering::Greater => Some(Associativity::Left),
        std::cmp::Ordering::Less => Some(Associativity::Right),
        std::cmp::Ordering::Equal => {
            Some(left.associativity).filter(|&side| side == right.associativity && side != Associativity::None)
        }
    }
}

impl Resolver<'_> {
    /// Gives the tree, and the operator at its root.
    pub(super) fn associate<T, F>(
        &mut self,
        tokens: Vec<Token<T, F>>,
        combine: impl Fn(Option<T>, F, T) -> T,
    ) -> (T, Option<Operator>) {
        let mut stack: Vec<Pending<T, F>> = Vec::new();
        let mut operand = None;
        for token in tokens {
            match token {
                Token::Operand(value) => operand = Some(value),
                Token::Prefix(operator, meaning) => {
                    if let Some(before) = stack.last().filter(|it| it.operator.fixity.precedence >= 6) {
                        self.conflict(&before.operator, &operator);
                    }
                    stack.push(Pending { left: None, operator, meaning });
                }
                Token::Infix(operator, meaning) => {
                    while let Some(before) = stack.pop_if(|it| self.binds_first(&it.operator, &operator)) {
                        operand = operand.map(|right| combine(before.left, before.meaning, right));
                    }
                    stack.push(Pending { left: operand.take(), operator, meaning });
                }
            }
        }
        let root = stack.first().map(|pending| pending.operator.clone());
        let last = operand.expect("the parser ends every chain with an operand");
        (stack.into_iter().rfold(last, |right, pending| combine(pending.left, pending.meaning, right)), root)
    }

    fn binds_first(&mut self, left: &Operator, right: &Operator) -> bool {
        let winner = winner(left, right);
        if winner.is_none() {
            self.conflict(left, right);
        }
        winner != Some(Associativity::Right)
    }

    fn conflict(&mut self, left: &Operator, right: &Operator) {
        let message = format!("{} and {} cannot be mixed without parentheses", left.describe(), right.describe());
        let notes =
            Vec::from_iter((&*right.text == "-").then(|| "a negative number needs them, as in `(-1)`".to_owned()));
        self.errors.push(Diagnostic { notes, ..Diagnostic::error(left.span.to(right.span), message) });
    }

    /// The operand of a section, which stands on `side` of its operator, must hold together beside it.
    pub(super) fn check_section(&mut self, section: &Operator, root: &Operator, side: Associativity) {
        let winner = if side == Associativity::Left { winner(root, section) } else { winner(section, root) };
        if winner != Some(side) {
            let (section_text, root_text) = (section.describe(), root.describe());
            self.error(section.span, format!("a section of {section_text} needs parentheses around {root_text}"));
        }
    }
}
