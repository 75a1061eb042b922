//! The Three Instruction Machine: `Take`, `Push` and `Enter`, with markers for updates, and a few more
//! instructions for constructors and arithmetic.

mod closure;
mod code;
mod compile;
mod picture;

pub use compile::compile;

use crate::heap::{Address, Object};
use crate::language::Global;
use crate::primitives::{Break, Builtin, UNMASKED, World, failure};
use crate::{Counters, Machine, Options, Picture, Rule, Stop};
use closure::{Closure, Frame, GLOBALS, NO_FRAME, Value};
use code::{Code, Instruction, Key, Label, Mode, Slot};

crate::rules! {
    TAKE "Take" "move the arguments from the stack into a new frame";
    TOO_FEW "Take, with too few arguments" "the function is a value, so return it with the arguments that there are";
    PUSH "Push" "push a closure; one that is unevaluated stays in its slot, and a reference to that is pushed";
    ENTER "Enter" "go on with the closure's code and frame";
    ENTER_SHARED "Enter, with a marker" "the slot is unevaluated: push a marker that will update it, and run its code";
    ENTER_VALUE "Enter a value" "load it into the register, to be returned";
    MOVE "Move" "write a closure to a slot of the frame";
    AWAIT "Await" "push a continuation: a label, with the current frame";
    LOAD "Load" "load the value registers";
    CONSTRUCT "Construct" "make a frame of the fields, and load the constructor into the register";
    CLOSE "Close" "make a frame of a lifted function's free variables, and load the function into the register";
    OPERATE "Operate" "do the primitive, and load its results into the registers";
    RESUME "Return to a continuation" "pop it, and go on with its code and frame";
    UPDATE "Return to a marker" "pop it, and write the value to its slot";
    LEAVE_CATCH "Return through a catch" "pop the handler, as nothing was raised";
    BIND "Bind" "write the value registers to slots of the frame";
    UNPACK "Unpack" "write the constructor's fields to slots of the frame";
    SWITCH "Switch" "go to the label for the value in the register";
    CATCH "catch" "push the handler, and run the action";
    RAISE "raise" "pop the stack down to a handler, and leave the exception in each marked slot on the way";
}

/// What stands between the arguments on the stack.
#[derive(Clone, Copy)]
enum Mark {
    Continuation(Label, Address),
    /// The slot to update, and the label of the suspension that was there.
    Update {
        frame: Address,
        slot: Slot,
        label: Label,
    },
    Catch {
        handler: Value,
        mask: i64,
    },
    /// Beneath a handler whose `catch#` was unmasked.
    Unmask,
}

#[derive(Clone, Copy)]
enum Next {
    /// The instruction at this position in that block.
    Run(Label, usize),
    /// The code of a value, which returns what is in the registers.
    Return,
    /// For what the machine starts by itself: `main`, an action or a handler.
    Enter(Value),
}

pub struct Tim<'p> {
    code: &'p Code<'p>,
    world: World<'p, Frame>,
    next: Next,
    frame: Address,
    stack: Vec<Value>,
    /// Each with the `base` to go back to.
    marks: Vec<(Mark, usize)>,
    /// The arguments above the top mark start here.
    base: usize,
    operands: Vec<Value>,
}

type Transition = Result<&'static Rule, Break<Closure>>;

fn constant(global: Global) -> Value {
    Value::Closure(Closure::Reference(global as Slot, GLOBALS))
}

impl<'p> Tim<'p> {
    pub fn new(code: &'p Code<'p>, options: &'p Options) -> Self {
        let mut world = World::new(code.program, options);
        let initial = |(definition, label): (&crate::language::Definition, Label)| match definition.form.params[..] {
            [] => Value::Closure(Closure::Suspension(label, NO_FRAME)),
            _ => Value::Closure(Closure::Function(label, NO_FRAME)),
        };
        for slots in [Box::default(), code.program.definitions.iter().zip(0..).map(initial).collect()] {
            world.heap.allocate(Object::Node(Frame(slots)));
        }
        world.heap.allocated_words = 0;
        let (next, stack) = (Next::Enter(constant(code.program.roots[0])), vec![Value::Void]);
        Tim { code, world, next, frame: NO_FRAME, stack, marks: Vec::new(), base: 0, operands: Vec::new() }
    }

    fn value(&self, mode: &Mode) -> Value {
        match mode {
            Mode::Arg(slot) => self.world.heap.share(self.frame, *slot),
            Mode::Label(label) => Value::Closure(Closure::Suspension(*label, self.frame)),
            Mode::Combinator(label) => Value::Closure(Closure::Function(*label, NO_FRAME)),
            Mode::Constant(global) => self.world.heap.share(GLOBALS, *global as Slot),
            Mode::Literal(literal) => literal.into(),
        }
    }

