//! Resolved names.

use idler_core::{ConId, GlobalId, hash_name};
use idler_syntax::ast::Text;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::hash::{Hash, Hasher};

/// A top-level name: of a value, a constructor, a type or a class. Where it stands says which.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "(Text, Text)", into = "(Text, Text)")]
pub struct Global {
    /// See Note [Names are hashes].
    pub hash: u64,
    /// The module that defines it.
    pub module: Text,
    pub text: Text,
}

impl Global {
    pub fn new(module: impl Into<Text>, text: impl Into<Text>) -> Self {
        let (module, text) = (module.into(), text.into());
        Global { hash: hash_name(&module, &text), module, text }
    }

    /// `[]`, `:`, `()`, `(,)`, `(#,#)`, `->`, `~` or another name of `GHC.Types`.
    pub fn built_in(text: &str) -> Self {
        Global::new("GHC.Types", text)
    }

    /// Of size 0 it is the unit.
    pub fn tuple(size: usize) -> Self {
        Global::built_in(&format!("({})", ",".repeat(size.saturating_sub(1))))
    }

    /// A field that is spelt `label`, and is told apart from others so spelt by a constructor of its type.
    pub fn duplicable_field(module: Text, label: &str, constructor: &str) -> Self {
        Global::new(module, format!("{label};{constructor}"))
    }

    /// As a program writes it. See [`Global::duplicable_field`].
    pub fn spelling(&self) -> &str {
        self.text.split_once(';').map_or(&self.text, |(label, _)| label)
    }

    pub fn is(&self, module: &str, text: &str) -> bool {
        &*self.text == text && &*self.module == module
    }

    pub fn id(&self) -> GlobalId {
        GlobalId(self.hash)
    }

    pub fn constructor_id(&self) -> ConId {
        ConId(self.hash)
    }
}

impl From<(Text, Text)> for Global {
    fn from((module, text): (Text, Text)) -> Self {
        Global::new(module, text)
    }
}

impl From<Global> for (Text, Text) {
    fn from(name: Global) -> Self {
        (name.module, name.text)
    }
}

impl PartialEq for Global {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Eq for Global {}

impl Hash for Global {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl fmt::Debug for Global {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.module, self.text)
    }
}

impl fmt::Display for Global {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.spelling())
    }
}

/// A local variable or a type variable. No two in one module share a number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Local {
    pub number: u32,
    pub text: Text,
}

/// The source of one module's locals.
#[derive(Debug, Default)]
pub struct Supply {
    next: u32,
}

impl Supply {
    pub fn number(&mut self) -> u32 {
        self.next += 1;
        self.next - 1
    }

    pub fn fresh(&mut self, text: impl Into<Text>) -> Local {
        Local { number: self.number(), text: text.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    Local(Local),
    Global(Global),
}

impl Variable {
    pub fn text(&self) -> &Text {
        match self {
            Variable::Local(local) => &local.text,
            Variable::Global(global) => &global.text,
        }
    }
}
