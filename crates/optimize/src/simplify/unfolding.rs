//! The code of functions that may be inlined, and the decision to inline them.

use super::state::{Continuation, Frame, Known, Simplifier};
use super::{Globals, Phase, fusion};
use crate::occurrence::{self, Occurrence};
use crate::size::{fits, node_size};
use crate::variables;
use crate::vectors::CONSUME_DELAYED;
use idler_core::{Atom, Binder, Expr, Inline, known};

/// How much larger than its call a function may be, and still be inlined anywhere.
const TINY: u32 = 3;
/// The size, less discounts, up to which a call is inlined if something is known of its surroundings.
const THRESHOLD: u32 = 22;
const JOIN_THRESHOLD: u32 = 4;
const LARGEST_LOCAL: u32 = 150;
const LARGEST_JOIN_POINT: u32 = 24;
const LARGEST_GLOBAL: u32 = 600;
/// Past this even an `INLINE` pragma is not followed, since each in a chain of them may double the code.
const LARGEST_ASKED_FOR: u32 = 2000;
/// The threshold for the only use of a function. Beyond it the call costs little beside the body.
const ONLY_USE_THRESHOLD: u32 = 70;
/// A kernel must know the functions that it calls, so up to this size its maker is copied for each that it is given.
const LARGEST_KERNEL_MAKER: u32 = 1500;

/// The gain from knowing a function that is called, and from knowing one that is called in a loop.
const CALL_DISCOUNT: u32 = 25;
const LOOP_CALL_DISCOUNT: u32 = 250;
const FUSION_DISCOUNT: u32 = 120;
const RESULT_DISCOUNT: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Eagerness {
    Always,
    OnlyUse,
    IfWorthwhile,
    JoinPoint,
    IfTiny,
}

/// How much smaller or faster the code gets when an argument is known.
#[derive(Clone, Copy, Default)]
struct Discount {
    data: u32,
    function: u32,
    fusible_list: u32,
}

#[derive(Default)]
struct Guidance {
    size: u32,
    discounts: Vec<Discount>,
    /// It may return a constructor or lambda.
    returns_value: bool,
    returns_fusible_list: bool,
    has_loop: bool,
}

pub struct Unfolding {
    /// A lambda, whose own variables are numbered from `first`.
    code: Expr,
    first: u32,
    occurrences: Vec<Occurrence>,
    eagerness: Eagerness,
    guidance: Guidance,
}

impl Unfolding {
    /// `None` if no call would be inlined. The code is analysed already.
    pub(super) fn of_global(
        code: &Expr,
        occurrences: &[Occurrence],
        eagerness: Eagerness,
        globals: &Globals,
    ) -> Option<Self> {
        let Expr::Lambda(params, body) = code else { return None };
        let guidance = Guidance::of(params, body, eagerness, LARGEST_GLOBAL, globals)?;
        Some(Unfolding { code: code.clone(), first: 0, occurrences: occurrences.to_vec(), eagerness, guidance })
    }

    pub fn of_local(params: &[Binder], body: &Expr, eagerness: Eagerness, simplifier: &Simplifier) -> Option<Self> {
        let largest = if eagerness == Eagerness::JoinPoint { LARGEST_JOIN_POINT } else { LARGEST_LOCAL };
        let guidance = Guidance::of(params, body, eagerness, largest, simplifier.globals)?;
        let (mut code, first) = (Expr::Lambda(params.to_vec(), Box::new(body.clone())), simplifier.next_var());
        let occurrences = occurrence::analyse_function(&mut code, first, simplifier.globals.surroundings.constructors);
        Some(Unfolding { code, first, occurrences, eagerness, guidance })
    }

    pub fn returns_fusible_list(&self) -> bool {
        self.guidance.returns_fusible_list
    }
}

