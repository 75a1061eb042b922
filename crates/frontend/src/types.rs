//! Types. Kinds are types too, and so are constraints.
//!
//! A type does not record the kinds of its parts: those are checked on what the user wrote, and forgotten.

use crate::resolved::{Global, Text};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub type Name = Rc<Global>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Type {
    /// A data type, a class or `(->)`, applied to some or all of its arguments.
    Constructor(Name, Rc<[Type]>),
    /// An application whose function was not known to be a constructor.
    Apply(Rc<[Type; 2]>),
    /// A type family, applied to as many arguments as it has parameters.
    Family(Name, Rc<[Type]>),
    Alias(Rc<Alias>),
    Forall(Rc<Scheme>),
    /// The [`TypeVariable`] with this number.
    Bound(u32),
    /// In decimal.
    Natural(Text),
    Symbol(Text),
    /// A rigid variable, which stands for whatever type a caller chooses. Never in an interface.
    Skolem(u32),
    /// A unification variable. Never in an interface.
    Unknown(u32),
}

/// A use of a synonym, kept for the sake of error messages. Each argument occurs in the expansion.
#[derive(Debug, Serialize, Deserialize)]
pub struct Alias {
    pub name: Name,
    pub arguments: Vec<Type>,
    pub expansion: Type,
}

/// `forall variables. context => body`. Its value takes one dictionary for each constraint.
#[derive(Debug, Serialize, Deserialize)]
pub struct Scheme {
    pub variables: Vec<TypeVariable>,
    pub context: Vec<Type>,
    pub body: Type,
}

/// Schemes that are nested in each other never bind the same number.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TypeVariable {
    pub number: u32,
    pub name: Text,
    /// Type application skips it.
    pub inferred: bool,
}

/// Types for bound variables, by number.
pub type Substitution = Vec<(u32, Type)>;

impl Type {
    pub fn constructor(name: &Name, arguments: impl IntoIterator<Item = Type>) -> Type {
        Type::Constructor(name.clone(), arguments.into_iter().collect())
    }

    pub fn named(module: &str, name: &str, arguments: impl IntoIterator<Item = Type>) -> Type {
        Type::constructor(&Rc::new(Global::new(module, name)), arguments)
    }

    pub fn tuple(components: Vec<Type>) -> Type {
        Type::constructor(&Rc::new(Global::tuple(components.len())), components)
    }

    pub fn unboxed_tuple(components: Vec<Type>) -> Type {
        let name = match components.len() {
            1 => "(#_#)".to_owned(),
            size => format!("(#{}#)", ",".repeat(size.saturating_sub(1))),
        };
        Type::constructor(&Rc::new(Global::built_in(&name)), components)
    }

    pub fn forall(variables: Vec<TypeVariable>, context: Vec<Type>, body: Type) -> Type {
        if variables.is_empty() && context.is_empty() {
            return body;
        }
        Type::Forall(Rc::new(Scheme { variables, context, body }))
    }

    pub fn apply(self, argument: Type) -> Type {
        match self {
            Type::Constructor(name, arguments) => Type::constructor(&name, arguments.iter().cloned().chain([argument])),
            function => Type::Apply(Rc::new([function, argument])),
        }
    }

    /// The function and the last argument of an application.
    pub fn unapply(&self) -> Option<(Type, Type)> {
        match self {
            Type::Apply(pair) => Some((pair[0].clone(), pair[1].clone())),
            Type::Constructor(name, arguments) => {
                let (last, others) = arguments.split_last()?;
                Some((Type::Constructor(name.clone(), others.into()), last.clone()))
            }
            _ => None,
        }
    }

    /// The arguments, if this is the constructor with that hash.
    pub fn arguments_of(&self, constructor: u64) -> Option<&[Type]> {
        match self {
            Type::Constructor(name, arguments) if name.hash == constructor => Some(arguments),
            _ => None,
        }
    }

    /// A copy in which each outermost part that `replace` has an answer for is replaced.
    pub fn rewrite(&self, replace: &mut impl FnMut(&Type) -> Option<Type>) -> Type {
        if let Some(replacement) = replace(self) {
            return replacement;
        }
        match self {
            Type::Constructor(name, arguments) if !arguments.is_empty() => {
                Type::Constructor(name.clone(), arguments.iter().map(|it| it.rewrite(replace)).collect())
            }
            Type::Family(name, arguments) => {
                Type::Family(name.clone(), arguments.iter().map(|it| it.rewrite(replace)).collect())
            }
            Type::Apply(pair) => pair[0].rewrite(replace).apply(pair[1].rewrite(replace)),
            Type::Alias(alias) if !alias.arguments.is_empty() => Type::Alias(Rc::new(Alias {
                name: alias.name.clone(),
                arguments: alias.arguments.iter().map(|it| it.rewrite(replace)).collect(),
                expansion: alias.expansion.rewrite(replace),
            })),
            Type::Forall(scheme) => Type::Forall(Rc::new(Scheme {
                variables: scheme.variables.clone(),
                context: scheme.context.iter().map(|it| it.rewrite(replace)).collect(),
                body: scheme.body.rewrite(replace),
            })),
            _ => self.clone(),
        }
    }

    pub fn substitute(&self, substitution: &[(u32, Type)]) -> Type {
        if substitution.is_empty() {
            return self.clone();
        }
        self.rewrite(&mut |part| match part {
            Type::Bound(number) => substitution.iter().find(|entry| entry.0 == *number).map(|entry| entry.1.clone()),
            _ => None,
        })
    }

    /// Whether `test` holds of an immediate part.
    pub fn any_child(&self, mut test: impl FnMut(&Type) -> bool) -> bool {
        match self {
            Type::Constructor(_, arguments) | Type::Family(_, arguments) => arguments.iter().any(test),
            Type::Apply(pair) => pair.iter().any(test),
            Type::Alias(alias) => alias.arguments.iter().any(test),
            Type::Forall(scheme) => scheme.context.iter().any(&mut test) || test(&scheme.body),
            _ => false,
        }
    }

    pub fn mentions(&self, variable: u32) -> bool {
        matches!(self, Type::Bound(number) if *number == variable) || self.any_child(|it| it.mentions(variable))
    }
}

impl TypeVariable {
    pub fn ty(&self) -> Type {
        Type::Bound(self.number)
    }
}

/// The size of the tuple that `name` names. The unit has size 0.
pub fn tuple_size(name: &Global) -> Option<usize> {
    let commas = name.text.strip_prefix('(')?.strip_suffix(')')?;
    commas.bytes().all(|byte| byte == b',').then(|| if commas.is_empty() { 0 } else { commas.len() + 1 })
}

pub fn is_unboxed_tuple(name: &Global) -> bool {
    name.text.starts_with("(#")
}

/// `a` to `z`, then `a1` and so on.
pub fn variable_name(position: usize) -> String {
    let letter = char::from(b'a' + (position % 26) as u8);
    if position < 26 { letter.to_string() } else { format!("{letter}{}", position / 26) }
}
