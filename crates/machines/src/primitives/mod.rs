//! The table of primitives, carried out for a machine with one thread.

mod arithmetic;
mod foreign;
mod memory;

use crate::heap::{Heap, Node, Value};
use crate::language::{Global, Operation, Program};
use crate::{Counters, Options, Stop};
use idler_core::{Primitive, known};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// The masking states, as `getMaskingState#` numbers them.
pub const UNMASKED: i64 = 0;
const MASKED: i64 = 1;

/// Room for the handlers of a stack overflow. Without it, each thunk that they enter would fail too, and for good.
const HANDLER_WORDS: usize = 1024;

/// What a primitive does in place of returning.
pub enum Break<C> {
    Catch { action: Value<C>, handler: Value<C> },
    Raise(Value<C>),
    Throw(Builtin),
    Stop(Stop),
}

/// The exceptions that a machine raises by itself.
#[derive(Clone, Copy)]
pub enum Builtin {
    NonTermination,
    StackOverflow,
    HeapOverflow,
    BlockedOnMVar,
    BlockedOnSTM,
}

pub fn failure<C>(message: impl Into<String>) -> Break<C> {
    Break::Stop(Stop::Failed(message.into()))
}

/// A weak pointer here keeps its value until the program ends or kills it.
struct Weak<C> {
    value: Value<C>,
    finalizer: Option<Value<C>>,
    at_exit: bool,
}

/// All of a machine's state that primitives use.
pub struct World<'p, N: Node> {
    pub program: &'p Program,
    pub options: &'p Options,
    pub heap: Heap<N>,
    pub counters: Counters,
    /// The registers in which values are returned.
    pub results: Vec<Value<N::Closure>>,
    pub mask: i64,
    /// Set by a stack overflow, until half of the stack is free again.
    is_overflowing: bool,
    place: i64,
    weaks: BTreeMap<i64, Weak<N::Closure>>,
    weak_count: i64,
    finalizers: Vec<Value<N::Closure>>,
    /// The objects that have stable names, which are their positions.
    named: Vec<Value<N::Closure>>,
    functions: FxHashMap<Arc<str>, Option<u64>>,
}

impl<'p, N: Node> World<'p, N> {
    pub fn new(program: &'p Program, options: &'p Options) -> Self {
        World {
            program,
            options,
            heap: Heap::new(),
            counters: Counters::default(),
            results: Vec::new(),
            mask: UNMASKED,
            is_overflowing: false,
            place: 0,
            weaks: BTreeMap::new(),
            weak_count: 0,
            finalizers: Vec::new(),
            named: Vec::new(),
            functions: FxHashMap::default(),
        }
    }

    pub fn builtin(&self, exception: Builtin) -> Global {
        const FIRST_EXCEPTION: usize = 2;
        const _: () =
            assert!(known::ROOTS[FIRST_EXCEPTION].0 == idler_core::hash_name("GHC.TopHandler", "nonTermination"));
        self.program.roots[FIRST_EXCEPTION + exception as usize]
    }

    pub fn roots(&self) -> impl Iterator<Item = Value<N::Closure>> {
        let weaks = self.weaks.values().flat_map(|weak| [weak.value].into_iter().chain(weak.finalizer));
        weaks.chain(self.finalizers.iter().chain(&self.named).copied())
    }

    pub fn note_depth(&mut self, words: usize) -> Result<(), Break<N::Closure>> {
        self.counters.deepest_stack = self.counters.deepest_stack.max(words);
        let limit = self.options.max_stack / 8;
        self.is_overflowing &= words > limit / 2;
        if words <= limit + if self.is_overflowing { HANDLER_WORDS } else { 0 } {
            return Ok(());
        }
        self.is_overflowing = true;
        Err(Break::Throw(Builtin::StackOverflow))
    }

    /// For the end of a collection.
    pub fn check_heap(&self) -> Result<(), Break<N::Closure>> {
        if self.heap.live_words * 8 > self.options.max_heap { Err(Break::Throw(Builtin::HeapOverflow)) } else { Ok(()) }
    }

    pub fn counters(&self) -> Counters {
        let Heap { allocated_words, peak_words, collections, .. } = self.heap;
        Counters { heap_words: allocated_words, peak_live_words: peak_words, collections, ..self.counters }
    }

    /// Masks for the handler of a `catch#` that was made in the state `outer`.
    pub fn begin_handler(&mut self, outer: i64) {
        self.mask = outer.max(MASKED);
    }

    fn settle(&self, value: Value<N::Closure>) -> (Value<N::Closure>, bool) {
        if let Value::Closure(closure) = value { N::settle(&self.heap, closure) } else { (value, true) }
    }

    /// Leaves what the operation gives in `results`.
    pub fn operate(&mut self, operation: &Operation, operands: &[Value<N::Closure>]) -> Result<(), Break<N::Closure>> {
        self.results.clear();
        let primitive = match operation {
            Operation::Primitive(primitive) => *primitive,
            Operation::Foreign(call) => return self.call_c(call, operands),
        };
        if let Some((first, second)) = arithmetic::calculate(primitive, operands) {
            self.results.push(first);
            self.results.extend(second);
        } else if !self.use_memory(primitive, operands)? {
            self.perform(primitive, operands)?;
        }
        Ok(())
    }

    fn give_word(&mut self, word: i64) {
        self.results.push(Value::Word(word));
    }

