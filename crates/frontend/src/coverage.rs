//! Warnings for matches that miss values, and for clauses that can never be reached.
//!
//! The values are split column by column into the classes that the clauses tell apart. A class that no
//! clause takes is missing, and a clause that takes no class is redundant. Where the answer depends on
//! types or on the result of a function, nothing is reported.

use crate::resolved::{Clause, ExprKind, Global, Literal, Match, MatchKind, Pattern, PatternKind, Statement, Variable};
use idler_diagnostics::Diagnostic;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The number of classes can be exponential in the size of a match. Past this many steps it is let pass.
const BUDGET: usize = 200_000;
const EXAMPLES: usize = 4;

/// One of the constructors of a type.
pub struct Sibling {
    pub name: Global,
    pub arity: usize,
    /// Empty unless it is a record.
    pub labels: Vec<Global>,
    /// It belongs to a GADT, so the type of the value may rule it out.
    pub is_refined: bool,
}

/// All the constructors of the type that this one matches. A pattern synonym is not among them.
pub type Siblings<'a> = &'a mut dyn FnMut(&Global) -> Option<Rc<[Sibling]>>;

/// `possible` has, for each column, the constructors of a GADT that its type does not rule out.
pub fn warnings(source: &Match, possible: &[Vec<Global>], siblings: Siblings<'_>) -> Vec<Diagnostic> {
    if source.clauses.is_empty() {
        return Vec::new();
    }
    let mut simplifier = Simplifier { siblings, families: FxHashMap::default(), met_opaque: false };
    let mut has_opaque = false;
    let mut clauses = Vec::new();
    for clause in &source.clauses {
        let shapes = simplifier.all(&clause.patterns);
        let is_opaque = std::mem::take(&mut simplifier.met_opaque);
        has_opaque |= is_opaque;
        clauses.push((shapes, is_opaque || !clause.bodies.iter().any(|body| body.guards.iter().all(always_holds))));
    }
    let rows = clauses.iter().enumerate();
    let rows = rows.map(|(clause, (shapes, may_fail))| Row {
        shapes: shapes.iter().rev().collect(),
        clause,
        may_fail: *may_fail,
    });
    let mut search = Search { reached: vec![false; clauses.len()], steps_left: BUDGET };
    let Some(mut missing) = search.missing(rows.collect(), source.arity) else { return Vec::new() };
    for (column, possible) in possible.iter().enumerate() {
        for shape in unmentioned(clauses.iter().map(|(shapes, _)| &shapes[column]), possible) {
            let mut example = vec![Shape::Any; source.arity];
            example[source.arity - 1 - column] = shape;
            missing.push(example);
        }
    }

    let unreached = source.clauses.iter().zip(search.reached).filter(|(_, reached)| !reached);
    let redundant = |(clause, _): (&Clause, bool)| {
        Diagnostic::warning(clause.span, "this clause is redundant: those before it match all that it does")
    };
    let incomplete = (!missing.is_empty() && !has_opaque).then(|| incomplete(source, &missing));
    incomplete.into_iter().chain(unreached.map(redundant)).collect()
}

/// The `possible` constructors that nothing in a column matches.
fn unmentioned<'a>(column: impl Iterator<Item = &'a Shape>, possible: &[Global]) -> Vec<Shape> {
    let (mut left, mut siblings) = (possible.to_vec(), None);
    for shape in column {
        let Shape::Constructor(family, position, _) = shape else { return Vec::new() };
        left.retain(|name| *name != family[*position].name);
        siblings = Some(family);
    }
    let Some(family) = siblings else { return Vec::new() };
    let absent = family.iter().enumerate().filter(|(_, sibling)| left.contains(&sibling.name));
    absent
        .map(|(position, sibling)| Shape::Constructor(family.clone(), position, vec![Shape::Any; sibling.arity]))
        .collect()
}

fn incomplete(source: &Match, missing: &[Example]) -> Diagnostic {
    let subject = match &source.kind {
        MatchKind::Function(name) => format!("the definition of `{name}`"),
        _ => "this match".to_owned(),
    };
    let warning = Diagnostic::warning(source.span, format!("{subject} is incomplete"));
    if missing.iter().flatten().all(|shape| matches!(shape, Shape::Any)) && source.clauses.iter().any(has_guards) {
        return warning.with_note("all of its guards may fail");
    }
    let is_nested = source.arity > 1 || matches!(source.kind, MatchKind::Function(_));
    let line = |example: &Example| example.iter().rev().map(|it| it.show(is_nested)).collect::<Vec<_>>().join(" ");
    let mut lines: Vec<_> = missing.iter().take(EXAMPLES).map(|example| format!("`{}`", line(example))).collect();
    lines.extend((missing.len() > EXAMPLES).then(|| "and more".to_owned()));
    warning.with_note(format!("not matched: {}", lines.join(", ")))
}

