//! One step of a kernel for every lane. See Note [Lanes agree] for its guesses.

use super::body::Body;
use super::lanes::{Lanes, vector_of};
use super::scalar::{Place, UNALIGNED, less, machine_type};
use crate::language::{Operator::*, Sign::*, *};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder};
use idler_core::Element;

/// Lanes that are further apart than this seldom agree on a comparison.
const LONGEST_STEP: i64 = 64;
/// With a constant divisor below this, too many strips would straddle two rows.
const SHORTEST_ROW: i64 = 32;
/// In elements.
const LARGEST_DISPLACEMENT: u64 = 1 << 20;

impl Body<'_> {
    pub fn step(&mut self, value: Value) {
        let Some(operation) = self.kernel.operation(value) else { return };
        let operands: Vec<_> = operation.operands.iter().map(|operand| self.values[operand].clone()).collect();
        let same = |lanes: &Lanes| if let Lanes::Same(value) = lanes { Some(*value) } else { None };
        let result = match (operation.operator, &operands[..]) {
            (Index, _) => self.index.clone(),
            (Load(element, slot), _) => self.load_lanes(element, slot, operation.operands[0]),
            (Store(element, slot), [_, stored]) => {
                self.store_lanes(element, slot, operation.operands[0], stored);
                stored.clone()
            }
            (Require(wanted), [truth]) => {
                match truth {
                    Lanes::Same(condition) => self.require(*condition, wanted),
                    Lanes::Apart(conditions) => conditions.iter().for_each(|&it| self.require(it, wanted)),
                    _ => {
                        let agree = self.all_lanes(truth, wanted);
                        self.require(agree, true);
                    }
                }
                truth.clone()
            }
            _ if let Some(values) = operands.iter().map(same).collect::<Option<Vec<_>>>() => {
                Lanes::Same(self.operate(operation.operator, &values, operation.ty))
            }
            _ => (self.on_stepped(value, operation, &operands))
                .or_else(|| self.on_masks(value, operation, &operands))
                .or_else(|| self.on_vectors(operation, &operands))
                .unwrap_or_else(|| self.on_each_lane(operation, &operands)),
        };
        self.values.insert(value, result);
    }

    fn on_each_lane(&mut self, operation: &Operation, operands: &[Lanes]) -> Lanes {
        let operands: Vec<_> = operands.iter().map(|operand| self.apart(operand)).collect();
        Lanes::Apart(self.on_each(operation, &operands))
    }

    fn on_each(&mut self, operation: &Operation, operands: &[Vec<ir::Value>]) -> Vec<ir::Value> {
        let at = |index: usize| operands.iter().map(|operand| operand[index]).collect::<Vec<_>>();
        (0..operands[0].len()).map(|index| self.operate(operation.operator, &at(index), operation.ty)).collect()
    }

    /// Words that are apart stay so, unless they meet packed ones.
    fn on_vectors(&mut self, operation: &Operation, operands: &[Lanes]) -> Option<Lanes> {
        let any = |wanted: fn(&Lanes) -> bool| operands.iter().any(wanted);
        let any_packed = any(|it| matches!(it, Lanes::Packed(_) | Lanes::Mask(_)));
        let is_word = self.kernel.type_of(*operation.operands.last()?) == Type::Word;
        if is_word && !any_packed && (any(|it| matches!(it, Lanes::Apart(_))) || operation.operator == Multiply) {
            return None;
        }
        match (operation.operator, operands) {
            (ShiftLeft | ShiftRight(_), [x, Lanes::Same(places)]) => {
                let vectors = self.packed(x);
                let places = vec![*places; vectors.len()];
                Some(Lanes::Packed(self.on_each(operation, &[vectors, places])))
            }
            (Select, [truth, yes, no]) => {
                let ty = vector_of(machine_type(operation.ty));
                let (masks, yes, no) = (self.mask(truth, Some(ty.as_int())), self.packed(yes), self.packed(no));
                let select = |index: usize| {
                    let mask = self.recast(ty, masks[index]);
                    self.ins().bitselect(mask, yes[index], no[index])
                };
                Some(Lanes::Packed((0..masks.len()).map(select).collect()))
            }
            (Add | Subtract | Multiply | Divide | Negate | And | Or | Xor | Equal | Less(_) | LessEqual, _)
            | (Abs | Sqrt | Floor | Ceiling | Truncate | Round, _) => {
                let operands: Vec<_> = operands.iter().map(|operand| self.packed(operand)).collect();
                let results = self.on_each(operation, &operands);
                Some(if operation.operator.compares() { Lanes::Mask(results) } else { Lanes::Packed(results) })
            }
            _ => None,
        }
    }

    fn on_masks(&mut self, value: Value, operation: &Operation, operands: &[Lanes]) -> Option<Lanes> {
        let masks = operands.iter().find_map(|it| if let Lanes::Mask(masks) = it { Some(masks) } else { None })?;
        if !matches!(operation.operator, And | Or | Xor) || !self.kernel.is_truth(value) {
            return None;
        }
        let ty = self.type_of(masks[0]);
        let operands: Vec<_> = operands.iter().map(|operand| self.mask(operand, Some(ty))).collect();
        Some(Lanes::Mask(self.on_each(operation, &operands)))
    }

    /// The least and the greatest lane, unless they wrap round.
    fn extremes(&mut self, first: ir::Value, step: i64) -> (ir::Value, ir::Value, i64) {
        let span = step * (self.lanes as i64 - 1);
        let last = self.ins().iadd_imm_s(first, span);
        if step > 0 { (first, last, span) } else { (last, first, -span) }
    }

    fn on_stepped(&mut self, value: Value, operation: &Operation, operands: &[Lanes]) -> Option<Lanes> {
        let stepped: Vec<_> = operands.iter().map(Lanes::as_stepped).collect::<Option<_>>()?;
        let firsts: Vec<_> = stepped.iter().map(|it| it.0).collect();
        let steps: Vec<_> = stepped.iter().map(|it| it.1).collect();
        let constant = self.kernel.word(*operation.operands.last()?);
        let is_long = |length: i64| length >= SHORTEST_ROW;
        let step = match (operation.operator, &steps[..], constant) {
            (Add, &[x, y], _) => x + y,
            (Subtract, &[x, y], _) => x - y,
            (Multiply, &[x, _], Some(factor)) => x.checked_mul(factor)?,
            (ShiftLeft, &[x, _], Some(places @ 0..8)) => x << places,
            (Equal, &[x, y], _) if x == y => 0,
            (Equal | Less(_), &[step, 0] | &[0, step], _) => {
                return Some(Lanes::Same(self.guess_comparison(value, operation, &firsts, step, steps[1] == 0)));
            }
            (Select, &[0, x, y], _) if x == y => x,
            // An index that is clamped to the edge of an array.
            (Select, &[0, step, 0] | &[0, 0, step], _) => {
                let wanted = steps[1] != 0;
                self.require(firsts[0], wanted);
                return Some(Lanes::Stepped(firsts[if wanted { 1 } else { 2 }], step));
            }
            (Quot(_) | Rem(_), &[1, 0], _) if constant.is_none_or(is_long) => {
                return Some(self.guess_one_row(operation.operator, firsts[0], firsts[1]));
            }
            (ShiftRight(_), &[step, 0], Some(places @ 0..64)) if is_long((1 << places.min(32)) / step.abs()) => {
                let (least, greatest, _) = self.extremes(firsts[0], step);
                let [least, greatest] =
                    [least, greatest].map(|it| self.operate(operation.operator, &[it, firsts[1]], Type::Word));
                self.require_that(least, IntCC::Equal, greatest);
                return Some(Lanes::Same(least));
            }
            (And, &[1, 0], Some(mask)) if is_long(mask.checked_add(1)?) && mask & (mask + 1) == 0 => {
                let first = self.ins().band(firsts[0], firsts[1]);
                let (_, last, _) = self.extremes(first, 1);
                self.require_that(last, IntCC::UnsignedLessThanOrEqual, firsts[1]);
                return Some(Lanes::Stepped(first, 1));
            }
            _ => return None,
        };
        let is_short = (-LONGEST_STEP..=LONGEST_STEP).contains(&step);
        is_short.then(|| Lanes::stepped(self.operate(operation.operator, &firsts, Type::Word), step))
    }

    /// Guesses that a stepped word compares alike with a bound in every lane.
    fn guess_comparison(
        &mut self,
        value: Value,
        operation: &Operation,
        firsts: &[ir::Value],
        step: i64,
        on_left: bool,
    ) -> ir::Value {
        let (first, bound) = if on_left { (firsts[0], firsts[1]) } else { (firsts[1], firsts[0]) };
        let (least, greatest, span) = self.extremes(first, step);
        let span = self.ins().iconst(ir::types::I64, span);
        match operation.operator {
            // A check of bounds needs one test, against a limit that the loop does not change.
            Less(Unsigned) if on_left && self.required.contains(&value) => {
                let length = self.ins().umax(bound, span);
                let limit = self.ins().isub(length, span);
                self.require_that(least, IntCC::UnsignedLessThan, limit);
                self.ins().iconst(ir::types::I64, 1)
            }
            Less(sign) => {
                self.require_that(least, less(sign), greatest);
                let compare =
                    |lane| self.operate(Less(sign), &if on_left { [lane, bound] } else { [bound, lane] }, Type::Word);
                let [lowest, highest] = [least, greatest].map(compare);
                self.require_that(lowest, IntCC::Equal, highest);
                lowest
            }
            _ => {
                let distance = self.ins().isub(bound, least);
                self.require_that(distance, IntCC::UnsignedGreaterThan, span);
                self.ins().iconst(ir::types::I64, 0)
            }
        }
    }

    /// Guesses that consecutive words have the same quotient.
    fn guess_one_row(&mut self, operator: Operator, first: ir::Value, divisor: ir::Value) -> Lanes {
        let (_, last, _) = self.extremes(first, 1);
        let signs = [last, divisor].into_iter().fold(first, |signs, word| self.ins().bor(signs, word));
        let negative = self.ins().icmp_imm_s(IntCC::SignedLessThan, signs, 0);
        self.require(negative, false);
        let row = self.operate(Quot(Unsigned), &[first, divisor], Type::Word);
        let start = self.ins().imul(row, divisor);
        let (column, last_column) = (self.ins().isub(first, start), self.ins().isub(last, start));
        self.require_that(last_column, IntCC::UnsignedLessThan, divisor);
        if matches!(operator, Quot(_)) { Lanes::Same(row) } else { Lanes::Stepped(column, 1) }
    }

    /// The place of each lane's element, or of the only one, and the distance between them if it is known.
    fn places(&mut self, element: Element, slot: Slot, index: Value) -> (Vec<Place>, Option<i64>) {
        let displaced = Some(self.kernel.displaced(index)).filter(|it| it.1.unsigned_abs() < LARGEST_DISPLACEMENT);
        let (base, constant) = displaced.unwrap_or((index, 0));
        let (base, bytes) = (self.values[&base].clone(), |count: i64| (count * element.bytes() as i64) as i32);
        let Some((first, step)) = base.as_stepped() else {
            let indices = self.apart(&base).into_iter();
            return (
                indices.map(|index| (self.element_address(element, slot, index), bytes(constant))).collect(),
                None,
            );
        };
        self.is_scattered |= step.abs() >= 8;
        let (address, count) = (self.element_address(element, slot, first), if step == 0 { 1 } else { self.lanes });
        ((0..count as i64).map(|lane| (address, bytes(constant + lane * step))).collect(), Some(step))
    }

    fn load_lanes(&mut self, element: Element, slot: Slot, index: Value) -> Lanes {
        let (places, step) = self.places(element, slot, index);
        let ty = vector_of(machine_type(element_type(element)));
        match step {
            Some(0) => Lanes::Same(self.load(element, places[0])),
            Some(1) if element.bytes() >= 4 => {
                let load = |&(address, displacement): &Place| match element_sign(element) {
                    _ if element.bytes() == ty.lane_type().bytes().into() => {
                        self.ins().load(ty, UNALIGNED, address, displacement)
                    }
                    Signed => self.ins().sload32x2(UNALIGNED, address, displacement),
                    Unsigned => self.ins().uload32x2(UNALIGNED, address, displacement),
                };
                Lanes::Packed(places.iter().step_by(ty.lane_count() as usize).map(load).collect())
            }
            _ => Lanes::Apart(places.into_iter().map(|place| self.load(element, place)).collect()),
        }
    }

    fn store_lanes(&mut self, element: Element, slot: Slot, index: Value, stored: &Lanes) {
        let (places, step) = self.places(element, slot, index);
        if step == Some(1) && element.bytes() >= 4 && !matches!(stored, Lanes::Apart(_)) {
            let mut vectors = self.packed(stored);
            if element_type(element) == Type::Word && element.bytes() == 4 {
                vectors = self.low_halves(&vectors);
            }
            for (&(address, displacement), vector) in places.iter().step_by(self.lanes / vectors.len()).zip(vectors) {
                self.ins().store(UNALIGNED, vector, address, displacement);
            }
        } else {
            for (&place, value) in places.iter().cycle().zip(self.apart(stored)) {
                self.store(element, place, value);
            }
        }
    }
}