    fn frame_of(&mut self, modes: &[Mode]) -> Address {
        let slots = modes.iter().map(|mode| self.value(mode)).collect();
        self.world.heap.new_frame(slots)
    }

    fn load(&mut self, value: Value) {
        self.world.results.clear();
        self.world.results.push(value);
    }

    fn load_operands(&mut self, modes: &[Mode]) {
        self.operands.clear();
        for mode in modes {
            self.operands.push(self.value(mode));
        }
    }

    fn register(&self) -> Value {
        self.world.results.first().copied().unwrap_or(Value::Void)
    }

    fn push_mark(&mut self, mark: Mark) -> Result<(), Break<Closure>> {
        self.marks.push((mark, std::mem::replace(&mut self.base, self.stack.len())));
        self.world.note_depth(2 * (self.stack.len() + self.marks.len()))
    }

    fn execute(&mut self, label: Label, position: usize) -> Transition {
        self.next = Next::Run(label, position + 1);
        Ok(match &self.code.block(label).instructions[position] {
            Instruction::Take { arguments, slots } => return self.take(label, *arguments as usize, *slots as usize),
            Instruction::Push(mode) => {
                self.stack.push(self.value(mode));
                PUSH
            }
            Instruction::Enter(mode) => return self.enter(self.value(mode)),
            Instruction::Move(slot, mode) => {
                self.world.heap.write(self.frame, *slot, self.value(mode));
                MOVE
            }
            Instruction::Await(label) => {
                self.push_mark(Mark::Continuation(*label, self.frame))?;
                AWAIT
            }
            Instruction::Load(modes) => {
                self.load_operands(modes);
                std::mem::swap(&mut self.operands, &mut self.world.results);
                LOAD
            }
            Instruction::Construct(id, fields) => {
                let frame = self.frame_of(fields);
                self.load(Value::Closure(Closure::Constructor(*id, frame)));
                CONSTRUCT
            }
            Instruction::Close(label, free) => {
                let frame = self.frame_of(free);
                self.load(Value::Closure(Closure::Function(*label, frame)));
                CLOSE
            }
            Instruction::Operate(operation, operands) => {
                self.load_operands(operands);
                self.world.operate(operation, &self.operands)?;
                OPERATE
            }
            Instruction::Return => return self.give(),
            Instruction::Bind(slots) => {
                let World { heap, results, .. } = &mut self.world;
                slots.iter().zip(results).for_each(|(&slot, value)| heap.write(self.frame, slot, *value));
                BIND
            }
            Instruction::Unpack(slots) => {
                if let Value::Closure(Closure::Constructor(_, fields)) = self.register() {
                    let heap = &mut self.world.heap;
                    slots
                        .iter()
                        .zip(0..)
                        .for_each(|(&slot, field)| heap.write(self.frame, slot, heap.share(fields, field)));
                }
                UNPACK
            }
            Instruction::Switch(alternatives) => {
                self.next = Next::Run(self.select(alternatives).ok_or_else(|| failure("no alternative matches"))?, 0);
                SWITCH
            }
        })
    }

    fn select(&self, alternatives: &[(Key, Label)]) -> Option<Label> {
        let tag = |id| self.code.program.constructor(id).tag;
        let matches = |&&(key, _): &&(Key, Label)| match (key, self.register()) {
            (Key::Constructor(wanted), Value::Closure(Closure::Constructor(id, _))) => tag(wanted) == tag(id),
            (Key::Word(word), value) => value.word() == word,
            _ => false,
        };
        alternatives.iter().find(matches).or(alternatives.last()).map(|alternative| alternative.1)
    }

    fn take(&mut self, label: Label, arguments: usize, size: usize) -> Transition {
        // Every loop passes a `Take`, and there the current frame is dead.
        if self.world.heap.wants_collection() {
            self.collect()?;
        }
        if self.stack.len() - self.base < arguments {
            let frame = self.world.heap.new_frame(self.stack.drain(self.base..).rev().collect());
            self.load(Value::Closure(Closure::Function(label, frame)));
            self.next = Next::Return;
            return Ok(TOO_FEW);
        }
        let mut slots = Vec::with_capacity(size);
        slots.extend(self.stack.drain(self.stack.len() - arguments..).rev());
        slots.resize(size, Value::Closure(Closure::Empty));
        self.frame = self.world.heap.new_frame(slots.into());
        Ok(TAKE)
    }

