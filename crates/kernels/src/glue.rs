//! The Core that fills a kernel's frame from the heap, and hands it to the crate `devices`.
//!
//! It evaluates and allocates nothing once it has the frame, so no collection can move the arrays that it names.

use crate::captures::{Aspect, CaptureId, Captures, Path};
use crate::descriptor::encode;
use idler_abi::kernel::Descriptor;
use idler_core::*;

pub struct Glue<'a> {
    program: &'a Program,
    next: u32,
}

fn word(value: usize) -> Atom {
    Atom::Literal(Literal::Word(value as i64))
}

fn alternative(pattern: Pattern, body: Expr) -> Alternative {
    Alternative { pattern, body }
}

/// Straight-line code that passes a state token along.
struct Sequence {
    state: Atom,
    statements: Vec<(Expr, Binder, Pattern)>,
}

impl Sequence {
    fn new(state: Atom) -> Self {
        Sequence { state, statements: Vec::new() }
    }

    fn then(self, last: Expr) -> Expr {
        self.statements.into_iter().rfold(last, |body, (scrutinee, binder, pattern)| {
            Expr::Case(Box::new(scrutinee), binder, vec![alternative(pattern, body)])
        })
    }

    fn finish(self) -> Expr {
        let state = self.state.clone();
        self.then(Expr::Atom(state))
    }
}

/// A kernel's frame, and what goes in it.
struct Frame<'a> {
    array: Atom,
    captures: &'a Captures,
}

impl<'a> Glue<'a> {
    pub fn new(program: &'a Program, definition: &Definition) -> Self {
        Glue { program, next: definition.body.var_limit() }
    }

    fn binder(&mut self, rep: Rep) -> Binder {
        self.next += 1;
        Binder::new(Var(self.next - 1), rep)
    }

    fn bind(&mut self, code: &mut Sequence, value: Expr, rep: Rep) -> Atom {
        let binder = self.binder(rep);
        let atom = Atom::Var(binder.var);
        code.statements.push((value, binder, Pattern::Default));
        atom
    }

    fn bind_pair(&mut self, code: &mut Sequence, value: Expr, reps: [Rep; 2]) -> [Atom; 2] {
        let (pair, fields) = (self.binder(Rep::Tuple(reps.clone().into())), reps.map(|rep| self.binder(rep)));
        let atoms = fields.each_ref().map(|field| Atom::Var(field.var));
        code.statements.push((value, pair, Pattern::Tuple(fields.into())));
        atoms
    }

    /// `Compiled isLight (\verb a b state -> ..)`
    pub fn compiled(&mut self, descriptor: &Descriptor, captures: &Captures) -> Expr {
        let params = [Rep::Word, Rep::Word, Rep::Word, Rep::State].map(|rep| self.binder(rep));
        let [verb, a, b, state] = params.each_ref().map(|param| Atom::Var(param.var));
        let mut code = Sequence::new(state.clone());
        let allocate = Expr::Primitive(Primitive::NewByteArray, vec![word(8 * captures.slots.len()), state]);
        let [state, array] = self.bind_pair(&mut code, allocate, [Rep::State, Rep::Value]);
        code.state = state;
        let frame = Frame { array, captures };
        for slot in 0..captures.slots.len() {
            self.write(&mut code, &frame, slot, word(0), &Rep::Word);
        }
        for (id, capture) in (0..).map(CaptureId).zip(&captures.values) {
            if let Path::Root(atom) = &capture.path {
                self.pass(&mut code, &frame, id, atom.clone());
            }
        }
        let (integer, address) = (CType::Signed { bits: 64 }, CType::Address);
        let call = |symbol: &str, params: &[CType], result, atoms| {
            let (symbol, params, result) = (symbol.into(), params.to_vec(), Some(result));
            Expr::Foreign(ForeignCall { symbol, params, result, effectful: true, may_block: false }.into(), atoms)
        };
        let find_limit = call("idler_heap_limit", &[], address, vec![code.state.clone()]);
        let [state, limit] = self.bind_pair(&mut code, find_limit, [Rep::State, Rep::Address]);
        let encoded = Atom::Literal(Literal::Bytes(encode(descriptor).into()));
        let types = [address, CType::Bytes, address, integer, integer, integer];
        let step = call("idler_kernel_step", &types, integer, vec![encoded, frame.array, limit, verb, a, b, state]);
        let function = self.binder(Rep::Lazy);
        let result = Expr::Construct(
            known::COMPILED_KERNEL,
            vec![word((!descriptor.has_loops).into()), Atom::Var(function.var)],
        );
        Expr::Let(function, Box::new(Expr::Lambda(params.into(), Box::new(code.then(step)))), Box::new(result))
    }

