//! What is known of a Haskell value while a kernel is made. Only the numbers in it exist at run time.

use crate::captures::CaptureId;
use crate::language::{Label, Value};
use idler_core::{Binder, ConId, Expr, JoinPoint, Var};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone)]
pub enum Thing<'a> {
    /// A state token, or a value that is never looked at.
    Absent,
    Number(Value),
    /// A constructor, or with `None` an unboxed tuple.
    Data(Option<ConId>, Rc<[Thing<'a>]>),
    /// A pointer into the heap.
    Captured(CaptureId),
    Function(Rc<Function<'a>>),
    Thunk(Rc<Thunk<'a>>),
    /// The one of these whose position is that word. None is a thunk or a choice.
    Choice(Value, Rc<[Thing<'a>]>),
    /// The position of a join point among those that are open.
    Join(usize),
}

impl Thing<'_> {
    pub fn is(&self, other: &Self) -> bool {
        let all = |these: &[Self], those: &[Self]| {
            these.len() == those.len() && these.iter().zip(those).all(|(this, that)| this.is(that))
        };
        match (self, other) {
            (Thing::Absent, Thing::Absent) => true,
            (Thing::Number(a), Thing::Number(b)) => a == b,
            (Thing::Data(a, these), Thing::Data(b, those)) => a == b && all(these, those),
            (Thing::Captured(a), Thing::Captured(b)) => a == b,
            (Thing::Function(a), Thing::Function(b)) => a.code.is(&b.code) && all(&a.arguments, &b.arguments),
            (Thing::Thunk(a), Thing::Thunk(b)) => Rc::ptr_eq(a, b),
            (Thing::Choice(a, these), Thing::Choice(b, those)) => a == b && all(these, those),
            _ => false,
        }
    }

    /// Whether it means the same everywhere in the kernel.
    pub fn is_closed(&self) -> bool {
        match self {
            Thing::Absent | Thing::Captured(_) => true,
            Thing::Function(it) => it.code.scope.0.is_none() && it.arguments.iter().all(Thing::is_closed),
            _ => false,
        }
    }
}

/// Functions or join points that are in scope in each other.
#[derive(Clone, Copy)]
pub enum Group<'a> {
    Alone,
    Functions(&'a [(Binder, Expr)]),
    Points(&'a [JoinPoint]),
}

#[derive(Clone)]
pub struct Code<'a> {
    pub name: Option<&'a str>,
    pub params: &'a [Binder],
    pub body: &'a Expr,
    pub group: Group<'a>,
    /// Without its group.
    pub scope: Scope<'a>,
}

impl Code<'_> {
    pub fn is(&self, other: &Self) -> bool {
        let address = |code: &Self| code.scope.0.as_ref().map(Rc::as_ptr);
        std::ptr::eq(self.body, other.body) && address(self) == address(other)
    }
}

/// A function with fewer arguments than it takes.
pub struct Function<'a> {
    pub code: Code<'a>,
    pub arguments: Vec<Thing<'a>>,
}

impl<'a> From<Code<'a>> for Thing<'a> {
    fn from(code: Code<'a>) -> Self {
        Thing::Function(Rc::new(Function { code, arguments: Vec::new() }))
    }
}

/// Its code is copied to each place that needs it, unless it has been on every path there.
pub struct Thunk<'a> {
    pub name: Option<&'a str>,
    pub body: &'a Expr,
    pub scope: Scope<'a>,
    /// How many loops it is made in. The loop over the indices counts.
    pub depth: usize,
    pub results: RefCell<Vec<(Label, Thing<'a>)>>,
}

/// The variables that are bound inside the kernel.
#[derive(Clone, Default)]
pub struct Scope<'a>(Option<Rc<(Var, Thing<'a>, Scope<'a>)>>);

impl<'a> Scope<'a> {
    pub fn bind(&mut self, var: Var, thing: Thing<'a>) {
        self.0 = Some(Rc::new((var, thing, std::mem::take(self))));
    }

    pub fn with(&self, binders: &[Binder], things: &[Thing<'a>]) -> Self {
        let mut scope = self.clone();
        binders.iter().zip(things).for_each(|(binder, thing)| scope.bind(binder.var, thing.clone()));
        scope
    }

    pub fn with_group(&self, group: Group<'a>) -> Self {
        let mut inner = self.clone();
        let mut bind = |var, name, params, body| {
            inner.bind(var, Code { name, params, body, group, scope: self.clone() }.into());
        };
        match group {
            Group::Alone => {}
            Group::Points(points) => points.iter().for_each(|it| bind(it.label, None, &it.params, &it.body)),
            Group::Functions(bindings) => {
                for (binder, value) in bindings {
                    if let Expr::Lambda(params, body) = value {
                        bind(binder.var, binder.name.as_deref(), params, body);
                    }
                }
            }
        }
        inner
    }

    pub fn find(&self, var: Var) -> Option<&Thing<'a>> {
        std::iter::successors(self.0.as_deref(), |link| link.2.0.as_deref()).find(|it| it.0 == var).map(|it| &it.1)
    }
}
