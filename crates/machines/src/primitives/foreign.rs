//! Calls of C functions, which is how the library does input, output and big integers.

use super::{Break, World, failure};
use crate::heap::{Node, Value};
use idler_core::{CType, ForeignCall};
use idler_host::c;

impl<N: Node> World<'_, N> {
    pub(super) fn call_c(
        &mut self,
        call: &ForeignCall,
        operands: &[Value<N::Closure>],
    ) -> Result<(), Break<N::Closure>> {
        let name = &call.symbol;
        let function = self.functions.entry(name.clone()).or_insert_with(|| c::function(name));
        let mut words = [0; c::CALL_WORDS];
        words[0] = function.ok_or_else(|| failure(format!("the C library has no function `{name}`")))?;
        let (mut integers, mut floats, mut stack) = (c::WORD_REGISTERS, c::FLOAT_REGISTERS, c::STACK_WORDS);
        for (&operand, kind) in operands.iter().zip(&call.params) {
            let registers = if matches!(kind, CType::Float | CType::Double) { &mut floats } else { &mut integers };
            let place = registers.next().or_else(|| stack.next());
            words[place.ok_or_else(|| failure(format!("`{name}` takes too many arguments")))?] = match kind {
                CType::Bytes => self.bytes(operand)?.0.expose_provenance() as u64,
                _ => operand.word() as u64,
            };
        }
        // SAFETY: the program imported this function at these types.
        let [word, float] = unsafe { c::call(&words) };
        self.results.extend(call.result.map(|kind| match kind {
            CType::Signed { bits } => Value::Word((word as i64) << (64 - bits) >> (64 - bits)),
            CType::Unsigned { bits } => Value::Word((word << (64 - bits) >> (64 - bits)) as i64),
            CType::Float => Value::Float(f32::from_bits(float as u32)),
            CType::Double => Value::Double(f64::from_bits(float)),
            CType::Address | CType::Bytes => Value::Word(word as i64),
        }));
        Ok(())
    }
}

/// Waits for a descriptor, for that many microseconds unless they are negative. Gives whether it is ready.
pub fn await_descriptor(descriptor: i64, events: i64, microseconds: i64) -> bool {
    let mut request = libc::pollfd { fd: descriptor as i32, events: events as i16, revents: 0 };
    let milliseconds = u64::try_from(microseconds).map_or(-1, |wait| wait.div_ceil(1000).min(i32::MAX as u64) as i32);
    // SAFETY: there is one request.
    unsafe { libc::poll(&mut request, 1, milliseconds) != 0 }
}
