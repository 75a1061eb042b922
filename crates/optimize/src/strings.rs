//! Makes one shared constant of each string literal, so that it is unpacked once.
//!
//! A string on the way to an error is unpacked on the spot instead, which needs no code for a thunk.

use crate::build::{self, Statement};
use crate::schedule::{self, Group};
use idler_core::{Atom, Binder, Definition, Expr, GlobalId, Inline, Literal, Pattern, Program, Rep, known};
use rustc_hash::FxHashMap;

/// A constant keeps all its characters alive, so a longer string is left to be streamed.
const LONGEST_SHARED: usize = 4096;

pub fn share_strings(program: &mut Program) {
    // The summary is the number of arguments with which a definition never returns.
    schedule::bottom_up::<Option<usize>>(program, |Group { definitions, .. }, surroundings| {
        let mut results = Vec::new();
        for mut definition in definitions {
            let mut sharer = Sharer { diverging: surroundings.summaries, constants: Vec::new() };
            let arity = definition.body.params().len();
            let diverges = match &mut definition.body {
                Expr::Lambda(_, body) => sharer.visit(body),
                body => literal(body).is_none() && sharer.visit(body),
            };
            results.extend(sharer.constants.into_iter().map(|constant| (constant, None)));
            results.push((definition, diverges.then_some(arity)));
        }
        results
    });
}

fn literal(expr: &Expr) -> Option<&[u8]> {
    let Expr::Apply(Atom::Global(known::UNPACK_STRING), atoms) = expr else { return None };
    if let [Atom::Literal(Literal::Bytes(bytes))] = &atoms[..] { Some(bytes) } else { None }
}

struct Sharer<'a> {
    diverging: &'a FxHashMap<GlobalId, Option<usize>>,
    constants: Vec<Definition>,
}

impl Sharer<'_> {
    fn share(&mut self, expr: &mut Expr) {
        let Some(bytes) = literal(expr).filter(|bytes| bytes.len() <= LONGEST_SHARED) else { return };
        let name = format!("\"{}\"", bytes.escape_ascii());
        let id = GlobalId::of("GHC.Types", &name);
        let body = std::mem::replace(expr, Expr::Atom(Atom::Global(id)));
        let (module, inline) = ("GHC.Types".into(), Inline::Never);
        self.constants.push(Definition { id, module, name: name.into(), inline, dictionary: false, body });
    }

    /// Says whether the expression never returns.
    fn visit(&mut self, expr: &mut Expr) -> bool {
        match expr {
            Expr::Let(binder, value, body) => {
                let cold = self.visit(body);
                if cold && literal(value).is_some() {
                    let binder = Binder { rep: Rep::Value, ..binder.clone() };
                    *expr = Statement::Case(build::take(value), binder, Pattern::Default).before(build::take(body));
                } else {
                    self.visit(value);
                }
                cold
            }
            Expr::Case(scrutinee, _, alternatives) => {
                let cold = alternatives.iter_mut().fold(true, |cold, it| cold & self.visit(&mut it.body));
                if cold && literal(scrutinee).is_some() { true } else { cold | self.visit(scrutinee) }
            }
            Expr::Apply(Atom::Global(id), atoms) if self.diverging.get(id) == Some(&Some(atoms.len())) => true,
            Expr::Primitive(primitive, _) => primitive.info().purity.never_returns(),
            _ => {
                self.share(expr);
                expr.for_each_child_mut(|child| _ = self.visit(child));
                false
            }
        }
    }
}