impl Guidance {
    fn of(params: &[Binder], body: &Expr, eagerness: Eagerness, largest: u32, globals: &Globals) -> Option<Self> {
        let unconditional = eagerness == Eagerness::Always;
        let mut makes_kernel = false;
        if globals.summary(known::COMPILE_KERNEL).is_some() && fits(body, LARGEST_KERNEL_MAKER) {
            body.for_each_global(|id| makes_kernel |= id == known::COMPILE_KERNEL);
        }
        if !makes_kernel && !fits(body, if unconditional { LARGEST_ASKED_FOR } else { largest }) {
            return None;
        }
        let guidance = Guidance { discounts: vec![Discount::default(); params.len()], ..Guidance::default() };
        let mut survey = Survey { params, globals, guidance };
        let size = survey.visit(body, true, false);
        let mut guidance = Guidance { size, ..survey.guidance };
        for discount in guidance.discounts.iter_mut().filter(|it| makes_kernel && it.function > 0) {
            discount.function = LARGEST_KERNEL_MAKER;
        }
        let arguments: u32 = guidance.discounts.iter().map(|it| it.data.max(it.function).max(it.fusible_list)).sum();
        let result = if guidance.returns_fusible_list { FUSION_DISCOUNT } else { RESULT_DISCOUNT };
        (unconditional || guidance.accepts(eagerness, Some(arguments + result))).then_some(guidance)
    }

    /// The discount is `None` if nothing is known of the arguments or of what becomes of the result.
    fn accepts(&self, eagerness: Eagerness, discount: Option<u32>) -> bool {
        let call = 1 + self.discounts.len() as u32;
        match (eagerness, discount) {
            (Eagerness::Always, _) => true,
            (Eagerness::JoinPoint, None | Some(0)) => self.size <= 2,
            (Eagerness::JoinPoint, Some(discount)) => self.size <= JOIN_THRESHOLD + discount,
            (Eagerness::IfTiny, _) => self.size <= call,
            (Eagerness::OnlyUse, _) => self.size <= ONLY_USE_THRESHOLD + 2 * discount.unwrap_or(0),
            (_, None) => self.size <= call + TINY,
            // A copy of a loop pays only if it is specialised to a function, or fused.
            (_, Some(discount)) if self.has_loop && discount < CALL_DISCOUNT => false,
            (_, Some(discount)) => self.size <= call + THRESHOLD + discount,
        }
    }
}

struct Survey<'a> {
    params: &'a [Binder],
    globals: &'a Globals<'a>,
    guidance: Guidance,
}

impl Survey<'_> {
    fn discount(&mut self, atom: &Atom, add: impl FnOnce(&mut Discount)) {
        if let Some(position) = atom.as_var().and_then(|var| self.params.iter().position(|param| param.var == var)) {
            add(&mut self.guidance.discounts[position]);
        }
    }

    /// Gives the size.
    fn visit(&mut self, expr: &Expr, tail: bool, looping: bool) -> u32 {
        let mut size = node_size(expr);
        self.guidance.has_loop |= matches!(expr, Expr::LetRec(..) | Expr::JoinRec(..));
        match expr {
            Expr::Apply(function, atoms) => self.call(function, atoms, tail, looping),
            Expr::Construct(..) | Expr::Tuple(_) | Expr::Atom(Atom::Literal(_)) => self.guidance.returns_value |= tail,
            Expr::Primitive(_, atoms) => atoms.iter().for_each(|atom| self.discount(atom, |it| it.data += 1)),
            Expr::Lambda(_, body) => {
                self.guidance.returns_value |= tail;
                size += self.visit(body, false, looping);
            }
            Expr::Let(_, value, body) => size += self.visit(value, false, looping) + self.visit(body, tail, looping),
            Expr::LetRec(bindings, body) => {
                size += bindings.iter().map(|(_, value)| self.visit(value, false, true)).sum::<u32>();
                size += self.visit(body, tail, looping);
            }
            Expr::Join(..) | Expr::JoinRec(..) => {
                let looping = looping || matches!(expr, Expr::JoinRec(..));
                expr.for_each_child(|child| size += self.visit(child, tail, looping));
            }
            Expr::Case(scrutinee, _, alternatives) => {
                let (mut total, mut largest) = (0, 0);
                for alternative in alternatives {
                    let size = self.visit(&alternative.body, tail, looping);
                    (total, largest) = (total + size, largest.max(size));
                }
                if let Expr::Atom(atom) = &**scrutinee {
                    self.discount(atom, |it| it.data += 2 + size + total - largest);
                }
                size += total + self.visit(scrutinee, false, looping);
            }
            Expr::Atom(_) | Expr::Foreign(..) | Expr::Jump(..) => {}
        }
        size
    }

    fn call(&mut self, function: &Atom, atoms: &[Atom], tail: bool, looping: bool) {
        let gain = if looping { LOOP_CALL_DISCOUNT } else { CALL_DISCOUNT };
        self.discount(function, |it| it.function = it.function.max(gain));
        let Atom::Global(id) = function else { return };
        if self.globals.phase < Phase::Closing {
            self.guidance.returns_fusible_list |= tail && fusion::is_producer(*id, self.globals);
            if let (known::FOLDR, [_, _, list, ..])
            | (known::APPEND, [list, ..])
            | (known::CONSUME | CONSUME_DELAYED, [_, list]) = (*id, atoms)
            {
                self.discount(list, |it| it.fusible_list = FUSION_DISCOUNT);
            }
        }
        // A function that is passed on is worth what it is worth to the callee.
        if let Known::Function(callee) = self.globals.known(*id)
            && let Some(unfolding) = &callee.unfolding
        {
            for (atom, inner) in atoms.iter().zip(&unfolding.guidance.discounts) {
                self.discount(atom, |it| it.function = it.function.max(inner.function / 2));
            }
        }
    }
}

