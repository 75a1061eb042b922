//! The representation types of derived `Generic` and `Generic1` instances.

use crate::check::Checker;
use crate::check::unify::Fit;
use crate::derive::{GENERICS, balanced};
use crate::elaborated::Field;
use crate::interface::{ConstructorForm, DataConstructor};
use crate::resolved::{Associativity, Shape};
use crate::types::{Substitution, Type};

fn generic<const N: usize>(name: &str, arguments: [Type; N]) -> Type {
    Type::named(GENERICS, name, arguments)
}

fn promoted<const N: usize>(module: &str, name: &str, arguments: [Type; N]) -> Type {
    Type::named(module, &format!("'{name}"), arguments)
}

fn meta<const N: usize>(name: &str, arguments: [Type; N]) -> Type {
    promoted(GENERICS, name, arguments)
}

/// `M1 level facts contents`
fn annotated(level: &str, facts: Type, contents: Type) -> Type {
    generic("M1", [generic(level, []), facts, contents])
}

fn flag(value: bool) -> Type {
    promoted("GHC.Types", if value { "True" } else { "False" }, [])
}

impl Checker<'_> {
    /// `Rep` of a data type in head normal form or, given its last parameter, `Rep1`. There is none if a
    /// constructor hides a type or a constraint.
    pub(super) fn generic_representation(&mut self, whole: &Type, parameter: Option<&Type>) -> Option<Type> {
        let (Type::Constructor(name, _), Some(constructors)) = (whole, self.constructors_of(whole)) else {
            return None;
        };
        let is_newtype = constructors.iter().any(|it| matches!(it.form, ConstructorForm::Newtype));
        let (package, module) =
            name.module.split_once(':').unwrap_or((if self.library { "base" } else { "main" }, &name.module));
        let [name, module, package] = [name.text.clone(), module.into(), package.into()].map(Type::Symbol);
        let summands =
            constructors.iter().map(|it| self.generic_constructor(it, whole, parameter)).collect::<Option<_>>()?;
        let sum = balanced(summands, &|left, right| generic(":+:", [left, right])).unwrap_or_else(|| generic("V1", []));
        Some(annotated("D", meta("MetaData", [name, module, package, flag(is_newtype)]), sum))
    }

    fn generic_constructor(
        &mut self,
        constructor: &DataConstructor,
        whole: &Type,
        parameter: Option<&Type>,
    ) -> Option<Type> {
        let mut found = Substitution::new();
        if !constructor.is_plain() || self.fit(&constructor.head, whole, &mut found) != Fit::Exact {
            return None;
        }
        let factors = constructor.fields.iter().enumerate().map(|(position, field)| {
            annotated("S", selector(constructor, position), self.generic_field(&field.substitute(&found), parameter))
        });
        let product = balanced(factors.collect(), &|left, right| generic(":*:", [left, right]));
        let name = Type::Symbol(constructor.name.text.clone());
        let facts = meta("MetaCons", [name, fixity(constructor), flag(!constructor.labels.is_empty())]);
        Some(annotated("C", facts, product.unwrap_or_else(|| generic("U1", []))))
    }

    fn generic_field(&mut self, field: &Type, parameter: Option<&Type>) -> Type {
        let Some(parameter) = parameter.filter(|parameter| self.contains(field, parameter)) else {
            return generic("K1", [generic("R", []), field.clone()]);
        };
        match self.head(field).unapply() {
            None => generic("Par1", []),
            Some((container, element)) if self.same(&element, parameter) => generic("Rec1", [container]),
            Some((container, element)) => generic(":.:", [container, self.generic_field(&element, Some(parameter))]),
        }
    }
}

fn fixity(constructor: &DataConstructor) -> Type {
    if constructor.shape != Shape::Infix {
        return meta("PrefixI", []);
    }
    let associativity = match constructor.fixity.associativity {
        Associativity::Left => "LeftAssociative",
        Associativity::Right => "RightAssociative",
        Associativity::None => "NotAssociative",
    };
    meta("InfixI", [meta(associativity, []), Type::Natural(constructor.fixity.precedence.to_string().into())])
}

fn selector(constructor: &DataConstructor, position: usize) -> Type {
    let label = match constructor.labels.get(position) {
        Some(label) => promoted("GHC.Base", "Just", [Type::Symbol(label.spelling().into())]),
        None => promoted("GHC.Base", "Nothing", []),
    };
    let (written, decided) = match &constructor.form {
        ConstructorForm::Data(layout) if layout.fields[position] != Field::Lazy => ("SourceStrict", "DecidedStrict"),
        _ => ("NoSourceStrictness", "DecidedLazy"),
    };
    meta("MetaSel", [label, meta("NoSourceUnpackedness", []), meta(written, []), meta(decided, [])])
}
