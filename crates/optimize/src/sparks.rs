//! Finds the sparks that need no thunk unless another worker takes them. See Note [Latent sparks].
//!
//! Such a value is sparked where it is bound, and later evaluated at most once by the same code. Each
//! evaluation becomes a test of whether the spark was taken, and a copy of its expression for when it was not.

use crate::build::{self, Statement};
use crate::schedule;
use crate::size::size;
use crate::variables::{self, Supply};
use idler_core::{Alternative, Atom, Binder, Expr, JoinPoint, Pattern, Primitive, Program, Purity, Rep, Var};
use rustc_hash::{FxHashMap, FxHashSet};

/// For all the copies of one sparked expression.
const LARGEST_COPIES: u32 = 240;
/// How many bindings and sparks may stand between a binding and its own spark.
const NEARBY: usize = 16;

pub fn make_sparks_latent(program: &mut Program) {
    schedule::each_definition(program, |definition, _| {
        let mut has_sparks = false;
        definition.body.walk(&mut |node| has_sparks |= matches!(node, Expr::Primitive(Primitive::Par, _)));
        if has_sparks {
            let mut states = FxHashSet::default();
            let mut note = |binder: &Binder| states.extend((binder.rep == Rep::State).then_some(binder.var));
            definition.body.walk(&mut |node| node.for_each_binder(&mut note));
            Sparker { supply: Supply::after(&definition.body), states }.visit(&mut definition.body);
        }
        Vec::new()
    });
}

/// Whether the expression starts, after other bindings and sparks, by sparking the variable.
fn is_sparked(name: &Atom, expr: &Expr) -> bool {
    fn sparked(expr: &Expr) -> Option<&Atom> {
        let Expr::Case(scrutinee, ..) = expr else { return None };
        if let Expr::Primitive(Primitive::Par | Primitive::LatentPar, atoms) = &**scrutinee {
            atoms.first()
        } else {
            None
        }
    }
    let steps = std::iter::successors(Some(expr), |expr| match expr {
        Expr::Let(_, _, body) => Some(body),
        Expr::Case(_, _, alternatives) if sparked(expr).is_some() => Some(&alternatives.first()?.body),
        _ => None,
    });
    steps.take(NEARBY).any(|step| sparked(step) == Some(name))
}

struct Sparker {
    supply: Supply,
    states: FxHashSet<Var>,
}

impl Sparker {
    fn visit(&mut self, expr: &mut Expr) {
        expr.for_each_child_mut(|child| self.visit(child));
        let Expr::Let(binder, value, body) = expr else { return };
        let name = Atom::Var(binder.var);
        if matches!(**value, Expr::Atom(_) | Expr::Lambda(..) | Expr::Construct(..)) || !is_sparked(&name, body) {
            return;
        }
        let mut uses = Uses { name: &name, states: &self.states, labels: FxHashMap::default(), places: 0 };
        if uses.visit(body).is_none_or(|path| path.evaluations != 1) || uses.places * size(value) > LARGEST_COPIES {
            return;
        }
        self.reclaim(body, &name, value);
        let spark = Expr::Primitive(Primitive::LatentPar, vec![name]);
        **body = Statement::Case(spark, self.supply.binder(Rep::Word), Pattern::Default).before(build::take(body));
    }

    /// Replaces each use of the spark.
    fn reclaim(&mut self, expr: &mut Expr, name: &Atom, value: &Expr) {
        match expr {
            Expr::Primitive(Primitive::Par, atoms) if atoms[0] == *name => *expr = Expr::Atom(build::word(1)),
            Expr::Atom(atom) if atom == name => {
                let mut copy = value.clone();
                variables::renumber(&mut copy, &mut self.supply);
                let alternatives = vec![
                    Alternative { pattern: Pattern::Word(0), body: copy },
                    Alternative { pattern: Pattern::Default, body: build::take(expr) },
                ];
                let test = Expr::Primitive(Primitive::IsTaken, vec![name.clone()]);
                *expr = Expr::Case(Box::new(test), self.supply.binder(Rep::Word), alternatives);
            }
            _ => {
                let is_use =
                    matches!(expr, Expr::Case(scrutinee, ..) if matches!(&**scrutinee, Expr::Atom(it) if it == name));
                expr.for_each_child_mut(|child| self.reclaim(child, name, value));
                if is_use {
                    self.unbox(expr);
                }
            }
        }
    }

