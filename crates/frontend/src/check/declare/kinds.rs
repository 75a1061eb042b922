//! Checking the kinds of written types.
//!
//! A kind variable that the user names is an unknown here, so a kind may turn out less general than it
//! was written. Unlifted types have the kind `Type`.

use crate::check::Checker;
use crate::check::known::{ARROW, CONSTRAINT};
use crate::check::unify::Stuck;
use crate::check::variables::Level;
use crate::resolved::{self, Global, TypeBinder, TypeKind};
use crate::types::{Substitution, Type};
use idler_diagnostics::Span;

impl Checker<'_> {
    /// No scope restricts what a kind may be.
    pub(super) fn fresh_kind(&mut self) -> Type {
        self.fresh_at(Level::MAX)
    }

    pub(in crate::check) fn check_signature_kind(&mut self, written: &resolved::Type) {
        self.check_kind(written, &self.known.star.clone());
    }

    pub(super) fn check_context_kinds(&mut self, context: &[resolved::Type]) {
        let constraint = self.known.constraint.clone();
        context.iter().for_each(|it| self.check_kind(it, &constraint));
    }

    pub(super) fn check_kind(&mut self, written: &resolved::Type, expected: &Type) {
        match &written.kind {
            TypeKind::Tuple(parts) => {
                if let (Type::Unknown(_), Some(first)) = (self.head(expected), parts.first()) {
                    let kind = self.infer_kind(first);
                    let of_constraints = self.head(&kind).arguments_of(CONSTRAINT).is_some();
                    let whole = if of_constraints { self.known.constraint.clone() } else { self.known.star.clone() };
                    self.unify_kinds(first.span, &whole, &kind);
                    self.unify_kinds(written.span, expected, &whole);
                    return parts[1..].iter().for_each(|part| self.check_kind(part, &whole));
                }
                if self.head(expected).arguments_of(CONSTRAINT).is_none() {
                    self.unify_kinds(written.span, expected, &self.known.star.clone());
                }
                parts.iter().for_each(|part| self.check_kind(part, expected));
            }
            TypeKind::Forall(binders, body) => {
                self.binder_kinds(binders);
                self.check_kind(body, expected);
            }
            TypeKind::Qualified(context, body) => {
                self.check_context_kinds(context);
                self.check_kind(body, expected);
            }
            _ => {
                let found = self.infer_kind(written);
                self.unify_kinds(written.span, expected, &found);
            }
        }
    }

    pub(super) fn infer_kind(&mut self, written: &resolved::Type) -> Type {
        match &written.kind {
            TypeKind::Variable(local) => self.kind_of_variable(local.number),
            TypeKind::Constructor(name) => self.kind_of_constructor(name),
            TypeKind::Promoted(name) => match self.environment.constructor(name) {
                Some(constructor) => self.instantiate_kind(&constructor.signature),
                None => self.fresh_kind(),
            },
            TypeKind::Wildcard => self.fresh_kind(),
            TypeKind::Apply(function, argument) => {
                let kind = self.infer_kind(function);
                self.apply_kind(function.span, &kind, argument)
            }
            TypeKind::Function(parameter, result) => {
                self.check_signature_kind(parameter);
                self.check_signature_kind(result);
                self.known.star.clone()
            }
            TypeKind::UnboxedTuple(parts) => {
                parts.iter().for_each(|part| self.check_signature_kind(part));
                self.known.star.clone()
            }
            TypeKind::Tuple(_) | TypeKind::Forall(..) | TypeKind::Qualified(..) => {
                let kind = self.fresh_kind();
                self.check_kind(written, &kind);
                kind
            }
            TypeKind::Kinded(inner, kind) => {
                let kind = self.convert_kind(kind);
                self.check_kind(inner, &kind);
                kind
            }
            TypeKind::Natural(_) => Type::named("GHC.Types", "Nat", []),
            TypeKind::Symbol(_) => Type::named("GHC.Types", "Symbol", []),
        }
    }

    /// The kind of the named constructor applied to these arguments.
    pub(super) fn kind_of_application(&mut self, span: Span, name: &Global, arguments: &[resolved::Type]) -> Type {
        let kind = self.kind_of_constructor(name);
        arguments.iter().fold(kind, |kind, argument| self.apply_kind(span, &kind, argument))
    }

    fn apply_kind(&mut self, function: Span, kind: &Type, argument: &resolved::Type) -> Type {
        let (parameter, result) = match self.head(kind).arguments_of(ARROW) {
            Some([parameter, result]) => (parameter.clone(), result.clone()),
            _ => {
                let (parameter, result) = (self.fresh_kind(), self.fresh_kind());
                let arrow = self.known.function(parameter.clone(), result.clone());
                if self.try_unify(kind, &arrow, &mut Stuck::new()).is_err() {
                    let text = self.file.slice(function);
                    self.error(function.to(argument.span), format!("`{text}` is applied to more types than it takes"));
                }
                (parameter, result)
            }
        };
        self.check_kind(argument, &parameter);
        result
    }

    pub(in crate::check) fn kind_of_variable(&mut self, number: u32) -> Type {
        if let Some(kind) = self.variable_kinds.get(&number) {
            return kind.clone();
        }
        let kind = self.fresh_kind();
        self.variable_kinds.insert(number, kind.clone());
        kind
    }

    pub(super) fn kind_of_constructor(&mut self, name: &Global) -> Type {
        match self.environment.type_constructor(name) {
            Some(entity) => self.instantiate_kind(&entity.kind),
            None => self.fresh_kind(),
        }
    }

    pub(in crate::check) fn instantiate_kind(&mut self, kind: &Type) -> Type {
        let Type::Forall(scheme) = kind else { return kind.clone() };
        let substitution: Substitution = scheme.variables.iter().map(|it| (it.number, self.fresh_kind())).collect();
        self.instantiate_kind(&scheme.body.substitute(&substitution))
    }

    pub(super) fn binder_kinds(&mut self, binders: &[TypeBinder]) -> Vec<Type> {
        let kind_of = |binder: &TypeBinder| {
            self.provenance.binders.insert(binder.variable.number, binder.span);
            let kind = self.kind_of_variable(binder.variable.number);
            if let Some(written) = &binder.kind {
                let annotated = self.convert_kind(written);
                self.unify_kinds(binder.span, &annotated, &kind);
            }
            kind
        };
        binders.iter().map(kind_of).collect()
    }

    /// A written kind, with no quantifier in front and an unknown for each variable.
    pub(super) fn convert_kind(&mut self, written: &resolved::Type) -> Type {
        let scoped = std::mem::take(&mut self.scoped_variables);
        let mut kind = self.convert(written);
        self.scoped_variables = scoped;
        while let Type::Forall(scheme) = kind {
            kind = scheme.body.clone();
        }
        kind.rewrite(&mut |part| {
            let Type::Bound(number) = part else { return None };
            let unknown = self.fresh_kind();
            Some(self.kind_variables.entry(*number).or_insert(unknown).clone())
        })
    }

    /// A copy in which what is still unknown is quantified.
    pub(in crate::check) fn generalise_kind(&mut self, kind: &Type) -> Type {
        let mut unknowns = self.unknowns_in(kind);
        unknowns.sort_unstable();
        unknowns.dedup();
        let variables: Vec<_> = unknowns.iter().map(|_| self.fresh_variable("k")).collect();
        let body = self.resolved(kind).rewrite(&mut |part| match part {
            Type::Unknown(unknown) => unknowns.binary_search(unknown).ok().map(|position| variables[position].ty()),
            _ => None,
        });
        Type::forall(variables, Vec::new(), body)
    }

    pub(super) fn unify_kinds(&mut self, span: Span, expected: &Type, found: &Type) {
        let mut stuck = Stuck::new();
        let clash = self.try_unify(expected, found, &mut stuck).is_err();
        let infinite = stuck.iter().any(|(a, b)| [a, b].iter().any(|it| matches!(self.follow(it), Type::Unknown(_))));
        if !clash && !infinite {
            return;
        }
        let missing = self.parameter_kinds(found).len().saturating_sub(self.parameter_kinds(expected).len());
        let mut printer = self.printer();
        let (text, expected, found) = (self.file.slice(span), printer.show(expected), printer.show(found));
        let cause = match missing {
            0 => format!("`{text}` has the wrong kind"),
            1 => format!("`{text}` needs one more argument"),
            _ => format!("`{text}` needs {missing} more arguments"),
        };
        self.error(span, format!("{cause}: expected the kind `{expected}`, but found `{found}`"));
    }

    pub(in crate::check) fn parameter_kinds(&mut self, kind: &Type) -> Vec<Type> {
        let (mut parameters, mut rest) = (Vec::new(), self.head(kind));
        while let Some([parameter, result]) = rest.arguments_of(ARROW) {
            parameters.push(parameter.clone());
            rest = self.head(result);
        }
        parameters
    }
}
