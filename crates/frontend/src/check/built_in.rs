//! The types and constructors that have syntax of their own, and so no declaration.

use super::known::Known;
use crate::elaborated::Constructor;
use crate::interface::{ConstructorForm, DataConstructor, TypeConstructor, TypeForm};
use crate::resolved::{CONS_FIXITY, Fixity, Global, LARGEST_TUPLE, Shape};
use crate::types::{Type, TypeVariable, is_unboxed_tuple, tuple_size, variable_name};
use std::sync::Arc;

pub const MODULE: &str = "GHC.Types";

pub fn layouts() -> impl Iterator<Item = Arc<Constructor>> {
    let tuples = (0..=LARGEST_TUPLE).filter(|&size| size != 1).map(Constructor::tuple);
    [Constructor::nil(), Constructor::cons()].into_iter().chain(tuples)
}

fn is_built_in(name: &Global) -> bool {
    &*name.module == MODULE && name.text.starts_with(['(', '[', ':', '-', '~'])
}

fn variables(count: usize) -> Vec<TypeVariable> {
    (0..count as u32)
        .map(|number| TypeVariable { number, name: variable_name(number as usize).into(), inferred: false })
        .collect()
}

pub fn type_constructor(name: &Global) -> Option<TypeConstructor> {
    if !is_built_in(name) {
        return None;
    }
    let known = Known::new();
    let of_arity = |arity: usize| known.curried(&vec![known.star.clone(); arity], known.star.clone());
    let (kind, constructors) = match &*name.text {
        "[]" => (of_arity(1), vec![Global::built_in("[]"), Global::built_in(":")]),
        "->" => (of_arity(2), Vec::new()),
        "~" => {
            let kind = known.curried(&[Type::Bound(0), Type::Bound(0)], known.constraint.clone());
            (Type::forall(variables(1), Vec::new(), kind), Vec::new())
        }
        _ if is_unboxed_tuple(name) => (of_arity(name.text.matches(',').count() + 1), Vec::new()),
        _ => (of_arity(tuple_size(name)?), vec![name.clone()]),
    };
    Some(TypeConstructor { kind, roles: Vec::new(), form: TypeForm::Data(constructors) })
}

pub fn constructor(name: &Global) -> Option<DataConstructor> {
    if !is_built_in(name) {
        return None;
    }
    let known = Known::new();
    let list = known.list(Type::Bound(0));
    let (universals, head, fields, layout) = match &*name.text {
        "[]" => (variables(1), list, Vec::new(), Constructor::nil()),
        ":" => (variables(1), list.clone(), vec![Type::Bound(0), list], Constructor::cons()),
        _ => {
            let universals = variables(tuple_size(name)?);
            let fields: Vec<Type> = universals.iter().map(TypeVariable::ty).collect();
            (universals, Type::tuple(fields.clone()), fields.clone(), Constructor::tuple(fields.len()))
        }
    };
    let (shape, fixity) =
        if &*name.text == ":" { (Shape::Infix, CONS_FIXITY) } else { (Shape::Prefix, Fixity::default()) };
    Some(DataConstructor {
        name: name.clone(),
        signature: Type::forall(universals.clone(), Vec::new(), known.curried(&fields, head.clone())),
        universals,
        required: Vec::new(),
        head,
        existentials: Vec::new(),
        equalities: Vec::new(),
        context: Vec::new(),
        fields,
        labels: Vec::new(),
        shape,
        fixity,
        form: ConstructorForm::Data(layout),
    })
}
