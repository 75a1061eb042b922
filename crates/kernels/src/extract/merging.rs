//! Where paths meet, what they bring is merged, and the numbers in which it differs become a block's parameters.
//!
//! A thunk that not every path has is evaluated on its way in. That is safe, since stopping is, and since
//! the loops of such a thunk stop after a number of turns.

use super::things::Thing;
use super::{Extractor, Halt, Outcome};
use crate::language::{Edge, End, Label, Operator, Type, Value};
use idler_core::ConId;

const DEEPEST_DATA: usize = 8;
const MOST_OPTIONS: usize = 16;
pub const UNBOUNDED_DATA: &str = "it builds or walks a list, or another structure of no fixed size";

/// A path that has reached a meeting place. With no block, it only shows what a path can bring.
#[derive(Clone)]
pub struct Arrival<'a> {
    pub block: Option<Label>,
    pub things: Vec<Thing<'a>>,
}

/// What the things that meet have in common.
pub enum Shape<'a> {
    Same(Thing<'a>),
    Number(Type),
    Data(Option<ConId>, Vec<Shape<'a>>),
    Choice(Vec<Shape<'a>>),
}

impl<'a> Shape<'a> {
    pub fn is(&self, other: &Self) -> bool {
        let all = |these: &[Self], those: &[Self]| {
            these.len() == those.len() && these.iter().zip(those).all(|(this, that)| this.is(that))
        };
        match (self, other) {
            (Shape::Same(a), Shape::Same(b)) => a.is(b),
            (Shape::Number(a), Shape::Number(b)) => a == b,
            (Shape::Data(a, these), Shape::Data(b, those)) => a == b && all(these, those),
            (Shape::Choice(these), Shape::Choice(those)) => all(these, those),
            _ => false,
        }
    }

    fn admits(&self, thing: &Thing<'a>) -> bool {
        match (self, thing) {
            (Shape::Data(a, _), Thing::Data(b, _)) => a == b,
            (Shape::Same(same), _) => same.is(thing),
            _ => false,
        }
    }
}

/// One thing from each arrival, by its position. A choice gives an entry for each option.
type Column<'a> = Vec<(usize, Thing<'a>)>;

fn field_column<'a>(column: &Column<'a>, index: usize) -> Column<'a> {
    let field =
        |thing: &Thing<'a>| if let Thing::Data(_, fields) = thing { fields[index].clone() } else { Thing::Absent };
    column.iter().map(|(source, thing)| (*source, field(thing))).collect()
}

impl<'a> Extractor<'a> {
    /// Notes the result of a path, unless it has gone elsewhere.
    pub(super) fn collect(&mut self, result: Outcome<Thing<'a>>, results: &mut Vec<Arrival<'a>>) -> Outcome<()> {
        match result {
            Ok(thing) => results.push(Arrival { block: Some(self.builder.current), things: vec![thing] }),
            Err(Halt::Gone) => {}
            Err(refused) => return Err(refused),
        }
        Ok(())
    }