    fn enter(&mut self, mut value: Value) -> Transition {
        let (heap, has_arguments) = (&mut self.world.heap, self.stack.len() > self.base);
        while let Value::Closure(Closure::Reference(slot, frame)) = value {
            value = heap.slots(frame)[slot as usize];
            if let Value::Closure(Closure::Suspension(label, own)) = value {
                heap.write(frame, slot, Value::Closure(Closure::Blackhole));
                (self.next, self.frame) = (Next::Run(label, 0), own);
                self.push_mark(Mark::Update { frame, slot, label })?;
                return Ok(ENTER_SHARED);
            }
        }
        match value {
            Value::Closure(Closure::Function(label, frame)) if has_arguments || frame == NO_FRAME => {
                self.stack.extend((0..heap.slots(frame).len() as Slot).rev().map(|slot| heap.share(frame, slot)));
                (self.next, self.frame) = (Next::Run(label, 0), NO_FRAME);
                Ok(ENTER)
            }
            Value::Closure(Closure::Failed(frame)) => Err(Break::Raise(heap.share(frame, 0))),
            Value::Closure(Closure::Blackhole | Closure::Empty) => Err(Break::Throw(Builtin::NonTermination)),
            _ if has_arguments => Err(failure("the program called what is no function")),
            _ => {
                self.load(value);
                self.next = Next::Return;
                Ok(ENTER_VALUE)
            }
        }
    }

    /// Gives what is in the registers to the top mark.
    fn give(&mut self) -> Transition {
        let (mark, base) = self.marks.pop().ok_or(Break::Stop(Stop::Exited(1)))?;
        self.stack.truncate(std::mem::replace(&mut self.base, base));
        self.next = Next::Return;
        Ok(match mark {
            Mark::Continuation(label, frame) => {
                (self.next, self.frame) = (Next::Run(label, 0), frame);
                RESUME
            }
            Mark::Update { frame, slot, .. } => {
                self.world.counters.updates += 1;
                self.world.heap.write(frame, slot, self.register());
                if self.stack.len() > self.base {
                    self.next = Next::Enter(self.register());
                }
                UPDATE
            }
            Mark::Catch { .. } => LEAVE_CATCH,
            Mark::Unmask => {
                self.world.mask = UNMASKED;
                LEAVE_CATCH
            }
        })
    }

    fn divert(&mut self, cause: Break<Closure>) -> Result<&'static Rule, Stop> {
        match cause {
            Break::Catch { action, handler } => {
                if let Err(overflow) = self.push_mark(Mark::Catch { handler, mask: self.world.mask }) {
                    return self.divert(overflow);
                }
                self.stack.push(Value::Void);
                self.next = Next::Enter(action);
                Ok(CATCH)
            }
            Break::Raise(exception) => self.raise(exception),
            Break::Throw(builtin) => self.raise(constant(self.world.builtin(builtin))),
            Break::Stop(stop) => Err(stop),
        }
    }

    fn raise(&mut self, exception: Value) -> Result<&'static Rule, Stop> {
        let failed = Value::Closure(Closure::Failed(self.world.heap.new_frame([exception].into())));
        while let Some((mark, base)) = self.marks.pop() {
            self.stack.truncate(std::mem::replace(&mut self.base, base));
            match mark {
                Mark::Update { frame, slot, .. } => self.world.heap.write(frame, slot, failed),
                Mark::Catch { handler, mask } => {
                    self.world.begin_handler(mask);
                    self.marks.extend((mask == UNMASKED).then_some((Mark::Unmask, self.base)));
                    self.stack.extend([Value::Void, exception]);
                    self.next = Next::Enter(handler);
                    return Ok(RAISE);
                }
                Mark::Continuation(..) | Mark::Unmask => {}
            }
        }
        Err(Stop::Exited(1))
    }

    fn collect(&mut self) -> Result<(), Break<Closure>> {
        let globals = (0..self.code.program.definitions.len()).map(constant);
        let whole = globals.chain([Value::Closure(Closure::Function(0, NO_FRAME))]);
        let marks = self.marks.iter().filter_map(|(mark, _)| match *mark {
            Mark::Continuation(label, frame) => Some(Value::Closure(Closure::Suspension(label, frame))),
            Mark::Update { frame, slot, .. } => Some(Value::Closure(Closure::Reference(slot, frame))),
            Mark::Catch { handler, .. } => Some(handler),
            Mark::Unmask => None,
        });
        let roots = self.stack.iter().copied().chain(whole).chain(marks).chain(self.world.roots()).collect();
        self.world.heap.collect_frames(self.code, roots);
        self.world.check_heap()
    }
}

impl Machine for Tim<'_> {
    fn step(&mut self) -> Result<&'static Rule, Stop> {
        self.world.counters.steps += 1;
        let transition = match self.next {
            Next::Run(label, position) => self.execute(label, position),
            Next::Return => self.give(),
            Next::Enter(value) => self.enter(value),
        };
        transition.or_else(|cause| self.divert(cause))
    }

    fn counters(&self) -> Counters {
        self.world.counters()
    }

    fn is_in_own_code(&self) -> bool {
        self.is_own_step()
    }

    fn picture(&self) -> Picture {
        self.draw()
    }
}
