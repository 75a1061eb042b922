//! The types of generated programs.

use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, PartialEq)]
pub struct Type {
    pub head: String,
    pub arguments: Vec<Type>,
}

/// What the variables of a signature stand for.
pub type Instance = BTreeMap<char, Type>;

/// The variable of the polymorphic function that is being written. Inside it, this is a type like any other.
pub const RIGID: &str = "t";

pub const INTEGRAL: [&str; 9] = ["Int", "Int", "Int", "Int", "Integer", "Word", "Int8", "Int32", "Word16"];

impl Type {
    pub fn new(head: &str, arguments: impl Into<Vec<Type>>) -> Self {
        Type { head: head.to_string(), arguments: arguments.into() }
    }

    pub fn named(name: &str) -> Self {
        Type::new(name, [])
    }

    pub fn function(parameters: &[Type], result: Type) -> Self {
        parameters.iter().rfold(result, |result, parameter| Type::new("->", [parameter.clone(), result]))
    }

    pub fn parse(text: &str) -> Self {
        let spaced = "()[],".chars().fold(text.to_string(), |text, mark| text.replace(mark, &format!(" {mark} ")));
        parse_function(&mut spaced.split_whitespace().rev().collect())
    }

    /// Its parameters, and what it gives once it has them all.
    pub fn split(&self) -> (Vec<&Type>, &Type) {
        let (mut parameters, mut result) = (Vec::new(), self);
        while let ("->", [parameter, rest]) = result.shape() {
            parameters.push(parameter);
            result = rest;
        }
        (parameters, result)
    }

    pub fn shape(&self) -> (&str, &[Type]) {
        (&self.head, &self.arguments)
    }

    pub fn variable(&self) -> Option<char> {
        self.head.parse().ok().filter(|_| self.head != RIGID)
    }

    pub fn mentions(&self, head: &str) -> bool {
        self.head == head || self.arguments.iter().any(|it| it.mentions(head))
    }

    /// Extends `instance` so that this becomes `target`, if it can.
    pub fn matches(&self, target: &Type, instance: &mut Instance) -> bool {
        match self.variable() {
            Some(variable) => instance.entry(variable).or_insert_with(|| target.clone()) == target,
            None => {
                self.head == target.head
                    && self.arguments.iter().zip(&target.arguments).all(|(own, other)| own.matches(other, instance))
            }
        }
    }

    pub fn substitute(&self, replace: &mut impl FnMut(char) -> Type) -> Type {
        match self.variable() {
            Some(variable) => replace(variable),
            None => Type::new(&self.head, self.arguments.iter().map(|it| it.substitute(replace)).collect::<Vec<_>>()),
        }
    }
}

/// The next token is the last.
fn parse_function(tokens: &mut Vec<&str>) -> Type {
    let first = parse_application(tokens);
    match tokens.pop_if(|token| *token == "->") {
        Some(_) => Type::new("->", [first, parse_function(tokens)]),
        None => first,
    }
}

fn parse_application(tokens: &mut Vec<&str>) -> Type {
    match tokens.pop().expect("a type follows") {
        "Maybe" => Type::new("Maybe", [parse_application(tokens)]),
        "Either" => Type::new("Either", [parse_application(tokens), parse_application(tokens)]),
        "[" | "(" => match (parse_function(tokens), tokens.pop()) {
            (element, Some("]")) => Type::new("[]", [element]),
            (first, Some(",")) => (Type::new("(,)", [first, parse_function(tokens)]), tokens.pop()).0,
            (inner, _) => inner,
        },
        name => Type::named(name),
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.shape() {
            (name, []) => write!(out, "{name}"),
            ("[]", [element]) => write!(out, "[{element}]"),
            ("(,)", [first, second]) => write!(out, "({first}, {second})"),
            ("->", [parameter, result]) => write!(out, "({parameter} -> {result})"),
            (name, arguments) => {
                write!(out, "({name}{})", arguments.iter().map(|it| format!(" {it}")).collect::<String>())
            }
        }
    }
}