fn has_guards(clause: &Clause) -> bool {
    clause.bodies.iter().any(|body| !body.guards.is_empty())
}

fn always_holds(guard: &Statement) -> bool {
    match guard {
        Statement::Let(_) => true,
        Statement::Bind(pattern, _) => is_irrefutable(pattern),
        Statement::Expr(condition) => match &condition.kind {
            ExprKind::Variable(Variable::Global(name)) => name.is("GHC.Base", "otherwise"),
            ExprKind::Constructor(name) => name.is("GHC.Types", "True"),
            _ => false,
        },
    }
}

fn is_irrefutable(pattern: &Pattern) -> bool {
    match &pattern.kind {
        PatternKind::Wildcard | PatternKind::Variable(_) | PatternKind::Lazy(_) => true,
        PatternKind::As(_, inner)
        | PatternKind::Bang(inner)
        | PatternKind::View(_, inner, _)
        | PatternKind::Typed(inner, ..) => is_irrefutable(inner),
        PatternKind::Tuple(parts) | PatternKind::UnboxedTuple(parts) => parts.iter().all(is_irrefutable),
        _ => false,
    }
}

#[derive(Clone)]
enum Shape {
    Any,
    Literal(Literal),
    /// The constructor at that position in its family.
    Constructor(Rc<[Sibling]>, usize, Vec<Shape>),
}

impl Shape {
    fn show(&self, is_nested: bool) -> String {
        let Shape::Constructor(family, position, fields) = self else { return "_".to_owned() };
        let name = &*family[*position].name.text;
        let shown = |is_nested| fields.iter().map(|field| field.show(is_nested)).collect::<Vec<_>>();
        let compound = match name.chars().next() {
            _ if fields.is_empty() => return name.to_owned(),
            Some('(') => return format!("({})", shown(false).join(", ")),
            Some(':') if fields.len() == 2 => shown(true).join(&format!(" {name} ")),
            _ => format!("{name} {}", shown(true).join(" ")),
        };
        if is_nested { format!("({compound})") } else { compound }
    }
}

struct Simplifier<'a> {
    siblings: Siblings<'a>,
    families: FxHashMap<Global, Rc<[Sibling]>>,
    /// A view or a pattern synonym was taken for a wildcard.
    met_opaque: bool,
}

impl Simplifier<'_> {
    fn all(&mut self, patterns: &[Pattern]) -> Vec<Shape> {
        patterns.iter().map(|pattern| self.shape(pattern)).collect()
    }

    fn shape(&mut self, pattern: &Pattern) -> Shape {
        match &pattern.kind {
            _ if is_irrefutable(pattern) => Shape::Any,
            PatternKind::As(_, inner) | PatternKind::Bang(inner) | PatternKind::Typed(inner, ..) => self.shape(inner),
            PatternKind::Literal(Literal::String(codes)) => {
                self.list(codes.iter().map(|&code| Shape::Literal(Literal::Char(code))).collect())
            }
            PatternKind::Literal(literal) => Shape::Literal(literal.clone()),
            // It may be an unboxed sum, whose tag has only a few values.
            PatternKind::UnboxedTuple(parts)
                if matches!(parts[0].kind, PatternKind::Literal(Literal::UnboxedInt(_))) =>
            {
                self.opaque()
            }
            PatternKind::Constructor(name, parts) => self.constructor(name, |this, _| this.all(parts)),
            PatternKind::Tuple(parts) | PatternKind::UnboxedTuple(parts) => {
                let only = Sibling {
                    name: Global::tuple(parts.len()),
                    arity: parts.len(),
                    labels: Vec::new(),
                    is_refined: false,
                };
                Shape::Constructor(Rc::new([only]), 0, self.all(parts))
            }
            PatternKind::List(elements) => {
                let elements = self.all(elements);
                self.list(elements)
            }
            PatternKind::Record(name, given) => self.constructor(name, |this, sibling| {
                let pattern = |position| given.iter().find(|it| sibling.labels.get(position) == Some(&it.field));
                (0..sibling.arity)
                    .map(|position| pattern(position).map_or(Shape::Any, |it| this.shape(&it.value)))
                    .collect()
            }),
            _ => self.opaque(),
        }
    }

    fn family(&mut self, name: &Global) -> Option<Rc<[Sibling]>> {
        if let Some(known) = self.families.get(name) {
            return Some(known.clone());
        }
        let family = (self.siblings)(name)?;
        self.families.extend(family.iter().map(|sibling| (sibling.name.clone(), family.clone())));
        Some(family)
    }

    fn opaque(&mut self) -> Shape {
        self.met_opaque = true;
        Shape::Any
    }

    fn constructor(&mut self, name: &Global, fields: impl FnOnce(&mut Self, &Sibling) -> Vec<Shape>) -> Shape {
        let Some(family) = self.family(name) else { return self.opaque() };
        let Some(position) = family.iter().position(|sibling| sibling.name == *name) else { return self.opaque() };
        let mut fields = fields(self, &family[position]);
        // A wrong number of fields is for the checker to report.
        fields.resize(family[position].arity, Shape::Any);
        Shape::Constructor(family, position, fields)
    }

    fn list(&mut self, elements: Vec<Shape>) -> Shape {
        let (nil, cons) = (self.constructor(&Global::built_in("[]"), |_, _| Vec::new()), Global::built_in(":"));
        elements.into_iter().rfold(nil, |rest, element| self.constructor(&cons, |_, _| vec![element, rest]))
    }
}