    fn write(&mut self, code: &mut Sequence, frame: &Frame, slot: usize, value: Atom, rep: &Rep) {
        let (element, index) = match rep {
            Rep::Float => (Element::Float, 2 * slot),
            Rep::Double => (Element::Double, slot),
            Rep::Address => (Element::Addr, slot),
            _ => (Element::Int, slot),
        };
        let store = Primitive::Access(Access { mode: AccessMode::Write, place: Place::ByteArray, element });
        let store = Expr::Primitive(store, vec![frame.array.clone(), word(index), value, code.state.clone()]);
        code.state = self.bind(code, store, Rep::State);
    }

    /// Writes what the slots say of a value and its parts, as far as they are evaluated.
    fn pass(&mut self, code: &mut Sequence, frame: &Frame, id: CaptureId, atom: Atom) {
        if !frame.captures.is_needed(id) {
            return;
        }
        if frame.captures.values[id.0].rep != Rep::Lazy {
            return self.pass_evaluated(code, frame, id, atom);
        }
        let [found, value] =
            self.bind_pair(code, Expr::Primitive(Primitive::Peek, vec![atom]), [Rep::Word, Rep::Value]);
        let mut inner = Sequence::new(code.state.clone());
        self.pass_evaluated(&mut inner, frame, id, value);
        let missed = alternative(Pattern::Word(0), Expr::Atom(code.state.clone()));
        let alternatives = vec![missed, alternative(Pattern::Default, inner.finish())];
        let test = Expr::Case(Box::new(Expr::Atom(found)), self.binder(Rep::Word), alternatives);
        code.state = self.bind(code, test, Rep::State);
    }

    fn pass_evaluated(&mut self, code: &mut Sequence, frame: &Frame, id: CaptureId, value: Atom) {
        for (slot, (_, aspect)) in frame.captures.slots.iter().enumerate().filter(|(_, slot)| slot.0 == id) {
            let mut find = |primitive, rep: Rep| {
                (self.bind(code, Expr::Primitive(primitive, vec![value.clone()]), rep.clone()), rep)
            };
            let (atom, rep) = match aspect {
                Aspect::Evaluated => (word(1), Rep::Word),
                Aspect::Number => (value.clone(), frame.captures.values[id.0].rep.clone()),
                Aspect::Tag => find(Primitive::DataToTag, Rep::Word),
                Aspect::Size => find(Primitive::ByteArraySize, Rep::Word),
                Aspect::Contents => find(Primitive::ByteArrayContents, Rep::Address),
            };
            self.write(code, frame, slot, atom, &rep);
        }
        let mut parts = std::collections::BTreeMap::<ConId, Vec<_>>::new();
        for (part, capture) in (0..).map(CaptureId).zip(&frame.captures.values) {
            if let Path::Field(parent, constructor, index) = capture.path
                && parent == id
            {
                parts.entry(constructor).or_default().push((part, index));
            }
        }
        if parts.is_empty() {
            return;
        }
        let mut alternatives = Vec::new();
        for (constructor, parts) in parts {
            let reps = &self.program.constructors[&constructor].fields;
            let fields: Vec<_> = reps.iter().map(|rep| self.binder(rep.clone())).collect();
            let mut inner = Sequence::new(code.state.clone());
            parts
                .into_iter()
                .for_each(|(part, index)| self.pass(&mut inner, frame, part, Atom::Var(fields[index].var)));
            alternatives.push(alternative(Pattern::Constructor(constructor, fields), inner.finish()));
        }
        alternatives.push(alternative(Pattern::Default, Expr::Atom(code.state.clone())));
        let test = Expr::Case(Box::new(Expr::Atom(value)), self.binder(Rep::Value), alternatives);
        code.state = self.bind(code, test, Rep::State);
    }
}
