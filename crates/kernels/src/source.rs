//! A kernel as C, in the part that OpenCL and CUDA share once [`PRELUDE`] has named their differences.
//!
//! Words are unsigned, so that overflow is defined. Every access is checked against the size of its buffer.

use crate::language::{Operator::*, Sign::*, *};
use idler_abi::kernel::Argument;
use idler_core::Element;

pub const PRELUDE: &str = include_str!("prelude.h");

fn type_name(ty: Type) -> &'static str {
    match ty {
        Type::Word => "u64",
        Type::Float => "float",
        Type::Double => "double",
    }
}

fn element_name(element: Element) -> &'static str {
    match (element_type(element), element_sign(element), element.bytes()) {
        (Type::Word, Signed, 1) => "signed char",
        (Type::Word, Signed, 2) => "short",
        (Type::Word, Signed, 4) => "int",
        (Type::Word, Unsigned, 1) => "unsigned char",
        (Type::Word, Unsigned, 2) => "unsigned short",
        (Type::Word, Unsigned, 4) => "unsigned",
        (ty, ..) => type_name(ty),
    }
}

fn from_bits(bits: &str, ty: Type) -> String {
    match ty {
        Type::Word => bits.to_owned(),
        Type::Float => format!("as_float((unsigned){bits})"),
        Type::Double => format!("as_double({bits})"),
    }
}

fn constant(bits: u64, ty: Type) -> String {
    let (float, double) = (f32::from_bits(bits as u32), f64::from_bits(bits));
    match ty {
        Type::Word if (bits as i64).unsigned_abs() < 1 << 31 => format!("WORD({})", bits as i64),
        Type::Float if float.is_finite() => format!("{float:?}f"),
        Type::Double if double.is_finite() => format!("{double:?}"),
        _ => from_bits(&format!("WORD({bits:#x})"), ty),
    }
}

struct Writer<'a> {
    kernel: &'a Kernel,
    /// The position of each value among those that have a variable.
    numbers: Vec<usize>,
    text: String,
}

pub fn function(name: &str, kernel: &Kernel, arguments: &[Argument]) -> String {
    let parameter = |(slot, argument): (usize, &Argument)| match argument {
        Argument::Number => format!(", u64 a{slot}"),
        Argument::Input => format!(",\n    GLOBAL const char *RESTRICT a{slot}, u64 size{slot}"),
        Argument::Output => format!(",\n    GLOBAL char *RESTRICT a{slot}, u64 size{slot}"),
    };
    let parameters: String = arguments.iter().enumerate().map(parameter).collect();
    let text = format!("KERNEL void {name}(u64 first, unsigned count, GLOBAL unsigned *stopped{parameters}) {{\n");
    let mut writer = Writer { kernel, numbers: vec![0; kernel.origins.len()], text };
    writer.declare();
    writer.line("unsigned thread = THREAD;");
    writer.line("if (thread >= count) return;");
    for (label, block) in kernel.blocks.iter().enumerate() {
        writer.block(Label(label), block);
    }
    writer.text + "stop:\n  atomic_min(stopped, thread);\n}\n"
}

