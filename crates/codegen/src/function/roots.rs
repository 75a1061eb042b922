//! Keeps track of pointers, so that the collector finds them all and none is used after it moved.
//!
//! Note [Roots]
//!
//! A pointer is in a register, in a slot of the frame, or both. Before a call that can collect, the live
//! ones are stored, each only once. After it every register copy is forgotten, and a pointer is loaded
//! when it is next used. Where paths meet, a pointer stays where all of them have it, and otherwise
//! becomes a parameter of the block.
//!
//! Numbers are mostly left to Cranelift. But it would keep one in memory all the way for the sake of a call
//! that is seldom made. So a number that outlives no call but the entry to a thunk is stored as a pointer is,
//! on that path alone.

use super::*;

#[derive(Clone, Copy, Default, PartialEq)]
struct Place {
    value: Option<Value>,
    slot: Option<u32>,
}

/// What holds at one point of one path through a function.
#[derive(Clone)]
pub(super) struct Path {
    places: FxHashMap<Var, Place>,
    /// The heap pointer is this value plus `heap_offset`.
    pub heap: Value,
    pub heap_offset: usize,
    /// The bytes that can be allocated without a check.
    pub budget: usize,
    /// There is room for all that the function will yet allocate. See Note [Chunks].
    pub reserved: bool,
}

/// An unfinished block, on its way to one where paths meet.
pub(super) struct Edge {
    pub block: ir::Block,
    pub path: Path,
    pub values: Vec<Value>,
}

/// What the runtime must know of the frame during one call.
pub(super) struct Call {
    pub roots: Vec<u32>,
    pub mentions: u32,
    pub origin: u32,
    pub latent: Vec<latent::Descriptor>,
}

impl Edge {
    pub fn with(self, values: &[Value]) -> Edge {
        Edge { values: values.to_vec(), ..self }
    }
}

impl Path {
    pub fn new(heap: Value, reserved: bool) -> Self {
        Path { places: FxHashMap::default(), heap, heap_offset: 0, budget: 0, reserved }
    }

    pub fn define(&mut self, var: Var, value: Value) {
        self.places.insert(var, Place { value: Some(value), slot: None });
    }

    pub fn slot(&self, var: Var) -> Option<u32> {
        self.places[&var].slot
    }

    pub fn define_in_slot(&mut self, var: Var, slot: u32) {
        self.places.insert(var, Place { value: None, slot: Some(slot) });
    }
}

pub(super) fn numbers_to_place(program: &stg::Program, code: &stg::Code) -> FxHashSet<Var> {
    let (mut over_entries, mut over_calls) = (FxHashSet::default(), FxHashSet::default());
    code.body.for_each_block(&mut |block| {
        for stg::Statement { action, safepoint, .. } in &block.statements {
            let numbers = safepoint.live.iter().filter(|var| program.reps[var.index()] != stg::Rep::Pointer).copied();
            match action {
                stg::Action::Evaluate(_) => over_entries.extend(numbers),
                stg::Action::Call(_) | stg::Action::Operate(stg::Operation::Foreign(_), _) => {
                    over_calls.extend(numbers)
                }
                _ => {}
            }
        }
    });
    over_entries.retain(|var| !over_calls.contains(var));
    over_entries.extend(latent::fields(code));
    over_entries
}