#[derive(Clone)]
struct Row<'a> {
    /// A stack: the leftmost column is last.
    shapes: Vec<&'a Shape>,
    clause: usize,
    may_fail: bool,
}

/// Values that no clause matches, as a stack like that of a row.
type Example = Vec<Shape>;

struct Search {
    reached: Vec<bool>,
    steps_left: usize,
}

impl Search {
    /// A few examples of what the rows miss, or `None` if the budget runs out.
    fn missing(&mut self, mut rows: Vec<Row<'_>>, width: usize) -> Option<Vec<Example>> {
        self.steps_left = self.steps_left.checked_sub(rows.len() + 1)?;
        let takes_all = |row: &Row<'_>| row.shapes.iter().all(|shape| matches!(shape, Shape::Any));
        for row in rows.drain(..rows.iter().take_while(|row| takes_all(row)).count()) {
            self.reached[row.clause] = true;
            if !row.may_fail {
                return Some(Vec::new());
            }
        }
        if rows.is_empty() {
            return Some(vec![vec![Shape::Any; width]]);
        }
        let column: Vec<&Shape> = rows.iter().map(|row| row.shapes[width - 1]).collect();
        let mut missing = match column.iter().find(|shape| !matches!(shape, Shape::Any)) {
            Some(Shape::Constructor(family, ..)) => self.split_constructors(&rows, width, family)?,
            _ => self.split_literals(&rows, width, &column)?,
        };
        missing.truncate(EXAMPLES + 1);
        Some(missing)
    }

    fn split_constructors(&mut self, rows: &[Row<'_>], width: usize, family: &Rc<[Sibling]>) -> Option<Vec<Example>> {
        let mut missing = Vec::new();
        for (position, sibling) in family.iter().enumerate() {
            let rows = narrow(rows, sibling.arity, |shape| match shape {
                Shape::Constructor(_, own, fields) if *own == position && fields.len() == sibling.arity => Some(fields),
                _ => None,
            });
            for mut example in self.missing(rows, width - 1 + sibling.arity)? {
                let fields = example.drain(width - 1..).rev().collect();
                example.push(Shape::Constructor(family.clone(), position, fields));
                missing.extend(Some(example).filter(|_| !sibling.is_refined));
            }
        }
        Some(missing)
    }

    /// Literals are taken never to cover their type, so the examples all come from the other values.
    fn split_literals(&mut self, rows: &[Row<'_>], width: usize, column: &[&Shape]) -> Option<Vec<Example>> {
        for shape in column {
            let Shape::Literal(literal) = shape else { continue };
            self.steps_left = self.steps_left.checked_sub(rows.len())?;
            self.missing(
                narrow(rows, 0, |it| matches!(it, Shape::Literal(own) if own == literal).then_some(&[])),
                width - 1,
            )?;
        }
        let mut missing = self.missing(narrow(rows, 0, |_| None), width - 1)?;
        missing.iter_mut().for_each(|example| example.push(Shape::Any));
        Some(missing)
    }
}

/// The rows that match one class of values in their first column, with that column replaced by its fields.
fn narrow<'a>(rows: &[Row<'a>], arity: usize, fields_of: impl Fn(&'a Shape) -> Option<&'a [Shape]>) -> Vec<Row<'a>> {
    let narrowed = rows.iter().filter_map(|row| {
        let (&first, rest) = row.shapes.split_last()?;
        let fields: Vec<_> = match first {
            Shape::Any => vec![first; arity],
            _ => fields_of(first)?.iter().rev().collect(),
        };
        Some(Row { shapes: [rest, &fields].concat(), ..*row })
    });
    narrowed.collect()
}
