//! The tree that `resolve` hands to the type checker.
//!
//! Names are resolved and operators are applications. Every type variable has a binder. Sugar that needs
//! no types is gone: sections, `f $ x`, negation, arithmetic sequences, puns and wildcards, `mdo`,
//! parallel and monad comprehensions, `n+k`, `Strict`, rebound syntax, and overloaded strings, lists, labels
//! and fields. What replaces it names library definitions, whose modules need not be imported.

mod build;
mod declaration;
mod name;
mod term;

pub use build::At;
pub use declaration::*;
pub use idler_syntax::ast::{
    Associativity, Decimal, Fixity, Integer, LARGEST_TUPLE, Literal, Overlap, Role, Shape, Text,
};
pub use name::*;
pub use term::*;

pub const CONS_FIXITY: Fixity = Fixity { associativity: Associativity::Right, precedence: 5 };

/// The module of the class `IP`, whose constraint `IP "x" t` is written `?x :: t`.
pub const IMPLICIT_PARAMETERS: &str = "GHC.ImplicitParameters";

/// The implicit parameter that `HasCallStack` stands for, and the method of that class here.
pub const CALL_STACK: &str = "callStack";
pub const STACK_MODULE: &str = "GHC.Stack.Types";
