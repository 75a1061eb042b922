//! Constraints: those that are wanted, those that are given, and the scopes that relate the two.

use super::Checker;
use super::build::{self, apply};
use super::known::{COERCIBLE, EQUALITY, HAS_CALL_STACK, IMPLICIT_PARAMETER};
use super::variables::Level;
use crate::elaborated::{Binder, Constructor, Expr, HoleId};
use crate::resolved::Text;
use crate::types::{Name, Scheme, Type, tuple_size};
use idler_diagnostics::Span;
use std::rc::Rc;

/// How many superclasses deep a given constraint is followed. Only a cyclic hierarchy reaches it.
const SUPERCLASS_DEPTH: u32 = 16;

pub enum Constraint {
    Predicate(Wanted),
    Equality(Equality),
    Implication(Implication),
}

#[derive(Clone)]
pub struct Wanted {
    pub predicate: Type,
    /// Where its dictionary goes.
    pub hole: HoleId,
    pub origin: Origin,
    /// How many instances lie between it and the constraint that the program asked for.
    pub depth: u32,
}

#[derive(Clone)]
pub struct Origin {
    pub span: Span,
    pub cause: Cause,
}

#[derive(Clone)]
pub enum Cause {
    Use(Text),
    Expression,
    /// The overloaded number at this position in `Checker::numbers`.
    Number(usize),
    Do,
    FailablePattern,
    Superclass(Name),
    Deriving(Name),
}

#[derive(Clone)]
pub struct Equality {
    pub left: Type,
    pub right: Type,
    pub origin: Rc<Mismatch>,
}

/// The whole types whose parts an equality relates.
pub struct Mismatch {
    pub span: Span,
    pub expected: Type,
    pub found: Type,
}

/// What is wanted inside a scope.
pub struct Implication {
    /// With their superclasses.
    pub givens: Vec<Given>,
    pub wanted: Vec<Constraint>,
}

#[derive(Clone)]
pub struct Given {
    pub predicate: Type,
    pub evidence: HoleId,
}

/// What holds at the place being checked or solved.
#[derive(Default)]
pub struct Assumptions {
    /// See Note [Levels].
    pub level: Level,
    /// Note [Untouchable unknowns]
    ///
    /// Under a given `a ~ Int`, an unknown from outside that must equal `Int` might be `Int` or `a`. So
    /// such unknowns, those below this level, are left for the code outside to solve. If it does not,
    /// they are forced in the end: that is sound, though the type found may not be the most general.
    pub touchable_from: Level,
    pub givens: Vec<Given>,
    /// The givens before this position lie outside a function whose type is being inferred. They do not
    /// supply its implicit parameters, since each of its callers does.
    pub implicits_from: usize,
    /// Given equalities of a family application and a type.
    pub equations: Vec<(Name, Rc<[Type]>, Type)>,
    /// The positions of the equations being matched. Matching one reduces its arguments, which must not use it.
    pub equations_in_use: Vec<usize>,
    refined: Vec<u32>,
    stand_ins: Vec<(Level, Type, Type)>,
    scopes: Vec<Scope>,
}

/// What `leave` restores.
struct Scope {
    givens: Vec<Given>,
    outer_wanted: Vec<Constraint>,
    touchable_from: Level,
    outer_givens: usize,
    outer_equations: usize,
    outer_refined: usize,
}

