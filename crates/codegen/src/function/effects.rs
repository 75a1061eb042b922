//! Primitives on memory, and those that the runtime performs.

use super::*;
use crate::data::{MEMMOVE, MEMSET};
use cranelift_codegen::ir::types::{I8, I16, I32};
use idler_abi::Request;
use idler_abi::object::{ARRAY_ELEMENTS, ARRAY_LENGTH, CARD_SHIFT, Fixed, NAME_NODE_SHIFT, UNLIFTED_TAG, VALUE_FIELDS};
use idler_core::{Access, AccessMode, Element, Place, Primitive};
use stg::Operation;

const LENGTH: i32 = (ARRAY_LENGTH * WORD) as i32 - UNLIFTED_TAG as i32;
const CONTENTS: i32 = (VALUE_FIELDS * WORD) as i32 - UNLIFTED_TAG as i32;
pub(super) const ELEMENTS: i32 = (ARRAY_ELEMENTS * WORD) as i32 - UNLIFTED_TAG as i32;

fn request_for(primitive: Primitive) -> Option<Request> {
    Some(match primitive {
        Primitive::Raise | Primitive::RaiseIO => Request::Raise,
        Primitive::NoDuplicate | Primitive::LeaveNode => Request::NoDuplicate,
        Primitive::Claim => Request::Claim,
        Primitive::ThisNode => Request::ThisNode,
        Primitive::NodeCount => Request::NodeCount,
        Primitive::StartCall => Request::StartCall,
        Primitive::CancelCall => Request::CancelCall,
        Primitive::AnswerCall => Request::AnswerCall,
        Primitive::NewPinnedByteArray => Request::NewPinnedBytes,
        Primitive::NewArray => Request::NewArray,
        Primitive::CopyArray => Request::CopyArray,
        Primitive::Fork => Request::Fork,
        Primitive::Yield => Request::Yield,
        Primitive::Delay => Request::Delay,
        Primitive::AwaitDescriptor => Request::AwaitDescriptor,
        Primitive::ThrowTo => Request::ThrowTo,
        Primitive::ThreadStatus => Request::ThreadStatus,
        Primitive::LabelThread => Request::LabelThread,
        Primitive::AwaitChange => Request::AwaitChange,
        Primitive::NewWeak => Request::NewWeak,
        Primitive::ReadWeak => Request::ReadWeak,
        Primitive::KillWeak => Request::KillWeak,
        Primitive::KillWeaksAtExit => Request::KillWeaksAtExit,
        Primitive::NextFinalizer => Request::NextFinalizer,
        Primitive::StableName => Request::StableName,
        Primitive::Fingerprint => Request::Fingerprint,
        Primitive::Uncaught => Request::Uncaught,
        Primitive::Observe => Request::Observe,
        Primitive::MyThread => Request::MyThread,
        Primitive::NewMVar => Request::NewMVar,
        Primitive::ReadMVar => Request::ReadMVar,
        Primitive::TryTakeMVar => Request::TryTakeMVar,
        Primitive::TryReadMVar => Request::TryReadMVar,
        Primitive::TryPutMVar => Request::TryPutMVar,
        Primitive::WorkerCount => Request::WorkerCount,
        Primitive::PerformCollection => Request::Collect,
        Primitive::ArgumentCount => Request::ArgumentCount,
        Primitive::Argument => Request::Argument,
        Primitive::Exit => Request::Exit,
        _ => return None,
    })
}

/// How an element is stored, and whether it is signed.
fn storage(element: Element) -> (Type, bool) {
    match element {
        Element::Int8 => (I8, true),
        Element::Int16 => (I16, true),
        Element::Int32 => (I32, true),
        Element::Char | Element::Word8 => (I8, false),
        Element::Word16 => (I16, false),
        Element::WideChar | Element::Word32 => (I32, false),
        Element::Int | Element::Int64 | Element::Word | Element::Word64 | Element::Addr => (I64, false),
        Element::Float => (F32, false),
        Element::Double => (F64, false),
    }
}

