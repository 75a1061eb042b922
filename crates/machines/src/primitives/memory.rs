//! Primitives on variables, arrays and raw memory.

use super::{Break, World, failure};
use crate::heap::{Node, Object, Value};
use idler_core::{Access, AccessMode, Element, Place, Primitive::*};
use std::ops::Range;

/// Where `count` elements from `start` lie among `length`. Native code would not check.
fn range<C>(start: i64, count: i64, length: usize) -> Result<Range<usize>, Break<C>> {
    match (usize::try_from(start), usize::try_from(count)) {
        (Ok(start), Ok(count)) if start + count <= length => Ok(start..start + count),
        _ => Err(failure(format!("the program reached outside an array: index {start} of {length}"))),
    }
}

impl<N: Node> World<'_, N> {
    fn object(&mut self, value: Value<N::Closure>) -> Option<&mut Object<N>> {
        let Value::Unlifted(address) = self.settle(value).0 else { return None };
        Some(&mut self.heap[address])
    }

    pub(super) fn cells(&mut self, value: Value<N::Closure>) -> Result<&mut Vec<Value<N::Closure>>, Break<N::Closure>> {
        match self.object(value) {
            Some(Object::Cells(cells)) => Ok(cells),
            _ => Err(failure("the program used a value as a variable or an array, which it is not")),
        }
    }

    fn cell(&mut self, array: Value<N::Closure>, index: i64) -> Result<&mut Value<N::Closure>, Break<N::Closure>> {
        let cells = self.cells(array)?;
        let index = range(index, 1, cells.len())?.start;
        Ok(&mut cells[index])
    }

    /// The address of a byte array's contents, and their length.
    pub(super) fn bytes(&mut self, value: Value<N::Closure>) -> Result<(*mut u8, usize), Break<N::Closure>> {
        match self.object(value) {
            Some(Object::Bytes { units, length }) => Ok((units.as_mut_ptr().cast(), *length)),
            _ => Err(failure("the program used a value as a byte array, which it is not")),
        }
    }

    fn bytes_at(&mut self, array: Value<N::Closure>, start: i64, count: i64) -> Result<*mut u8, Break<N::Closure>> {
        let (contents, length) = self.bytes(array)?;
        // Whole words may be read at the end, as the array takes whole words.
        Ok(contents.wrapping_add(range(start, count, length.next_multiple_of(8))?.start))
    }

    fn new_object(&mut self, object: Object<N>) -> Value<N::Closure> {
        Value::Unlifted(self.heap.allocate(object))
    }

    fn within_heap_limit(&self, count: i64, bytes_each: usize) -> Result<usize, Break<N::Closure>> {
        let count = usize::try_from(count).ok().filter(|it| it.saturating_mul(bytes_each) <= self.options.max_heap);
        count.ok_or(Break::Throw(super::Builtin::HeapOverflow))
    }

    /// Gives `false` if the primitive is none of these.
    pub(super) fn use_memory(
        &mut self,
        primitive: idler_core::Primitive,
        operands: &[Value<N::Closure>],
    ) -> Result<bool, Break<N::Closure>> {
        let word = |index: usize| operands[index].word();
        let result = match (primitive, operands) {
            (NewMutVar | NewAnchor, &[value]) => Some(self.new_object(Object::Cells(vec![value]))),
            (NewMVar, _) => Some(self.new_object(Object::Cells(Vec::new()))),
            (NewArray, &[_, value]) => {
                let length = self.within_heap_limit(word(0), 8)?;
                Some(self.new_object(Object::Cells(vec![value; length])))
            }
            (NewByteArray | NewPinnedByteArray, _) => {
                let length = self.within_heap_limit(word(0), 1)?;
                Some(self.new_object(Object::Bytes { units: vec![0; length.div_ceil(16)].into(), length }))
            }
            (ReadMutVar, &[variable]) => Some(*self.cell(variable, 0)?),
            (ExchangeMutVar, &[variable, value]) => Some(std::mem::replace(self.cell(variable, 0)?, value)),
            (SwapMutVarIf, &[variable, expected, value]) => {
                let held = *self.cell(variable, 0)?;
                let is_same = self.settle(held).0 == self.settle(expected).0;
                *self.cell(variable, 0)? = if is_same { value } else { held };
                Some(Value::Word(is_same.into()))
            }
            (ReadArray | IndexArray, &[array, _]) => Some(*self.cell(array, word(1))?),
            (WriteMutVar, &[variable, value]) => {
                *self.cell(variable, 0)? = value;
                None
            }
            (WriteArray, &[array, _, value]) => {
                *self.cell(array, word(1))? = value;
                None
            }
            (ArraySize | MutableArraySize, &[array]) => Some(Value::Word(self.cells(array)?.len() as i64)),
            (FreezeArray | ThawArray | FreezeByteArray | ThawByteArray, &[array]) => Some(array),
            (CopyArray, &[source, _, target, _, _]) => {
                let source = self.cells(source)?;
                let copied = source[range(word(1), word(4), source.len())?].to_vec();
                let target = self.cells(target)?;
                let place = range(word(3), word(4), target.len())?;
                target[place].copy_from_slice(&copied);
                None
            }
            (ByteArraySize | MutableByteArraySize, &[array]) => Some(Value::Word(self.bytes(array)?.1 as i64)),
            (ByteArrayContents, &[array]) => Some(Value::Word(self.bytes(array)?.0.expose_provenance() as i64)),
            (ShrinkByteArray, &[array, _]) => {
                if let Some(Object::Bytes { length, .. }) = self.object(array) {
                    *length = range(0, word(1), *length)?.end;
                }
                None
            }
            (CopyByteArray, &[source, _, target, _, _]) => {
                let (source, target) =
                    (self.bytes_at(source, word(1), word(4))?, self.bytes_at(target, word(3), word(4))?);
                // SAFETY: both ranges lie in their arrays. C holds addresses in those too, so there can be no slices.
                unsafe { source.copy_to(target, word(4) as usize) };
                None
            }
            (SetByteArray, &[array, ..]) => {
                // SAFETY: the range lies in the array.
                unsafe { self.bytes_at(array, word(1), word(2))?.write_bytes(word(3) as u8, word(2) as usize) };
                None
            }
            (FetchAdd, &[array, index, _]) => {
                let access = |mode| Access { mode, place: Place::ByteArray, element: Element::Int };
                let old = self.access(access(AccessMode::Read), &[array, index])?;
                let sum = Value::Word(old.map_or(0, |old| old.word()).wrapping_add(word(2)));
                self.access(access(AccessMode::Write), &[array, index, sum])?;
                old
            }
            (Access(access), _) => self.access(access, operands)?,
            _ => return Ok(false),
        };
        self.results.extend(result);
        Ok(true)
    }

    fn access(
        &mut self,
        Access { mode, place, element }: Access,
        operands: &[Value<N::Closure>],
    ) -> Result<Option<Value<N::Closure>>, Break<N::Closure>> {
        let size = element.bytes() as usize;
        let offset = operands[1].word().wrapping_mul(size as i64);
        let address = match place {
            Place::ByteArray => self.bytes_at(operands[0], offset, size as i64)?,
            Place::Address => std::ptr::with_exposed_provenance_mut(operands[0].word().wrapping_add(offset) as usize),
        };
        let mut bytes = [0; 8];
        if mode == AccessMode::Write {
            bytes = operands[2].word().to_le_bytes();
            // SAFETY: the element lies in its array, or at an address that the program vouches for, as it does to C.
            unsafe { address.copy_from(bytes.as_ptr(), size) };
            return Ok(None);
        }
        // SAFETY: as above.
        unsafe { address.copy_to(bytes.as_mut_ptr(), size) };
        let word = i64::from_le_bytes(bytes);
        Ok(Some(match element {
            Element::Float => Value::Float(f32::from_bits(word as u32)),
            Element::Double => Value::Double(f64::from_bits(word as u64)),
            Element::Int8 | Element::Int16 | Element::Int32 => Value::Word(word << (64 - 8 * size) >> (64 - 8 * size)),
            _ => Value::Word(word),
        }))
    }
}
