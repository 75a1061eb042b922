//! The state of the STG machine, for people to read.

use super::closure::{Closure, Value};
use super::{Code, Frame, Stg};
use crate::Picture;
use crate::heap::{Address, Heap, Object};
use crate::language::{Form, Global, Printer, Var};
use crate::picture::{Describe, STACK_SEARCHED, Sketch};

impl<'p> Describe<Closure<'p>> for Stg<'p> {
    fn heap(&self) -> &Heap<Closure<'p>> {
        &self.world.heap
    }

    /// A definition goes by its name, unless it is a thunk of the user's, whose update is worth watching.
    fn closure(&self, address: Address, sketch: &mut Sketch) -> String {
        match self.program.definitions.get(address.0 as usize) {
            Some(definition) if !(definition.own && definition.form.params.is_empty()) => definition.name.to_string(),
            _ => sketch.pointer(address),
        }
    }

    fn node(&self, closure: &Closure<'p>, sketch: &mut Sketch) -> (&'static str, String) {
        let title = |form: &Form| Printer::new(self.program, form.owner).title(form);
        match closure {
            Closure::Form(form, free) => {
                let kind = if form.updatable { "thunk" } else { "function" };
                (kind, format!("{} {{{}}}", title(form), self.named(form.owner, &form.free, free, sketch)))
            }
            Closure::Constructor(id, fields) => {
                ("constructor", format!("{} {{{}}}", self.program.constructor_name(*id), self.values(fields, sketch)))
            }
            Closure::Partial(function, arguments) => (
                "function",
                format!("{} applied to {}", self.closure(*function, sketch), self.values(arguments, sketch)),
            ),
            Closure::Blackhole(form) => ("black hole", title(form)),
            Closure::Indirection(value) => ("indirection", self.value_text(*value, sketch)),
            Closure::Failed(exception) => ("thunk", format!("raise {}", self.value_text(*exception, sketch))),
        }
    }
}

impl Stg<'_> {
    fn value_text(&self, value: Value, sketch: &mut Sketch) -> String {
        Describe::value(self, value, sketch)
    }

    fn named(&self, owner: Global, vars: &[Var], values: &[Value], sketch: &mut Sketch) -> String {
        let printer = Printer::new(self.program, owner);
        self.labelled(values, |position| format!("{} = ", printer.var(vars[position])), sketch)
    }

    fn owner_of(&self, address: Address) -> Option<Global> {
        match &self.world.heap[address] {
            Object::Node(Closure::Form(form, _) | Closure::Blackhole(form)) => Some(form.owner),
            _ => None,
        }
    }

    fn frame_owner(&self, frame: Frame) -> Option<Global> {
        match frame {
            Frame::Continuation(case) => Some(case.owner),
            Frame::Update(thunk) => self.owner_of(thunk),
            Frame::Catch { .. } | Frame::Unmask => None,
        }
    }

    /// A value is entered for the sake of the frame that awaits it.
    fn owner(&self) -> Option<Global> {
        let awaiting = || self.frame_owner(self.frames.last().filter(|_| self.stack.len() == self.base)?.0);
        match self.code {
            Code::Eval(_, owner) => Some(owner),
            Code::Enter(Value::Closure(address)) => self.owner_of(address).or_else(awaiting),
            _ => awaiting(),
        }
    }

    fn is_own(&self, owner: Option<Global>) -> bool {
        owner.is_some_and(|owner| self.program.definitions[owner].own)
    }

    pub(super) fn is_own_step(&self) -> bool {
        self.is_own(self.owner())
    }

    pub(super) fn draw(&self) -> Picture {
        let mut sketch = Sketch::default();
        let code = match self.code {
            Code::Eval(expr, owner) => {
                let printer = Printer::new(self.program, owner);
                for var in expr.free_vars(self.program) {
                    let text = self.value_text(self.locals[var], &mut sketch);
                    sketch.add_local(printer.var(var), text);
                }
                format!("Eval {}", printer.expr(expr).replace('\n', "\n     "))
            }
            Code::Enter(value) => {
                let text = self.value_text(value, &mut sketch);
                sketch.add_local("node", text.clone());
                format!("Enter {text}")
            }
            Code::ReturnConstructor { id, .. } => {
                format!("ReturnCon {} {{{}}}", self.program.constructor_name(id), self.draw_registers(&mut sketch))
            }
            Code::ReturnValues => format!("Return {}", self.draw_registers(&mut sketch)),
        };
        sketch.set_code(self.owner().map_or("", |owner| &self.program.definitions[owner].name), &code);
        self.draw_stack(&mut sketch);
        self.complete(sketch)
    }

    fn draw_registers(&self, sketch: &mut Sketch) -> String {
        let text = self.values(&self.world.results, sketch);
        if !text.is_empty() {
            sketch.add_local("registers", text.clone());
        }
        text
    }

    fn draw_stack(&self, sketch: &mut Sketch) {
        let (mut top, mut base, is_own_step) = (self.stack.len(), self.base, self.is_own_step());
        let mut frames = self.frames.iter().rev();
        for depth in 0..STACK_SEARCHED {
            for &argument in self.stack[base..top].iter().rev() {
                if sketch.stack_has_room() {
                    let text = self.value_text(argument, sketch);
                    sketch.add_to_stack("argument", text);
                }
            }
            let Some(&(frame, outer)) = frames.next().filter(|_| sketch.stack_has_room()) else { return };
            (top, base) = (base, outer);
            if let Frame::Continuation(case) = frame {
                top -= case.live.len();
            }
            match frame {
                _ if is_own_step && !self.is_own(self.frame_owner(frame)) => {
                    sketch.add_library_entry();
                    top = base;
                }
                Frame::Continuation(case) => {
                    let printer = Printer::new(self.program, case.owner);
                    let patterns: Vec<_> = case.alternatives.iter().map(|it| printer.pattern(case, &it.0)).collect();
                    let saved = self.named(case.owner, &case.live, &self.stack[top..][..case.live.len()], sketch);
                    let name = &self.program.definitions[case.owner].name;
                    sketch.add_to_stack("case", format!("of {} in {name} {{{saved}}}", patterns.join(" | ")));
                }
                Frame::Update(thunk) => {
                    let text = self.closure(thunk, sketch);
                    sketch.add_to_stack("update", text);
                }
                Frame::Catch { handler, .. } => {
                    let text = self.value_text(handler, sketch);
                    sketch.add_to_stack("catch", text);
                }
                Frame::Unmask => sketch.add_to_stack("unmask", String::new()),
            }
            sketch.picture.stack_is_cut |= depth + 1 == STACK_SEARCHED;
        }
    }
}
