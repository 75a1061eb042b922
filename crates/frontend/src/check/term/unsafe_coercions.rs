//! Uses of `unsafeCoerce`, which are settled once the types on both sides are known.

use crate::check::Checker;
use crate::check::build::{apply, lambda, library};
use crate::check::known::ARROW;
use crate::elaborated::{Constructor, Expr};
use crate::types::Type;
use idler_core::Rep;
use std::sync::Arc;

impl Checker<'_> {
    /// `ty` is the type of this use, and `plain` is what it becomes if one side is unlifted.
    pub(super) fn defer_unsafe_coercion(&mut self, plain: Expr, ty: &Type) -> Expr {
        let Some([from, to]) = ty.arguments_of(ARROW) else { return plain };
        let hole = self.hole();
        self.fill(hole, plain);
        self.unsafe_coercions.push((hole, [from.clone(), to.clone()]));
        Expr::Hole(hole)
    }

    /// The optimiser infers the shape of a lifted value from its uses, so it must not see through these.
    pub(in crate::check) fn settle_unsafe_coercions(&mut self) {
        for (hole, [from, to]) in std::mem::take(&mut self.unsafe_coercions) {
            if self.rep_so_far(&from) != Rep::Lazy || self.rep_so_far(&to) != Rep::Lazy {
                continue;
            }
            let opaque = library("Unsafe.Coerce", "unsafeCoerce");
            let coercion = match self.forged_dictionary(&from, &to) {
                Some(constructor) => {
                    let (function, method) = (self.temporary(), self.temporary());
                    let dictionary = apply(Expr::Constructor(constructor), [Expr::Variable(method.variable)]);
                    let taking_method = lambda(vec![method], apply(Expr::Variable(function.variable), [dictionary]));
                    lambda(vec![function], apply(opaque, [taking_method]))
                }
                None => opaque,
            };
            self.fill(hole, coercion);
        }
    }

    /// In GHC the dictionary of a class with one method is that method, so programs turn `C a => r` into
    /// `method -> r` to make an instance as they run. Here the method must be put in this constructor.
    fn forged_dictionary(&mut self, from: &Type, to: &Type) -> Option<Arc<Constructor>> {
        self.head_within_newtypes(to).arguments_of(ARROW)?;
        let Type::Forall(scheme) = self.head_within_newtypes(from) else { return None };
        let Type::Constructor(class, _) = self.head(scheme.context.first()?) else { return None };
        let dictionary = self.environment.type_constructor(&class)?.class()?.dictionary.clone();
        (dictionary.fields.len() == 1).then_some(dictionary)
    }
}
