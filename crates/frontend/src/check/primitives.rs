//! `GHC.Prim`, whose source is written from the table of primitives.

use super::Checker;
use crate::interface::{Value, ValueForm};
use crate::resolved::ForeignImport;
use crate::types::Type;
use idler_core::Primitive;

pub const MODULE: &str = "GHC.Prim";

const PREAMBLE: &str = "\
{-# LANGUAGE MagicHash, UnboxedTuples, NoImplicitPrelude #-}
module GHC.Prim where
data Int#; data Word#; data Char#; data Double#; data Float#; data Addr#
data State# s; data RealWorld; data ThreadId#
data Array# a; data MutableArray# s a; data ByteArray#; data MutableByteArray# s
data MutVar# s a; data MVar# s a
data Evaluated# a; data Cache# a
infixr 0 `seq`
infix 4 ==#, /=#, <#, <=#, >#, >=#, ==##, /=##, <##, <=##, >##, >=##
infixl 6 +#, -#, +##, -##
infixl 7 *#, *##, /##
";

/// The values that are not primitives of Core.
const SPECIAL: [(&str, &str, ValueForm); 5] = [
    ("seq", "a -> b -> b", ValueForm::Seq),
    ("coerce", "a -> b", ValueForm::Coerce),
    ("unsafeCoerce#", "a -> b", ValueForm::UnsafeCoerce),
    ("tagToEnum#", "Int# -> a", ValueForm::TagToEnum),
    ("nullAddr#", "Addr#", ValueForm::NullAddress),
];

fn values() -> impl Iterator<Item = (&'static str, &'static str, ValueForm)> {
    let primitives = Primitive::all().map(|it| (&*it.info().name, &*it.info().signature, ValueForm::Primitive(it)));
    SPECIAL.into_iter().chain(primitives)
}

pub fn source() -> String {
    values().fold(PREAMBLE.to_owned(), |text, (name, signature, _)| {
        let name = if name.starts_with(char::is_alphabetic) { name.to_owned() } else { format!("( {name} )") };
        text + &format!("foreign import prim {name} :: {signature}\n")
    })
}

impl Checker<'_> {
    pub(super) fn declare_primitives(&mut self, imports: &[ForeignImport]) {
        for (import, (_, _, form)) in imports.iter().zip(values()) {
            let mut ty = self.signature_type(&import.ty);
            // The class is declared in a module that imports this one, so the source cannot name it.
            if let (ValueForm::Coerce, Type::Forall(scheme)) = (&form, &ty) {
                let coercible = Type::named("GHC.Types", "Coercible", scheme.variables.iter().map(|it| it.ty()));
                ty = Type::forall(scheme.variables.clone(), vec![coercible], scheme.body.clone());
            }
            self.environment.values.declare(&import.name, Value { ty, form });
        }
    }
}