impl Checker<'_> {
    /// The dictionary for a constraint, to be found later.
    pub(super) fn want(&mut self, predicate: Type, origin: &Origin) -> Expr {
        if predicate.arguments_of(HAS_CALL_STACK).is_some() {
            return self.call_stack(origin);
        }
        let hole = self.hole();
        self.wanted.push(Constraint::Predicate(Wanted { predicate, hole, origin: origin.clone(), depth: 0 }));
        Expr::Hole(hole)
    }

    /// Enters a scope in which these constraints hold, and gives the binders of their dictionaries.
    pub(super) fn assume(&mut self, context: &[Type], equalities: &[(Type, Type)]) -> Vec<Binder> {
        let mut givens = Vec::new();
        let mut binders = Vec::new();
        for predicate in context {
            let binder = self.dictionary_binder(predicate);
            self.add_given(predicate, Expr::Variable(binder.variable), 0, &mut givens);
            binders.push(binder);
        }
        for (left, right) in equalities {
            self.add_given(&self.known.equality(left.clone(), right.clone()), build::unit(), 0, &mut givens);
        }
        self.enter(givens);
        binders
    }

    /// Enters the scope of a scheme, and gives the binders of its dictionaries and its body.
    /// If it is a signature, its variables come into scope.
    pub(super) fn assume_scheme(&mut self, scheme: &Scheme, signature: bool) -> (Vec<Binder>, Type) {
        let skolems = self.skolems_for(&scheme.variables);
        let context: Vec<Type> = scheme.context.iter().map(|it| it.substitute(&skolems)).collect();
        let body = scheme.body.substitute(&skolems);
        if signature {
            self.bring_into_scope(&skolems);
        }
        (self.assume(&context, &[]), body)
    }

    pub(super) fn dictionary_binder(&mut self, predicate: &Type) -> Binder {
        // These are passed like dictionaries, but specialising on them would gain nothing.
        let plain = [HAS_CALL_STACK, IMPLICIT_PARAMETER, EQUALITY, COERCIBLE]
            .iter()
            .any(|&class| predicate.arguments_of(class).is_some());
        Binder { dictionary: !plain, ..self.temporary() }
    }

    /// Adds the constraint and all that follows from it.
    pub(super) fn add_given(&mut self, predicate: &Type, evidence: Expr, depth: u32, givens: &mut Vec<Given>) {
        let predicate = self.head(predicate);
        if depth > SUPERCLASS_DEPTH || givens.iter().any(|given| self.same(&given.predicate, &predicate)) {
            return;
        }
        let hole = self.hole();
        self.fill(hole, evidence);
        givens.push(Given { predicate: predicate.clone(), evidence: hole });
        if let Type::Forall(scheme) = &predicate
            && let Type::Constructor(class, arguments) = &scheme.body
        {
            for (position, superclass) in self.superclasses(class, arguments).into_iter().enumerate() {
                let binders: Vec<Binder> = scheme.context.iter().map(|it| self.dictionary_binder(it)).collect();
                let selector = build::variable(&build::superclass_selector(class, position));
                let selected = apply(selector, [apply(Expr::Hole(hole), build::uses(&binders))]);
                let quantified = Type::forall(scheme.variables.clone(), scheme.context.clone(), superclass);
                self.add_given(&quantified, build::lambda(binders, selected), depth + 1, givens);
            }
        }
        let Type::Constructor(name, arguments) = &predicate else { return };
        if let Some(size) = tuple_size(name) {
            for (position, part) in arguments.iter().enumerate() {
                let selector = self.selector(&Constructor::tuple(size), position, false);
                self.add_given(part, apply(selector, [Expr::Hole(hole)]), depth + 1, givens);
            }
        }
        for (position, superclass) in self.superclasses(name, arguments).iter().enumerate() {
            let selector = build::variable(&build::superclass_selector(name, position));
            self.add_given(superclass, apply(selector, [Expr::Hole(hole)]), depth + 1, givens);
        }
    }

    pub(super) fn superclasses(&mut self, class: &Name, arguments: &[Type]) -> Vec<Type> {
        let entity = self.environment.type_constructor(class);
        let Some(class) = entity.as_ref().and_then(|it| it.class()) else { return Vec::new() };
        let substitution = super::bind_parameters(&class.parameters, arguments);
        class.superclasses.iter().map(|it| it.substitute(&substitution)).collect()
    }

    pub(super) fn enter(&mut self, givens: Vec<Given>) {
        let assumptions = &self.assumptions;
        let mut scope = Scope {
            givens: Vec::new(),
            outer_wanted: std::mem::take(&mut self.wanted),
            touchable_from: assumptions.touchable_from,
            outer_givens: assumptions.givens.len(),
            outer_equations: assumptions.equations.len(),
            outer_refined: assumptions.refined.len(),
        };
        self.assumptions.level += 1;
        givens.iter().for_each(|given| self.take_given(given));
        if self.assumptions.touchable_from == self.assumptions.level {
            self.revisit_stuck(scope.outer_equations);
        }
        scope.givens = givens;
        self.assumptions.scopes.push(scope);
    }

    fn take_given(&mut self, given: &Given) {
        let predicate = self.head(&given.predicate);
        match predicate.arguments_of(EQUALITY) {
            Some([left, right]) => self.assume_equal(left, right),
            _ => self.assumptions.givens.push(Given { predicate, evidence: given.evidence }),
        }
    }

    /// New equalities may let the families in earlier givens reduce, and so say more.
    fn revisit_stuck(&mut self, outer_equations: usize) {
        for position in 0..outer_equations {
            let (family, arguments, right) = self.assumptions.equations[position].clone();
            let arguments = self.heads(&arguments);
            if let Some(reduced) = self.reduce_by_equations(&family, &arguments) {
                self.assume_equal(&reduced, &right);
            }
        }
        let mut revealed = Vec::new();
        for _ in 0..SUPERCLASS_DEPTH {
            let is_stuck = |given: &&Given| !matches!(given.predicate, Type::Constructor(..) | Type::Forall(_));
            let stuck: Vec<Given> = self.assumptions.givens.iter().filter(is_stuck).cloned().collect();
            let taken = revealed.len();
            for given in stuck {
                if matches!(self.head(&given.predicate), Type::Constructor(..)) {
                    self.add_given(&given.predicate, Expr::Hole(given.evidence), 0, &mut revealed);
                }
            }
            if revealed.len() == taken {
                break;
            }
            revealed[taken..].iter().for_each(|given| self.take_given(given));
        }
    }

    /// Leaves the innermost scope. What is still wanted in it becomes an implication.
    pub(super) fn leave(&mut self) {
        let assumptions = &mut self.assumptions;
        let Some(scope) = assumptions.scopes.pop() else { return };
        assumptions.level -= 1;
        assumptions.touchable_from = scope.touchable_from;
        assumptions.givens.truncate(scope.outer_givens);
        assumptions.equations.truncate(scope.outer_equations);
        for skolem in assumptions.refined.drain(scope.outer_refined..) {
            self.skolems[skolem as usize].refinement = None;
        }
        let wanted = std::mem::replace(&mut self.wanted, scope.outer_wanted);
        if !wanted.is_empty() {
            self.wanted.push(Constraint::Implication(Implication { givens: scope.givens, wanted }));
        }
    }

    pub(super) fn leave_to(&mut self, level: Level) {
        while self.assumptions.level > level {
            self.leave();
        }
    }

    /// An equality with an unknown says nothing yet: it is looked at again each time its scope is entered.
    fn assume_equal(&mut self, left: &Type, right: &Type) {
        let (left, right) = (self.head(left), self.head(right));
        if self.same(&left, &right) {
            return;
        }
        self.assumptions.touchable_from = self.assumptions.level;
        match (&left, &right) {
            (Type::Unknown(_), _) | (_, Type::Unknown(_)) => {}
            (Type::Family(name, arguments), other) if !self.mentions(other, &left) => {
                self.assumptions.equations.push((name.clone(), arguments.clone(), other.clone()));
            }
            (other, Type::Family(name, arguments)) if !self.mentions(other, &right) => {
                self.assumptions.equations.push((name.clone(), arguments.clone(), other.clone()));
            }
            (&Type::Skolem(a), &Type::Skolem(b)) => self.refine(a.max(b), &Type::Skolem(a.min(b))),
            (&Type::Skolem(skolem), other) | (other, &Type::Skolem(skolem)) => self.refine(skolem, other),
            _ => {
                if let (Some(a), Some(b)) = (left.unapply(), right.unapply()) {
                    self.assume_equal(&a.0, &b.0);
                    self.assume_equal(&a.1, &b.1);
                }
            }
        }
    }

    fn mentions(&mut self, whole: &Type, part: &Type) -> bool {
        self.same(whole, part) || self.head(whole).any_child(|child| self.mentions(child, part))
    }

    fn refine(&mut self, skolem: u32, ty: &Type) {
        let rigid = Type::Skolem(skolem);
        let ty = self.normal_form(ty).rewrite(&mut |part| match part {
            Type::Family(name, arguments) if self.mentions(part, &rigid) => {
                let stand_in = self.stand_in(part);
                self.assumptions.equations.push((name.clone(), arguments.clone(), stand_in.clone()));
                Some(stand_in)
            }
            _ => None,
        });
        if !self.mentions(&ty, &rigid) {
            self.skolems[skolem as usize].refinement = Some(ty);
            self.assumptions.refined.push(skolem);
        }
    }

    /// A rigid variable that names a family application, to break the cycle in `a ~ [Element a]`.
    /// It is the same one each time that the scope is entered.
    fn stand_in(&mut self, application: &Type) -> Type {
        let level = self.assumptions.level;
        let earlier = self.assumptions.stand_ins.clone();
        if let Some((.., stand_in)) = earlier.into_iter().find(|it| it.0 == level && self.same(&it.1, application)) {
            return stand_in;
        }
        let stand_in = self.skolem_at(format!("({})", self.show(application)).into(), level);
        self.assumptions.stand_ins.push((level, application.clone(), stand_in.clone()));
        stand_in
    }
}

/// Visits the predicates and equalities, inside implications too.
pub fn for_each_leaf<'c>(constraints: &'c [Constraint], visit: &mut impl FnMut(&'c Constraint)) {
    for constraint in constraints {
        match constraint {
            Constraint::Implication(implication) => for_each_leaf(&implication.wanted, visit),
            leaf => visit(leaf),
        }
    }
}
