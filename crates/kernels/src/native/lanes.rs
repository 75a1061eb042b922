//! The ways in which the values of neighbouring indices are held, and the conversions between them.

use super::body::Body;
use cranelift_codegen::ir::types::{I8X16, I32X4, I64X2};
use cranelift_codegen::ir::{self, Endianness, InstBuilder, MemFlagsData, Type, Value};

#[derive(Clone)]
pub enum Lanes {
    Same(Value),
    /// The first lane's word, and what each further lane adds. That is not 0.
    Stepped(Value, i64),
    Apart(Vec<Value>),
    /// In vectors of 128 bits.
    Packed(Vec<Value>),
    /// Truths as vectors of all ones or all zeros, in lanes of 32 or 64 bits.
    Mask(Vec<Value>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Same,
    Stepped(i64),
    Apart,
    Packed,
}

impl Lanes {
    pub fn stepped(first: Value, step: i64) -> Self {
        if step == 0 { Lanes::Same(first) } else { Lanes::Stepped(first, step) }
    }

    pub fn as_stepped(&self) -> Option<(Value, i64)> {
        match *self {
            Lanes::Same(first) => Some((first, 0)),
            Lanes::Stepped(first, step) => Some((first, step)),
            _ => None,
        }
    }

    pub fn layout(&self) -> Layout {
        match self {
            Lanes::Same(_) => Layout::Same,
            Lanes::Stepped(_, step) => Layout::Stepped(*step),
            Lanes::Apart(_) => Layout::Apart,
            Lanes::Packed(_) | Lanes::Mask(_) => Layout::Packed,
        }
    }

    pub fn assemble(layout: Layout, parts: Vec<Value>) -> Self {
        match layout {
            Layout::Same => Lanes::Same(parts[0]),
            Layout::Stepped(step) => Lanes::Stepped(parts[0], step),
            Layout::Apart => Lanes::Apart(parts),
            Layout::Packed => Lanes::Packed(parts),
        }
    }
}

pub fn vector_of(lane: Type) -> Type {
    lane.by(16 / lane.bytes()).expect("a number has at most 16 bytes")
}

impl Body<'_> {
    pub fn convert(&mut self, lanes: &Lanes, layout: Layout) -> Vec<Value> {
        match (layout, lanes.as_stepped()) {
            (Layout::Same | Layout::Stepped(_), Some((first, _))) => vec![first],
            (Layout::Apart, _) => self.apart(lanes),
            _ => self.packed(lanes),
        }
    }

    pub fn apart(&mut self, lanes: &Lanes) -> Vec<Value> {
        match *lanes {
            Lanes::Same(value) => vec![value; self.lanes],
            Lanes::Stepped(first, step) => {
                (0..self.lanes as i64).map(|it| self.ins().iadd_imm_s(first, it * step)).collect()
            }
            Lanes::Apart(ref values) => values.clone(),
            Lanes::Packed(_) | Lanes::Mask(_) => {
                let vectors = self.packed(lanes);
                let count = self.lanes / vectors.len();
                (0..self.lanes)
                    .map(|lane| self.ins().extractlane(vectors[lane / count], (lane % count) as u8))
                    .collect()
            }
        }
    }

    pub fn packed(&mut self, lanes: &Lanes) -> Vec<Value> {
        match *lanes {
            Lanes::Same(value) => {
                let ty = vector_of(self.type_of(value));
                vec![self.ins().splat(ty, value); self.lanes / ty.lane_count() as usize]
            }
            Lanes::Stepped(first, step) => {
                let (firsts, count) = (self.ins().splat(I64X2, first), self.lanes as i64);
                let pair = |lane: i64| {
                    let bytes = [lane * step, (lane + 1) * step].map(i64::to_le_bytes);
                    let offsets = self.cursor.func.dfg.constants.insert(bytes.as_flattened().into());
                    let offsets = self.ins().vconst(I64X2, offsets);
                    self.ins().iadd(firsts, offsets)
                };
                (0..count).step_by(2).map(pair).collect()
            }
            Lanes::Apart(ref values) => {
                let ty = vector_of(self.type_of(values[0]));
                let pack = |values: &[Value]| {
                    let first = self.ins().scalar_to_vector(ty, values[0]);
                    (1..)
                        .zip(&values[1..])
                        .fold(first, |vector, (lane, &value)| self.ins().insertlane(vector, value, lane))
                };
                values.chunks(ty.lane_count() as usize).map(pack).collect()
            }
            Lanes::Packed(ref vectors) => vectors.clone(),
            Lanes::Mask(_) => self.mask(lanes, Some(I64X2)).into_iter().map(|mask| self.ins().ineg(mask)).collect(),
        }
    }

    /// A truth as masks of that type, or of whichever is at hand.
    pub fn mask(&mut self, truth: &Lanes, wanted: Option<Type>) -> Vec<Value> {
        let masks = match truth {
            Lanes::Mask(masks) => masks.clone(),
            _ => self.packed(truth).into_iter().map(|bits| self.ins().ineg(bits)).collect(),
        };
        match wanted.filter(|&wanted| wanted != self.type_of(masks[0])) {
            None => masks,
            Some(I32X4) => self.low_halves(&masks),
            Some(_) => {
                masks.into_iter().flat_map(|it| [self.ins().swiden_low(it), self.ins().swiden_high(it)]).collect()
            }
        }
    }

    pub fn recast(&mut self, ty: Type, vector: Value) -> Value {
        self.ins().bitcast(ty, MemFlagsData::new().with_endianness(Endianness::Little), vector)
    }

    /// Four 32-bit lanes from each two vectors of words.
    pub fn low_halves(&mut self, vectors: &[Value]) -> Vec<Value> {
        let chosen: Vec<u8> = (0..32).filter(|byte| byte % 8 < 4).collect();
        let chosen = self.cursor.func.dfg.immediates.push(ir::ConstantData::from(chosen));
        let narrow = |pair: &[Value]| {
            let [low, high] = [pair[0], pair[1]].map(|vector| self.recast(I8X16, vector));
            let bytes = self.ins().shuffle(low, high, chosen);
            self.recast(I32X4, bytes)
        };
        vectors.chunks(2).map(narrow).collect()
    }
}
