//! Messages about constraints that do not hold.

use super::Checker;
use super::constraint::{Cause, Constraint, Equality, Wanted};
use super::known::{ARROW, IMPLICIT_PARAMETER, TYPE_ERROR};
use crate::types::Type;
use idler_diagnostics::{Diagnostic, Span};
use rustc_hash::FxHashSet;

/// A `_` that asks what should stand in its place.
pub enum Hole {
    Value(Span, Type),
    /// In a signature, with the type of the whole.
    Type(Span, Type),
}

#[derive(Default)]
struct Unsolved {
    /// Often the mere consequence of another error, so shown only if there is none.
    ambiguities: Vec<Diagnostic>,
    /// Each missing instance is reported once in a scope, and each ambiguous unknown once.
    reported: FxHashSet<String>,
    ambiguous: FxHashSet<u32>,
}

impl Checker<'_> {
    pub(super) fn error(&mut self, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(span, message));
    }

    /// The resolver found the name, so its declaration has an error, or it is not built yet.
    pub(super) fn report_missing(&mut self, span: Span, name: &str) {
        self.error(span, format!("the type of `{name}` is not known here"));
    }

    pub(super) fn report_endless(&mut self, wanted: &Wanted) {
        let Type::Constructor(class, _) = self.head(&wanted.predicate) else { return };
        self.error(
            wanted.origin.span,
            format!("the search for an instance of `{class}` does not end in {} steps", super::solve::DEPTH_LIMIT),
        );
    }

    /// Says whether the type holds a `TypeError`, whose message is then the one to give.
    fn report_custom(&mut self, span: Span, ty: &Type) -> bool {
        let mut message = None;
        let normal = self.normal_form(ty);
        self.any_part(&normal, &mut |part| {
            if let Type::Family(name, arguments) = part
                && name.hash == TYPE_ERROR
            {
                message = arguments.first().map(|it| self.custom_message(it));
            }
            message.is_some()
        });
        message.map(|message| self.error(span, message)).is_some()
    }

    fn custom_message(&self, message: &Type) -> String {
        let Type::Constructor(name, parts) = message else { return self.show(message) };
        match (&*name.text, &parts[..]) {
            ("'Text", [Type::Symbol(text)]) => text.to_string(),
            ("'ShowType", [ty]) => self.show(ty),
            ("':<>:", [left, right]) => self.custom_message(left) + &self.custom_message(right),
            ("':$$:", [above, below]) => format!("{}\n{}", self.custom_message(above), self.custom_message(below)),
            _ => self.show(message),
        }
    }

    pub(super) fn report_mismatch(&mut self, equality: &Equality) {
        if [&equality.left, &equality.right].iter().any(|side| self.report_custom(equality.origin.span, side)) {
            return;
        }
        let heads = [self.head(&equality.left), self.head(&equality.right)];
        let advice = self
            .advise_on_mismatch(equality.origin.span, &equality.origin.expected, &equality.origin.found)
            .or_else(|| self.advise_on_mismatch(equality.origin.span, &equality.left, &equality.right));
        let mut printer = self.printer();
        let (expected, found) = (printer.show(&equality.origin.expected), printer.show(&equality.origin.found));
        let (left, right) = (printer.show(&equality.left), printer.show(&equality.right));
        let mut notes = Vec::new();
        if (&left, &right) != (&expected, &found) {
            notes.push(format!("`{left}` is not `{right}`"));
        }
        match &heads {
            [Type::Unknown(unknown), other] | [other, Type::Unknown(unknown)] => {
                notes.push(if self.unknowns_in(other).contains(unknown) {
                    format!(
                        "`{}` would have to contain itself, and so be infinite",
                        printer.show(&Type::Unknown(*unknown))
                    )
                } else {
                    format!("`{}` holds a type variable that would escape its scope", printer.show(other))
                });
            }
            [family @ Type::Family(..), _] | [_, family @ Type::Family(..)] => {
                notes.push(format!("no equation reduces `{}`", printer.show(family)));
            }
            [Type::Skolem(a), Type::Skolem(b)] if self.skolems[*a as usize].name == self.skolems[*b as usize].name => {
                let name = &self.skolems[*a as usize].name;
                notes.push(format!("these are two variables named `{name}`: an inner signature shares that of an outer one only if the outer starts with `forall {name}.`"));
            }
            [rigid @ Type::Skolem(_), _] | [_, rigid @ Type::Skolem(_)] => {
                notes.push(format!(
                    "`{}` stands for any type at all, so nothing may be assumed of it",
                    printer.show(rigid)
                ));
            }
            [Type::Constructor(a, _), Type::Constructor(b, _)] if a.text == b.text && a != b => {
                notes.push(format!("one `{a}` is defined in {}, and the other in {}", a.module, b.module));
            }
            _ => {}
        }
        notes.extend(advice);
        let message = format!("type mismatch: expected `{expected}`, but found `{found}`");
        let span = equality.origin.span;
        let sides = [(&equality.left, &left), (&equality.right, &right)];
        let labels = sides.into_iter().filter_map(|(ty, shown)| self.source_of(ty, shown, span)).collect();
        self.diagnostics.push(Diagnostic { labels, notes, ..Diagnostic::error(span, message) });
    }

    pub(super) fn report_unsolved(&mut self) {
        for hole in std::mem::take(&mut self.holes) {
            self.diagnostics.push(match hole {
                Hole::Value(span, ty) => {
                    Diagnostic::error(span, format!("this hole needs a value of type `{}`", self.show(&ty)))
                }
                Hole::Type(span, ty) => Diagnostic::error(
                    span,
                    format!("this signature has a wildcard, and the type is `{}`", self.show(&ty)),
                )
                .with_note("the extension PartialTypeSignatures allows wildcards"),
            });
        }
        let mut unsolved = Unsolved::default();
        let wanted = std::mem::take(&mut self.wanted);
        self.report_constraints(wanted, &mut unsolved);
        if self.diagnostics.is_empty() {
            self.diagnostics = unsolved.ambiguities;
        }
    }

    fn report_constraints(&mut self, constraints: Vec<Constraint>, unsolved: &mut Unsolved) {
        for constraint in constraints {
            match constraint {
                Constraint::Equality(equality) => self.report_mismatch(&equality),
                Constraint::Predicate(wanted) => self.report_predicate(&wanted, unsolved),
                Constraint::Implication(implication) => {
                    if self.assumptions.level == 0 {
                        unsolved.reported.clear();
                    }
                    self.enter(implication.givens);
                    self.report_constraints(implication.wanted, unsolved);
                    self.leave();
                }
            }
        }
    }

    fn report_predicate(&mut self, wanted: &Wanted, unsolved: &mut Unsolved) {
        let (span, shown) = (wanted.origin.span, self.show(&wanted.predicate));
        if self.report_custom(span, &wanted.predicate) {
            return;
        }
        if let Some([Type::Symbol(name), _]) = wanted.predicate.arguments_of(IMPLICIT_PARAMETER) {
            return self.error(span, format!("the implicit parameter `?{name}` is not bound here"));
        }
        let (mut matching, mut undecided, mut arguments) = (Vec::new(), false, Vec::new());
        let (mut written, mut advice) = (Vec::new(), None);
        if let Type::Constructor(class, parts) = self.head(&wanted.predicate) {
            (written, arguments) = (parts.to_vec(), self.heads(&parts));
            (matching, undecided) = self.matching_instances(&class, &arguments);
            advice = self.advise_on_instance(&class, &arguments, &wanted.origin);
        }
        let need = describe(&wanted.origin.cause);
        let unknowns = self.unknowns_in(&wanted.predicate);
        let is_open = |argument: &Type| matches!(argument, Type::Unknown(_) | Type::Apply(_) | Type::Family(..));
        if !unknowns.is_empty() && (undecided || arguments.iter().any(is_open)) {
            if unsolved.ambiguous.insert(unknowns[0]) {
                let message = format!("ambiguous type: {need} needs `{shown}`, but nothing says which type `t0` is");
                unsolved
                    .ambiguities
                    .push(Diagnostic::error(span, message).with_note("a type annotation would settle it"));
            }
            return;
        }
        if !unsolved.reported.insert(shown.clone()) {
            return;
        }
        let mut diagnostic = if matching.len() > 1 {
            Diagnostic::error(span, format!("{} instances overlap for `{shown}`, which {need} needs", matching.len()))
        } else if let (Cause::Number(_), [Type::Constructor(..)], [ty]) =
            (&wanted.origin.cause, &arguments[..], &written[..])
        {
            let expected = self.show(ty);
            Diagnostic::error(
                span,
                format!("expected `{expected}`, but found a number, and there is no instance for `{shown}`"),
            )
        } else {
            Diagnostic::error(span, format!("no instance for `{shown}`, which {need} needs"))
        };
        diagnostic.labels.extend(written.iter().filter_map(|ty| self.source_of(ty, &self.show(ty), span)));
        diagnostic.notes.extend(advice);
        self.diagnostics.push(match &arguments[..] {
            [Type::Skolem(_) | Type::Apply(_), ..] | [.., Type::Skolem(_)] => {
                diagnostic.with_note(format!("add `{shown}` to the context of the signature or instance"))
            }
            [function]
                if function.arguments_of(ARROW).is_some() && !matches!(wanted.origin.cause, Cause::Deriving(_)) =>
            {
                diagnostic.with_note("perhaps a function is applied to too few arguments, or a value to too many")
            }
            _ => diagnostic,
        });
    }
}

fn describe(cause: &Cause) -> String {
    match cause {
        Cause::Use(name) => format!("this use of `{name}`"),
        Cause::Expression => "this".to_owned(),
        Cause::Number(_) => "this number".to_owned(),
        Cause::Do => "this `do` block".to_owned(),
        Cause::FailablePattern => "a pattern that can fail in a `do` block".to_owned(),
        Cause::Superclass(class) => format!("an instance of its subclass `{class}`"),
        Cause::Deriving(class) => format!("deriving `{class}`"),
    }
}
