//! `Show` and `Read`.

use super::fields::runs;
use super::{Deriver, Variant};
use crate::resolved::*;

const APPLICATION_PRECEDENCE: usize = 10;
const READ_PREC: &str = "Text.ParserCombinators.ReadPrec";

pub(super) fn is_operator(name: &str) -> bool {
    !name.starts_with(|first: char| first.is_alphabetic() || first == '_' || first == '(')
}

fn prefix_form(name: &str) -> String {
    if is_operator(name) { format!("({name})") } else { name.to_owned() }
}

fn infix_form(name: &str) -> String {
    if is_operator(name) { name.to_owned() } else { format!("`{name}`") }
}

/// The precedence of a constructor's application, and that at which its fields stand.
fn precedences(variant: &Variant) -> (usize, usize) {
    match variant.shape {
        Shape::Prefix => (APPLICATION_PRECEDENCE, APPLICATION_PRECEDENCE + 1),
        Shape::Infix => (variant.precedence.into(), usize::from(variant.precedence) + 1),
        Shape::Record => (APPLICATION_PRECEDENCE, 0),
    }
}

/// The text before a field.
fn lead(variant: &Variant, position: usize) -> String {
    let name = &variant.name.text;
    let label = prefix_form(variant.fields[position].label.as_deref().unwrap_or_default());
    match (variant.shape, position) {
        (Shape::Prefix, 0) => format!("{} ", prefix_form(name)),
        (Shape::Prefix, _) => " ".to_owned(),
        (Shape::Infix, 0) => String::new(),
        (Shape::Infix, _) => format!(" {} ", infix_form(name)),
        (Shape::Record, 0) => format!("{} {{{label} = ", prefix_form(name)),
        (Shape::Record, _) => format!(", {label} = "),
    }
}

