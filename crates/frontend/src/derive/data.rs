//! `Data`.

use super::text::is_operator;
use super::{Deriver, Variant};
use crate::resolved::*;
use idler_core::Inline;

pub const DATA: &str = "Data.Data";

impl Deriver<'_> {
    pub(super) fn data(&mut self) -> Vec<Function> {
        let at = self.at;
        let start_with =
            |start: &Local, variant: &Variant| at.apply(at.local(start), [at.construct(variant.name.clone(), [])]);
        let fold = self.simple_method("gfoldl", |this, [next, start, value]| {
            let alternatives = this.variants().iter().map(|variant| {
                let (pattern, fields) = this.take_apart(variant);
                let step = |earlier, field| at.apply(at.local(next), [earlier, at.local(field)]);
                (pattern, fields.iter().fold(start_with(start, variant), step))
            });
            at.case(at.local(value), alternatives)
        });
        let unfold = self.simple_method("gunfold", |this, [next, start, constructor]| {
            let alternatives = this.variants().iter().enumerate().map(|(position, variant)| {
                let index = at.pattern(PatternKind::Literal(Literal::UnboxedInt(position as i64 + 1)));
                let step = |earlier, _| at.apply(at.local(next), [earlier]);
                (
                    at.destruct(Global::built_in("I#"), [index]),
                    variant.fields.iter().fold(start_with(start, variant), step),
                )
            });
            at.case(at.call(DATA, "constrIndex", [at.local(constructor)]), alternatives)
        });
        let to_constructor = self.simple_method("toConstr", |this, [value]| {
            let alternatives = this.variants().iter().enumerate().map(|(position, variant)| {
                let description = at.call(DATA, "dataTypeOf", [at.local(value)]);
                (this.take_apart(variant).0, at.call(DATA, "indexConstr", [description, at.int(position + 1)]))
            });
            at.case(at.local(value), alternatives)
        });
        let description = self.description();
        vec![fold, unfold, to_constructor, self.method("dataTypeOf", vec![at.clause(Vec::new(), description)])]
    }

    /// `let description = mkDataType name [mkConstr description ...] in \_ -> description`
    fn description(&mut self) -> Expr {
        let (at, description) = (self.at, self.supply.fresh("description"));
        let constructor = |variant: &Variant| {
            let labels = variant.fields.iter().filter_map(|field| Some(at.string(field.label.as_ref()?)));
            let fixity = Global::new(DATA, if is_operator(&variant.name.text) { "Infix" } else { "Prefix" });
            let (name, labels) = (at.string(&variant.name.text), at.expr(ExprKind::List(labels.collect())));
            at.call(DATA, "mkConstr", [at.local(&description), name, labels, at.construct(fixity, [])])
        };
        let constructors = at.expr(ExprKind::List(self.variants().iter().map(constructor).collect()));
        let value = at.call(DATA, "mkDataType", [at.string(&self.subject.name.text), constructors]);
        let (name, body) = (Variable::Local(description.clone()), at.clauses(vec![at.clause(Vec::new(), value)]));
        let function = Function { name, name_span: at.0, signature: None, inline: Inline::Default, body };
        let binding = Binding { kind: BindingKind::Function(function), mentions: vec![0], span: at.0 };
        let constant = at.lambda(vec![at.wildcard()], at.local(&description));
        at.expr(ExprKind::Let(vec![Group { recursive: true, bindings: vec![binding] }], Box::new(constant)))
    }
}