impl Builder<'_> {
    pub(super) fn operate(&mut self, operation: &Operation, atoms: &[Atom], safepoint: &Safepoint) -> Vec<Value> {
        if let Operation::Primitive(primitive @ (Primitive::NewMutVar | Primitive::NewAnchor)) = operation {
            let layout = if *primitive == Primitive::NewAnchor { Fixed::Anchor } else { Fixed::MutVar };
            return vec![self.new_cell(layout, atoms[0], safepoint)];
        }
        let values = self.atoms(atoms);
        match *operation {
            Operation::Foreign(ref call) => self.foreign(call, values, safepoint),
            // No call has come since the spark was made.
            Operation::IsTaken if self.constant(values[0]).is_some() => vec![self.word(0)],
            Operation::IsTaken => {
                let taken = self.ins().icmp_imm_u(IntCC::NotEqual, values[0], idler_abi::NOT_TAKEN as i64);
                vec![self.ins().uextend(I64, taken)]
            }
            Operation::Reserve { words } => {
                self.reserve_rest(words * WORD, safepoint);
                Vec::new()
            }
            Operation::Hole { shape, index } => vec![self.hole(values[0], shape, index)],
            Operation::Fill => {
                self.store(values[1], values[0], 0);
                Vec::new()
            }
            Operation::AwaitThunk => self.request(Request::AwaitThunk, &values, safepoint),
            Operation::CompareAndSwap => {
                let contents = self.ins().iadd_imm_s(values[0], i64::from(CONTENTS));
                let found = self.ins().atomic_cas(TRUSTED, contents, values[1], values[2]);
                self.write_barrier(values[0]);
                let swapped = self.ins().icmp(IntCC::Equal, found, values[1]);
                vec![self.ins().uextend(I64, swapped)]
            }
            Operation::Primitive(primitive) if let Some(request) = request_for(primitive) => {
                self.request(request, &values, safepoint)
            }
            Operation::Primitive(Primitive::TakeMVar) => self.exchange_mvar(Request::TakeMVar, &values, safepoint),
            Operation::Primitive(Primitive::PutMVar) => self.exchange_mvar(Request::PutMVar, &values, safepoint),
            Operation::Primitive(Primitive::NewByteArray) => self.new_bytes(values[0], safepoint),
            Operation::Primitive(primitive) => self
                .arithmetic(primitive, atoms, &values)
                .unwrap_or_else(|| self.memory(primitive, &values, safepoint).into_iter().collect()),
        }
    }

    fn element_address(&mut self, base: Value, index: Value, kind: Type) -> Value {
        let offset = self.scale(index, kind.bytes().ilog2().into());
        self.ins().iadd(base, offset)
    }

    fn byte_address(&mut self, array: Value, index: Value) -> Value {
        let address = self.ins().iadd(array, index);
        self.ins().iadd_imm_s(address, i64::from(ELEMENTS))
    }

    fn memory(&mut self, primitive: Primitive, values: &[Value], safepoint: &Safepoint) -> Option<Value> {
        use Primitive::*;
        match (primitive, values) {
            (Access(access), _) => return self.access(access, values),
            (ArraySize | MutableArraySize | ByteArraySize | MutableByteArraySize, &[array]) => {
                return Some(self.load(array, LENGTH));
            }
            (ReadArray | IndexArray, &[array, index]) => {
                let address = self.element_address(array, index, I64);
                return Some(self.load(address, ELEMENTS));
            }
            (FreezeArray, &[array]) => return Some(self.freeze(array, Fixed::MutableArray, Fixed::Array)),
            (ThawArray, &[array]) => return Some(self.thaw(array, Fixed::MutableArray)),
            (FreezeByteArray, &[array]) => {
                // See Note [Stamps].
                let none = self.word(0);
                self.ins().istore32(TRUSTED, none, array, word_offset(0, UNLIFTED_TAG) + 4);
                return Some(self.freeze(array, Fixed::MutableBytes, Fixed::Bytes));
            }
            (ThawByteArray, &[array]) => return Some(self.thaw(array, Fixed::MutableBytes)),
            (ByteArrayContents, &[array]) => return Some(self.ins().iadd_imm_s(array, i64::from(ELEMENTS))),
            (ReadMutVar | ThreadNumber, &[object]) => return Some(self.load(object, CONTENTS)),
            (HomeOf, &[object]) => return Some(self.home_of(object)),
            (DataToTag, &[value]) => return Some(self.constructor_index(value)),
            (GetMask, []) => return Some(self.load_context(field!(mask))),
            (GetPlace, []) => return Some(self.load_context(field!(place))),
            (FetchAdd, &[array, index, amount]) => {
                let element = self.element_address(array, index, I64);
                let address = self.ins().iadd_imm_s(element, i64::from(ELEMENTS));
                return Some(self.ins().atomic_rmw(I64, TRUSTED, ir::AtomicRmwOp::Add, address, amount));
            }
            (Par, &[thunk]) => return Some(self.spark(thunk, safepoint)),
            (ExchangeMutVar, &[variable, new]) => {
                let contents = self.ins().iadd_imm_s(variable, i64::from(CONTENTS));
                let old = self.ins().atomic_rmw(I64, TRUSTED, ir::AtomicRmwOp::Xchg, contents, new);
                self.write_barrier(variable);
                return Some(old);
            }
            (WriteMutVar, &[variable, value]) => {
                self.store(value, variable, CONTENTS);
                self.write_barrier(variable);
            }
            (WriteArray, &[array, index, value]) => self.write_array(array, index, value),
            (ShrinkByteArray, &[array, length]) => self.store(length, array, LENGTH),
            (CopyByteArray, &[source, from, target, to, count]) => {
                let arguments = [self.byte_address(target, to), self.byte_address(source, from), count];
                self.call_c(MEMMOVE, &arguments, I64);
            }
            (SetByteArray, &[array, from, count, byte]) => {
                let start = self.byte_address(array, from);
                self.call_c(MEMSET, &[start, byte, count], I64);
            }
            (SetMask, &[mask]) => {
                self.store_context(mask, field!(mask));
                let waits = self.load_context(field!(exception_waits));
                let undisturbed = self.ins().icmp_imm_s(IntCC::Equal, waits, 0);
                self.poll_unless(undisturbed, safepoint, 0);
            }
            (SetPlace, &[place]) => self.store_context(place, field!(place)),
            (Touch, _) => {}
            _ => unreachable!("{primitive:?} does not reach the code generator"),
        }
        None
    }

    fn home_of(&mut self, object: Value) -> Value {
        let header = self.ins().uload32(TRUSTED, object, word_offset(0, UNLIFTED_TAG));
        let past_first = self.ins().iadd_imm_s(header, -(Fixed::AnchorProxy.header() as i64));
        let is_proxy = self.ins().icmp_imm_u(IntCC::UnsignedLessThanOrEqual, past_first, WORD as i64);
        let (name, here) = (self.load(object, CONTENTS), self.word(u64::MAX));
        let node = self.ins().ushr_imm_u(name, i64::from(NAME_NODE_SHIFT));
        self.ins().select(is_proxy, node, here)
    }

    fn freeze(&mut self, array: Value, mutable: Fixed, frozen: Fixed) -> Value {
        let header = self.ins().uload32(TRUSTED, array, word_offset(0, UNLIFTED_TAG));
        let (unusual, before) =
            (self.ins().iadd_imm_s(header, -(mutable.header() as i64)), self.load_context(field!(rethawed)));
        let rethawed = self.ins().bor(unusual, before);
        self.store_context(rethawed, field!(rethawed));
        self.relabel(array, frozen)
    }

    fn thaw(&mut self, array: Value, mutable: Fixed) -> Value {
        self.store_context(array, field!(rethawed));
        self.relabel(array, mutable)
    }

    fn relabel(&mut self, array: Value, layout: Fixed) -> Value {
        let header = self.word(layout.header());
        self.ins().istore32(TRUSTED, header, array, word_offset(0, UNLIFTED_TAG));
        array
    }

    fn write_array(&mut self, array: Value, index: Value, value: Value) {
        let address = self.element_address(array, index, I64);
        self.store(value, address, ELEMENTS);
        let length = self.load(array, LENGTH);
        let (cards, card) =
            (self.element_address(array, length, I64), self.ins().ushr_imm_u(index, i64::from(CARD_SHIFT)));
        let (address, dirty) = (self.ins().iadd(cards, card), self.ins().iconst(I8, 1));
        self.store(dirty, address, ELEMENTS);
        self.write_barrier(array);
    }

    fn access(&mut self, access: Access, values: &[Value]) -> Option<Value> {
        let (kind, signed) = storage(access.element);
        let offset = if access.place == Place::ByteArray { ELEMENTS } else { 0 };
        let (address, flags) = (self.element_address(values[0], values[1], kind), MemFlagsData::new().with_notrap());
        let narrow = kind.is_int() && kind != I64;
        if access.mode == AccessMode::Write {
            let value = if narrow { self.ins().ireduce(kind, values[2]) } else { values[2] };
            self.ins().store(flags, value, address, offset);
            return None;
        }
        let value = self.ins().load(kind, flags, address, offset);
        Some(match (narrow, signed) {
            (false, _) => value,
            (true, true) => self.ins().sextend(I64, value),
            (true, false) => self.ins().uextend(I64, value),
        })
    }

    /// See Note [Sparks].
    fn spark(&mut self, thunk: Value, safepoint: &Safepoint) -> Value {
        let context = self.context();
        let top = self.load(context, field!(spark_top));
        self.store(thunk, top, 0);
        let next = self.ins().iadd_imm_s(top, WORD as i64);
        self.store(next, context, field!(spark_top));
        let limit = self.load(context, field!(spark_limit));
        let room = self.ins().icmp(IntCC::UnsignedLessThan, top, limit);
        self.poll_unless(room, safepoint, 0);
        self.word(1)
    }
}