impl Deriver<'_> {
    pub(super) fn show(&mut self) -> Vec<Function> {
        let at = self.at;
        vec![self.simple_method("showsPrec", |this, [context, value, rest]| {
            let alternatives: Vec<_> = this.variants().iter().map(|it| this.show_variant(it, context, rest)).collect();
            at.case(at.local(value), alternatives)
        })]
    }

    fn show_variant(&mut self, variant: &Variant, context: &Local, rest: &Local) -> (Pattern, Expr) {
        let at = self.at;
        let prepend = |text: &str, rest| {
            if text.is_empty() { rest } else { at.call("GHC.Show", "showString", [at.string(text), rest]) }
        };
        let ((own, inner), after) = (precedences(variant), self.supply.fresh("after"));
        let closing = || prepend(if variant.shape == Shape::Record { "}" } else { "" }, at.local(&after));
        let folded = self.fold_fields(variant, |_, position, [field], later| {
            let (level, suffix) = match variant.fields[position].boxer.as_ref().map(|boxer| &*boxer.text) {
                None => (inner, ""),
                Some("W#" | "D#") => (0, "##"),
                Some(_) => (0, "#"),
            };
            let later = prepend(suffix, later.unwrap_or_else(closing));
            prepend(&lead(variant, position), at.call("GHC.Show", "showsPrec", [at.int(level), field, later]))
        });
        let Some(([pattern], text)) = folded else {
            return (at.destruct(variant.name.clone(), []), prepend(&prefix_form(&variant.name.text), at.local(rest)));
        };
        let is_nested = at.call("GHC.Classes", ">", [at.local(context), at.int(own)]);
        (pattern, at.call("GHC.Show", "showParen", [is_nested, at.lambda(vec![at.bind(&after)], text), at.local(rest)]))
    }

    pub(super) fn read(&mut self) -> Vec<Function> {
        let at = self.at;
        let parsers = self.variants().iter().map(|variant| self.read_variant(variant));
        let any = parsers.reduce(|left, right| at.call(READ_PREC, "+++", [left, right]));
        let methods = [
            ("readPrec", at.call("GHC.Read", "parens", [any.unwrap_or_else(|| at.global(READ_PREC, "pfail"))])),
            ("readList", at.global("GHC.Read", "readListDefault")),
            ("readListPrec", at.global("GHC.Read", "readListPrecDefault")),
        ];
        methods.map(|(name, body)| self.method(name, vec![at.clause(Vec::new(), body)])).into()
    }

    fn read_variant(&mut self, variant: &Variant) -> Expr {
        let (at, name) = (self.at, &*variant.name.text);
        let (_, fields) = self.take_apart(variant);
        let mut statements = if variant.shape == Shape::Infix { Vec::new() } else { self.expect_prefix(name) };
        let (is_record, runs) = (variant.shape == Shape::Record && !fields.is_empty(), runs(variant));
        for run in &runs {
            if runs.len() == 1 {
                statements.extend(self.read_fields(variant, 0, &fields));
            } else {
                let locals: Vec<_> = run.clone().map(|_| self.supply.fresh("field")).collect();
                let steps = self.read_fields(variant, run.start, &locals);
                let parser = self.reading(steps, at.tuple(locals.iter().map(|it| at.local(it)).collect()));
                let results = at.tuple_pattern(fields[run.clone()].iter().map(|it| at.bind(it)).collect());
                statements.push(Statement::Bind(results, at.call("GHC.Base", "noinline", [parser])));
            }
        }
        statements.extend(is_record.then(|| self.expect("Punc", "}")));
        let value = at.construct(variant.name.clone(), fields.iter().map(|local| at.local(local)));
        let parser = self.reading(statements, value);
        if fields.is_empty() {
            return parser;
        }
        // A record reads without parentheses even as an argument.
        at.call(READ_PREC, "prec", [at.int(precedences(variant).0 + usize::from(is_record)), parser])
    }

    /// Reads the fields from position `first` on into `results`.
    fn read_fields(&self, variant: &Variant, first: usize, results: &[Local]) -> Vec<Statement> {
        let (at, name) = (self.at, &*variant.name.text);
        let wrapper = if variant.shape == Shape::Record { "reset" } else { "step" };
        let mut statements = Vec::new();
        for (position, result) in (first..).zip(results) {
            if let Some(label) = &variant.fields[position].label {
                statements.push(self.expect("Punc", if position == 0 { "{" } else { "," }));
                statements.extend(self.expect_prefix(label));
                statements.push(self.expect("Punc", "="));
            } else if variant.shape == Shape::Infix && position == 1 {
                statements.extend(if is_operator(name) {
                    self.expect_name(name)
                } else {
                    self.expect_between("`", name, "`")
                });
            }
            let parser = at.call(READ_PREC, wrapper, [at.global("GHC.Read", "readPrec")]);
            statements.push(Statement::Bind(at.bind(result), parser));
        }
        statements
    }

    fn reading(&self, statements: Vec<Statement>, result: Expr) -> Expr {
        self.at.expr(ExprKind::Do(statements, Box::new(self.at.call("GHC.Base", "return", [result]))))
    }

    fn expect(&self, lexeme: &str, text: &str) -> Statement {
        let lexeme = self.at.construct(Global::new("Text.Read.Lex", lexeme), [self.at.string(text)]);
        Statement::Expr(self.at.call("GHC.Read", "expectP", [lexeme]))
    }

    fn expect_name(&self, name: &str) -> Vec<Statement> {
        match name.find('#') {
            _ if is_operator(name) => vec![self.expect("Symbol", name)],
            Some(hashes) => vec![self.expect("Ident", &name[..hashes]), self.expect("Symbol", &name[hashes..])],
            None => vec![self.expect("Ident", name)],
        }
    }

    fn expect_prefix(&self, name: &str) -> Vec<Statement> {
        if is_operator(name) { self.expect_between("(", name, ")") } else { self.expect_name(name) }
    }

    fn expect_between(&self, open: &str, name: &str, close: &str) -> Vec<Statement> {
        [vec![self.expect("Punc", open)], self.expect_name(name), vec![self.expect("Punc", close)]].concat()
    }
}
