//! Writing types as the user would.

use super::Checker;
use super::known::{ARROW, LIST};
use crate::resolved::{Global, Text};
use crate::types::{Scheme, Type, is_unboxed_tuple, tuple_size};

/// How tightly the surroundings of a type bind.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Position {
    Top,
    LeftOfArrow,
    Argument,
}

/// Gives each variable one name, and no two the same, across the types of one message.
pub struct Printer<'c, 'a> {
    checker: &'c Checker<'a>,
    unknowns: Vec<u32>,
    skolems: Vec<u32>,
    bound: Vec<(u32, Text)>,
}

impl<'a> Checker<'a> {
    pub(super) fn printer(&self) -> Printer<'_, 'a> {
        Printer { checker: self, unknowns: Vec::new(), skolems: Vec::new(), bound: Vec::new() }
    }

    pub(super) fn show(&self, ty: &Type) -> String {
        self.printer().show(ty)
    }

    /// Leaves the outer quantifiers implicit.
    pub(super) fn show_signature(&self, ty: &Type) -> String {
        let (mut printer, mut ty, mut context) = (self.printer(), self.resolved(ty), Vec::new());
        while let Type::Forall(scheme) = ty {
            printer.bound.extend(scheme.variables.iter().map(|variable| (variable.number, variable.name.clone())));
            context.extend(scheme.context.iter().cloned());
            ty = scheme.body.clone();
        }
        printer.show(&Type::forall(Vec::new(), context, ty))
    }
}

impl Printer<'_, '_> {
    pub fn show(&mut self, ty: &Type) -> String {
        self.at(&self.checker.resolved(ty), Position::Top)
    }

    pub fn argument(&mut self, ty: &Type) -> String {
        self.at(ty, Position::Argument)
    }

    /// Names variables that no scheme around the types binds.
    pub fn naming<'v>(mut self, variables: impl IntoIterator<Item = &'v crate::types::TypeVariable>) -> Self {
        self.bound.extend(variables.into_iter().map(|variable| (variable.number, variable.name.clone())));
        self
    }

    fn at(&mut self, ty: &Type, position: Position) -> String {
        match ty {
            Type::Constructor(name, arguments) | Type::Family(name, arguments) => {
                self.applied(name, arguments, position)
            }
            Type::Alias(alias) => self.applied(&alias.name, &alias.arguments, position),
            Type::Apply(pair) => {
                let text =
                    format!("{} {}", self.at(&pair[0], Position::LeftOfArrow), self.at(&pair[1], Position::Argument));
                enclose(position == Position::Argument, text)
            }
            Type::Forall(scheme) => enclose(position > Position::Top, self.scheme(scheme)),
            Type::Bound(number) => {
                self.bound.iter().rfind(|it| it.0 == *number).map_or_else(|| "_".to_owned(), |it| it.1.to_string())
            }
            Type::Natural(digits) => digits.to_string(),
            Type::Symbol(text) => format!("{text:?}"),
            Type::Skolem(skolem) => {
                let name_of = |skolem: u32| &self.checker.skolems[skolem as usize].name;
                let earlier = index_of(&mut self.skolems, *skolem);
                let namesakes = self.skolems[..earlier].iter().filter(|&&other| name_of(other) == name_of(*skolem));
                format!("{}{}", name_of(*skolem), "'".repeat(namesakes.count()))
            }
            Type::Unknown(unknown) => format!("t{}", index_of(&mut self.unknowns, *unknown)),
        }
    }

    fn scheme(&mut self, scheme: &Scheme) -> String {
        self.bound.extend(scheme.variables.iter().map(|variable| (variable.number, variable.name.clone())));
        let names: Vec<&str> = scheme.variables.iter().map(|variable| &*variable.name).collect();
        let quantifier = if names.is_empty() { String::new() } else { format!("forall {}. ", names.join(" ")) };
        let context = match &scheme.context[..] {
            [] => String::new(),
            [only] => format!("{} => ", self.at(only, Position::LeftOfArrow)),
            several => format!("({}) => ", self.listed(several)),
        };
        format!("{quantifier}{context}{}", self.at(&scheme.body, Position::Top))
    }

    fn applied(&mut self, name: &Global, arguments: &[Type], position: Position) -> String {
        let is_operator = is_operator(name);
        match arguments {
            [Type::Constructor(element, _)] if name.hash == LIST && element.is("GHC.Types", "Char") => {
                "String".to_owned()
            }
            [element] if name.hash == LIST => format!("[{}]", self.at(element, Position::Top)),
            [parameter, result] if name.hash == ARROW => {
                let text =
                    format!("{} -> {}", self.at(parameter, Position::LeftOfArrow), self.at(result, Position::Top));
                enclose(position > Position::Top, text)
            }
            _ if tuple_size(name) == Some(arguments.len()) => format!("({})", self.listed(arguments)),
            _ if is_unboxed_tuple(name) => format!("(# {} #)", self.listed(arguments)),
            [left, right] if is_operator => {
                let text = format!(
                    "{} {name} {}",
                    self.at(left, Position::LeftOfArrow),
                    self.at(right, Position::LeftOfArrow)
                );
                enclose(position > Position::Top, text)
            }
            _ => {
                let head = enclose(is_operator, name.to_string());
                let text =
                    arguments.iter().fold(head, |text, it| format!("{text} {}", self.at(it, Position::Argument)));
                enclose(position == Position::Argument && !arguments.is_empty(), text)
            }
        }
    }

    fn listed(&mut self, types: &[Type]) -> String {
        types.iter().map(|ty| self.at(ty, Position::Top)).collect::<Vec<_>>().join(", ")
    }
}

pub fn is_operator(name: &Global) -> bool {
    !name.text.trim_start_matches('\'').starts_with(|first: char| first.is_alphabetic() || "_([".contains(first))
}

fn enclose(needed: bool, text: String) -> String {
    if needed { format!("({text})") } else { text }
}

/// Adds it if it is new.
fn index_of(seen: &mut Vec<u32>, item: u32) -> usize {
    seen.iter().position(|&it| it == item).unwrap_or_else(|| {
        seen.push(item);
        seen.len() - 1
    })
}
