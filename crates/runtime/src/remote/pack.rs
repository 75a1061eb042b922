//! Putting a part of the heap in a parcel.
//!
//! The graph is walked depth first, and nothing changes until all of it has been found fit to travel.

use super::reference::{Reference, address_for_travel};
use super::table::{Need, Role};
use super::{Link, LinkKind, Name, Node, Parcel, Visit};
use crate::object::{Address, Pointer, layout_index};
use crate::thunk::Progress;
use idler_abi::object::{ARRAY_ELEMENTS, CACHE_EMPTY, CLEAN, Fixed, Kind, Layout, THUNK_FIELDS, VALUE_FIELDS};
use rustc_hash::{FxHashMap, FxHashSet};

/// In words, as are the sizes that follow.
const SMALLEST_NEIGHBOURHOOD: usize = 2048;
const FURTHEST_REACH: u8 = 7;
/// An action is likely to need what it holds, so more of that goes along than with a task.
const CALL_REACH: u8 = 2;

/// What the name of a lent thunk counts as.
const LOAN_COST: usize = 24;

/// Past the neighbourhood, so much of each thing comes along: less is not worth a pointer.
const ALLOWANCE: usize = 64;

const SMALLEST_TWIN: usize = 512;

/// A task that needs more names costs too much to send.
const MOST_TASK_LINKS: usize = 4096;

/// How many of a worker's newest sparks keep being sparks when they are lent.
const SPARKS_LOOKED_AT: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// A neighbourhood, without mutable objects.
    Task,
    Neighbourhood {
        reach: u8,
    },
    /// A neighbourhood for a call, whose root may be a pointer to a thunk that cannot travel now.
    Call,
    /// With no pointer to this node. See Note [Loans].
    Whole,
}

#[derive(Debug)]
pub enum Obstacle {
    /// It holds something that means nothing on another node.
    Unmovable,
    /// It holds something that is under evaluation.
    Busy,
}

enum Step {
    Visit {
        place: Place,
        pointer: Pointer,
        may_cut: bool,
        may_twin: bool,
        limit: Option<usize>,
    },
    /// All that a possible twin leads to has been packed.
    Leave {
        pointer: Pointer,
        object: u64,
        since: usize,
        arrays: usize,
    },
}

#[derive(Clone, Copy)]
enum Place {
    Root(usize),
    Word(usize),
}

/// A link, until the parcel is sure to go.
enum Plan {
    Known(Link),
    Export(Pointer),
    Lend { thunk: Address, header: u64, object: u64 },
    Twin { value: Pointer, object: u64, has_arrays: bool },
}

struct Packer<'a, 'b> {
    visit: &'a mut Visit<'b>,
    to: Node,
    extent: Extent,
    budget: usize,
    words: Vec<u64>,
    roots: Vec<u64>,
    objects: u64,
    loans: usize,
    arrays: usize,
    /// The words that twins account for.
    twinned: usize,
    plans: Vec<Plan>,
    seen: FxHashMap<Pointer, Reference>,
    steps: Vec<Step>,
    busy: bool,
}

impl Visit<'_> {
    pub(super) fn pack(&mut self, roots: &[Pointer], to: Node, extent: Extent) -> Result<Parcel, Obstacle> {
        self.retire_changed_twins();
        let reach = match extent {
            Extent::Neighbourhood { reach } => reach.min(FURTHEST_REACH),
            Extent::Call => CALL_REACH,
            Extent::Task | Extent::Whole => 0,
        };
        let root = |(index, &pointer)| Step::Visit {
            place: Place::Root(index),
            pointer,
            may_cut: false,
            may_twin: false,
            limit: None,
        };
        let mut packer = Packer {
            visit: self,
            to,
            extent,
            budget: if extent == Extent::Whole { usize::MAX } else { SMALLEST_NEIGHBOURHOOD << reach },
            words: Vec::new(),
            roots: vec![0; roots.len()],
            objects: 0,
            loans: 0,
            arrays: 0,
            twinned: 0,
            plans: Vec::new(),
            seen: FxHashMap::default(),
            steps: roots.iter().enumerate().rev().map(root).collect(),
            busy: false,
        };
        packer.walk()?;
        let links = packer.commit()?;
        Ok(Parcel {
            links,
            objects: packer.words.iter().flat_map(|word| word.to_le_bytes()).collect(),
            roots: packer.roots,
            reach,
        })
    }

    /// Takes a thunk that nobody has begun, and gives a copy of it.
    pub(super) fn seize(&self, thunk: Address, header: u64, name: Name) -> Option<Pointer> {
        let program = &self.worker.runtime.program;
        let words = usize::from(program.layouts[layout_index(header)].words);
        thunk.thunk().lend(header, program.builtins.blackhole, name).then(|| {
            let backup = self.allocate(words);
            thunk.copy_to(backup, words);
            backup.copy_from_slice(&[header, Progress::Open.encode()]);
            backup.tagged(0)
        })
    }
}

