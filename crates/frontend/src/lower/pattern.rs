//! The simple form of patterns that matching works on, and the matching of a single one.

use super::block::{Block, Step};
use super::{Lowering, literal, stored_rep};
use crate::elaborated::{self as source, Constructor, Field, Literal};
use idler_core::{self as core, Atom, Binder, Expr, GlobalId, Pattern, Primitive, Rep, Var, known};
use std::sync::Arc;

const EQUAL_STRINGS: GlobalId = GlobalId::of("GHC.Base", "eqString");
const EQUAL_INTEGERS: GlobalId = GlobalId::of("GHC.Integer", "integerEq");

/// The variables that name a value, and the test that it must pass.
#[derive(Clone, Default)]
pub(super) struct Shape<'m> {
    pub binders: Vec<&'m source::Binder>,
    pub test: Test<'m>,
}

#[derive(Clone, Default)]
pub(super) enum Test<'m> {
    #[default]
    Any,
    /// Evaluates the value before the inner shape, which would not, is tried.
    Force(Box<Shape<'m>>),
    Lazy(Box<Shape<'m>>),
    Constructor(Arc<Constructor>, Vec<Shape<'m>>),
    Tuple(Vec<Rep>, Vec<Shape<'m>>),
    Word(i64),
    /// A literal that Core cannot switch on.
    Equal(Literal),
    View(&'m source::Expr, &'m Rep, Box<Shape<'m>>),
}

impl<'m> Shape<'m> {
    pub fn of(module: &'m source::Module, pattern: &'m source::Pattern) -> Self {
        use source::Pattern::*;
        let of = |pattern| Shape::of(module, pattern);
        let test = match pattern {
            Wildcard => Test::Any,
            Hole(_) => return of(module.filled_pattern(pattern)),
            Variable(binder) => return Shape { binders: vec![binder], test: Test::Any },
            As(binder, inner) => {
                let mut shape = of(inner);
                shape.binders.insert(0, binder);
                return shape;
            }
            Bang(inner) => match of(inner) {
                shape if shape.is_strict() => return shape,
                shape => Test::Force(Box::new(shape)),
            },
            Lazy(inner) => Test::Lazy(Box::new(of(inner))),
            Constructor(constructor, fields) => Test::Constructor(constructor.clone(), fields.iter().map(of).collect()),
            UnboxedTuple(parts) => {
                let (reps, shapes) = parts.iter().map(|(part, rep)| (module.rep(*rep).clone(), of(part))).unzip();
                Test::Tuple(reps, shapes)
            }
            Literal(value) => literal_test(value),
            View(function, rep, inner) => Test::View(function, module.rep(*rep), Box::new(of(inner))),
        };
        Shape { binders: Vec::new(), test }
    }

    /// Whether matching begins by evaluating the value.
    pub fn is_strict(&self) -> bool {
        !matches!(self.test, Test::Any | Test::Lazy(_) | Test::View(..))
    }

    /// A variable that names the whole value.
    pub fn binder(&self) -> Option<&'m source::Binder> {
        match &self.test {
            Test::Force(inner) if self.binders.is_empty() => inner.binder(),
            _ => self.binders.first().copied(),
        }
    }

    pub fn is_wildcard(&self) -> bool {
        self.binders.is_empty() && matches!(self.test, Test::Any)
    }

    pub fn parts(&self) -> &[Shape<'m>] {
        match &self.test {
            Test::Any | Test::Word(_) | Test::Equal(_) => &[],
            Test::Force(inner) | Test::Lazy(inner) | Test::View(_, _, inner) => std::slice::from_ref(inner),
            Test::Constructor(_, parts) | Test::Tuple(_, parts) => parts,
        }
    }

    pub fn variables(&self) -> Vec<&'m source::Binder> {
        self.binders.iter().copied().chain(self.parts().iter().flat_map(Shape::variables)).collect()
    }

    /// Those of a list of a fixed length, last first.
    fn elements(&self) -> Option<Vec<&Shape<'m>>> {
        match &self.test {
            Test::Constructor(constructor, _) if constructor.id == known::NIL => Some(Vec::new()),
            Test::Constructor(constructor, fields) if constructor.id == known::CONS => {
                let mut elements = fields[1].elements()?;
                elements.push(&fields[0]);
                Some(elements)
            }
            _ => None,
        }
    }

    /// As Haskell, for the message of a failed binding. Literals and views show as wildcards.
    pub fn describe(&self, is_nested: bool) -> String {
        if let Some(elements) = self.elements() {
            return format!("[{}]", elements.iter().rev().map(|it| it.describe(false)).collect::<Vec<_>>().join(", "));
        }
        let parts = |is_nested| self.parts().iter().map(|part| part.describe(is_nested)).collect::<Vec<_>>();
        let compound = match (&self.test, self.binder().and_then(|binder| binder.name.as_ref())) {
            (Test::Any | Test::Force(_), Some(name)) => return name.to_string(),
            (Test::Constructor(constructor, fields), _) => match constructor.name.chars().next() {
                Some('(') => return format!("({})", parts(false).join(", ")),
                _ if fields.is_empty() => return constructor.name.to_string(),
                Some(':') => parts(true).join(&format!(" {} ", constructor.name)),
                _ => format!("{} {}", constructor.name, parts(true).join(" ")),
            },
            _ => return "_".to_owned(),
        };
        if is_nested { format!("({compound})") } else { compound }
    }
}

fn literal_test<'m>(value: &Literal) -> Test<'m> {
    if let Some((id, contents)) = literal::boxed(value) {
        let family_size = if id == known::SMALL_INTEGER { 3 } else { 1 };
        let fields = vec![Field::Unlifted(contents.rep())];
        let constructor =
            Constructor { id, name: "".into(), tag: 0, family_size, fields, dictionary: false, refines_types: false };
        let contents = Shape { binders: Vec::new(), test: literal_test(&Literal::Unboxed(contents)) };
        return Test::Constructor(Arc::new(constructor), vec![contents]);
    }
    match value {
        Literal::Unboxed(core::Literal::Word(word)) => Test::Word(*word),
        Literal::String(codes) if codes.is_empty() => Test::Constructor(Constructor::nil(), Vec::new()),
        _ => Test::Equal(value.clone()),
    }
}

impl<'m> Lowering<'m> {
    /// Adds the steps that match `subject` and bind the shape's variables, or jump to `failure`.
    pub(super) fn match_one(&mut self, shape: &Shape<'m>, subject: Atom, failure: Var, block: &mut Block) {
        shape.binders.iter().for_each(|binder| self.bind(binder.variable, subject.clone()));
        let subjects = match &shape.test {
            Test::Any => return,
            Test::Lazy(inner) => return self.match_lazily(inner, subject, block),
            Test::Equal(value) => return self.require_equal(value, subject, failure, block),
            Test::Word(word) => {
                return self.test(Expr::Atom(subject), Rep::Word, Pattern::Word(*word), Some(failure), block);
            }
            Test::Force(_) => vec![self.name(Expr::Atom(subject), &Rep::Value, block)],
            Test::View(function, rep, inner) => {
                let call = self.block(|this, block| Expr::Apply(this.atom(function, &Rep::Lazy, block), vec![subject]));
                vec![self.name(call, if **rep == Rep::Lazy && inner.is_strict() { &Rep::Value } else { rep }, block)]
            }
            Test::Tuple(reps, _) => {
                let binders = self.part_binders(reps.iter().cloned(), &[shape]);
                let subjects = super::atoms(&binders);
                self.test(Expr::Atom(subject), Rep::Tuple(reps[..].into()), Pattern::Tuple(binders), None, block);
                subjects
            }
            Test::Constructor(constructor, _) => {
                let binders = self.part_binders(constructor.fields.iter().map(stored_rep), &[shape]);
                let (stored, pattern) = (super::atoms(&binders), Pattern::Constructor(constructor.id, binders));
                let otherwise = Some(failure).filter(|_| constructor.family_size > 1);
                self.test(Expr::Atom(subject), Rep::Value, pattern, otherwise, block);
                self.rebox(constructor, stored, &[shape], block)
            }
        };
        for (part, subject) in shape.parts().iter().zip(subjects) {
            self.match_one(part, subject, failure, block);
        }
    }

    /// Binders for the parts of a value, named after variables of the shapes that take it apart.
    pub(super) fn part_binders(&mut self, reps: impl Iterator<Item = Rep>, shapes: &[&Shape<'m>]) -> Vec<Binder> {
        let source = |position: usize| shapes.iter().find_map(|shape| shape.parts()[position].binder());
        reps.enumerate().map(|(position, rep)| self.fresh_like(rep, source(position))).collect()
    }

    /// The fields as they were declared: an unpacked one is boxed again if any of the shapes looks at it.
    pub(super) fn rebox(
        &mut self,
        constructor: &Constructor,
        stored: Vec<Atom>,
        shapes: &[&Shape<'m>],
        block: &mut Block,
    ) -> Vec<Atom> {
        let field = |(position, atom): (usize, Atom)| match constructor.fields[position] {
            Field::Unpacked(boxer, _) if shapes.iter().any(|shape| !shape.parts()[position].is_wildcard()) => {
                self.name(Expr::Construct(boxer, vec![atom]), &Rep::Lazy, block)
            }
            _ => atom,
        };
        stored.into_iter().enumerate().map(field).collect()
    }

    fn require_equal(&mut self, value: &Literal, subject: Atom, failure: Var, block: &mut Block) {
        let operands = vec![subject, self.name(literal::literal(value), &Rep::Lazy, block)];
        let is_true = Pattern::Constructor(known::TRUE, Vec::new());
        let (scrutinee, rep, pattern) = match value {
            Literal::Unboxed(core::Literal::Float(_)) => {
                (Expr::Primitive(Primitive::FloatEqual, operands), Rep::Word, Pattern::Word(1))
            }
            Literal::Unboxed(_) => (Expr::Primitive(Primitive::DoubleEqual, operands), Rep::Word, Pattern::Word(1)),
            Literal::String(_) => (Expr::Apply(Atom::Global(EQUAL_STRINGS), operands), Rep::Value, is_true),
            _ => (Expr::Apply(Atom::Global(EQUAL_INTEGERS), operands), Rep::Value, is_true),
        };
        self.test(scrutinee, rep, pattern, Some(failure), block);
    }

    fn match_lazily(&mut self, shape: &Shape<'m>, subject: Atom, block: &mut Block) {
        let bindings = self.lazy_bindings(shape, subject, self.enclosing_match, Self::declare);
        block.extend(bindings.into_iter().map(|(binder, value)| Step::Let(binder, value)));
    }
}
