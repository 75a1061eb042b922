//! The likely cure for a common type error.

use super::Checker;
use super::constraint::{Cause, Origin};
use super::known::{ARROW, IO, LIST};
use crate::types::{Name, Type};
use idler_diagnostics::Span;

const INTEGRAL: [&str; 4] = ["Int", "Integer", "Word", "Int64"];
const FLOATING: [&str; 2] = ["Double", "Float"];
const STRING_LIKE: [&str; 3] = ["Text", "ByteString", "Builder"];

impl Checker<'_> {
    /// `span` is where a value of the type `found` stands.
    pub(super) fn advise_on_mismatch(&mut self, span: Span, expected: &Type, found: &Type) -> Option<String> {
        let (expected, found) = (self.head(expected), self.head(found));
        let (wanted, given, source) = (self.label(&expected), self.label(&found), self.file.slice(span));
        let is_in = |names: &[&str], label: &str| names.contains(&label);
        let is_function = |ty: &Type| ty.arguments_of(ARROW).is_some();
        let advice = match (&*wanted, &*given) {
            (_, "String") if is_in(&STRING_LIKE, &wanted) && source.starts_with('"') => {
                "with the extension OverloadedStrings, a literal can have this type"
            }
            ("Text", "String") => "`Data.Text.pack` converts a `String`",
            ("String", "Text") => "`Data.Text.unpack` converts a `Text`",
            ("String", "Char") if source.starts_with('\'') => "a string takes double quotes",
            ("Char", "String") if source.starts_with('"') => "a character takes single quotes",
            ("String", _) if is_in(&INTEGRAL, &given) || is_in(&FLOATING, &given) => "`show` turns a number into text",
            _ if is_in(&INTEGRAL, &given) && (is_in(&INTEGRAL, &wanted) || is_in(&FLOATING, &wanted)) => {
                "`fromIntegral` converts a whole number"
            }
            _ if is_in(&FLOATING, &given) && is_in(&INTEGRAL, &wanted) => {
                "`round`, `floor` or `ceiling` gives a whole number"
            }
            _ if is_in(&FLOATING, &given) && is_in(&FLOATING, &wanted) => "`realToFrac` converts between them",
            _ if self.holds(&found, IO, &expected) => "this is an action: in a `do` block, name its result with `<-`",
            _ if self.holds(&expected, IO, &found) => {
                "`return` makes an action that gives a value, and `let` names a value without one"
            }
            (_, "Maybe") if self.wraps(&found, &expected) => "it may be `Nothing`: use `case`, `maybe` or `fromMaybe`",
            ("Maybe", _) if self.wraps(&expected, &found) => "`Just` wraps a value",
            _ if is_function(&found) && !is_function(&expected) && !source.starts_with('\\') => {
                "this is a function, so perhaps it lacks an argument"
            }
            _ if matches!(&found, Type::Apply(pair) if matches!(self.follow(&pair[0]), Type::Unknown(_)))
                && !wanted.is_empty() =>
            {
                "`do`, `return` and the like make a value in a monad, and the expected type is not in one"
            }
            _ => return None,
        };
        Some(advice.to_owned())
    }

    /// The arguments are in head normal form.
    pub(super) fn advise_on_instance(&mut self, class: &Name, arguments: &[Type], origin: &Origin) -> Option<String> {
        let [ty @ Type::Constructor(name, _)] = arguments else { return None };
        let (label, callee) = (self.label(ty), if let Cause::Use(callee) = &origin.cause { &**callee } else { "" });
        let advice = match (&*class.text, &*label, callee) {
            ("Num", "String", "+") => "`++` joins strings",
            ("Fractional" | "Floating", ..) if INTEGRAL.contains(&&*label) && callee == "/" => {
                "`div` divides whole numbers, and `fromIntegral` converts them"
            }
            ("Fractional" | "Floating" | "RealFrac", ..) if INTEGRAL.contains(&&*label) => {
                "`fromIntegral` converts a whole number"
            }
            ("Integral", ..) if FLOATING.contains(&&*label) => "`round`, `floor` or `ceiling` gives a whole number",
            ("Show" | "Num" | "Eq", "IO", _) => {
                "this is an action: `<-` names the result of one, and `return` makes one"
            }
            ("Applicative", ..) if matches!(origin.cause, Cause::Superclass(_)) => {
                "a monad can define it by `pure` and `(<*>) = ap`"
            }
            _ if name.module == self.module && crate::derive::is_stock(class) => {
                return Some(format!("add `deriving ({class})` to the declaration of `{name}`"));
            }
            _ => return None,
        };
        Some(advice.to_owned())
    }

    /// The name at the head of a type in head normal form.
    fn label(&mut self, ty: &Type) -> String {
        match ty {
            Type::Constructor(..) if self.holds(ty, LIST, &self.known.char.clone()) => "String".to_owned(),
            Type::Constructor(name, _) => name.to_string(),
            _ => String::new(),
        }
    }

    fn holds(&mut self, outer: &Type, constructor: u64, inner: &Type) -> bool {
        outer.arguments_of(constructor).is_some() && self.wraps(outer, inner)
    }

    fn wraps(&mut self, outer: &Type, inner: &Type) -> bool {
        outer.unapply().is_some_and(|(_, last)| self.same(&last, inner))
    }
}