impl Packer<'_, '_> {
    fn spent(&self) -> usize {
        self.words.len() + LOAN_COST * self.loans
    }

    fn walk(&mut self) -> Result<(), Obstacle> {
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Visit { place, pointer, may_cut, may_twin, limit } => {
                    let reference = self.refer(pointer, may_cut, may_twin, limit)?;
                    match place {
                        // A pointer to the root would be no task, and no answer to a fetch.
                        Place::Root(_) if self.extent != Extent::Call && self.is_cut(reference) => {
                            return Err(Obstacle::Busy);
                        }
                        Place::Root(index) => self.roots[index] = reference.encode(),
                        Place::Word(index) => self.words[index] = reference.encode(),
                    }
                }
                Step::Leave { pointer, object, since, arrays } => {
                    let own = self.words.len() - self.twinned - since;
                    if own >= SMALLEST_TWIN {
                        self.twinned += own;
                        self.plans.push(Plan::Twin { value: pointer, object, has_arrays: self.arrays > arrays });
                    }
                }
            }
            if self.extent == Extent::Task && self.plans.len() > MOST_TASK_LINKS {
                return Err(Obstacle::Unmovable);
            }
        }
        if self.busy { Err(Obstacle::Busy) } else { Ok(()) }
    }

    /// `limit` is set once the neighbourhood is full, and says how much may have been spent at most.
    fn refer(
        &mut self,
        mut pointer: Pointer,
        may_cut: bool,
        may_twin: bool,
        limit: Option<usize>,
    ) -> Result<Reference, Obstacle> {
        let program = &self.visit.worker.runtime.program;
        let progress = loop {
            if pointer.is_immediate() {
                return Ok(Reference::Immediate(pointer.0));
            } else if program.data.contains(pointer.0) {
                self.visit.constants.send_static(program, self.visit.table, pointer);
                return Ok(Reference::Static(pointer.0 - program.data.start));
            }
            match (pointer.tag() == 0).then(|| pointer.address().progress()) {
                Some(Progress::Result(result)) => pointer = result,
                progress => break progress,
            }
        };
        if let Some(&known) = self.seen.get(&pointer) {
            return Ok(known);
        }
        let limit = limit.or_else(|| (self.spent() > self.budget).then(|| self.spent() + ALLOWANCE));
        let cuts = may_cut && limit.is_some_and(|limit| self.spent() > limit);
        let reference = match progress {
            Some(progress) => self.refer_to_thunk(pointer, progress, cuts, limit)?,
            None => self.refer_to_value(pointer, cuts, may_twin, limit)?,
        };
        // A strict field may yet need the value itself.
        if progress.is_some() || !self.is_cut(reference) {
            self.seen.insert(pointer, reference);
        }
        Ok(reference)
    }

    fn is_cut(&self, reference: Reference) -> bool {
        matches!(reference, Reference::Linked(link) if matches!(self.plans[link as usize], Plan::Export(_)))
    }

    fn refer_to_thunk(
        &mut self,
        thunk: Pointer,
        progress: Progress,
        cuts: bool,
        limit: Option<usize>,
    ) -> Result<Reference, Obstacle> {
        let (program, header) = (&self.visit.worker.runtime.program, thunk.address().read(0));
        let (index, whole) = (layout_index(header), self.extent == Extent::Whole);
        match progress {
            Progress::Open if header == program.builtins.rethrow => return self.copy(thunk, header, limit),
            Progress::Open
                if !program.is_blackhole(header) && (whole || !cuts && !program.packings[index].stays_home) =>
            {
                self.loans += 1;
                self.plans.push(Plan::Lend { thunk: thunk.address(), header, object: self.objects });
                return self.copy(thunk, header, limit);
            }
            Progress::Remote(name) => match self.visit.table.entries.get(&name).map(|entry| entry.role) {
                Some(Role::Import { .. }) => return Ok(Reference::Linked(self.link(name, POINTS))),
                Some(Role::Lent { .. }) if whole => self.visit.table.want(name, Need::Recalled),
                Some(Role::Lent { to, .. }) if to == self.to => {
                    return Ok(Reference::Linked(self.link(name, LinkKind::Recalls)));
                }
                _ => {}
            },
            Progress::Lost | Progress::Frozen(_) if whole => return Err(Obstacle::Unmovable),
            Progress::Lost => return Ok(Reference::Lost),
            _ => {}
        }
        self.busy |= whole;
        Ok(Reference::Linked(self.plan(Plan::Export(thunk))))
    }

    fn refer_to_value(
        &mut self,
        value: Pointer,
        cuts: bool,
        may_twin: bool,
        limit: Option<usize>,
    ) -> Result<Reference, Obstacle> {
        let (program, header) = (&self.visit.worker.runtime.program, value.address().read(0));
        let (layout, whole) = (program.layouts[layout_index(header)], self.extent == Extent::Whole);
        let is = |fixed: Fixed| u64::from(header as u32) == fixed.header();
        let twin = self.visit.table.name_of(value, self.to).filter(|name| !whole || name.node() == self.to);
        if let Some(name) = twin {
            return Ok(Reference::Linked(self.link(name, LinkKind::Recalls)));
        }
        let is_proxy = layout.kind == Kind::Proxy;
        if is_proxy
            || is(Fixed::MutableBytes)
            || is(Fixed::MutableArray)
            || matches!(layout.kind, Kind::MutVar | Kind::MVar | Kind::ThreadId)
        {
            let is_anchor = is(Fixed::Anchor) || is(Fixed::AnchorProxy);
            if !is_anchor && !self.takes_local_things() || whole && !is_proxy {
                return Err(Obstacle::Unmovable);
            }
            let link = if is_proxy {
                self.link(Name(value.address().read(1)), POINTS)
            } else {
                self.plan(Plan::Export(value))
            };
            return Ok(Reference::Mutable(link << 1 | u64::from(is_anchor)));
        }
        if cuts && layout.pointers > 0 && matches!(layout.kind, Kind::Constructor | Kind::Function) {
            return Ok(Reference::Linked(self.plan(Plan::Export(value))));
        }
        if may_twin && !whole && (layout.pointers > 0 || layout.words == 0) {
            let (object, since) =
                (Reference::Object(self.objects, value.tag()).encode(), self.words.len() - self.twinned);
            self.steps.push(Step::Leave { pointer: value, object, since, arrays: self.arrays });
        }
        self.copy(value, header, limit)
    }

    /// Only a program that places actions checks where a mutable object or an address belongs.
    fn takes_local_things(&self) -> bool {
        self.visit.worker.runtime.program.checks_places && self.extent != Extent::Task
    }

    fn plan(&mut self, plan: Plan) -> u64 {
        self.plans.push(plan);
        self.plans.len() as u64 - 1
    }

    fn link(&mut self, name: Name, kind: LinkKind) -> u64 {
        self.plan(Plan::Known(Link { name, kind }))
    }

    fn copy(&mut self, pointer: Pointer, header: u64, limit: Option<usize>) -> Result<Reference, Obstacle> {
        let (program, object, start) = (&self.visit.worker.runtime.program, pointer.address(), self.words.len());
        let index = layout_index(header);
        let (Layout { kind, pointers, words, .. }, packing) = (program.layouts[index], &program.packings[index]);
        let (first, pointers, words) = match kind {
            Kind::Bytes => (0, 0, crate::object::bytes_words(object.length())),
            Kind::Array => (ARRAY_ELEMENTS, object.length(), ARRAY_ELEMENTS + object.length()),
            Kind::Cache => (0, 0, words.into()),
            Kind::Thunk | Kind::Selector => (THUNK_FIELDS, pointers.into(), words.into()),
            _ => (VALUE_FIELDS, pointers.into(), words.into()),
        };
        self.visit.constants.send_mention(program, self.visit.table, program.layouts[index].mentions);
        self.words.extend((0..words).map(|index| object.read(index)));
        self.words[start] = if matches!(kind, Kind::Array | Kind::Cache) { header & !CLEAN } else { header };
        match kind {
            // See Note [Stamps].
            Kind::Bytes => (self.arrays, self.words[start]) = (self.arrays + 1, (header as u32).into()),
            Kind::Array => self.arrays += 1,
            Kind::Cache => self.words[start + VALUE_FIELDS] = CACHE_EMPTY,
            Kind::Thunk | Kind::Selector => self.words[start + 1] = Progress::Open.encode(),
            _ => {}
        }
        for &field in &packing.addresses {
            let place = start + first + usize::from(field);
            self.words[place] = match address_for_travel(self.words[place], program.data, self.visit.table.node) {
                Ok(address) => address,
                Err(address) if self.takes_local_things() && self.extent != Extent::Whole => address,
                Err(_) => return Err(Obstacle::Unmovable),
            };
        }
        // An array's elements each get an allowance, or every one of them would need a name.
        let (limit, may_twin) = (limit.filter(|_| kind != Kind::Array), matches!(kind, Kind::Thunk | Kind::Function));
        for field in (0..pointers).rev() {
            let (place, pointer) = (start + first + field, Pointer(self.words[start + first + field]));
            let may_cut = kind == Kind::Array || pointer.tag() == 0 || packing.is_lazy(field);
            self.steps.push(Step::Visit { place: Place::Word(place), pointer, may_cut, may_twin, limit });
        }
        self.objects += 1;
        Ok(Reference::Object(self.objects - 1, pointer.tag()))
    }

    /// Makes proxies of the thunks, and gives the names.
    fn commit(&mut self) -> Result<Vec<Link>, Obstacle> {
        let sparks = if self.loans > 1 { self.visit.newest_sparks(SPARKS_LOOKED_AT) } else { FxHashSet::default() };
        let mut loans = Vec::new();
        for plan in &self.plans {
            let &Plan::Lend { thunk, header, .. } = plan else { continue };
            let name = self.visit.table.new_name();
            match self.visit.seize(thunk, header, name) {
                Some(backup) => loans.push((name, thunk, backup)),
                None => {
                    loans.into_iter().for_each(|(_, thunk, backup)| self.visit.update(thunk, Progress::Result(backup)));
                    return Err(Obstacle::Busy);
                }
            }
        }
        let (table, mut loans) = (&mut *self.visit.table, loans.into_iter());
        let link = |plan: &Plan| match *plan {
            Plan::Known(link) => link,
            Plan::Export(object) => {
                let name = table.name_of(object, table.node).unwrap_or_else(|| {
                    let name = table.new_name();
                    table.insert(name, object, Role::Export);
                    name
                });
                Link { name, kind: POINTS }
            }
            Plan::Lend { object, .. } => {
                let (name, thunk, backup) = loans.next().expect("each planned loan has been made");
                let is_task = self.extent == Extent::Task && object == 0;
                table.insert(name, thunk.tagged(0), Role::Lent { to: self.to, backup, is_task });
                let sparked = !is_task && sparks.contains(&thunk.tagged(0));
                Link { name, kind: LinkKind::Lends { object: Reference::Object(object, 0).encode(), sparked } }
            }
            Plan::Twin { value, object, has_arrays } => {
                let name = table.new_name();
                table.insert(name, value, Role::Twin { peer: self.to, has_arrays });
                Link { name, kind: LinkKind::Copies { object } }
            }
        };
        Ok(self.plans.iter().map(link).collect())
    }
}

const POINTS: LinkKind = LinkKind::Points { weight: 0 };
