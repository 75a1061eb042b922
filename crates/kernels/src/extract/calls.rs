//! Calls are inlined, and a tail call of a function that is being inlined closes a loop.
//!
//! A loop's first turn is made apart from the rest. So what every turn evaluates or tests is done before the loop
//! begins, and a short loop whose length is known disappears.

use super::merging::{Arrival, UNBOUNDED_DATA};
use super::things::{Code, Function, Thing};
use super::{Extractor, Outcome, Tail};
use crate::language::{Operator, Sign, Type, Value};
use std::rc::Rc;

/// How many calls of one function may be open, as `sum` can be inside `sum`.
const DEEPEST_REENTRY: usize = 6;
/// Enough for a run of a fold.
const MOST_UNROLLED_TURNS: usize = 17;
const LARGEST_UNROLLED_TURN: usize = 48;
/// How often the shape of a loop's variables may be found too narrow.
const MOST_ATTEMPTS: usize = 4;
/// For a loop that may never be needed, and so may never end.
const MOST_SPECULATED_TURNS: i64 = 1 << 16;

pub struct Call<'a> {
    pub code: Code<'a>,
    tail: Tail,
    /// Its tail calls of itself so far.
    repeats: Vec<Arrival<'a>>,
}

/// What of a loop's variable has stayed the same over one turn.
fn unchanged<'a>(before: &Thing<'a>, after: &Thing<'a>) -> Thing<'a> {
    match (before, after) {
        (Thing::Data(a, these), Thing::Data(b, those)) if a == b => {
            Thing::Data(*a, these.iter().zip(those.iter()).map(|(this, that)| unchanged(this, that)).collect())
        }
        _ if before.is(after) => before.clone(),
        _ => Thing::Absent,
    }
}

