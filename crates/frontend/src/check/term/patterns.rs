//! Patterns.

use super::Entry;
use crate::check::Checker;
use crate::check::build::{self, apply, lambda};
use crate::check::constraint::{Cause, Origin};
use crate::elaborated::{Binder, Constructor, Expr, Operand, Pattern, RepId, Variable};
use crate::interface::{ConstructorForm, DataConstructor};
use crate::resolved::{self, FieldBinding, Global, PatternKind};
use crate::types::{Substitution, Type};
use idler_diagnostics::Span;

impl Checker<'_> {
    /// Binds its variables. It enters a scope for each constructor that brings types or constraints with
    /// it, and the caller leaves those where the variables go out of scope.
    pub(super) fn check_pattern(&mut self, pattern: &resolved::Pattern, expected: &Type) -> Pattern {
        let span = pattern.span;
        match &pattern.kind {
            PatternKind::Wildcard => Pattern::Wildcard,
            PatternKind::Variable(variable) => Pattern::Variable(self.bind_pattern_variable(span, variable, expected)),
            PatternKind::As(variable, inner) => {
                let binder = self.bind_pattern_variable(span, variable, expected);
                Pattern::As(binder, Box::new(self.check_pattern(inner, expected)))
            }
            PatternKind::Bang(inner) => Pattern::Bang(Box::new(self.check_pattern(inner, expected))),
            PatternKind::Lazy(inner) => {
                let level = self.assumptions.level;
                let checked = self.check_pattern(inner, expected);
                inner.for_each_variable(&mut |variable, span| {
                    self.note_lazy_variable(span, variable, "in a lazy pattern")
                });
                if self.assumptions.level > level {
                    self.error(span, "a lazy pattern cannot match a constructor that hides a type or a constraint");
                }
                Pattern::Lazy(Box::new(checked))
            }
            PatternKind::Typed(inner, variables, signature) => {
                for variable in variables {
                    let unknown = self.fresh();
                    self.scoped_variables.insert(variable.number, unknown);
                }
                let ty = self.signature_type(signature);
                self.unify(span, expected, &ty);
                self.check_pattern(inner, &ty)
            }
            _ if matches!(self.head(expected), Type::Forall(_)) => {
                let whole = self.temporary();
                let origin = Origin { span, cause: Cause::Expression };
                let (instance, ty) = self.instantiate(Expr::Variable(whole.variable), expected, &origin);
                Pattern::View(
                    Box::new(lambda(vec![whole], instance)),
                    RepId::LAZY,
                    Box::new(self.check_pattern(pattern, &ty)),
                )
            }
            PatternKind::Literal(literal) => self.check_literal_pattern(span, literal, expected),
            PatternKind::Constructor(name, parts) => {
                self.check_constructor_pattern(pattern, name, expected, |_| parts.iter().map(Some).collect())
            }
            PatternKind::Record(name, fields) => {
                self.check_constructor_pattern(pattern, name, expected, |constructor| by_position(constructor, fields))
            }
            PatternKind::Tuple(parts) => {
                let types = self.expect_tuple(span, expected, parts.len(), false);
                let parts = parts.iter().zip(&types).map(|(part, ty)| self.check_pattern(part, ty));
                Pattern::Constructor(Constructor::tuple(types.len()), parts.collect())
            }
            PatternKind::UnboxedTuple(parts) => {
                let types = self.expect_tuple(span, expected, parts.len(), true);
                let parts = parts.iter().zip(&types).map(|(part, ty)| (self.check_pattern(part, ty), self.rep(ty)));
                Pattern::UnboxedTuple(parts.collect())
            }
            PatternKind::List(parts) => {
                let element = self.expect_list(span, expected);
                let parts: Vec<Pattern> = parts.iter().map(|part| self.check_pattern(part, &element)).collect();
                let (cons, nil) = (Constructor::cons(), Pattern::Constructor(Constructor::nil(), Vec::new()));
                parts.into_iter().rfold(nil, |tail, head| Pattern::Constructor(cons.clone(), vec![head, tail]))
            }
            PatternKind::View(function, inner, _) => {
                let result = self.fresh();
                let function = self.check(function, &self.known.function(expected.clone(), result.clone()));
                Pattern::View(Box::new(function), self.rep(&result), Box::new(self.check_pattern(inner, &result)))
            }
        }
    }

    fn bind_pattern_variable(&mut self, span: Span, variable: &resolved::Variable, ty: &Type) -> Binder {
        let binder = self.binder(variable, ty);
        match self.awaiting_pattern.remove(&binder.variable) {
            Some(declared) => self.unify(span, &declared, ty),
            None => drop(self.variables.insert(binder.variable, Entry::new(ty.clone()))),
        }
        binder
    }

    /// `parts` gives a pattern, or none, for each field.
    fn check_constructor_pattern<'p>(
        &mut self,
        whole: &resolved::Pattern,
        name: &Global,
        expected: &Type,
        parts: impl FnOnce(&DataConstructor) -> Vec<Option<&'p resolved::Pattern>>,
    ) -> Pattern {
        let span = whole.span;
        let Some(constructor) = self.find_constructor(name, span) else { return self.abandon_pattern(whole) };
        let parts = parts(&constructor);
        if parts.len() != constructor.fields.len() {
            let (takes, given) = (constructor.fields.len(), parts.len());
            let arguments = if takes == 1 { "argument" } else { "arguments" };
            self.error(
                span,
                format!("the constructor `{name}` takes {takes} {arguments}, but this pattern gives it {given}"),
            );
            return self.abandon_pattern(whole);
        }
        let mut substitution = self.instantiate_head(span, &constructor, expected);
        let origin = Origin { span, cause: Cause::Use(name.text.clone()) };
        let required: Vec<Expr> =
            constructor.required.iter().map(|it| self.want(it.substitute(&substitution), &origin)).collect();
        let dictionaries = self.assume_provided(&constructor, &mut substitution);
        let mut types = vec![self.known.bool.clone(); dictionaries.len()];
        let mut patterns: Vec<Pattern> = dictionaries.into_iter().map(Pattern::Variable).collect();
        types.extend(constructor.fields.iter().map(|field| field.substitute(&substitution)));
        patterns.extend(self.check_fields(&parts, &types[patterns.len()..]));
        match &constructor.form {
            ConstructorForm::Data(layout) => Pattern::Constructor(layout.clone(), patterns),
            ConstructorForm::Newtype => patterns.pop().unwrap_or(Pattern::Wildcard),
            ConstructorForm::Synonym { matcher, .. } => {
                patterns.insert(0, Pattern::Constructor(Constructor::bool(true), Vec::new()));
                types.insert(0, self.known.bool.clone());
                let parts = patterns.into_iter().zip(&types).map(|(pattern, ty)| (pattern, self.rep(ty))).collect();
                let matcher = apply(Expr::Variable(Variable::Global(*matcher)), required);
                Pattern::View(
                    Box::new(matcher),
                    self.rep(&Type::unboxed_tuple(types)),
                    Box::new(Pattern::UnboxedTuple(parts)),
                )
            }
        }
    }

    /// Fields are matched in the order in which they are written, which in a record need not be their own.
    fn check_fields(&mut self, parts: &[Option<&resolved::Pattern>], types: &[Type]) -> Vec<Pattern> {
        let mut written: Vec<_> =
            parts.iter().enumerate().filter_map(|(position, part)| Some((position, (*part)?))).collect();
        written.sort_by_key(|(_, part)| part.span.start);
        let (mut patterns, mut tests) = (vec![Pattern::Wildcard; types.len()], Vec::new());
        for (position, part) in written {
            patterns[position] = self.check_pattern(part, &types[position]);
            let is_view = matches!(part.kind, PatternKind::View(..));
            if is_view && patterns[position..].iter().skip(1).any(|it| !matches!(it, Pattern::Wildcard)) {
                tests.push(types.len());
            }
            if !matches!(patterns[position], Pattern::Wildcard | Pattern::Variable(_)) {
                tests.push(position);
            }
        }
        if tests.is_sorted() {
            return patterns;
        }
        tests.retain(|&position| position < types.len());
        // The fields are named where they stand, and a view on the last one then takes them in order.
        let (mut operands, mut reordered) = (Vec::new(), Vec::new());
        for position in tests {
            let binder = Binder { rep: self.rep(&types[position]), ..self.temporary() };
            operands.push((
                Operand { expr: Expr::Variable(binder.variable), rep: binder.rep, span: None },
                types[position].clone(),
            ));
            reordered.push((std::mem::replace(&mut patterns[position], Pattern::Variable(binder.clone())), binder.rep));
        }
        let (operands, tested): (Vec<_>, Vec<_>) = operands.into_iter().unzip();
        let ignored = Binder { rep: self.rep(&types[types.len() - 1]), ..self.temporary() };
        let gather = Box::new(lambda(vec![ignored], Expr::UnboxedTuple(operands)));
        let view =
            Pattern::View(gather, self.rep(&Type::unboxed_tuple(tested)), Box::new(Pattern::UnboxedTuple(reordered)));
        let last = match patterns.pop() {
            Some(Pattern::Variable(binder)) => Pattern::As(binder, Box::new(view)),
            _ => view,
        };
        patterns.push(last);
        patterns
    }

    /// The universal variables at which the constructor has the type `expected`.
    pub(super) fn instantiate_head(
        &mut self,
        span: Span,
        constructor: &DataConstructor,
        expected: &Type,
    ) -> Substitution {
        let substitution = self.fresh_for(&constructor.universals);
        self.unify(span, expected, &constructor.head.substitute(&substitution));
        substitution
    }

    fn assume_provided(&mut self, constructor: &DataConstructor, substitution: &mut Substitution) -> Vec<Binder> {
        if constructor.is_plain() {
            return Vec::new();
        }
        substitution.extend(self.skolems_for(&constructor.existentials));
        let context: Vec<Type> = constructor.context.iter().map(|it| it.substitute(substitution)).collect();
        let equalities =
            constructor.equalities.iter().map(|it| (it.0.substitute(substitution), it.1.substitute(substitution)));
        self.assume(&context, &equalities.collect::<Vec<_>>())
    }

    /// After an error, binds the variables so that their uses raise no more.
    fn abandon_pattern(&mut self, pattern: &resolved::Pattern) -> Pattern {
        pattern.for_each_variable(&mut |variable, _| {
            let ty = self.fresh();
            self.variables.entry(build::variable_of(variable)).or_insert(Entry::new(ty));
        });
        Pattern::Wildcard
    }

    /// Whether binding it in a `do` block needs `MonadFail`.
    pub(super) fn can_fail(&mut self, pattern: &resolved::Pattern) -> bool {
        match &pattern.kind {
            PatternKind::Wildcard | PatternKind::Variable(_) | PatternKind::Lazy(_) => false,
            PatternKind::Literal(_) | PatternKind::List(_) => true,
            PatternKind::As(_, inner)
            | PatternKind::Bang(inner)
            | PatternKind::View(_, inner, _)
            | PatternKind::Typed(inner, ..) => self.can_fail(inner),
            PatternKind::Tuple(parts) | PatternKind::UnboxedTuple(parts) => parts.iter().any(|it| self.can_fail(it)),
            PatternKind::Constructor(name, parts) => self.has_rivals(name) || parts.iter().any(|it| self.can_fail(it)),
            PatternKind::Record(name, fields) => {
                self.has_rivals(name) || fields.iter().any(|it| self.can_fail(&it.value))
            }
        }
    }

    fn has_rivals(&mut self, constructor: &Global) -> bool {
        self.environment.constructor(constructor).is_some_and(|constructor| match &constructor.form {
            ConstructorForm::Data(layout) => layout.family_size > 1,
            ConstructorForm::Newtype => false,
            ConstructorForm::Synonym { .. } => true,
        })
    }
}

/// For each field of the constructor, what is bound to it by name.
pub fn by_position<'f, T>(constructor: &DataConstructor, fields: &'f [FieldBinding<T>]) -> Vec<Option<&'f T>> {
    let bound = |label: &Global| fields.iter().find(|binding| binding.field == *label).map(|binding| &binding.value);
    (0..constructor.fields.len()).map(|position| constructor.labels.get(position).and_then(bound)).collect()
}
