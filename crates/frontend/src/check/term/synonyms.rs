//! Pattern synonyms. Each becomes a matcher, as [`ConstructorForm::Synonym`] describes, and perhaps a builder.

use crate::check::Checker;
use crate::check::build::{self, companion, exhaustive, lambda, lazy};
use crate::check::constraint::{Cause, Origin};
use crate::check::known::ARROW;
use crate::elaborated::{Constructor, Expr, Literal, Operand, Pattern};
use crate::interface::{ConstructorForm, DataConstructor, Value, ValueForm};
use crate::resolved::{self, At, MatchKind, PatternSynonym, TypeKind};
use crate::types::{Type, TypeVariable};
use idler_core::{Inline, Rep};
use idler_diagnostics::Span;

/// The parts of a synonym's type. See [`DataConstructor`].
struct Signature {
    universals: Vec<TypeVariable>,
    required: Vec<Type>,
    existentials: Vec<TypeVariable>,
    provided: Vec<Type>,
    fields: Vec<Type>,
    head: Type,
}

impl Checker<'_> {
    pub(super) fn check_pattern_synonym(&mut self, synonym: &PatternSynonym, span: Span) {
        let (signature, matcher) = match &synonym.signature {
            Some(written) => {
                let signature = self.synonym_signature(written, synonym);
                let matcher = self.check_matcher(synonym, span, &signature);
                (signature, matcher)
            }
            None => self.infer_matcher(synonym),
        };
        let Signature { universals, required, existentials, provided, fields, head } = signature;
        let matcher_name = companion("match", &synonym.name);
        self.define(&matcher_name, Inline::Default, matcher);
        let variables = universals.iter().chain(&existentials).cloned().collect();
        let context = required.iter().chain(&provided).cloned().collect();
        let builder = synonym.builder.as_ref().map(|_| companion("build", &synonym.name).id());
        let constructor = DataConstructor {
            name: synonym.name.clone(),
            signature: Type::forall(variables, context, self.known.curried(&fields, head.clone())),
            universals,
            required,
            head,
            existentials,
            equalities: Vec::new(),
            context: provided,
            fields,
            labels: synonym.fields.clone(),
            shape: synonym.shape,
            fixity: resolved::Fixity::default(),
            form: ConstructorForm::Synonym { matcher: matcher_name.id(), builder },
        };
        self.environment.constructors.declare(&synonym.name, constructor.clone());
        self.define_synonym_selectors(&constructor, At(span));
    }

    /// Reads `forall universals. required => forall existentials. provided => fields -> head`.
    fn synonym_signature(&mut self, written: &resolved::Type, synonym: &PatternSynonym) -> Signature {
        self.check_signature_kind(written);
        let (mut variables, mut contexts, mut rest) = (Vec::new(), Vec::new(), written);
        loop {
            match &rest.kind {
                TypeKind::Forall(binders, body) => {
                    variables.extend(self.type_variables(binders));
                    rest = body;
                }
                TypeKind::Qualified(context, body) if contexts.len() < 2 => {
                    contexts.push(self.convert_context(context));
                    rest = body;
                }
                _ => break,
            }
        }
        let (mut head, mut fields) = (self.convert(rest), Vec::new());
        while fields.len() < synonym.parameters.len() {
            let (field, result) = match self.head(&head).arguments_of(ARROW) {
                Some([field, result]) => (field.clone(), result.clone()),
                _ => {
                    self.error(written.span, format!("`{}` has more parameters than this signature", synonym.name));
                    (self.fresh(), self.fresh())
                }
            };
            fields.push(field);
            head = result;
        }
        let mut contexts = contexts.into_iter();
        let (required, provided) = (contexts.next().unwrap_or_default(), contexts.next().unwrap_or_default());
        let is_universal = |it: &TypeVariable| required.iter().chain([&head]).any(|ty| ty.mentions(it.number));
        let (universals, existentials) = variables.into_iter().partition(is_universal);
        Signature { universals, required, existentials, provided, fields, head }
    }

    fn check_matcher(&mut self, synonym: &PatternSynonym, span: Span, signature: &Signature) -> Expr {
        let level = self.assumptions.level;
        let mut substitution = self.skolems_for(&signature.universals);
        let required: Vec<Type> = signature.required.iter().map(|it| it.substitute(&substitution)).collect();
        let dictionaries = self.assume(&required, &[]);
        self.bring_into_scope(&substitution);
        let head = signature.head.substitute(&substitution);
        let pattern = self.check_pattern(&synonym.pattern, &head);
        substitution.extend(self.fresh_for(&signature.existentials));
        let origin = Origin { span, cause: Cause::Expression };
        let mut results: Vec<Operand> =
            signature.provided.iter().map(|it| lazy(self.want(it.substitute(&substitution), &origin))).collect();
        let mut reps = vec![Rep::Lazy; results.len()];
        for ((value, found), field) in self.synonym_parameters(synonym).into_iter().zip(&signature.fields) {
            let field = field.substitute(&substitution);
            let value = self.subsume(value, &found, &field, &origin);
            results.push(self.operand(value, &field));
            reps.push(self.rep_so_far(&field));
        }
        self.leave_to(level);
        lambda(dictionaries, self.matcher(&head, pattern, results, reps))
    }

    fn infer_matcher(&mut self, synonym: &PatternSynonym) -> (Signature, Expr) {
        self.enter(Vec::new());
        let (level, head) = (self.assumptions.level, self.fresh());
        let fields: Vec<Type> = synonym.parameters.iter().map(|_| self.fresh()).collect();
        let pattern = self.check_pattern(&synonym.pattern, &head);
        let mut results = Vec::new();
        for ((value, found), field) in self.synonym_parameters(synonym).into_iter().zip(&fields) {
            self.unify(synonym.pattern.span, field, &found);
            results.push(self.operand(value, field));
        }
        self.leave_to(level);
        let generalisation = self.generalise(&[self.known.curried(&fields, head.clone())], false);
        let reps = fields.iter().map(|field| self.rep_so_far(field)).collect();
        let matcher = lambda(generalisation.dictionaries, self.matcher(&head, pattern, results, reps));
        let signature = Signature {
            universals: generalisation.variables,
            required: generalisation.context,
            existentials: Vec::new(),
            provided: Vec::new(),
            fields: fields.iter().map(|field| self.abstracted(field, &generalisation.skolems)).collect(),
            head: self.abstracted(&head, &generalisation.skolems),
        };
        (signature, matcher)
    }

    fn synonym_parameters(&mut self, synonym: &PatternSynonym) -> Vec<(Expr, Type)> {
        let variables = synonym.parameters.iter().cloned().map(resolved::Variable::Local);
        variables.filter_map(|variable| self.infer_variable(synonym.pattern.span, &variable)).collect()
    }

    fn matcher(&mut self, head: &Type, pattern: Pattern, results: Vec<Operand>, reps: Vec<Rep>) -> Expr {
        let absent = |(result, rep): (&Operand, Rep)| Operand {
            span: None,
            expr: Expr::Literal(Literal::Unboxed(idler_core::Literal::Absent(rep))),
            rep: result.rep,
        };
        let nothing = results.iter().zip(reps).map(absent).collect();
        let answer = |matched: bool, results: Vec<Operand>| {
            Expr::UnboxedTuple(
                std::iter::once(lazy(Expr::Constructor(Constructor::bool(matched)))).chain(results).collect(),
            )
        };
        let clauses = vec![
            build::clause(vec![pattern], answer(true, results)),
            build::clause(vec![Pattern::Wildcard], answer(false, nothing)),
        ];
        Expr::Function(vec![self.rep(head)], exhaustive(clauses))
    }

    fn define_synonym_selectors(&mut self, constructor: &DataConstructor, at: At) {
        for (label, field) in constructor.labels.iter().zip(&constructor.fields) {
            let function = self.known.function(constructor.head.clone(), field.clone());
            let ty = Type::forall(constructor.universals.clone(), constructor.required.clone(), function);
            let selectable = !constructor.existentials.iter().any(|variable| field.mentions(variable.number));
            if selectable {
                let value = self.supply.fresh(label.text.clone());
                let parts =
                    constructor.labels.iter().map(|it| if it == label { at.bind(&value) } else { at.wildcard() });
                let clause = at.clause(vec![at.destruct(constructor.name.clone(), parts)], at.local(&value));
                let selector =
                    resolved::Match { kind: MatchKind::Function(label.text.clone()), ..at.clauses(vec![clause]) };
                let body = self.under(&ty, false, |checker, expected| checker.check_function(&selector, expected));
                self.define(label, Inline::Default, body);
            }
            let form = ValueForm::Field { constructors: vec![constructor.name.clone()], selectable };
            self.environment.values.declare(label, Value { ty, form });
        }
    }

    /// Takes the record apart with the synonym, and builds it again.
    pub(super) fn update_through_synonym(
        &mut self,
        at: At,
        synonym: &DataConstructor,
        record: &resolved::Expr,
        values: Vec<Option<&resolved::Expr>>,
    ) -> resolved::Expr {
        let old: Vec<_> = synonym.labels.iter().map(|label| self.supply.fresh(label.text.clone())).collect();
        let pattern = at.destruct(synonym.name.clone(), old.iter().map(|it| at.bind(it)));
        let new = values.into_iter().zip(&old).map(|(value, old)| value.cloned().unwrap_or_else(|| at.local(old)));
        let clause = at.clause(vec![pattern], at.construct(synonym.name.clone(), new));
        let clauses = resolved::Match { kind: MatchKind::Case, ..at.clauses(vec![clause]) };
        at.expr(resolved::ExprKind::Case(Box::new(record.clone()), Box::new(clauses)))
    }

    pub(in crate::check) fn check_builder(&mut self, synonym: &PatternSynonym) {
        if let (Some(builder), Some(constructor)) = (&synonym.builder, self.environment.constructor(&synonym.name)) {
            let body = self.under(&constructor.signature, true, |checker, ty| checker.check_function(builder, ty));
            self.define(&companion("build", &synonym.name), Inline::Default, body);
        }
    }
}