impl Simplifier<'_> {
    /// A fresh copy of the code, if this call should be inlined.
    pub fn try_unfolding(
        &mut self,
        unfolding: &Unfolding,
        arguments: &[Atom],
        continuation: &Continuation,
    ) -> Option<Expr> {
        let Unfolding { code, first, occurrences, eagerness, guidance } = unfolding;
        // The size of a definition that is itself always inlined counts many times over.
        let copied = *eagerness == Eagerness::OnlyUse && self.inline == Inline::Always;
        let eagerness = if copied { Eagerness::IfWorthwhile } else { *eagerness };
        let wanted = guidance.accepts(eagerness, self.discount(guidance, arguments, continuation));
        if !wanted || !self.may_grow() {
            return None;
        }
        let copy = variables::shifted(code, *first, self.next_var());
        self.add_variables(occurrences);
        Some(copy)
    }

    fn discount(&self, guidance: &Guidance, arguments: &[Atom], continuation: &Continuation) -> Option<u32> {
        let result = match continuation.last() {
            _ if arguments.len() > guidance.discounts.len() => Some(RESULT_DISCOUNT),
            Some(Frame::Fold { .. } | Frame::Consume(..)) if guidance.returns_fusible_list => Some(FUSION_DISCOUNT),
            Some(_) if guidance.returns_value => Some(RESULT_DISCOUNT),
            Some(_) => Some(0),
            None => None,
        };
        let discounts = arguments.iter().zip(&guidance.discounts).map(|(atom, it)| self.argument_discount(atom, it));
        discounts.chain([result]).flatten().reduce(|sum, discount| sum + discount)
    }

    fn argument_discount(&self, argument: &Atom, discount: &Discount) -> Option<u32> {
        let gain = match self.suspended(argument).map(last_expression) {
            Some(Expr::Lambda(..)) => discount.function,
            Some(Expr::Construct(..)) => discount.data,
            Some(Expr::Apply(function, atoms)) => match self.known(&self.resolve(function.clone())) {
                Known::Function(callee) if atoms.len() < callee.params.len() => discount.function,
                _ if self.is_fusible(argument) => discount.fusible_list,
                _ => discount.data.min(1),
            },
            Some(_) => discount.data.min(1),
            None => {
                let atom = self.resolve(argument.clone());
                match (&atom, self.known(&atom)) {
                    (_, Known::Function(_) | Known::Partial(..)) => discount.function,
                    (Atom::Literal(_), _) | (_, Known::Construct(..)) => discount.data,
                    _ => 0,
                }
            }
        };
        (gain > 0).then_some(gain)
    }
}

/// The end of straight-line code.
pub fn last_expression(expr: &Expr) -> &Expr {
    match expr {
        Expr::Let(_, _, body) | Expr::LetRec(_, body) => last_expression(body),
        Expr::Case(_, _, alternatives) if alternatives.len() == 1 => last_expression(&alternatives[0].body),
        _ => expr,
    }
}
