//! Where an STG shape puts things in memory. See Note [Tagging] and Note [Thunks].

use idler_abi::object::{self, Fixed, LAST_TAG, THUNK_FIELDS, VALUE_FIELDS};
use idler_stg::{MAX_ARITY, Program, Shape, ShapeId, ShapeKind};

const _: () = assert!(MAX_ARITY as u64 <= LAST_TAG, "a function's tag is its arity");

pub fn tag(shape: &Shape) -> u64 {
    match shape.kind {
        ShapeKind::Constructor { index } => object::constructor_tag(index),
        ShapeKind::Function { arity, .. } => arity as u64,
        ShapeKind::Thunk { .. } => 0,
    }
}

pub fn header(program: &Program, id: ShapeId) -> u64 {
    let (shape, layout) =
        (&program.shapes[id.index()], object::header(Fixed::LAYOUTS.len() + program.earlier_shapes + id.index()));
    match shape.kind {
        ShapeKind::Constructor { index } if tag(shape) == LAST_TAG => layout | u64::from(index) << 32,
        _ => layout,
    }
}

/// In words from the header.
pub fn first_field(shape: &Shape) -> usize {
    if matches!(shape.kind, ShapeKind::Thunk { .. }) { THUNK_FIELDS } else { VALUE_FIELDS }
}

pub fn words(shape: &Shape) -> usize {
    first_field(shape) + shape.fields
}
