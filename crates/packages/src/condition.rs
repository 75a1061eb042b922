//! The conditions of `if`, as GHC 9.0.2 on x86-64 Linux meets them.

use crate::outline::Entry;
use crate::scanner::Scanner;
use crate::version::{Range, Version};
use idler_diagnostics::Diagnostic;
use std::collections::BTreeMap;

const COMPILER_VERSION: &str = "9.0.2";

/// The value of each flag, by its name in lower case.
pub type Flags = BTreeMap<String, bool>;

pub fn holds(conditional: &Entry, flags: &Flags) -> Result<bool, Diagnostic> {
    let condition = conditional.value.to_lowercase();
    Scanner::whole(&condition, |text| disjunction(text, flags))
        .ok_or_else(|| Diagnostic::error(conditional.span, "cannot read this condition"))
}

fn word<'a>(text: &mut Scanner<'a>) -> &'a str {
    text.take_while(|character| character.is_alphanumeric() || "-_".contains(character))
}

fn disjunction(text: &mut Scanner, flags: &Flags) -> Option<bool> {
    let mut value = conjunction(text, flags)?;
    while text.eat("||") {
        value |= conjunction(text, flags)?;
    }
    Some(value)
}

fn conjunction(text: &mut Scanner, flags: &Flags) -> Option<bool> {
    let mut value = operand(text, flags)?;
    while text.eat("&&") {
        value &= operand(text, flags)?;
    }
    Some(value)
}

fn operand(text: &mut Scanner, flags: &Flags) -> Option<bool> {
    if text.eat("!") {
        text.nested(|text| operand(text, flags)).map(|value| !value)
    } else if text.eat("(") {
        text.nested(|text| disjunction(text, flags)).filter(|_| text.eat(")"))
    } else {
        test(text, flags)
    }
}

fn test(text: &mut Scanner, flags: &Flags) -> Option<bool> {
    let function = word(text);
    if !text.eat("(") {
        return function.parse().ok();
    }
    let argument = word(text);
    let value = match function {
        "os" => argument == "linux",
        "arch" => argument == "x86_64",
        "flag" => *flags.get(argument)?,
        "impl" if text.eat(")") => return Some(argument == "ghc"),
        "impl" => Range::read(text)?.allows(&Version::parse(COMPILER_VERSION)?) && argument == "ghc",
        _ => return None,
    };
    text.eat(")").then_some(value)
}
