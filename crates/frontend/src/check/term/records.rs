//! Building, updating and selecting from records.

use super::application::Argument;
use super::patterns::by_position;
use crate::check::Checker;
use crate::check::build::{self, call, exhaustive, lazy};
use crate::check::known::ARROW;
use crate::elaborated::{Binder, Binding, Clause, Expr, Field, Group, Operand, Pattern, RepId};
use crate::interface::{ConstructorForm, DataConstructor, ValueForm};
use crate::resolved::{self, At, ExprKind, FieldBinding, Global};
use crate::types::{Substitution, Type};
use idler_core::Inline;
use idler_diagnostics::{Diagnostic, Span};
use std::rc::Rc;

type Fields = [FieldBinding<resolved::Expr>];

impl Checker<'_> {
    pub(super) fn check_construction(&mut self, span: Span, name: &Global, fields: &Fields, expected: &Type) -> Expr {
        let Some(constructor) = self.find_constructor(name, span) else { return Expr::Identity };
        let given = by_position(&constructor, fields);
        let missing: Vec<Option<resolved::Expr>> = (0..given.len())
            .map(|at| given[at].is_none().then(|| self.missing_field(span, &constructor, at)))
            .collect();
        let values = given.iter().zip(&missing).filter_map(|(given, missing)| given.or(missing.as_ref()));
        let function = resolved::Expr { kind: ExprKind::Constructor(name.clone()), span };
        self.check_application(span, &function, &values.map(Argument::Value).collect::<Vec<_>>(), expected)
    }

    fn missing_field(&mut self, span: Span, constructor: &DataConstructor, position: usize) -> resolved::Expr {
        let label = constructor.labels.get(position).map_or("", Global::spelling);
        if let ConstructorForm::Data(layout) = &constructor.form
            && layout.fields[constructor.context.len() + position] != Field::Lazy
        {
            self.error(span, format!("the strict field `{label}` of `{}` must be given a value", constructor.name));
        } else if !label.is_empty() {
            self.warnings.push(Diagnostic::warning(
                span,
                format!("the field `{label}` of `{}` is given no value", constructor.name),
            ));
        }
        let message = format!("{}: Missing field in record construction {label}\n", self.file.describe(span));
        At(span).call("GHC.Err", "recordConstructionError", [At(span).string(&message)])
    }

    pub(super) fn check_update(
        &mut self,
        span: Span,
        record: &resolved::Expr,
        fields: &Fields,
        expected: &Type,
    ) -> Expr {
        let constructors = self.constructors_with(span, fields);
        let Some(first) = constructors.first() else { return Expr::Identity };
        if matches!(first.form, ConstructorForm::Synonym { .. }) {
            let rebuilt = self.update_through_synonym(At(span), first, record, by_position(first, fields));
            return self.check(&rebuilt, expected);
        }
        let new = self.instantiate_head(span, first, expected);
        let old = self.before_update(&constructors, fields, &new);
        let record = self.check(record, &first.head.substitute(&old));
        let mut bindings = Vec::new();
        let mut values = Vec::new();
        for field in fields {
            let position = first.labels.iter().position(|label| *label == field.field).unwrap_or_default();
            if is_existential(first, position) {
                self.error(
                    field.span,
                    format!("the field `{}` has an existential type, so it cannot be updated", field.field),
                );
                return Expr::Identity;
            }
            let ty = first.fields[position].substitute(&new);
            let body = self.check(&field.value, &ty);
            let binder = Binder { rep: self.rep(&ty), ..self.temporary() };
            values.push((&field.field, Operand { expr: Expr::Variable(binder.variable), rep: binder.rep, span: None }));
            bindings.push(Group {
                recursive: false,
                bindings: vec![Binding::Value { binder, inline: Inline::Default, body }],
            });
        }
        let clauses = constructors.iter().map(|constructor| self.update_clause(constructor, &values)).collect();
        let message = format!("{}: Non-exhaustive patterns in record update\n", self.file.describe(span));
        let clauses = or_else(clauses, first, build::failure("recordUpdateError", &message));
        Expr::Let(bindings, Box::new(Expr::Case(vec![lazy(record)], exhaustive(clauses))))
    }

    pub(super) fn check_shared_update(
        &mut self,
        span: Span,
        record: &resolved::Expr,
        fields: &Fields,
        expected: &Type,
    ) -> Expr {
        let types = [Some(expected.clone()), self.evident_type(record)];
        let chosen = fields.iter().map(|binding| {
            let field = self.choose_field(binding.span, binding.field.spelling(), &types)?;
            Some(FieldBinding { field, ..binding.clone() })
        });
        match chosen.collect::<Option<Vec<_>>>() {
            Some(fields) => self.check_update(span, record, &fields, expected),
            None => Expr::Identity,
        }
    }

    /// Of the selectors that are spelt so, the one for the type of the argument.
    pub(super) fn choose_selector(
        &mut self,
        span: Span,
        label: &str,
        arguments: &[Argument],
        expected: &Type,
    ) -> Option<resolved::Expr> {
        let record = match arguments.first() {
            Some(Argument::Value(record)) => self.evident_type(record),
            _ => self.head(expected).arguments_of(ARROW).map(|parts| parts[0].clone()),
        };
        let field = self.choose_field(span, label, &[record])?;
        Some(At(span).expr(ExprKind::Variable(resolved::Variable::Global(field))))
    }

    fn choose_field(&mut self, span: Span, label: &str, types: &[Option<Type>]) -> Option<Global> {
        let field = types.iter().flatten().find_map(|ty| self.field_named(ty, label));
        if field.is_none() {
            let error = Diagnostic::error(span, format!("`{label}` is ambiguous: several types have such a field"));
            self.diagnostics.push(error.with_note("give the record a type annotation"));
        }
        field
    }

    /// The type of an expression, if it can be seen without checking the expression.
    fn evident_type(&mut self, expr: &resolved::Expr) -> Option<Type> {
        match &expr.kind {
            ExprKind::Typed(_, ty) => Some(self.convert(ty)),
            ExprKind::Variable(variable) => Some(self.infer_variable(expr.span, variable)?.1),
            _ => None,
        }
    }

    pub(in crate::check) fn field_named(&mut self, record: &Type, label: &str) -> Option<Global> {
        let mut head = self.head(record);
        while let Type::Forall(scheme) = head {
            head = self.head(&scheme.body);
        }
        self.constructors_of(&head)?.iter().flat_map(|it| &it.labels).find(|it| it.spelling() == label).cloned()
    }

    /// The constructors that have all of these fields.
    fn constructors_with(&mut self, span: Span, fields: &Fields) -> Vec<Rc<DataConstructor>> {
        let value = fields.first().and_then(|first| self.environment.value(&first.field));
        let Some(ValueForm::Field { constructors, .. }) = value.as_ref().map(|it| &it.form) else {
            self.error(span, "only the fields of a record can be updated");
            return Vec::new();
        };
        let mut found: Vec<_> = constructors.iter().filter_map(|name| self.environment.constructor(name)).collect();
        found.retain(|constructor| fields.iter().all(|binding| constructor.labels.contains(&binding.field)));
        if found.is_empty() {
            let names: Vec<String> = fields.iter().map(|binding| format!("`{}`", binding.field)).collect();
            self.error(span, format!("no constructor has all of the fields {}", names.join(", ")));
        }
        found
    }

    /// An update may change a type parameter that only the updated fields mention.
    fn before_update(
        &mut self,
        constructors: &[Rc<DataConstructor>],
        fields: &Fields,
        new: &Substitution,
    ) -> Substitution {
        let is_fixed = |constructor: &Rc<DataConstructor>, position: usize| {
            let kept = constructor.fields.iter().zip(by_position(constructor, fields)).filter(|it| it.1.is_none());
            let mut fixed =
                kept.map(|it| it.0).chain(&constructor.context).chain(constructor.equalities.iter().map(|it| &it.0));
            constructor.universals.get(position).is_none_or(|variable| fixed.any(|ty| ty.mentions(variable.number)))
        };
        let old = new.iter().enumerate().map(|(position, (number, ty))| {
            let fixed = constructors.iter().any(|constructor| is_fixed(constructor, position));
            (*number, if fixed { ty.clone() } else { self.fresh() })
        });
        old.collect()
    }

    fn update_clause(&mut self, constructor: &DataConstructor, values: &[(&Global, Operand)]) -> Clause {
        let value_of = |label: &Global| values.iter().find(|it| it.0 == label).map(|it| it.1.clone());
        let ConstructorForm::Data(layout) = &constructor.form else {
            return build::clause(vec![Pattern::Wildcard], values[0].1.expr.clone());
        };
        let dictionaries = constructor.context.iter().map(|_| (None, RepId::LAZY));
        let fields =
            constructor.labels.iter().zip(&constructor.fields).map(|(label, ty)| (value_of(label), self.rep(ty)));
        let slots: Vec<(Option<Operand>, RepId)> = dictionaries.chain(fields).collect();
        let (patterns, operands) = slots
            .into_iter()
            .map(|(value, rep)| match value {
                Some(value) => (Pattern::Wildcard, value),
                None => {
                    let binder = Binder { rep, ..self.temporary() };
                    (
                        Pattern::Variable(binder.clone()),
                        Operand { expr: Expr::Variable(binder.variable), rep, span: None },
                    )
                }
            })
            .unzip();
        let body = call(Expr::Constructor(layout.clone()), operands);
        build::clause(vec![Pattern::Constructor(layout.clone(), patterns)], body)
    }

    /// `constructors` are those that have the field: one or more.
    pub(in crate::check) fn define_selector(&mut self, label: &Global, constructors: &[&DataConstructor]) {
        let clauses = constructors.iter().map(|constructor| {
            let position = constructor.labels.iter().position(|it| it == label).unwrap_or_default();
            let binder = Binder { rep: self.rep(&constructor.fields[position]), ..self.temporary() };
            let body = Expr::Variable(binder.variable);
            let ConstructorForm::Data(layout) = &constructor.form else {
                return build::clause(vec![Pattern::Variable(binder)], body);
            };
            let mut patterns = vec![Pattern::Wildcard; layout.fields.len()];
            patterns[constructor.context.len() + position] = Pattern::Variable(binder);
            build::clause(vec![Pattern::Constructor(layout.clone(), patterns)], body)
        });
        let failure = build::failure("recordSelectorError", &format!("No match in record selector {label}"));
        let clauses = or_else(clauses.collect(), constructors[0], failure);
        self.define(label, Inline::Default, Expr::Function(vec![RepId::LAZY], exhaustive(clauses)));
    }
}

/// Adds a last clause, unless there is one for each constructor of the type that `sample` belongs to.
fn or_else(mut clauses: Vec<Clause>, sample: &DataConstructor, failure: Expr) -> Vec<Clause> {
    if matches!(&sample.form, ConstructorForm::Data(layout) if layout.family_size as usize > clauses.len()) {
        clauses.push(build::clause(vec![Pattern::Wildcard], failure));
    }
    clauses
}

fn is_existential(constructor: &DataConstructor, field: usize) -> bool {
    constructor.existentials.iter().any(|variable| constructor.fields[field].mentions(variable.number))
}