    /// Lets a result that is computed in place, and taken apart at once, go without its box.
    fn unbox(&mut self, case: &mut Expr) {
        let Expr::Case(scrutinee, whole, alternatives) = case else { return };
        let [Alternative { pattern: Pattern::Constructor(id, fields), body }] = &mut alternatives[..] else { return };
        let label = self.supply.var();
        build::for_each_tail(scrutinee, &mut |tail| {
            *tail = match build::take(tail) {
                Expr::Construct(built, atoms) if built == *id => Expr::Jump(label, atoms),
                Expr::Primitive(primitive, atoms) if primitive.info().purity.never_returns() => {
                    let binder = self.supply.binder(build::evaluated(&primitive.info().result));
                    Expr::Case(Box::new(Expr::Primitive(primitive, atoms)), binder, Vec::new())
                }
                other => {
                    let fields: Vec<Binder> = fields.iter().map(|field| self.supply.like(field)).collect();
                    let jump = Expr::Jump(label, build::atoms_of(&fields));
                    Statement::Case(other, self.supply.binder(Rep::Value), Pattern::Constructor(*id, fields))
                        .before(jump)
                }
            }
        });
        let rebuilt =
            Statement::Let(Binder { rep: Rep::Lazy, ..whole.clone() }, Expr::Construct(*id, build::atoms_of(fields)));
        let point = JoinPoint { label, params: std::mem::take(fields), body: rebuilt.before(build::take(body)) };
        *case = Statement::Join(point).before(build::take(scrutinee));
    }
}

/// What the paths from some place on do with a sparked variable.
#[derive(Clone, Copy, Default)]
struct Path {
    /// The most on any of them.
    evaluations: usize,
    /// One may block, which would leave the spark where nobody looks for it.
    blocks: bool,
}

impl Path {
    fn or(self, other: Path) -> Path {
        Path { evaluations: self.evaluations.max(other.evaluations), blocks: self.blocks || other.blocks }
    }
}

struct Uses<'a> {
    name: &'a Atom,
    states: &'a FxHashSet<Var>,
    labels: FxHashMap<Var, Path>,
    places: u32,
}

impl Uses<'_> {
    fn mentions(&self, closure: &Expr) -> bool {
        let mut found = false;
        closure.walk(&mut |node| node.for_each_atom(|atom| found |= atom == self.name));
        found
    }

    /// `None` if the spark cannot be latent.
    fn visit(&mut self, expr: &Expr) -> Option<Path> {
        let blocks = |blocks| Some(Path { evaluations: 0, blocks });
        match expr {
            Expr::Atom(atom) => {
                self.places += u32::from(atom == self.name);
                Some(Path { evaluations: usize::from(atom == self.name), blocks: false })
            }
            Expr::Primitive(Primitive::Par, _) => blocks(false),
            Expr::Let(_, value, body) => self.visit(body).filter(|_| !self.mentions(value)),
            Expr::LetRec(bindings, body) => {
                self.visit(body).filter(|_| bindings.iter().all(|it| !self.mentions(&it.1)))
            }
            Expr::Join(point, body) => {
                let inside = self.visit(&point.body)?;
                self.labels.insert(point.label, inside);
                self.visit(body)
            }
            Expr::JoinRec(points, body) => {
                let before = self.places;
                let inside = self.any(points.iter().map(|point| &point.body))?;
                if self.places > before || (inside.blocks && inside.evaluations > 0) {
                    return None;
                }
                self.labels.extend(points.iter().map(|point| (point.label, inside)));
                self.visit(body)
            }
            Expr::Case(scrutinee, _, alternatives) => {
                let (first, rest) = (self.visit(scrutinee)?, self.any(alternatives.iter().map(|it| &it.body))?);
                let whole = Path { evaluations: first.evaluations + rest.evaluations, ..first.or(rest) };
                (!first.blocks || rest.evaluations == 0).then_some(whole)
            }
            _ if self.mentions(expr) => None,
            Expr::Jump(label, _) => Some(self.labels.get(label).copied().unwrap_or_default()),
            Expr::Apply(_, atoms) => {
                blocks(atoms.iter().any(|atom| atom.as_var().is_some_and(|it| self.states.contains(&it))))
            }
            Expr::Primitive(Primitive::Ordered | Primitive::LatentPar, _) => blocks(false),
            Expr::Primitive(primitive, _) => blocks(primitive.info().purity == Purity::Barrier),
            Expr::Foreign(call, _) => blocks(call.may_block && call.effectful),
            Expr::Lambda(..) | Expr::Construct(..) | Expr::Tuple(_) => blocks(false),
        }
    }

    fn any<'e>(&mut self, mut branches: impl Iterator<Item = &'e Expr>) -> Option<Path> {
        branches.try_fold(Path::default(), |all, branch| Some(all.or(self.visit(branch)?)))
    }
}