impl Writer<'_> {
    fn line(&mut self, line: &str) {
        self.text.extend(["  ", line, "\n"]);
    }

    /// C++ lets no jump pass a declaration, so all come first.
    fn declare(&mut self) {
        let kernel = self.kernel;
        let is_variable = |value: &Value| {
            kernel.operation(*value).is_none_or(|it| !it.operator.has_effect() && !matches!(it.operator, Constant(_)))
        };
        let values = kernel.blocks.iter().flat_map(|block| block.params.iter().chain(&block.steps));
        let variables: Vec<_> = values.copied().filter(is_variable).collect();
        variables.iter().enumerate().for_each(|(number, value)| self.numbers[value.0] = number);
        for ty in [Type::Word, Type::Float, Type::Double] {
            let names: Vec<_> =
                variables.iter().filter(|it| kernel.type_of(**it) == ty).map(|it| self.name(*it)).collect();
            names.chunks(16).for_each(|names| self.line(&format!("{} {};", type_name(ty), names.join(", "))));
        }
    }

    fn name(&self, value: Value) -> String {
        match self.kernel.operation(value) {
            Some(&Operation { operator: Constant(bits), ty, .. }) => constant(bits, ty),
            _ => format!("v{}", self.numbers[value.0]),
        }
    }

    fn block(&mut self, label: Label, block: &Block) {
        if label.0 > 0 {
            self.text += &format!("b{}:\n", label.0);
        }
        for (value, operation) in self.kernel.steps(block) {
            let operands: Vec<_> = operation.operands.iter().map(|&operand| self.name(operand)).collect();
            if let Load(element, Slot(slot)) | Store(element, Slot(slot)) = operation.operator {
                self.line(&format!("if ({} >= size{slot} / {}) goto stop;", operands[0], element.bytes()));
            }
            let expression = self.expression(operation, &operands);
            match operation.operator {
                Constant(_) => {}
                Store(..) | Require(_) => self.line(&format!("{expression};")),
                _ => self.line(&format!("{} = {expression};", self.name(value))),
            }
        }
        match &block.end {
            End::Stop => self.line("goto stop;"),
            End::Finish => self.line("return;"),
            End::Jump(edge) => self.line(&self.jump(edge)),
            End::Branch(truth, [yes, no]) => {
                self.line(&format!("if ({}) {}", self.name(*truth), self.jump(yes)));
                self.line(&self.jump(no));
            }
        }
    }

    /// The arguments are all read before any parameter is written.
    fn jump(&self, edge: &Edge) -> String {
        let (params, goto) = (&self.kernel.blocks[edge.target.0].params, format!("goto b{};", edge.target.0));
        let (mut reads, mut writes) = (String::new(), String::new());
        for (index, (&param, &argument)) in params.iter().zip(&edge.arguments).enumerate() {
            let mut source = self.name(argument);
            if params.contains(&argument) {
                reads += &format!("{} t{index} = {source}; ", type_name(self.kernel.type_of(param)));
                source = format!("t{index}");
            }
            writes += &format!("{} = {source}; ", self.name(param));
        }
        if params.is_empty() { goto } else { format!("{{ {reads}{writes}{goto} }}") }
    }

    fn expression(&self, operation: &Operation, operands: &[String]) -> String {
        let from = operation.operands.first().map(|&operand| self.kernel.type_of(operand));
        let [x, y, z] = std::array::from_fn(|index| operands.get(index).map_or("", String::as_str));
        let infix = |symbol| format!("{x} {symbol} {y}");
        let signed = |symbol, sign| match (sign, from) {
            (Signed, Some(Type::Word)) => format!("(i64){x} {symbol} (i64){y}"),
            _ => infix(symbol),
        };
        let call = |function| format!("{function}({})", operands.join(", "));
        match operation.operator {
            Index => "first + thread".to_owned(),
            Argument(Slot(slot)) => from_bits(&format!("a{slot}"), operation.ty),
            Constant(bits) => constant(bits, operation.ty),
            Add => infix("+"),
            Subtract => infix("-"),
            Multiply => infix("*"),
            Divide => infix("/"),
            And => infix("&"),
            Or => infix("|"),
            Xor => infix("^"),
            Equal => infix("=="),
            LessEqual => infix("<="),
            Less(sign) => signed("<", sign),
            Quot(sign) => signed("/", sign),
            Rem(sign) => signed("%", sign),
            ShiftLeft => format!("{x} << ({y} & 63)"),
            ShiftRight(Signed) => format!("(i64){x} >> ({y} & 63)"),
            ShiftRight(Unsigned) => format!("{x} >> ({y} & 63)"),
            Negate => call("-"),
            MultiplyHigh(Signed) => call("multiply_high_signed"),
            MultiplyHigh(Unsigned) => call("multiply_high_unsigned"),
            PopCount => call("popcount"),
            LeadingZeros => call("clz"),
            TrailingZeros => call("trailing_zeros"),
            ByteSwap => call("byte_swap"),
            Abs => call("fabs"),
            Sqrt => call("sqrt"),
            Floor => call("floor"),
            Ceiling => call("ceil"),
            Truncate => call("trunc"),
            Round => call("rint"),
            Math(function) => call(function),
            Convert(_) if operation.ty == Type::Word => call("TO_WORD"),
            Convert(Signed) if from == Some(Type::Word) => format!("({})(i64){x}", type_name(operation.ty)),
            Convert(_) => format!("({}){x}", type_name(operation.ty)),
            Reinterpret if from == Some(Type::Float) => call("as_uint"),
            Reinterpret if from == Some(Type::Double) => call("as_ulong"),
            Reinterpret => from_bits(x, operation.ty),
            Select => format!("{x} ? {y} : {z}"),
            Load(element, Slot(slot)) => format!("((GLOBAL const {} *)a{slot})[{x}]", element_name(element)),
            Store(element, Slot(slot)) => format!("((GLOBAL {} *)a{slot})[{x}] = {y}", element_name(element)),
            Require(holds) => format!("if ({}{x}) goto stop", if holds { "!" } else { "" }),
        }
    }
}