    pub(super) fn merge_results(&mut self, results: Vec<Arrival<'a>>) -> Outcome<Thing<'a>> {
        self.merge(results)?.pop().ok_or(Halt::Gone)
    }

    /// Goes on where the paths meet.
    pub(super) fn merge(&mut self, mut arrivals: Vec<Arrival<'a>>) -> Outcome<Vec<Thing<'a>>> {
        if let [Arrival { block: Some(block), things }] = &mut arrivals[..] {
            self.builder.current = *block;
            return Ok(std::mem::take(things));
        }
        let shapes = self.shapes(&mut arrivals)?;
        let (block, things) = self.meeting_place(&arrivals, &shapes)?;
        self.connect(&arrivals, &shapes, block)?;
        self.builder.current = block;
        Ok(things)
    }

    pub(super) fn shapes(&mut self, arrivals: &mut [Arrival<'a>]) -> Outcome<Vec<Shape<'a>>> {
        let count = arrivals.first().map_or(0, |arrival| arrival.things.len());
        let shape = |index: usize| {
            let column = arrivals.iter().map(|arrival| arrival.things[index].clone()).enumerate().collect();
            self.shape(arrivals, column, 0)
        };
        (0..count).map(shape).collect()
    }

    fn shape(&mut self, arrivals: &mut [Arrival<'a>], column: Column<'a>, depth: usize) -> Outcome<Shape<'a>> {
        let everywhere = (0..arrivals.len()).all(|source| column.iter().any(|entry| entry.0 == source));
        if everywhere && column.iter().all(|(_, thing)| thing.is(&column[0].1)) {
            return Ok(Shape::Same(column[0].1.clone()));
        }
        if depth > DEEPEST_DATA {
            return self.refuse(UNBOUNDED_DATA);
        }
        let mut evaluated = Column::new();
        for (source, thing) in column {
            match self.evaluate_on_arrival(&mut arrivals[source], thing)? {
                Thing::Choice(_, options) => evaluated.extend(options.iter().map(|option| (source, option.clone()))),
                thing => evaluated.push((source, thing)),
            }
        }
        let (blanks, present): (Column, Column) = evaluated.into_iter().partition(|it| matches!(it.1, Thing::Absent));
        let mut kinds: Vec<Column> = Vec::new();
        for entry in present {
            let is_alike = |kind: &&mut Column<'a>| match (&kind[0].1, &entry.1) {
                (Thing::Number(_), Thing::Number(_)) => true,
                (Thing::Data(a, _), Thing::Data(b, _)) => a == b,
                (one, other) => one.is(other),
            };
            match kinds.iter_mut().find(is_alike) {
                Some(kind) => kind.push(entry),
                None => kinds.push(vec![entry]),
            }
        }
        if kinds.len() > MOST_OPTIONS {
            return self.refuse(UNBOUNDED_DATA);
        }
        let mut shapes = Vec::new();
        for kind in kinds {
            shapes.push(match kind[0].1.clone() {
                Thing::Number(value) => Shape::Number(self.builder.kernel.type_of(value)),
                Thing::Data(id, fields) => {
                    let kind = [kind, blanks.clone()].concat();
                    let field = |index| self.shape(arrivals, field_column(&kind, index), depth + 1);
                    Shape::Data(id, (0..fields.len()).map(field).collect::<Outcome<_>>()?)
                }
                thing if thing.is_closed() => Shape::Same(thing),
                _ => return self.refuse("it chooses between local functions as it runs"),
            });
        }
        // The order must not depend on which arrival is first, since loops compare shapes.
        shapes.sort_by_key(|shape| match shape {
            Shape::Data(id, _) => (*id, 0),
            Shape::Same(Thing::Captured(id)) => (None, id.0),
            Shape::Same(Thing::Function(function)) => (None, std::ptr::from_ref(function.code.body).addr()),
            _ => (None, 0),
        });
        Ok(if shapes.len() > 1 { Shape::Choice(shapes) } else { shapes.pop().unwrap_or(Shape::Same(Thing::Absent)) })
    }

    /// An arrival that is sure to stop on the way loses its block.
    fn evaluate_on_arrival(&mut self, arrival: &mut Arrival<'a>, thing: Thing<'a>) -> Outcome<Thing<'a>> {
        let Thing::Thunk(thunk) = &thing else { return Ok(thing) };
        let Some(block) = arrival.block else {
            return Ok(thunk.results.borrow().last().map_or(Thing::Absent, |(_, result)| result.clone()));
        };
        self.builder.current = block;
        let was_speculating = std::mem::replace(&mut self.is_speculating, true);
        let result = self.force(thing.clone());
        self.is_speculating = was_speculating;
        arrival.block = result.is_ok().then_some(self.builder.current);
        match result {
            Err(Halt::Gone) => Ok(Thing::Absent),
            result => result,
        }
    }

    /// A new block, and what its parameters stand for.
    pub(super) fn meeting_place(
        &mut self,
        arrivals: &[Arrival<'a>],
        shapes: &[Shape<'a>],
    ) -> Outcome<(Label, Vec<Thing<'a>>)> {
        if arrivals.iter().all(|arrival| arrival.block.is_none()) {
            return Err(Halt::Gone);
        }
        let block = self.builder.block_after(arrivals.iter().filter_map(|arrival| arrival.block));
        Ok((block, shapes.iter().map(|shape| self.instantiate(shape, block)).collect()))
    }

    fn instantiate(&mut self, shape: &Shape<'a>, block: Label) -> Thing<'a> {
        match shape {
            Shape::Same(thing) => thing.clone(),
            Shape::Number(ty) => Thing::Number(self.builder.param(block, *ty)),
            Shape::Data(id, fields) => Thing::Data(*id, fields.iter().map(|it| self.instantiate(it, block)).collect()),
            Shape::Choice(options) => {
                let position = self.builder.param(block, Type::Word);
                Thing::Choice(position, options.iter().map(|it| self.instantiate(it, block)).collect())
            }
        }
    }

    pub(super) fn connect(&mut self, arrivals: &[Arrival<'a>], shapes: &[Shape<'a>], target: Label) -> Outcome<()> {
        for arrival in arrivals {
            let Some(block) = arrival.block else { continue };
            self.builder.current = block;
            let mut arguments = Vec::new();
            for (shape, thing) in shapes.iter().zip(&arrival.things) {
                self.flatten(shape, thing, &mut arguments)?;
            }
            self.builder.end(End::Jump(Edge { target, arguments }));
        }
        Ok(())
    }

    fn flatten(&mut self, shape: &Shape<'a>, thing: &Thing<'a>, out: &mut Vec<Value>) -> Outcome<()> {
        match (shape, thing) {
            (Shape::Same(_), _) => {}
            (_, Thing::Thunk(_)) => return self.force(thing.clone()).and_then(|it| self.flatten(shape, &it, out)),
            (Shape::Number(_), Thing::Number(value)) => out.push(*value),
            (Shape::Number(ty), _) => out.push(self.builder.emit(Operator::Constant(0), &[], *ty)),
            (Shape::Data(_, shapes), Thing::Data(_, fields)) => {
                shapes.iter().zip(fields.iter()).try_for_each(|(shape, field)| self.flatten(shape, field, out))?;
            }
            (Shape::Data(_, shapes), _) => shapes.iter().try_for_each(|it| self.flatten(it, &Thing::Absent, out))?,
            (Shape::Choice(shapes), _) => {
                let (chosen, options) = match thing {
                    Thing::Choice(chosen, options) => (*chosen, &options[..]),
                    _ => (self.builder.word(0), std::slice::from_ref(thing)),
                };
                let position = self.renumber(chosen, options, shapes);
                out.push(position);
                for shape in shapes {
                    self.flatten(shape, options.iter().find(|it| shape.admits(it)).unwrap_or(&Thing::Absent), out)?;
                }
            }
        }
        Ok(())
    }

    /// The position among the shapes of the chosen option.
    fn renumber(&mut self, chosen: Value, options: &[Thing<'a>], shapes: &[Shape<'a>]) -> Value {
        let position = |option| shapes.iter().position(|shape| shape.admits(option)).unwrap_or(0) as i64;
        let positions: Vec<_> = options.iter().map(position).collect();
        if positions.iter().copied().eq(0..options.len() as i64) {
            return chosen;
        }
        let mut result = self.builder.word(positions[0]);
        for (index, &position) in (1..).zip(&positions[1..]) {
            let (index, position) = (self.builder.word(index), self.builder.word(position));
            let matches = self.builder.apply(Operator::Equal, &[chosen, index]);
            result = self.builder.apply(Operator::Select, &[matches, position, result]);
        }
        result
    }
}
