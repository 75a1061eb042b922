//! Calls of C functions, by the System V convention and on the system stack.

use super::calls::argument_offset;
use super::effects::ELEMENTS;
use super::*;
use cranelift_codegen::isa::CallConv;
use idler_abi::{C_FLOAT_REGISTERS, C_STACK_WORDS, C_WORD_REGISTERS, Request};
use idler_core::{CType, ForeignCall};

#[derive(Default)]
struct Arguments {
    words: Vec<Value>,
    floats: Vec<Value>,
    stack: Vec<Value>,
}

impl Builder<'_> {
    pub(super) fn foreign(&mut self, call: &ForeignCall, mut values: Vec<Value>, safepoint: &Safepoint) -> Vec<Value> {
        for (value, _) in values.iter_mut().zip(&call.params).filter(|(_, param)| **param == CType::Bytes) {
            *value = self.ins().iadd_imm_s(*value, i64::from(ELEMENTS));
        }
        let kind = match call.result {
            Some(CType::Float) => F32,
            Some(CType::Double) => F64,
            _ => I64,
        };
        let result = if call.may_block && call.effectful {
            self.call_c_blocking(&call.symbol, &values, kind, safepoint)
        } else {
            self.call_c(&call.symbol, &values, kind)
        };
        let integer = |bits: u8| Type::int(bits.into()).unwrap_or(I64);
        vec![match call.result {
            Some(CType::Signed { bits }) => self.extend(result, integer(bits), true),
            Some(CType::Unsigned { bits }) => self.extend(result, integer(bits), false),
            _ => result,
        }]
    }

    fn classify(&mut self, symbol: &str, values: &[Value]) -> Arguments {
        let mut arguments = Arguments::default();
        for &value in values {
            match self.type_of(value).is_float() {
                false if arguments.words.len() < C_WORD_REGISTERS => arguments.words.push(value),
                true if arguments.floats.len() < C_FLOAT_REGISTERS => arguments.floats.push(value),
                _ if arguments.stack.len() < C_STACK_WORDS => arguments.stack.push(value),
                _ => self.refusal = Some(format!("`{symbol}` takes more than {C_STACK_WORDS} arguments on the stack")),
            }
        }
        arguments
    }

    fn symbol_address(&mut self, symbol: &str) -> Value {
        let place = self.data_address(self.unit.data.symbol(symbol));
        self.load(place, 0)
    }

    pub(super) fn call_c(&mut self, symbol: &str, values: &[Value], result: Type) -> Value {
        let Arguments { words, floats, stack } = self.classify(symbol, values);
        let (target, context) = (self.symbol_address(symbol), self.context());
        self.store(target, context, field!(foreign_target));
        for (index, &value) in stack.iter().enumerate() {
            let system_stack = self.load(context, field!(foreign_stack));
            self.store(value, system_stack, word_offset(index, 0));
        }
        let registers = [words, floats].concat();
        let params = registers.iter().map(|&value| ir::AbiParam::new(self.type_of(value))).collect();
        let signature =
            ir::Signature { params, returns: vec![ir::AbiParam::new(result)], call_conv: CallConv::SystemV };
        let (signature, stub) = (self.import(signature), self.load(context, field!(foreign_stub)));
        let call = self.ins().call_indirect(signature, stub, &registers);
        self.cursor.func.dfg.first_result(call)
    }

    fn call_c_blocking(&mut self, symbol: &str, values: &[Value], result: Type, safepoint: &Safepoint) -> Value {
        let Arguments { words, floats, stack } = self.classify(symbol, values);
        for (first, values) in
            [(1, words), (1 + C_WORD_REGISTERS, floats), (1 + C_WORD_REGISTERS + C_FLOAT_REGISTERS, stack)]
        {
            for (index, value) in (first..).zip(values) {
                self.store_context(value, argument_offset(index));
            }
        }
        let target = self.symbol_address(symbol);
        let registers = self.request(Request::Foreign, &[target], safepoint);
        if result == I64 { registers[0] } else { self.bits_to_float(registers[1], result) }
    }
}
