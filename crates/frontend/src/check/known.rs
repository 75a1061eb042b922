//! The library's types and classes that the checker knows by name.

use crate::resolved::Global;
use crate::types::{Name, Type};
use idler_core::hash_name;
use std::rc::Rc;

pub const ARROW: u64 = hash_name("GHC.Types", "->");
pub const EQUALITY: u64 = hash_name("GHC.Types", "~");
pub const LIST: u64 = hash_name("GHC.Types", "[]");
pub const CONSTRAINT: u64 = hash_name("GHC.Types", "Constraint");
pub const COERCIBLE: u64 = hash_name("GHC.Types", "Coercible");
pub const IO: u64 = hash_name("GHC.Types", "IO");
pub const INT: u64 = hash_name("GHC.Types", "Int");
pub const WORD: u64 = hash_name("GHC.Types", "Word");
pub const INTEGER: u64 = hash_name("GHC.Types", "Integer");
pub const FLOAT: u64 = hash_name("GHC.Types", "Float");
pub const DOUBLE: u64 = hash_name("GHC.Types", "Double");
pub const HAS_CALL_STACK: u64 = hash_name("GHC.Stack.Types", "HasCallStack");
pub const IMPLICIT_PARAMETER: u64 = hash_name(crate::resolved::IMPLICIT_PARAMETERS, "IP");
pub const HAS_FIELD: u64 = hash_name("GHC.Records", "HasField");
pub const TYPE_ERROR: u64 = hash_name("GHC.TypeLits", "TypeError");
pub const TYPEABLE: u64 = hash_name("Data.Typeable.Internal", "Typeable");
pub const KNOWN_NAT: u64 = hash_name("GHC.TypeNats", "KnownNat");
pub const KNOWN_SYMBOL: u64 = hash_name("GHC.TypeLits", "KnownSymbol");

/// Those that are needed often enough to be made once.
pub struct Known {
    arrow: Name,
    list: Name,
    equality: Name,
    pub monad: Name,
    pub eq: Name,
    pub num: Name,
    pub fractional: Name,
    /// The kind of types that have values.
    pub star: Type,
    pub constraint: Type,
    pub bool: Type,
    pub char: Type,
    pub string: Type,
}

impl Known {
    pub fn new() -> Self {
        let name = |module: &str, text: &str| Rc::new(Global::new(module, text));
        let (list, char) = (name("GHC.Types", "[]"), Type::named("GHC.Types", "Char", []));
        Known {
            arrow: name("GHC.Types", "->"),
            equality: name("GHC.Types", "~"),
            monad: name("GHC.Base", "Monad"),
            eq: name("GHC.Classes", "Eq"),
            num: name("GHC.Num", "Num"),
            fractional: name("GHC.Real", "Fractional"),
            star: Type::named("GHC.Types", "Type", []),
            constraint: Type::named("GHC.Types", "Constraint", []),
            bool: Type::named("GHC.Types", "Bool", []),
            string: Type::constructor(&list, [char.clone()]),
            list,
            char,
        }
    }

    pub fn function(&self, parameter: Type, result: Type) -> Type {
        Type::constructor(&self.arrow, [parameter, result])
    }

    pub fn curried(&self, parameters: &[Type], result: Type) -> Type {
        parameters.iter().rfold(result, |result, parameter| self.function(parameter.clone(), result))
    }

    pub fn list(&self, element: Type) -> Type {
        Type::constructor(&self.list, [element])
    }

    pub fn equality(&self, left: Type, right: Type) -> Type {
        Type::constructor(&self.equality, [left, right])
    }
}
