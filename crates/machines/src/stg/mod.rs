//! The Spineless Tagless G-machine, with push/enter calls.
//!
//! The published machine has three stacks, and an update frame saves the other two. Here they are one stack of
//! values and one of frames, and a frame hides the values beneath it by raising `base`.

mod closure;
mod picture;

use crate::heap::{Address, Object};
use crate::language::{Atom, Case, ConstructorId, Expr, Form, Global, Pattern, Program, Var};
use crate::primitives::{Break, Builtin, UNMASKED, World, failure};
use crate::{Counters, Machine, Options, Picture, Rule, Stop};
use closure::{Closure, Value};

crate::rules! {
    APPLY "application" "push the arguments, and enter the function";
    EVALUATE "variable" "enter the closure that the variable points to";
    LET "let" "allocate a closure for each binding";
    CASE "case" "push a continuation with the variables that it needs, and evaluate the scrutinee";
    CONSTRUCT "constructor" "return the constructor, with its fields in registers";
    UNBOXED "unboxed value" "return it in registers";
    PRIMITIVE "primitive" "do the operation at once";
    JOIN "join" "name a join point, which allocates nothing";
    JUMP "jump" "bind the join point's parameters, and go there";
    ENTER_FUNCTION "enter a function" "pop its arguments, and evaluate its body";
    ENTER_THUNK "enter a thunk" "push an update frame, make the thunk a black hole, and evaluate its body";
    ENTER_CONSTRUCTOR "enter a constructor" "load its fields into registers, and return";
    ENTER_PARTIAL "enter a partial application" "push the arguments that it holds, and enter its function";
    ENTER_INDIRECTION "enter an indirection" "go on to the value that the thunk was updated with";
    TOO_FEW "too few arguments" "the function is a value, so return it with the arguments that there are";
    SELECT "return to a case" "pop the continuation, and take the alternative that matches";
    UPDATE "update" "pop the update frame, and overwrite its thunk with the value";
    LEAVE_CATCH "leave a catch" "pop the frame, as nothing was raised";
    CATCH "catch" "push the handler, and run the action";
    RAISE "raise" "pop frames down to a handler, and leave the exception in each thunk on the way";
}

#[derive(Clone, Copy)]
enum Code<'p> {
    /// In the definition that it belongs to, whose variables are the `locals`.
    Eval(&'p Expr, Global),
    Enter(Value),
    /// The fields are the world's results. The constructor has a home if it was found in the heap.
    ReturnConstructor {
        id: ConstructorId,
        home: Option<Address>,
    },
    /// A function, an unboxed value or an unboxed tuple, in the world's results.
    ReturnValues,
}

#[derive(Clone, Copy)]
enum Frame<'p> {
    /// The values of its live variables lie just beneath it.
    Continuation(&'p Case),
    Update(Address),
    Catch {
        handler: Value,
        mask: i64,
    },
    /// Beneath a handler whose `catch#` was unmasked.
    Unmask,
}

pub struct Stg<'p> {
    program: &'p Program,
    world: World<'p, Closure<'p>>,
    code: Code<'p>,
    locals: Vec<Value>,
    stack: Vec<Value>,
    /// Each with the `base` to go back to.
    frames: Vec<(Frame<'p>, usize)>,
    /// The arguments are the values from here up.
    base: usize,
    operands: Vec<Value>,
}

type Transition = Result<&'static Rule, Break<Address>>;

/// A definition's closure is the object at the same index.
fn global(global: Global) -> Value {
    Value::Closure(Address(global as u32))
}

impl<'p> Stg<'p> {
    pub fn new(program: &'p Program, options: &'p Options) -> Self {
        let variables = program.definitions.iter().map(|it| it.variables.len()).max().unwrap_or(0);
        let mut machine = Stg {
            program,
            world: World::new(program, options),
            code: Code::Enter(global(program.roots[0])),
            locals: vec![Value::Void; variables],
            stack: vec![Value::Void],
            frames: Vec::new(),
            base: 0,
            operands: Vec::new(),
        };
        for definition in &program.definitions {
            let closure = machine.close(&definition.form);
            machine.world.heap.allocate(Object::Node(closure));
        }
        machine.world.heap.allocated_words = 0;
        machine
    }

