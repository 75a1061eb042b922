//! Makes optimised Core announce each access to what threads can share.

use idler_abi::Observation;
use idler_core::{
    AccessMode, Alternative, Atom, Binder, Expr, ForeignCall, Literal, Pattern, Place, Primitive, Program, Rep, Var,
};
use std::sync::Arc;

/// The functions of the C library that only compute, or look at what no schedule can change.
const HARMLESS: [&str; 12] = [
    "__errno_location",
    "calloc",
    "free",
    "getenv",
    "malloc",
    "memchr",
    "memcmp",
    "memcpy",
    "memmove",
    "memset",
    "realloc",
    "strlen",
];

const TOKEN: Atom = Atom::Literal(Literal::Absent(Rep::State));

/// All memory that is reached by address counts as one word of this.
const NO_OBJECT: Atom = Atom::Literal(Literal::Absent(Rep::Lazy));

pub fn instrument(program: &mut Program) {
    let mut definitions: Vec<_> = program.definitions.values_mut().collect();
    definitions.sort_by_key(|definition| definition.id);
    let mut instrumenter = Instrumenter { sites: 0, vars: 0 };
    for definition in definitions {
        instrumenter.vars = definition.body.var_limit();
        instrumenter.rewrite(&mut definition.body);
    }
}

struct Instrumenter {
    sites: u64,
    vars: u32,
}

/// An observation, with its object, the bytes in an element, the first element and their count.
struct Announcement(Observation, Atom, u64, Atom, Atom);

fn word(number: u64) -> Atom {
    Atom::Literal(Literal::Word(number as i64))
}

fn about(what: Observation, object: &Atom) -> Announcement {
    Announcement(what, object.clone(), 8, word(0), word(1))
}

fn announcements(primitive: Primitive, atoms: &[Atom]) -> Vec<Announcement> {
    use Observation::{Boundary, Load, LoadVariable, Source, Store};
    use Primitive::*;
    let span = |what, width, first: usize, count| {
        Announcement(what, atoms[first].clone(), width, atoms[first + 1].clone(), count)
    };
    let copy = |width| vec![span(Source, width, 0, atoms[4].clone()), span(Store, width, 2, atoms[4].clone())];
    vec![match primitive {
        ReadMutVar => about(LoadVariable, &atoms[0]),
        WriteMutVar | ExchangeMutVar | SwapMutVarIf | ModifyMutVar => about(Store, &atoms[0]),
        ReadArray => span(Load, 8, 0, word(1)),
        WriteArray | FetchAdd => span(Store, 8, 0, word(1)),
        SetByteArray => span(Store, 1, 0, atoms[2].clone()),
        CopyArray => return copy(8),
        CopyByteArray => return copy(1),
        Access(access) => {
            let what = match access.mode {
                AccessMode::Index => return Vec::new(),
                AccessMode::Read => Load,
                AccessMode::Write => Store,
            };
            match access.place {
                Place::ByteArray => span(what, access.element.bytes(), 0, word(1)),
                Place::Address => about(what, &NO_OBJECT),
            }
        }
        TryTakeMVar => about(Observation::TryTake, &atoms[0]),
        TryReadMVar => about(Observation::TryRead, &atoms[0]),
        TryPutMVar => about(Observation::TryPut, &atoms[0]),
        ThreadStatus => about(Observation::Status, &atoms[0]),
        Fork => about(Observation::Fork, &NO_OBJECT),
        SetMask | Catch | Raise | RaiseIO => about(Boundary, &NO_OBJECT),
        _ => return Vec::new(),
    }]
}

impl Instrumenter {
    fn binder(&mut self, rep: Rep) -> Binder {
        self.vars += 1;
        Binder::new(Var(self.vars - 1), rep)
    }

    fn rewrite(&mut self, expr: &mut Expr) {
        expr.for_each_child_mut(|child| self.rewrite(child));
        let before = match expr {
            Expr::Primitive(primitive, atoms) => announcements(*primitive, atoms),
            Expr::Foreign(call, _) if call.effectful => {
                // A call that may block is a request, which the verifier answers.
                let may_block = !(HARMLESS.contains(&&*call.symbol) || idler_host::only_computes(&call.symbol));
                *call = Arc::new(ForeignCall { may_block, ..ForeignCall::clone(call) });
                may_block.then(|| about(Observation::Call, &NO_OBJECT)).into_iter().collect()
            }
            _ => return,
        };
        let mut rewritten = std::mem::replace(expr, Expr::Atom(TOKEN));
        if let Expr::Primitive(Primitive::Catch, atoms) = &mut rewritten {
            let binder = self.binder(Rep::Lazy);
            let action = self.announcing_return(std::mem::replace(&mut atoms[0], Atom::Var(binder.var)));
            rewritten = Expr::Let(binder, Box::new(action), Box::new(rewritten));
        }
        *expr = before.into_iter().rev().fold(rewritten, |rest, announcement| self.announce(announcement, rest));
    }

    fn announce(&mut self, Announcement(what, object, width, first, count): Announcement, body: Expr) -> Expr {
        self.sites += 1;
        let atoms = vec![word(what.encode(width)), word(self.sites), object, first, count, TOKEN];
        let rest = vec![Alternative { pattern: Pattern::Default, body }];
        Expr::Case(Box::new(Expr::Primitive(Primitive::Observe, atoms)), self.binder(Rep::State), rest)
    }

    /// An exception can come after the last operation of the action, and still meet its handler.
    fn announcing_return(&mut self, action: Atom) -> Expr {
        let (token, fields) = (self.binder(Rep::State), vec![self.binder(Rep::State), self.binder(Rep::Lazy)]);
        let result = Expr::Tuple(fields.iter().map(|field| Atom::Var(field.var)).collect());
        let body = self.announce(about(Observation::Boundary, &NO_OBJECT), result);
        let whole = self.binder(Rep::Tuple([Rep::State, Rep::Lazy].into()));
        let call = Box::new(Expr::Apply(action, vec![Atom::Var(token.var)]));
        let rest = vec![Alternative { pattern: Pattern::Tuple(fields), body }];
        Expr::Lambda(vec![token], Box::new(Expr::Case(call, whole, rest)))
    }
}
