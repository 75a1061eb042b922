//! Core's primitives in the kernel language.

use super::things::{Thing, Thunk};
use super::{Extractor, Halt, Outcome};
use crate::captures::Aspect;
use crate::language::Sign::{Signed, Unsigned};
use crate::language::{Operator, Type, Value, element_type};
use idler_core::Primitive::{self, *};
use idler_core::{Access, AccessMode, ForeignCall, Place};
use std::rc::Rc;

/// The functions that C, OpenCL and CUDA all have.
const MATH: [&str; 17] = [
    "exp", "expm1", "log", "log1p", "pow", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh",
    "asinh", "acosh", "atanh",
];

/// For a primitive whose result has the type of its operands, or is a truth.
fn direct(primitive: Primitive) -> Option<Operator> {
    Some(match primitive {
        IntAdd | DoubleAdd | FloatAdd => Operator::Add,
        IntSubtract | DoubleSubtract | FloatSubtract => Operator::Subtract,
        IntMultiply | DoubleMultiply | FloatMultiply => Operator::Multiply,
        DoubleDivide | FloatDivide => Operator::Divide,
        DoubleNegate | FloatNegate => Operator::Negate,
        IntAnd => Operator::And,
        IntOr => Operator::Or,
        IntXor => Operator::Xor,
        IntShiftLeft => Operator::ShiftLeft,
        IntShiftRight => Operator::ShiftRight(Signed),
        IntShiftRightLogical => Operator::ShiftRight(Unsigned),
        IntQuot => Operator::Quot(Signed),
        IntRem => Operator::Rem(Signed),
        WordQuot => Operator::Quot(Unsigned),
        WordRem => Operator::Rem(Unsigned),
        PopCount => Operator::PopCount,
        LeadingZeros => Operator::LeadingZeros,
        TrailingZeros => Operator::TrailingZeros,
        ByteSwap => Operator::ByteSwap,
        DoubleAbs | FloatAbs => Operator::Abs,
        DoubleSqrt | FloatSqrt => Operator::Sqrt,
        DoubleFloor => Operator::Floor,
        DoubleCeiling => Operator::Ceiling,
        DoubleTruncate => Operator::Truncate,
        DoubleRound => Operator::Round,
        _ => return None,
    })
}

fn conversion(primitive: Primitive) -> Option<(Operator, Type)> {
    Some(match primitive {
        IntToDouble | FloatToDouble => (Operator::Convert(Signed), Type::Double),
        IntToFloat | DoubleToFloat => (Operator::Convert(Signed), Type::Float),
        DoubleToInt | FloatToInt => (Operator::Convert(Signed), Type::Word),
        WordToDouble => (Operator::Convert(Unsigned), Type::Double),
        WordToFloat => (Operator::Convert(Unsigned), Type::Float),
        DoubleToBits | FloatToBits => (Operator::Reinterpret, Type::Word),
        BitsToDouble => (Operator::Reinterpret, Type::Double),
        BitsToFloat => (Operator::Reinterpret, Type::Float),
        _ => return None,
    })
}

/// The operator, whether its operands change places, and whether its result is negated.
fn comparison(primitive: Primitive) -> Option<(Operator, bool, bool)> {
    Some(match primitive {
        IntEqual | DoubleEqual | FloatEqual => (Operator::Equal, false, false),
        IntNotEqual | DoubleNotEqual | FloatNotEqual => (Operator::Equal, false, true),
        IntLess | DoubleLess | FloatLess => (Operator::Less(Signed), false, false),
        IntGreater | DoubleGreater | FloatGreater => (Operator::Less(Signed), true, false),
        IntGreaterEqual => (Operator::Less(Signed), false, true),
        IntLessEqual => (Operator::Less(Signed), true, true),
        WordLess => (Operator::Less(Unsigned), false, false),
        WordGreater => (Operator::Less(Unsigned), true, false),
        WordGreaterEqual => (Operator::Less(Unsigned), false, true),
        WordLessEqual => (Operator::Less(Unsigned), true, true),
        DoubleLessEqual | FloatLessEqual => (Operator::LessEqual, false, false),
        DoubleGreaterEqual | FloatGreaterEqual => (Operator::LessEqual, true, false),
        _ => return None,
    })
}