impl<'a> Extractor<'a> {
    pub(super) fn apply(&mut self, function: Thing<'a>, arguments: Vec<Thing<'a>>, tail: Tail) -> Outcome<Thing<'a>> {
        let function = match function {
            Thing::Function(function) => function,
            Thing::Captured(id) => return self.captured_function(id).and_then(|it| self.apply(it, arguments, tail)),
            Thing::Thunk(_) => return self.force(function).and_then(|it| self.apply(it, arguments, tail)),
            Thing::Choice(..) => {
                return self.for_each_option(function, &mut |this, option| this.apply(option, arguments.clone(), tail));
            }
            _ => return Err(super::Halt::Gone),
        };
        let (code, mut arguments) = (function.code.clone(), [&function.arguments[..], &arguments].concat());
        if arguments.len() < code.params.len() {
            return Ok(Thing::Function(Rc::new(Function { code, arguments })));
        }
        let rest = arguments.split_off(code.params.len());
        let arguments = self.pass(arguments, code.params.iter().map(|param| &param.rep))?;
        if rest.is_empty() {
            return self.call(code, arguments, tail);
        }
        let inner = self.new_tail();
        self.call(code, arguments, inner).and_then(|result| self.apply(result, rest, tail))
    }

    fn call(&mut self, code: Code<'a>, things: Vec<Thing<'a>>, tail: Tail) -> Outcome<Thing<'a>> {
        let arrival = Arrival { block: Some(self.builder.current), things };
        if let Some(open) = self.calls.iter_mut().find(|open| open.tail == tail && open.code.is(&code)) {
            open.repeats.push(arrival);
            return Err(super::Halt::Gone);
        }
        if self.calls.iter().filter(|open| std::ptr::eq(open.code.body, code.body)).count() >= DEEPEST_REENTRY {
            let name = code.name.map_or("a function".to_owned(), |name| format!("`{name}`"));
            return self.refuse(&format!("{name} calls itself, and not as its last step"));
        }
        self.calls.push(Call { code: code.clone(), tail, repeats: Vec::new() });
        let mut results = Vec::new();
        let outcome = self.unroll(&code, arrival, tail, &mut results);
        self.calls.pop();
        self.collect(outcome, &mut Vec::new())?;
        self.merge_results(results)
    }

    /// Evaluates the body once, and gives its calls of itself.
    fn turn(
        &mut self,
        code: &Code<'a>,
        arguments: &[Thing<'a>],
        tail: Tail,
        results: &mut Vec<Arrival<'a>>,
    ) -> Outcome<Vec<Arrival<'a>>> {
        let result = self.evaluate(code.body, &code.scope.with_group(code.group).with(code.params, arguments), tail);
        self.collect(result, results)?;
        Ok(self.calls.last_mut().map(|call| std::mem::take(&mut call.repeats)).unwrap_or_default())
    }

    /// The paths that wait at each open join point and loop.
    fn waiting(&mut self) -> impl Iterator<Item = &mut Vec<Arrival<'a>>> {
        self.joins.iter_mut().map(|(_, jumps)| jumps).chain(self.calls.iter_mut().map(|call| &mut call.repeats))
    }

    fn waiting_counts(&mut self) -> Vec<usize> {
        self.waiting().map(|arrivals| arrivals.len()).collect()
    }

    fn unroll(
        &mut self,
        code: &Code<'a>,
        first: Arrival<'a>,
        tail: Tail,
        results: &mut Vec<Arrival<'a>>,
    ) -> Outcome<Thing<'a>> {
        let (mut arrivals, waiting) = (vec![first], self.waiting_counts());
        for turns in 1.. {
            let (size, loops) = (self.builder.kernel.origins.len(), self.loops);
            let arguments = self.merge(arrivals)?;
            arrivals = self.turn(code, &arguments, tail, results)?;
            let Some(next) = arrivals.first() else { break };
            let cannot_end = results.is_empty() && self.waiting_counts() == waiting;
            let is_small = self.loops == loops && self.builder.kernel.origins.len() - size <= LARGEST_UNROLLED_TURN;
            if !(cannot_end && is_small && turns < MOST_UNROLLED_TURNS) {
                let things = arguments.iter().zip(&next.things).map(|(before, after)| unchanged(before, after));
                arrivals.push(Arrival { block: None, things: things.collect() });
                self.make_loop(code, arrivals, tail, results)?;
                break;
            }
        }
        Ok(Thing::Absent)
    }

    /// Gives the head of a loop a last parameter that bounds its turns, and gives that parameter's next value.
    fn count_turns(&mut self) -> Value {
        let turns = self.builder.param(self.builder.current, Type::Word);
        let (one, most) = (self.builder.word(1), self.builder.word(MOST_SPECULATED_TURNS));
        let may_go_on = self.builder.apply(Operator::Less(Sign::Signed), &[turns, most]);
        self.builder.require(may_go_on);
        self.builder.apply(Operator::Add, &[turns, one])
    }

    fn make_loop(
        &mut self,
        code: &Code<'a>,
        mut arrivals: Vec<Arrival<'a>>,
        tail: Tail,
        results: &mut Vec<Arrival<'a>>,
    ) -> Outcome<()> {
        for _ in 0..MOST_ATTEMPTS {
            let shapes = self.shapes(&mut arrivals)?;
            let (head, arguments) = self.meeting_place(&arrivals, &shapes)?;
            let (entries, earlier_results, waiting) = (arrivals.len(), results.len(), self.waiting_counts());
            self.builder.current = head;
            let turns = self.is_speculating.then(|| self.count_turns());
            self.depth += 1;
            arrivals.extend(self.turn(code, &arguments, tail, results)?);
            let needed = self.shapes(&mut arrivals)?;
            self.depth -= 1;
            if needed.iter().zip(&shapes).all(|(needed, shape)| needed.is(shape)) {
                self.loops += 1;
                self.connect(&arrivals, &shapes, head)?;
                if let Some(turns) = turns {
                    let none = self.builder.word(0);
                    for (position, arrival) in arrivals.iter().enumerate() {
                        let edges = arrival.block.map(|block| self.builder.kernel.blocks[block.0].end.edges_mut());
                        let turns = if position < entries { none } else { turns };
                        edges.into_iter().flatten().for_each(|edge| edge.arguments.push(turns));
                    }
                }
                return Ok(());
            }
            // Nothing leads to the blocks of this attempt, so only what it brought back is kept.
            arrivals[entries..].iter_mut().for_each(|arrival| arrival.block = None);
            results.truncate(earlier_results);
            self.waiting().zip(waiting).for_each(|(arrivals, count)| arrivals.truncate(count));
        }
        self.refuse(UNBOUNDED_DATA)
    }
}