    fn value(&self, atom: &Atom) -> Value {
        match atom {
            Atom::Var(var) => self.locals[*var],
            Atom::Global(id) => global(*id),
            Atom::Literal(literal) => literal.into(),
        }
    }

    fn load_operands(&mut self, atoms: &[Atom]) {
        self.operands.clear();
        for atom in atoms {
            self.operands.push(self.value(atom));
        }
    }

    fn load_results(&mut self, atoms: &[Atom]) {
        self.load_operands(atoms);
        std::mem::swap(&mut self.operands, &mut self.world.results);
    }

    fn close(&self, form: &'p Form) -> Closure<'p> {
        match form.as_constructor() {
            Some((id, fields)) => Closure::Constructor(id, fields.iter().map(|field| self.value(field)).collect()),
            None => Closure::Form(form, form.free.iter().map(|&var| self.locals[var]).collect()),
        }
    }

    fn push_frame(&mut self, frame: Frame<'p>) -> Result<(), Break<Address>> {
        self.frames.push((frame, std::mem::replace(&mut self.base, self.stack.len())));
        self.world.note_depth(self.stack.len() + self.frames.len())
    }

    fn return_value(&mut self, value: Value) {
        self.world.results.clear();
        self.world.results.push(value);
        self.code = Code::ReturnValues;
    }

    fn eval(&mut self, expr: &'p Expr, owner: Global) -> Transition {
        Ok(match expr {
            Expr::Apply(function, arguments) => {
                for argument in arguments.iter().rev() {
                    self.stack.push(self.value(argument));
                }
                self.code = Code::Enter(self.value(function));
                if arguments.is_empty() { EVALUATE } else { APPLY }
            }
            Expr::Let { bindings, body, .. } => {
                for (var, _) in bindings {
                    self.locals[*var] = Value::Closure(self.world.heap.allocate(Object::Free));
                }
                for (var, form) in bindings {
                    if let (Value::Closure(address), closure) = (self.locals[*var], self.close(form)) {
                        self.world.heap.fill(address, Object::Node(closure));
                    }
                }
                self.code = Code::Eval(body, owner);
                LET
            }
            Expr::Case(case) if let Some((operation, operands)) = case.operation() => {
                self.load_operands(operands);
                self.world.operate(operation, &self.operands)?;
                self.select(case, None)?;
                PRIMITIVE
            }
            Expr::Case(case) => {
                self.stack.extend(case.live.iter().map(|&var| self.locals[var]));
                self.push_frame(Frame::Continuation(case))?;
                self.code = Code::Eval(&case.scrutinee, owner);
                CASE
            }
            Expr::Construct(id, fields) => {
                self.load_results(fields);
                self.code = Code::ReturnConstructor { id: *id, home: None };
                CONSTRUCT
            }
            Expr::Return(values) => {
                self.load_results(values);
                self.code = Code::ReturnValues;
                UNBOXED
            }
            Expr::Operate(operation, operands) => {
                self.load_operands(operands);
                self.world.operate(operation, &self.operands)?;
                self.code = Code::ReturnValues;
                PRIMITIVE
            }
            Expr::Join(_, body) => {
                self.code = Code::Eval(body, owner);
                JOIN
            }
            Expr::Jump(join, arguments) => {
                let join = &self.program.joins[*join];
                self.load_operands(arguments);
                bind(&mut self.locals, &join.params, &self.operands);
                self.code = Code::Eval(&join.body, owner);
                if self.world.heap.wants_collection() {
                    self.collect(join.params.iter().chain(&join.live).map(|&var| self.locals[var]).collect())?;
                }
                JUMP
            }
        })
    }

    fn enter(&mut self, value: Value) -> Transition {
        if self.world.heap.wants_collection() {
            self.collect(vec![value])?;
        }
        let available = self.stack.len() - self.base;
        let Value::Closure(address) = value else {
            self.return_value(value);
            return if available == 0 { Ok(UNBOXED) } else { Err(failure("the program called what is no function")) };
        };
        let Object::Node(closure) = &self.world.heap[address] else { unreachable!("the collector keeps what is live") };
        match *closure {
            Closure::Form(form, ref free) if form.updatable => {
                bind(&mut self.locals, &form.free, free);
                self.world.heap[address] = Object::Node(Closure::Blackhole(form));
                self.push_frame(Frame::Update(address))?;
                self.code = Code::Eval(&form.body, form.owner);
                Ok(ENTER_THUNK)
            }
            Closure::Form(form, ref free) if available >= form.params.len() => {
                bind(&mut self.locals, &form.free, free);
                let arguments = self.stack.drain(self.stack.len() - form.params.len()..).rev();
                form.params.iter().zip(arguments).for_each(|(&param, argument)| self.locals[param] = argument);
                self.code = Code::Eval(&form.body, form.owner);
                Ok(ENTER_FUNCTION)
            }
            Closure::Form(..) | Closure::Partial(..) if available == 0 => {
                self.return_value(value);
                Ok(TOO_FEW)
            }
            Closure::Form(..) => {
                let partial = Closure::Partial(address, self.stack.drain(self.base..).rev().collect());
                let partial = self.world.heap.allocate(Object::Node(partial));
                self.return_value(Value::Closure(partial));
                Ok(TOO_FEW)
            }
            Closure::Partial(function, ref arguments) => {
                self.stack.extend(arguments.iter().rev());
                self.code = Code::Enter(Value::Closure(function));
                Ok(ENTER_PARTIAL)
            }
            Closure::Constructor(id, ref fields) => {
                self.world.results.clear();
                self.world.results.extend_from_slice(fields);
                self.code = Code::ReturnConstructor { id, home: Some(address) };
                Ok(ENTER_CONSTRUCTOR)
            }
            Closure::Indirection(target) => {
                self.code = Code::Enter(target);
                Ok(ENTER_INDIRECTION)
            }
            Closure::Blackhole(_) => Err(Break::Throw(Builtin::NonTermination)),
            Closure::Failed(exception) => Err(Break::Raise(exception)),
        }
    }

    /// Gives what is being returned to the top frame.
    fn give(&mut self, constructor: Option<(ConstructorId, Option<Address>)>) -> Transition {
        let (frame, base) = self.frames.pop().ok_or(Break::Stop(Stop::Exited(1)))?;
        self.stack.truncate(self.base);
        self.base = base;
        match frame {
            Frame::Continuation(case) => {
                let saved = self.stack.len() - case.live.len();
                bind(&mut self.locals, &case.live, &self.stack[saved..]);
                self.stack.truncate(saved);
                self.select(case, constructor)?;
                Ok(SELECT)
            }
            Frame::Update(thunk) => {
                self.update(thunk, constructor);
                Ok(UPDATE)
            }
            Frame::Catch { .. } => Ok(LEAVE_CATCH),
            Frame::Unmask => {
                self.world.mask = UNMASKED;
                Ok(LEAVE_CATCH)
            }
        }
    }

    fn update(&mut self, thunk: Address, constructor: Option<(ConstructorId, Option<Address>)>) {
        let (heap, results) = (&mut self.world.heap, &self.world.results);
        self.world.counters.updates += 1;
        match constructor {
            Some((_, Some(home))) => heap[thunk] = Object::Node(Closure::Indirection(Value::Closure(home))),
            Some((id, None)) => {
                // A thunk has room for one field. More would need an object of their own, and are counted so.
                heap.allocated_words += if results.len() > 1 { 1 + results.len() } else { 0 };
                heap[thunk] = Object::Node(Closure::Constructor(id, results[..].into()));
                self.code = Code::ReturnConstructor { id, home: Some(thunk) };
            }
            None => {
                let value = results.first().copied().unwrap_or(Value::Void);
                heap[thunk] = Object::Node(Closure::Indirection(value));
                if self.stack.len() > self.base {
                    self.code = Code::Enter(value);
                }
            }
        }
    }

    /// Names what was returned, and goes on with the alternative that matches it.
    fn select(
        &mut self,
        case: &'p Case,
        constructor: Option<(ConstructorId, Option<Address>)>,
    ) -> Result<(), Break<Address>> {
        let results = &self.world.results;
        let key = match constructor {
            Some((id, _)) => self.program.constructor(id).tag.into(),
            None => results.first().map_or(0, Value::word),
        };
        let (pattern, body) = case.alternative(self.program, key).ok_or_else(|| failure("no alternative matches"))?;
        if let Pattern::Constructor(_, fields) = pattern {
            bind(&mut self.locals, fields, results);
        }
        match (constructor, &case.results[..]) {
            (Some((id, home)), &[name]) => {
                let allocate = || self.world.heap.allocate(Object::Node(Closure::Constructor(id, results[..].into())));
                self.locals[name] = Value::Closure(home.unwrap_or_else(allocate));
            }
            (_, names) => bind(&mut self.locals, names, results),
        }
        self.code = Code::Eval(body, case.owner);
        Ok(())
    }

    fn divert(&mut self, cause: Break<Address>) -> Result<&'static Rule, Stop> {
        match cause {
            Break::Catch { action, handler } => {
                if let Err(overflow) = self.push_frame(Frame::Catch { handler, mask: self.world.mask }) {
                    return self.divert(overflow);
                }
                self.stack.push(Value::Void);
                self.code = Code::Enter(action);
                Ok(CATCH)
            }
            Break::Raise(exception) => self.raise(exception),
            Break::Throw(builtin) => self.raise(global(self.world.builtin(builtin))),
            Break::Stop(stop) => Err(stop),
        }
    }

