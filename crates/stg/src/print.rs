//! STG as text.

use crate::*;

impl Program {
    /// The codes of the wanted modules.
    pub fn dump(&self, wanted: &dyn Fn(&str) -> bool) -> String {
        let mut printer = Printer { program: self, text: String::new() };
        for (index, code) in self.codes.iter().enumerate().filter(|(_, code)| wanted(&code.module)) {
            let captured = code.closure.as_ref().map_or(&[][..], |closure| &closure.captured);
            let update = if matches!(code.frame, Frame::Update(_)) { 'u' } else { 'n' };
            let name = self.code_name(CodeId(index as u32));
            printer.line(0, format!("{name} = {{{}}} \\{update} {{{}}} ->", vars(captured), vars(&code.params)));
            printer.block(&code.body, 1);
            printer.text.push('\n');
        }
        printer.text
    }

    /// A name that no other code has.
    pub fn code_name(&self, code: CodeId) -> String {
        format!("{}_{}", self.codes[code.index()].name, code.0)
    }
}

fn list<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(", ")
}

fn vars(vars: &[Var]) -> String {
    list(vars, |var| format!("v{}", var.0))
}

struct Printer<'a> {
    program: &'a Program,
    text: String,
}

impl Printer<'_> {
    fn line(&mut self, depth: usize, line: String) {
        self.text.extend(std::iter::repeat_n("  ", depth).chain([line.as_str(), "\n"]));
    }

    fn shape(&self, id: ShapeId) -> String {
        match &self.program.shapes[id.index()] {
            Shape { kind: ShapeKind::Thunk { code, .. }, .. } => self.program.code_name(*code),
            shape => shape.name.to_string(),
        }
    }

    fn atoms(&self, atoms: &[Atom]) -> String {
        list(atoms, |atom| match *atom {
            Atom::Var(var) => vars(&[var]),
            Atom::Word(word) => format!("{word}#"),
            Atom::Float(bits) => format!("{:?}#", f32::from_bits(bits)),
            Atom::Double(bits) => format!("{:?}##", f64::from_bits(bits)),
            Atom::Bytes(id) => format!("\"{}\"#", self.program.bytes[id.index()].escape_ascii()),
            Atom::Nullary(index) => format!("<{index}>"),
            Atom::Static(id) => format!("@{}", self.shape(self.program.statics[id.index()].shape)),
            Atom::Caf(id) => format!("@{}", self.shape(self.program.cafs[id.index()])),
        })
    }

    fn call(&self, call: &Call) -> String {
        match (call.callee, call.arguments.split_last()) {
            (Callee::Direct(code), _) => {
                format!("{} {{{}}}", self.program.code_name(code), self.atoms(&call.arguments))
            }
            (_, Some((closure, arguments))) => format!("{} {{{}}}", self.atoms(&[*closure]), self.atoms(arguments)),
            (_, None) => String::new(),
        }
    }

    fn action(&self, action: &Action) -> String {
        match action {
            Action::Allocate(objects) => {
                format!(
                    "new {}",
                    list(objects, |it| format!("{} {{{}}}", self.shape(it.shape), self.atoms(&it.fields)))
                )
            }
            Action::Field { object, shape, index } => {
                format!("field {index} of {} {}", self.shape(*shape), self.atoms(&[*object]))
            }
            Action::Latent(thunk) => format!("spark {} {{{}}}", self.shape(thunk.shape), self.atoms(&thunk.fields)),
            Action::Evaluate(atom) => format!("evaluate {}", self.atoms(&[*atom])),
            Action::Call(call) => self.call(call),
            Action::Operate(operation, arguments) => {
                let name = match operation {
                    Operation::Primitive(primitive) => primitive.info().name.clone(),
                    Operation::Foreign(call) => format!("ccall {}", call.symbol),
                    other => format!("{other:?}"),
                };
                format!("{name} {{{}}}", self.atoms(arguments))
            }
        }
    }

    fn block(&mut self, block: &Block, depth: usize) {
        for Statement { results, action, .. } in &block.statements {
            let binding = if results.is_empty() { String::new() } else { format!("{} = ", vars(results)) };
            self.line(depth, binding + &self.action(action));
        }
        let atoms = self.atoms(block.end.atoms());
        match &block.end {
            End::Return(_) => self.line(depth, format!("return {atoms}")),
            End::Update(_) => self.line(depth, format!("update {atoms}")),
            End::Enter(_) => self.line(depth, format!("enter {atoms}")),
            End::TailCall(call) => self.line(depth, self.call(call)),
            End::Jump(label, _) => self.line(depth, format!("jump j{} {{{atoms}}}", label.0)),
            End::Unreachable => self.line(depth, "unreachable".to_owned()),
            End::Switch { test, cases, default, .. } => {
                self.line(depth, format!("case {atoms} of"));
                for (key, block) in cases {
                    self.line(
                        depth + 1,
                        if *test == Test::Word { format!("{key}# ->") } else { format!("<{key}> ->") },
                    );
                    self.block(block, depth + 2);
                }
                if let Some(block) = default {
                    self.line(depth + 1, "_ ->".to_owned());
                    self.block(block, depth + 2);
                }
            }
            End::Join { points, recursive, body } => {
                for point in points {
                    let keyword = if *recursive { "loop" } else { "join" };
                    self.line(depth, format!("{keyword} j{} {{{}}} =", point.label.0, vars(&point.params)));
                    self.block(&point.body, depth + 1);
                }
                self.block(body, depth);
            }
        }
    }
}