impl Builder<'_> {
    pub(super) fn is_pointer(&self, var: Var) -> bool {
        self.unit.program.reps[var.index()] == stg::Rep::Pointer
    }

    pub(super) fn has_place(&self, var: Var) -> bool {
        self.is_pointer(var) || self.placed.contains(&var)
    }

    pub(super) fn pointers_among(&self, vars: &[Var]) -> Vec<Var> {
        vars.iter().copied().filter(|&var| self.is_pointer(var)).collect()
    }

    /// The pointer that the unwinder expects in slot 0, and how many slots are kept for it.
    pub(super) fn pinned(&self) -> (Option<Var>, u32) {
        match self.code.frame {
            stg::Frame::Plain => (None, 0),
            stg::Frame::Update(thunk) => (Some(thunk), 1),
            stg::Frame::Catch { handler, .. } => (Some(handler), 2),
        }
    }

    pub(super) fn store_slot(&mut self, value: Value, slot: u32) {
        let slots = self.slots;
        self.slot_count = self.slot_count.max(slot + 1);
        self.ins().stack_store(I64, value, slots, word_offset(slot as usize, 0));
    }

    pub(super) fn save_in(&mut self, var: Var, slot: u32) {
        let value = self.pointer(var);
        self.store_slot(value, slot);
        self.path.places.insert(var, Place { value: Some(value), slot: Some(slot) });
    }

    pub(super) fn pointer(&mut self, var: Var) -> Value {
        match self.path.places[&var] {
            Place { value: Some(value), .. } => value,
            Place { slot, .. } => {
                let (slots, offset) = (self.slots, word_offset(slot.expect("a live pointer has a place") as usize, 0));
                let kind = machine_type(self.unit.program.reps[var.index()]);
                let value = self.ins().stack_load(I64, kind, slots, offset);
                self.path.places.insert(var, Place { value: Some(value), slot });
                value
            }
        }
    }

    /// The live variables that have places, with the pinned one.
    pub(super) fn kept(&self, live: &[Var]) -> Vec<Var> {
        let pinned = self.pinned().0.filter(|var| live.binary_search(var).is_err());
        live.iter().copied().filter(|&var| self.has_place(var)).chain(pinned).collect()
    }

    pub(super) fn forget_all_but(&mut self, live: &[Var]) {
        self.path.places = self.kept(live).into_iter().map(|var| (var, self.path.places[&var])).collect();
    }

    /// Gives each of these a slot.
    pub(super) fn save(&mut self, vars: &[Var]) {
        let mut taken: Vec<u32> = self.path.places.values().filter_map(|place| place.slot).collect();
        taken.sort_unstable();
        let mut free = (self.pinned().1..).filter(|slot| taken.binary_search(slot).is_err());
        for &var in vars {
            if self.path.slot(var).is_none() {
                self.save_in(var, free.next().unwrap_or_default());
            }
        }
    }

    /// Emits a call during which the collector may run.
    pub(super) fn collecting(&mut self, safepoint: &Safepoint, call: impl FnOnce(&mut Self) -> ir::Inst) -> Vec<Value> {
        self.forget_all_but(&safepoint.live);
        let roots = self.pointers_among(&safepoint.live);
        self.save(&roots);
        let slots = roots.iter().filter_map(|&var| self.path.slot(var)).filter(|&it| it >= self.pinned().1);
        let (roots, mentions) = (slots.collect(), self.unit.mentions.number(safepoint.mentions));
        let site = Call {
            roots,
            mentions,
            origin: self.unit.origins.number(&safepoint.live),
            latent: self.describe_latent(&safepoint.live),
        };
        let call = call(self);
        self.cursor.func.set_srcloc(call, ir::SourceLoc::new(self.sites.len() as u32));
        self.sites.push(site);
        self.path.places.values_mut().filter(|place| place.slot.is_some()).for_each(|place| place.value = None);
        self.path.budget = 0;
        self.cursor.func.dfg.inst_results(call).to_vec()
    }

    /// Leaves the current block unfinished.
    pub(super) fn edge(&mut self, values: &[Value]) -> Edge {
        let block = self.cursor.current_block().expect("code is emitted into a block");
        Edge { block, path: self.path.clone(), values: values.to_vec() }
    }

    pub(super) fn resume(&mut self, edge: Edge) -> Vec<Value> {
        self.cursor.goto_bottom(edge.block);
        self.path = edge.path;
        edge.values
    }

    /// Goes on where the edges meet, and gives the values that they bring.
    pub(super) fn merge(&mut self, mut edges: Vec<Edge>, live: &[Var]) -> Vec<Value> {
        if edges.len() == 1 {
            return self.resume(edges.remove(0));
        }
        let (block, first) = (self.new_block(), &edges[0]);
        let budget = edges.iter().map(|edge| edge.path.budget).min().unwrap_or(0);
        let mut path = Path { places: FxHashMap::default(), budget, ..first.path };
        let heaps_differ = edges.iter().any(|it| (it.path.heap, it.path.heap_offset) != (path.heap, path.heap_offset));
        let dfg = &mut self.cursor.func.dfg;
        let types: Vec<Type> = first.values.iter().map(|&value| dfg.value_type(value)).collect();
        let values = types.into_iter().map(|kind| dfg.append_block_param(block, kind)).collect();
        if heaps_differ {
            (path.heap, path.heap_offset) = (dfg.append_block_param(block, I64), 0);
        }
        let mut passed = Vec::new();
        for var in self.kept(live) {
            let mut place = edges[0].path.places[&var];
            for other in edges[1..].iter().map(|edge| edge.path.places[&var]) {
                place.value = place.value.filter(|_| place.value == other.value);
                place.slot = place.slot.filter(|_| place.slot == other.slot);
            }
            if place == Place::default() {
                let kind = machine_type(self.unit.program.reps[var.index()]);
                place.value = Some(self.cursor.func.dfg.append_block_param(block, kind));
                passed.push(var);
            }
            path.places.insert(var, place);
        }
        for edge in edges {
            let mut arguments = self.resume(edge);
            if heaps_differ {
                arguments.push(self.heap_pointer());
            }
            self.jump(block, arguments, &passed);
        }
        self.resume(Edge { block, path, values })
    }

    pub(super) fn jump(&mut self, block: ir::Block, mut arguments: Vec<Value>, pointers: &[Var]) {
        arguments.extend(pointers.iter().map(|&var| self.pointer(var)));
        let arguments: Vec<ir::BlockArg> = arguments.into_iter().map(Into::into).collect();
        self.ins().jump(block, &arguments);
    }
}