fn tuple<'a>(things: impl IntoIterator<Item = Thing<'a>>) -> Thing<'a> {
    Thing::Data(None, things.into_iter().collect())
}

fn numbers(things: &[Thing]) -> Option<Vec<Value>> {
    things.iter().map(|thing| if let Thing::Number(value) = thing { Some(*value) } else { None }).collect()
}

impl<'a> Extractor<'a> {
    pub(super) fn primitive(&mut self, primitive: Primitive, operands: Vec<Thing<'a>>) -> Outcome<Thing<'a>> {
        if let Some(result) = numbers(&operands).and_then(|values| self.arithmetic(primitive, &values)) {
            return Ok(result);
        }
        let operands = self.pass(operands, primitive.info().params.iter())?;
        match (primitive, &operands[..]) {
            _ if primitive.info().purity.never_returns() => Err(Halt::Gone),
            (Primitive::Access(access @ Access { place: Place::ByteArray, .. }), [array, rest @ ..]) => {
                self.for_each_option(array.clone(), &mut |this, array| this.access(access, &array, rest))
            }
            (ByteArraySize, [Thing::Captured(id)]) => Ok(Thing::Number(self.argument(*id, Aspect::Size, Type::Word))),
            (DataToTag, [thing]) => {
                let thing = self.force(thing.clone())?;
                self.for_each_option(thing, &mut |this, option| this.tag(&option).map(Thing::Number))
            }
            (Peek, [thing]) => {
                let value = match thing {
                    Thing::Data(..) | Thing::Function(_) => Some(thing.clone()),
                    Thing::Thunk(thunk) => self.builder.available(&thunk.results.borrow()),
                    Thing::Captured(id) => self.is_evaluated(*id).then(|| thing.clone()),
                    _ => None,
                };
                Ok(tuple([Thing::Number(self.builder.word(value.is_some().into())), value.unwrap_or(Thing::Absent)]))
            }
            // A cached value is shared between indices.
            (Recall, [_, Thing::Thunk(own)]) => {
                let (scope, results) = (own.scope.clone(), own.results.clone());
                Ok(tuple([Thing::Thunk(Rc::new(Thunk { name: own.name, body: own.body, scope, depth: 0, results }))]))
            }
            (Recall, [_, own]) => Ok(tuple([own.clone()])),
            (NewCache, _) => Ok(Thing::Absent),
            (RealWorld, _) => self.refuse("it builds a vector, or has other effects of its own"),
            // With no effects of its own, a kernel has no mutable arrays but the library's, which never travel.
            (HomeOf, _) => Ok(tuple([Thing::Absent, Thing::Number(self.builder.word(-1))])),
            (Ordered | Par, _) => Ok(Thing::Number(self.builder.word(1))),
            (NewByteArray | NewPinnedByteArray | NewArray, _) => self.refuse("it allocates a vector or an array"),
            (IndexArray, _) => self.refuse("it indexes a boxed vector or array"),
            (WorkerCount, _) => self.refuse("it runs a parallel operation of its own"),
            _ => self.refuse(&format!("it uses the primitive `{}`", primitive.info().name)),
        }
    }

    fn arithmetic(&mut self, primitive: Primitive, values: &[Value]) -> Option<Thing<'a>> {
        let builder = &mut self.builder;
        Some(Thing::Number(match (primitive, values) {
            _ if let Some(operator) = direct(primitive) => builder.apply(operator, values),
            _ if let Some((operator, ty)) = conversion(primitive) => builder.emit(operator, values, ty),
            (_, &[x, y]) if let Some((operator, swapped, negated)) = comparison(primitive) => {
                let truth = builder.apply(operator, &if swapped { [y, x] } else { [x, y] });
                if negated { builder.not(truth) } else { truth }
            }
            (IntToWord | WordToInt | Ord | Chr, &[x]) => x,
            (IntNegate, &[x]) => {
                let zero = builder.word(0);
                builder.apply(Operator::Subtract, &[zero, x])
            }
            (IntNot, &[x]) => {
                let ones = builder.word(-1);
                builder.apply(Operator::Xor, &[x, ones])
            }
            (NarrowInt8, &[x]) => self.narrow(x, 8),
            (NarrowInt16, &[x]) => self.narrow(x, 16),
            (NarrowInt32, &[x]) => self.narrow(x, 32),
            (_, &[x, y]) => return self.wide(primitive, x, y).map(|pair| tuple(pair.map(Thing::Number))),
            _ => return None,
        }))
    }

