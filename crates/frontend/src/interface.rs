//! What one module tells those that import it.

use crate::elaborated;
use crate::resolve::Exports;
use crate::resolved::{Fixity, Global, Overlap, Role, Shape, Text};
use crate::table::Table;
use crate::types::{Type, TypeVariable};
use idler_core::{GlobalId, Primitive};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, OnceLock};

/// Decoding one copies a few blocks of bytes. Each entry is decoded when the checker asks for it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Interface {
    pub(crate) name: Text,
    /// One entry, with key 0.
    pub(crate) encoded_exports: Table<Exports>,
    #[serde(skip)]
    pub(crate) exports: OnceLock<Exports>,
    pub(crate) values: Table<Value>,
    pub(crate) constructors: Table<DataConstructor>,
    pub(crate) types: Table<TypeConstructor>,
    /// By class.
    pub(crate) instances: Table<Vec<Instance>>,
    /// By open family.
    pub(crate) equations: Table<Vec<Equation>>,
    /// Note [Orphans]
    ///
    /// The instances of a class or family are looked for in its own module, and in the modules of the type
    /// constructors at the heads of its arguments. An instance that this would miss is an orphan. This
    /// list has each module that declares orphans, among this one and all that it imports, directly or
    /// not, with the hashes of their classes and families.
    pub(crate) orphans: Vec<(Text, Vec<u64>)>,
}

impl Interface {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn exports(&self) -> &Exports {
        self.exports.get_or_init(|| self.encoded_exports.get(0).unwrap_or_default())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Value {
    pub ty: Type,
    pub form: ValueForm,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ValueForm {
    Defined,
    /// A field of these constructors. It has no selector if its type is existential.
    Field {
        constructors: Vec<Global>,
        selectable: bool,
    },
    Primitive(Primitive),
    Seq,
    Coerce,
    UnsafeCoerce,
    TagToEnum,
    NullAddress,
}

/// A data constructor or a pattern synonym.
///
/// It matches a value of type `forall universals. required => head`. A match provides
/// `exists existentials. (equalities, context) => fields`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DataConstructor {
    pub name: Global,
    /// Its type as an expression.
    pub signature: Type,
    pub universals: Vec<TypeVariable>,
    pub required: Vec<Type>,
    pub head: Type,
    pub existentials: Vec<TypeVariable>,
    pub equalities: Vec<(Type, Type)>,
    pub context: Vec<Type>,
    pub fields: Vec<Type>,
    /// Empty unless it is a record.
    pub labels: Vec<Global>,
    pub shape: Shape,
    pub fixity: Fixity,
    pub form: ConstructorForm,
}

impl DataConstructor {
    /// Whether a match provides its fields and nothing else: no type, equality or dictionary.
    pub fn is_plain(&self) -> bool {
        self.existentials.is_empty() && self.equalities.is_empty() && self.context.is_empty()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ConstructorForm {
    Data(Arc<elaborated::Constructor>),
    Newtype,
    /// The matcher takes the required dictionaries and a value. It gives an unboxed tuple of whether the
    /// value matched, the provided dictionaries and the fields.
    Synonym {
        matcher: GlobalId,
        builder: Option<GlobalId>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TypeConstructor {
    pub kind: Type,
    /// Those that an annotation gives its parameters, or none.
    pub roles: Vec<Option<Role>>,
    pub form: TypeForm,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TypeForm {
    /// A data type or a newtype, with its constructors.
    Data(Vec<Global>),
    /// Its instances are equations whose right side lists their constructors, promoted, in a tuple.
    DataFamily,
    Synonym {
        parameters: Vec<u32>,
        expansion: Type,
    },
    Class(Class),
    /// A closed family has its equations here.
    Family {
        arity: usize,
        /// The positions of the parameters that its result determines.
        injective: Vec<usize>,
        closed: Option<Vec<Equation>>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Class {
    pub parameters: Vec<TypeVariable>,
    pub superclasses: Vec<Type>,
    /// Functional dependencies, as positions of parameters: the first determine the second.
    pub dependencies: Vec<(Vec<usize>, Vec<usize>)>,
    /// It or a superclass has a dependency or an equality, and so says something of its arguments.
    pub informative: bool,
    pub methods: Vec<Method>,
    pub families: Vec<AssociatedFamily>,
    pub dictionary: Arc<elaborated::Constructor>,
}

/// The class's parameters are free in its types.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Method {
    pub name: Global,
    pub ty: Type,
    /// The type of its default definition.
    pub default: Option<Type>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AssociatedFamily {
    pub name: Global,
    /// Some of them are the class's.
    pub parameters: Vec<TypeVariable>,
    /// In terms of `parameters`.
    pub default: Option<Type>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Instance {
    pub variables: Vec<TypeVariable>,
    pub context: Vec<Type>,
    pub arguments: Vec<Type>,
    pub kinds: KindConditions,
    pub overlap: Option<Overlap>,
    pub dictionary: GlobalId,
}

/// Every bound variable in it is quantified.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Equation {
    pub arguments: Vec<Type>,
    pub kinds: KindConditions,
    pub right: Type,
}

/// The kinds that some variables of a pattern must have, by number. See Note [Choosing by kind].
pub type KindConditions = Vec<(u32, Type)>;
