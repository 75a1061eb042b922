//! The description of a value's type, which is stored with the value.

use crate::encoding::Reader;
use crate::{Error, Result};
use std::fmt;
use std::rc::Rc;

/// Types that are nested deeper are taken for damage. It keeps recursion within the stack.
const DEPTH_LIMIT: usize = 1000;

pub struct Schema {
    pub(crate) root: Type,
    pub(crate) definitions: Vec<Definition>,
}

#[derive(Clone)]
pub(crate) struct Type {
    pub head: Head,
    pub arguments: Rc<[Type]>,
}

#[derive(Clone)]
pub(crate) enum Head {
    Fixed(Rc<str>),
    Defined(usize),
    Parameter(usize),
}

pub(crate) struct Definition {
    pub name: String,
    pub constructors: Vec<Constructor>,
}

pub(crate) struct Constructor {
    pub name: String,
    /// Labels, which are empty outside records, and types.
    pub fields: Vec<(String, Type)>,
}

impl Type {
    fn read(reader: &mut Reader, depth: usize) -> Result<Self> {
        let head = match reader.number()? {
            _ if depth > DEPTH_LIMIT => return Err(Error::damaged("a type is nested too deeply")),
            0 => Head::Fixed(reader.text()?.into()),
            1 => Head::Defined(reader.number()? as usize),
            2 => Head::Parameter(reader.number()? as usize),
            _ => return Err(Error::damaged("a type is of no known form")),
        };
        Ok(Type { head, arguments: reader.list(|reader| Type::read(reader, depth + 1))?.into() })
    }

    pub fn is(&self, name: &str) -> bool {
        matches!(&self.head, Head::Fixed(own) if **own == *name)
    }

    pub fn substitute(&self, parameters: &[Type]) -> Type {
        let arguments = self.arguments.iter().map(|it| it.substitute(parameters));
        match self.head {
            Head::Parameter(position) if let Some(function) = parameters.get(position) => Type {
                head: function.head.clone(),
                arguments: function.arguments.iter().cloned().chain(arguments).collect(),
            },
            _ => Type { head: self.head.clone(), arguments: arguments.collect() },
        }
    }
}

pub(crate) fn is_operator(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_alphanumeric() && !"_([\"?".contains(first))
}

pub(crate) fn as_prefix(name: &str) -> String {
    if is_operator(name) { format!("({name})") } else { name.to_owned() }
}

impl Schema {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let field = |reader: &mut Reader| Ok((reader.text()?, Type::read(reader, 0)?));
        let constructor = |reader: &mut Reader| Ok(Constructor { name: reader.text()?, fields: reader.list(field)? });
        let definition =
            |reader: &mut Reader| Ok(Definition { name: reader.text()?, constructors: reader.list(constructor)? });
        let reader = &mut Reader(bytes);
        Ok(Schema { root: Type::read(reader, 0)?, definitions: reader.list(definition)? })
    }

    fn write_type(&self, ty: &Type, is_argument: bool) -> String {
        let name = match &ty.head {
            Head::Fixed(name) => name,
            Head::Defined(position) => self.definitions.get(*position).map_or("?", |it| &it.name),
            Head::Parameter(_) => "?",
        };
        let all = |as_arguments| ty.arguments.iter().map(|it| self.write_type(it, as_arguments)).collect::<Vec<_>>();
        match &ty.arguments[..] {
            [] => as_prefix(name),
            [element] if name == "[]" && element.is("Char") => "String".to_owned(),
            [element] if name == "[]" => format!("[{}]", self.write_type(element, false)),
            parts if name.starts_with("(,") && name.len() == parts.len() + 1 => format!("({})", all(false).join(", ")),
            _ if is_argument => format!("({})", self.write_type(ty, false)),
            _ => format!("{} {}", as_prefix(name), all(true).join(" ")),
        }
    }
}

/// The type, as Haskell writes it.
impl fmt::Display for Schema {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.write_type(&self.root, false))
    }
}