    /// 1 and the value, or 0.
    fn give_maybe(&mut self, value: Option<Value<N::Closure>>) {
        self.results.extend([Value::Word(value.is_some().into()), value.unwrap_or(Value::Void)]);
    }

    fn perform(&mut self, primitive: Primitive, operands: &[Value<N::Closure>]) -> Result<(), Break<N::Closure>> {
        use Primitive::*;
        let word = |index: usize| operands[index].word();
        match (primitive, operands) {
            (Catch, &[action, handler]) => return Err(Break::Catch { action, handler }),
            (Raise | RaiseIO, &[exception]) | (ThrowTo, &[_, exception]) => return Err(Break::Raise(exception)),
            (Exit, _) => return Err(Break::Stop(Stop::Exited(word(0) as i32))),
            (Fork, _) => {
                return Err(failure(
                    "the reference machines have one thread, so they cannot run `forkIO`, on which `async` and \
                     `timeout` are built too; use `--machine native`",
                ));
            }
            (GetMask, _) => self.give_word(self.mask),
            (SetMask, _) => self.mask = word(0),
            (GetPlace, _) => self.give_word(self.place),
            (SetPlace, _) => self.place = word(0),

            (DataToTag, &[value]) => {
                let constructor = match self.settle(value).0 {
                    Value::Closure(closure) => N::constructor(&self.heap, closure),
                    _ => None,
                };
                self.give_word(constructor.map_or(0, |id| self.program.constructor(id).tag.into()));
            }
            (Peek, &[value]) => self.give_maybe(Some(self.settle(value)).filter(|it| it.1).map(|it| it.0)),
            (SameObject, &[one, other]) => self.give_word((self.settle(one).0 == self.settle(other).0).into()),
            (StableName, &[value]) => {
                let value = self.settle(value).0;
                let known = self.named.iter().position(|&other| self.settle(other).0 == value);
                self.give_word(known.unwrap_or(self.named.len()) as i64);
                self.named.extend(known.is_none().then_some(value));
            }
            // Nothing is ever left in a cache, and no spark is ever taken.
            (NewCache | MyThread, _) => self.results.push(Value::Void),
            (Recall, &[_, value]) => self.results.push(value),
            (IsTaken | ThreadStatus | ThisNode, _) => self.give_word(0),
            (Par | LatentPar | Ordered | ThreadNumber | WorkerCount | NodeCount, _) => self.give_word(1),
            (RealWorld | Touch | NoDuplicate | Claim | LeaveNode | Yield | LabelThread | Observe | Uncaught, _) => {}
            (HomeOf, _) => self.give_word(-1),
            (PerformCollection, _) => self.heap.demand_collection(),
            (Delay, _) => std::thread::sleep(Duration::from_micros(word(0).max(0) as u64)),
            (AwaitDescriptor, _) => self.give_word(foreign::await_descriptor(word(0), word(1), word(2)).into()),
            (ArgumentCount, _) => self.give_word(self.options.arguments.len() as i64),
            (Argument, _) => {
                let argument = self.options.arguments.get(word(0) as usize).map_or(c"", |it| it);
                self.give_word(argument.as_ptr().expose_provenance() as i64);
            }

            // Nobody else could ever end a wait.
            (TakeMVar | ReadMVar, &[mvar]) => {
                let contents = self.cells(mvar)?;
                let value = if primitive == TakeMVar { contents.pop() } else { contents.last().copied() };
                self.results.push(value.ok_or(Break::Throw(Builtin::BlockedOnMVar))?);
            }
            (TryTakeMVar | TryReadMVar, &[mvar]) => {
                let contents = self.cells(mvar)?;
                let value = if primitive == TryTakeMVar { contents.pop() } else { contents.last().copied() };
                self.give_maybe(value);
            }
            (PutMVar | TryPutMVar, &[mvar, value]) => {
                let contents = self.cells(mvar)?;
                let was_empty = contents.is_empty();
                contents.extend(was_empty.then_some(value));
                match primitive {
                    TryPutMVar => self.give_word(was_empty.into()),
                    _ if was_empty => {}
                    _ => return Err(Break::Throw(Builtin::BlockedOnMVar)),
                }
            }
            (AwaitChange, &[mvar]) => {
                let contents = self.cells(mvar)?;
                if contents.is_empty() {
                    contents.push(Value::Void);
                    return Err(Break::Throw(Builtin::BlockedOnSTM));
                }
            }

            (NewWeak, &[_, value, finalizer, _]) => {
                self.weak_count += 1;
                let weak = Weak { value, finalizer: (word(3) > 0).then_some(finalizer), at_exit: word(3) == 2 };
                self.weaks.insert(self.weak_count, weak);
                self.give_word(self.weak_count);
            }
            (ReadWeak, _) => self.give_maybe(self.weaks.get(&word(0)).map(|weak| weak.value)),
            (KillWeak, _) => {
                let finalizer = self.weaks.remove(&word(0)).and_then(|weak| weak.finalizer);
                self.give_maybe(finalizer);
            }
            (KillWeaksAtExit, _) => {
                let ended = self.weaks.extract_if(.., |_, weak| weak.at_exit);
                self.finalizers.extend(ended.filter_map(|(_, weak)| weak.finalizer));
            }
            (NextFinalizer, _) => {
                let finalizer = self.finalizers.pop();
                self.give_maybe(finalizer);
            }
            _ => {
                let name = &primitive.info().name;
                return Err(failure(format!("the reference machines cannot run `{name}`; use `--machine native`")));
            }
        }
        Ok(())
    }
}
