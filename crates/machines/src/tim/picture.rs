//! The state of the Three Instruction Machine, for people to read.

use super::closure::{Closure, Frame, GLOBALS, NO_FRAME, Value};
use super::code::{Instruction, Label, Slot};
use super::{Mark, Next, Tim};
use crate::Picture;
use crate::heap::{Address, Heap};
use crate::picture::{Describe, STACK_SEARCHED, Sketch};

impl Describe<Frame> for Tim<'_> {
    fn heap(&self) -> &Heap<Frame> {
        &self.world.heap
    }

    fn closure(&self, closure: Closure, sketch: &mut Sketch) -> String {
        match closure {
            Closure::Suspension(label, frame) | Closure::Function(label, frame) => {
                pair(self.code.full_name(label), frame, sketch)
            }
            Closure::Reference(slot, frame) => self.slot(slot, frame, sketch),
            Closure::Constructor(id, frame) => pair(self.code.program.constructor_name(id), frame, sketch),
            Closure::Failed(frame) => pair("raise".to_owned(), frame, sketch),
            Closure::Blackhole => "black hole".to_owned(),
            Closure::Empty => "·".to_owned(),
        }
    }

    fn node(&self, Frame(slots): &Frame, sketch: &mut Sketch) -> (&'static str, String) {
        ("frame", self.labelled(slots, |slot| format!("{}: ", slot + 1), sketch))
    }
}

fn pair(code: String, frame: Address, sketch: &mut Sketch) -> String {
    if frame == NO_FRAME { code } else { format!("<{code}, {}>", sketch.pointer(frame)) }
}

impl Tim<'_> {
    fn slot(&self, slot: Slot, frame: Address, sketch: &mut Sketch) -> String {
        match frame {
            GLOBALS => self.code.full_name(slot),
            _ => pair(format!("Arg {}", slot + 1), frame, sketch),
        }
    }

    fn mark_label(mark: Mark) -> Option<Label> {
        match mark {
            Mark::Continuation(label, _) | Mark::Update { label, .. } => Some(label),
            Mark::Catch { .. } | Mark::Unmask => None,
        }
    }

    /// A value is returned for the sake of the mark that awaits it.
    fn label(&self) -> Option<Label> {
        match self.next {
            Next::Run(label, _) => Some(label),
            Next::Enter(Value::Closure(Closure::Function(label, _))) => Some(label),
            Next::Return | Next::Enter(_) => Self::mark_label(self.marks.last()?.0),
        }
    }

    fn is_own(&self, label: Option<Label>) -> bool {
        label.is_some_and(|label| self.code.program.definitions[self.code.block(label).owner].own)
    }

    pub(super) fn is_own_step(&self) -> bool {
        self.is_own(self.label())
    }

    pub(super) fn draw(&self) -> Picture {
        use Instruction::{Bind, Return, Switch, Take, Unpack};
        let mut sketch = Sketch::default();
        let (code, reads_registers) = match self.next {
            Next::Run(label, position) => {
                let rest = &self.code.block(label).instructions[position..];
                if self.frame != NO_FRAME && !matches!(rest[0], Take { .. }) {
                    let text = sketch.pointer(self.frame);
                    sketch.add_local("frame", text);
                }
                let lines: Vec<_> = rest.iter().map(|instruction| self.code.instruction(instruction)).collect();
                (lines.join("\n"), matches!(rest[0], Return | Bind(_) | Unpack(_) | Switch(_)))
            }
            Next::Return => ("Return".to_owned(), true),
            Next::Enter(value) => {
                let text = Describe::value(self, value, &mut sketch);
                sketch.add_local("closure", text.clone());
                (format!("Enter {text}"), false)
            }
        };
        if reads_registers && !self.world.results.is_empty() {
            let text = self.values(&self.world.results, &mut sketch);
            sketch.add_local("registers", text);
        }
        sketch.set_code(&self.label().map(|label| self.code.full_name(label)).unwrap_or_default(), &code);
        self.draw_stack(&mut sketch);
        self.complete(sketch)
    }

    fn draw_stack(&self, sketch: &mut Sketch) {
        let (mut top, mut base, is_own_step) = (self.stack.len(), self.base, self.is_own_step());
        let mut marks = self.marks.iter().rev();
        for depth in 0..STACK_SEARCHED {
            for &argument in self.stack[base..top].iter().rev() {
                if sketch.stack_has_room() {
                    let text = Describe::value(self, argument, sketch);
                    sketch.add_to_stack("argument", text);
                }
            }
            let Some(&(mark, outer)) = marks.next().filter(|_| sketch.stack_has_room()) else { return };
            (top, base) = (base, outer);
            sketch.picture.stack_is_cut |= depth + 1 == STACK_SEARCHED;
            let (kind, text) = match mark {
                _ if is_own_step && !self.is_own(Self::mark_label(mark)) => {
                    sketch.add_library_entry();
                    top = base;
                    continue;
                }
                Mark::Continuation(label, frame) => ("continuation", pair(self.code.full_name(label), frame, sketch)),
                Mark::Update { frame, slot, .. } => ("marker", self.slot(slot, frame, sketch)),
                Mark::Catch { handler, .. } => ("catch", Describe::value(self, handler, sketch)),
                Mark::Unmask => ("unmask", String::new()),
            };
            sketch.add_to_stack(kind, text);
        }
    }
}