    fn raise(&mut self, exception: Value) -> Result<&'static Rule, Stop> {
        while let Some((frame, base)) = self.frames.pop() {
            self.stack.truncate(std::mem::replace(&mut self.base, base));
            match frame {
                Frame::Update(thunk) => self.world.heap[thunk] = Object::Node(Closure::Failed(exception)),
                Frame::Catch { handler, mask } => {
                    self.world.begin_handler(mask);
                    self.frames.extend((mask == UNMASKED).then_some((Frame::Unmask, self.base)));
                    self.stack.extend([Value::Void, exception]);
                    self.code = Code::Enter(handler);
                    return Ok(RAISE);
                }
                Frame::Continuation(_) | Frame::Unmask => {}
            }
        }
        Err(Stop::Exited(1))
    }

    /// Only where few of the locals are live: `roots` has those.
    fn collect(&mut self, mut roots: Vec<Value>) -> Result<(), Break<Address>> {
        roots.extend((0..self.program.definitions.len()).map(global).chain(self.world.roots()));
        roots.extend(&self.stack);
        roots.extend(self.frames.iter().filter_map(|(frame, _)| match *frame {
            Frame::Update(thunk) => Some(Value::Closure(thunk)),
            Frame::Catch { handler, .. } => Some(handler),
            Frame::Continuation(_) | Frame::Unmask => None,
        }));
        self.world.heap.collect(roots, closure::follow);
        self.world.check_heap()
    }
}

fn bind(locals: &mut [Value], vars: &[Var], values: &[Value]) {
    vars.iter().zip(values).for_each(|(&var, &value)| locals[var] = value);
}

impl Machine for Stg<'_> {
    fn step(&mut self) -> Result<&'static Rule, Stop> {
        self.world.counters.steps += 1;
        let transition = match self.code {
            Code::Eval(expr, owner) => self.eval(expr, owner),
            Code::Enter(value) => self.enter(value),
            Code::ReturnConstructor { id, home } => self.give(Some((id, home))),
            Code::ReturnValues => self.give(None),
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
