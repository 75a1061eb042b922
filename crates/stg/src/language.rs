//! The STG language.

use idler_core::{ForeignCall, Primitive};
use std::sync::Arc;

/// The most arguments that a closure's entry takes. A function with more takes them in stages.
pub const MAX_ARITY: usize = 7;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids!(
    /// Bound once in each code that mentions it. A captured variable keeps its number inside the closure.
    Var,
    Label,
    CodeId,
    ShapeId,
    StaticId,
    CafId,
    BytesId,
    PositionId
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rep {
    Pointer,
    Word,
    Float,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    Var(Var),
    Word(i64),
    Float(u32),
    Double(u64),
    Bytes(BytesId),
    /// The constructor without fields that has this index in its type.
    Nullary(u32),
    Static(StaticId),
    Caf(CafId),
}

impl Atom {
    /// Stands where a pointer is needed and never looked at.
    pub const UNUSED: Atom = Atom::Nullary(0);
}

/// What objects of one kind have in common. Their pointer fields come first.
#[derive(Clone, Debug)]
pub struct Shape {
    pub name: Arc<str>,
    pub kind: ShapeKind,
    pub pointers: usize,
    pub fields: usize,
    /// A bit for each of the first pointer fields, set if nothing relies on its being evaluated.
    pub lazy: u64,
    /// The fields that hold addresses.
    pub addresses: Vec<u16>,
}

impl Shape {
    /// With only pointers, of which nothing is known.
    pub(crate) fn of_pointers(name: Arc<str>, kind: ShapeKind, count: usize) -> Self {
        Shape { name, kind, pointers: count, fields: count, lazy: 0, addresses: Vec::new() }
    }

    pub(crate) fn of_fields(name: Arc<str>, kind: ShapeKind, fields: &[idler_core::Rep]) -> Self {
        let those = |wanted| fields.iter().zip(0u16..=u16::MAX).filter(move |(rep, _)| **rep == wanted).map(|it| it.1);
        Shape {
            name,
            kind,
            pointers: fields.iter().filter(|rep| rep.is_pointer()).count(),
            fields: fields.len(),
            lazy: those(idler_core::Rep::Lazy).filter_map(|field| 1u64.checked_shl(field.into())).sum(),
            addresses: those(idler_core::Rep::Address).collect(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum ShapeKind {
    Constructor {
        index: u32,
    },
    /// The entry takes `arity` pointers, then the closure. A function that is only called directly has none.
    Function {
        arity: usize,
        entry: Option<CodeId>,
    },
    /// `selects` is the field that the thunk takes from the constructor that is its only free variable.
    Thunk {
        code: CodeId,
        selects: Option<usize>,
    },
}

#[derive(Clone, Debug)]
pub struct Object {
    pub shape: ShapeId,
    pub fields: Vec<Atom>,
}

/// The body of a function or thunk.
#[derive(Clone, Debug)]
pub struct Code {
    pub module: Arc<str>,
    pub name: Arc<str>,
    pub params: Vec<Var>,
    pub closure: Option<Closure>,
    pub frame: Frame,
    pub body: Block,
    pub entry: Safepoint,
}

/// The parameter that points to a code's own closure, and the variables that are loaded from it on entry.
#[derive(Clone, Debug)]
pub struct Closure {
    pub var: Var,
    pub shape: ShapeId,
    pub captured: Vec<Var>,
}

/// What the unwinder finds while a code is running. Only a plain frame is ever left by a tail call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    Plain,
    /// Blackholes the thunk on entry, and leaves by `End::Update`.
    Update(Var),
    Catch {
        handler: Var,
        mask: Var,
    },
}

#[derive(Clone, Debug)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub end: End,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub results: Vec<Var>,
    pub action: Action,
    /// Empty unless the action can let the collector run.
    pub safepoint: Safepoint,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// One object for each result. They may point to each other.
    Allocate(Vec<Object>),
    /// Sparks a thunk that is allocated only if the spark is taken. The result then points to it.
    Latent(Object),
    Field {
        object: Atom,
        shape: ShapeId,
        index: usize,
    },
    Evaluate(Atom),
    Call(Call),
    Operate(Operation, Vec<Atom>),
}

#[derive(Clone, Debug)]
pub enum Operation {
    /// Without its state tokens.
    Primitive(Primitive),
    Foreign(Arc<ForeignCall>),
    /// Variable, expected contents, new contents; gives 1 if it stored them.
    CompareAndSwap,
    /// Waits until a blackholed thunk has something to go on with, and gives that.
    AwaitThunk,
    /// Whether a latent spark has been made a thunk. The thunk's fields follow, to keep them live.
    IsTaken,
    /// Makes room for all that the code will yet allocate. It never polls again. See Note [Chunks].
    Reserve {
        words: usize,
    },
    /// The address of a field of a new object.
    Hole {
        shape: ShapeId,
        index: usize,
    },
    /// Stores a pointer at such an address.
    Fill,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    pub arguments: Vec<Atom>,
}

/// For the last two, the last argument is the closure.
#[derive(Clone, Copy, Debug)]
pub enum Callee {
    Direct(CodeId),
    /// The entry of an evaluated closure that takes just these arguments.
    Entry,
    /// The closure's entry if it fits the arguments, and otherwise this code.
    Unknown(CodeId),
}

#[derive(Clone, Debug)]
pub enum End {
    Return(Vec<Atom>),
    /// Updates the frame's thunk with this value, and returns it.
    Update(Atom),
    /// Evaluates and returns.
    Enter(Atom),
    TailCall(Call),
    /// With no default, the last case needs no test.
    Switch {
        test: Test,
        on: Atom,
        cases: Vec<(i64, Block)>,
        default: Option<Box<Block>>,
    },
    Join {
        points: Vec<JoinPoint>,
        recursive: bool,
        body: Box<Block>,
    },
    Jump(Label, Vec<Atom>),
    Unreachable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Word,
    /// The constructor's index. `nullary_first` says that constructor 0 is known to have no fields.
    Constructor {
        nullary_first: bool,
    },
    Arity,
}

#[derive(Clone, Debug)]
pub struct JoinPoint {
    pub label: Label,
    pub params: Vec<Var>,
    pub body: Block,
    /// What the body needs besides its parameters. The points of one loop agree on it.
    pub entry: Safepoint,
}

/// What must survive a collection at some point of a code.
#[derive(Clone, Debug, Default)]
pub struct Safepoint {
    /// In order.
    pub live: Vec<Var>,
    /// The top-level things that the rest of the code mentions.
    pub mentions: Option<Mention>,
}

/// A node of the graph that tells the collector which CAFs can still be needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mention {
    Caf(CafId),
    Static(StaticId),
    Shape(ShapeId),
    Code(CodeId),
    Position(PositionId),
}

/// What the runtime starts or allocates by itself.
#[derive(Clone, Copy, Debug)]
pub struct Builtins {
    /// Evaluates its argument.
    pub enter: CodeId,
    /// Runs an IO action.
    pub perform: CodeId,
    /// Applies a handler, its second argument, to an exception.
    pub handle: CodeId,
    /// The same, and then unmasks.
    pub handle_and_unmask: CodeId,
    pub blackhole: ShapeId,
    /// A thunk that raises its one field.
    pub rethrow: ShapeId,
}

#[derive(Clone, Debug)]
pub struct Program {
    pub codes: Vec<Code>,
    pub shapes: Vec<Shape>,
    pub statics: Vec<Object>,
    /// The shape of each top-level thunk.
    pub cafs: Vec<ShapeId>,
    pub bytes: Vec<Arc<[u8]>>,
    /// For each variable.
    pub reps: Vec<Rep>,
    /// What each `Mention::Position` leads to.
    pub positions: Vec<Vec<Mention>>,
    /// The roots of the Core program, in order.
    pub roots: Vec<Atom>,
    pub builtins: Builtins,
    /// For each variable that stands for something in the program's source.
    pub origins: Vec<Option<Arc<idler_core::Origin>>>,
    /// How many shapes the images have that were loaded before this one.
    pub earlier_shapes: usize,
}

impl Program {
    pub fn rep(&self, atom: Atom) -> Rep {
        atom.rep(&self.reps)
    }

    pub fn uses(&self, primitive: Primitive) -> bool {
        self.codes.iter().any(|code| code.uses(primitive))
    }
}

impl Code {
    pub fn uses(&self, primitive: Primitive) -> bool {
        let mut found = false;
        self.body
            .for_each_block(&mut |block| found |= block.statements.iter().any(|it| it.action.is_use_of(primitive)));
        found
    }
}

impl Atom {
    pub(crate) fn rep(self, reps: &[Rep]) -> Rep {
        match self {
            Atom::Var(var) => reps[var.index()],
            Atom::Word(_) | Atom::Bytes(_) => Rep::Word,
            Atom::Float(_) => Rep::Float,
            Atom::Double(_) => Rep::Double,
            Atom::Nullary(_) | Atom::Static(_) | Atom::Caf(_) => Rep::Pointer,
        }
    }

    pub fn mention(self) -> Option<Mention> {
        match self {
            Atom::Static(id) => Some(Mention::Static(id)),
            Atom::Caf(id) => Some(Mention::Caf(id)),
            _ => None,
        }
    }
}

pub(crate) fn atoms_of(vars: &[Var]) -> Vec<Atom> {
    vars.iter().copied().map(Atom::Var).collect()
}

impl Statement {
    pub(crate) fn new(results: Vec<Var>, action: Action) -> Self {
        Statement { results, action, safepoint: Safepoint::default() }
    }
}

impl JoinPoint {
    pub(crate) fn new(label: Label, params: Vec<Var>, body: Block) -> Self {
        JoinPoint { label, params, body, entry: Safepoint::default() }
    }
}

impl Action {
    pub fn is_use_of(&self, primitive: Primitive) -> bool {
        matches!(self, Action::Operate(Operation::Primitive(used), _) if *used == primitive)
    }

    pub(crate) fn for_each_atom_mut(&mut self, visit: impl FnMut(&mut Atom)) {
        match self {
            Action::Allocate(objects) => objects.iter_mut().flat_map(|it| &mut it.fields).for_each(visit),
            Action::Latent(thunk) => thunk.fields.iter_mut().for_each(visit),
            Action::Field { object: atom, .. } | Action::Evaluate(atom) => [atom].into_iter().for_each(visit),
            Action::Call(Call { arguments, .. }) | Action::Operate(_, arguments) => {
                arguments.iter_mut().for_each(visit)
            }
        }
    }

    pub fn for_each_atom(&self, visit: impl FnMut(Atom)) {
        match self {
            Action::Allocate(objects) => objects.iter().flat_map(|it| &it.fields).copied().for_each(visit),
            Action::Latent(thunk) => thunk.fields.iter().copied().for_each(visit),
            Action::Field { object: atom, .. } | Action::Evaluate(atom) => [*atom].into_iter().for_each(visit),
            Action::Call(Call { arguments, .. }) | Action::Operate(_, arguments) => {
                arguments.iter().copied().for_each(visit)
            }
        }
    }
}

impl End {
    /// One join point that is no loop, around `body`.
    pub(crate) fn join(label: Label, params: Vec<Var>, target: Block, body: Block) -> End {
        End::Join { points: vec![JoinPoint::new(label, params, target)], recursive: false, body: Box::new(body) }
    }

    /// Visits the blocks directly inside.
    pub(crate) fn for_each_child_mut(&mut self, visit: impl FnMut(&mut Block)) {
        match self {
            End::Switch { cases, default, .. } => {
                cases.iter_mut().map(|case| &mut case.1).chain(default.as_deref_mut()).for_each(visit)
            }
            End::Join { points, body, .. } => {
                [&mut **body].into_iter().chain(points.iter_mut().map(|point| &mut point.body)).for_each(visit)
            }
            _ => {}
        }
    }

    /// The atoms of this end itself, without those of the blocks inside it.
    pub fn atoms(&self) -> &[Atom] {
        match self {
            End::Return(atoms) | End::Jump(_, atoms) | End::TailCall(Call { arguments: atoms, .. }) => atoms,
            End::Update(atom) | End::Enter(atom) | End::Switch { on: atom, .. } => std::slice::from_ref(atom),
            End::Join { .. } | End::Unreachable => &[],
        }
    }
}

impl Block {
    /// Visits this block and every block inside it.
    pub fn for_each_block<'a>(&'a self, visit: &mut impl FnMut(&'a Block)) {
        visit(self);
        match &self.end {
            End::Switch { cases, default, .. } => {
                cases.iter().map(|case| &case.1).chain(default.as_deref()).for_each(|it| it.for_each_block(visit))
            }
            End::Join { points, body, .. } => {
                body.for_each_block(visit);
                points.iter().for_each(|point| point.body.for_each_block(visit));
            }
            _ => {}
        }
    }
}

impl From<End> for Block {
    fn from(end: End) -> Self {
        Block { statements: Vec::new(), end }
    }
}