    fn narrow(&mut self, word: Value, bits: i64) -> Value {
        let places = self.builder.word(64 - bits);
        let raised = self.builder.apply(Operator::ShiftLeft, &[word, places]);
        self.builder.apply(Operator::ShiftRight(Signed), &[raised, places])
    }

    fn wide(&mut self, primitive: Primitive, x: Value, y: Value) -> Option<[Value; 2]> {
        let (zero, top) = (self.builder.word(0), self.builder.word(63));
        let mut apply = |operator, x, y| self.builder.apply(operator, &[x, y]);
        Some(match primitive {
            WordMultiplyWide => [apply(Operator::MultiplyHigh(Unsigned), x, y), apply(Operator::Multiply, x, y)],
            IntMultiplyOverflow => {
                let (low, high) = (apply(Operator::Multiply, x, y), apply(Operator::MultiplyHigh(Signed), x, y));
                let sign = apply(Operator::ShiftRight(Signed), low, top);
                let fits = apply(Operator::Equal, high, sign);
                [low, self.builder.not(fits)]
            }
            IntAddOverflow | IntSubtractOverflow => {
                let adds = primitive == IntAddOverflow;
                let result = apply(if adds { Operator::Add } else { Operator::Subtract }, x, y);
                let signs = [apply(Operator::Xor, x, result), apply(Operator::Xor, y, if adds { result } else { x })];
                let both = apply(Operator::And, signs[0], signs[1]);
                [result, apply(Operator::Less(Signed), both, zero)]
            }
            _ => return None,
        })
    }

    fn access(&mut self, access: Access, array: &Thing<'a>, rest: &[Thing<'a>]) -> Outcome<Thing<'a>> {
        let Thing::Captured(id) = array else { return Err(Halt::Gone) };
        let (slot, ty) = (self.captures.slot(*id, Aspect::Contents), element_type(access.element));
        Ok(match (access.mode, rest) {
            (AccessMode::Write, &[Thing::Number(index), Thing::Number(value), _]) => {
                self.builder.emit(Operator::Store(access.element, slot), &[index, value], ty);
                Thing::Absent
            }
            (AccessMode::Index | AccessMode::Read, &[Thing::Number(index), ..]) => {
                let value = Thing::Number(self.builder.emit(Operator::Load(access.element, slot), &[index], ty));
                if access.mode == AccessMode::Index { value } else { tuple([Thing::Absent, value]) }
            }
            _ => return Err(Halt::Gone),
        })
    }

    pub(super) fn foreign(&mut self, call: &ForeignCall, operands: &[Thing<'a>]) -> Outcome<Thing<'a>> {
        let is_named = |name: &&str| matches!(call.symbol.strip_prefix(name), Some("" | "f"));
        match (MATH.into_iter().find(is_named), numbers(operands)) {
            (Some(name), Some(values)) if !call.effectful && !values.is_empty() => {
                Ok(Thing::Number(self.builder.apply(Operator::Math(name), &values)))
            }
            _ if call.symbol.starts_with("idler_kernel") => self.refuse("it runs a parallel operation of its own"),
            _ => self.refuse(&format!("it calls the C function `{}`", call.symbol)),
        }
    }
}
