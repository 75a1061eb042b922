//! Pattern synonyms.

use super::Resolver;
use super::dependency::BlockId;
use super::pattern::Binders;
use crate::resolved::*;
use idler_diagnostics::{Diagnostic, Span};
use idler_syntax::ast;

impl Resolver<'_> {
    pub(super) fn pattern_synonym(
        &mut self,
        source: &ast::PatternSynonym,
        signature: Option<&ast::Type>,
        block: BlockId,
    ) -> PatternSynonym {
        self.scoped(|this| {
            let signature = signature.map(|ty| this.scoping_signature(ty));
            let (pattern, parameters) = this.scoped(|this| this.synonym_pattern(source));
            // A builder may use its own synonym, so what it mentions does not order the bindings.
            this.dependencies.enter(block, None);
            let builder = match &source.direction {
                ast::Direction::Unidirectional => None,
                ast::Direction::Bidirectional => this.implicit_builder(&source.name, &pattern, &parameters),
                ast::Direction::Explicit(clauses) => Some(this.clauses(&source.name, clauses)),
            };
            let labels = source.parameters.iter().filter(|_| source.shape == Shape::Record);
            let fields = labels.map(|label| this.own(&label.text)).collect();
            let name = this.own(&source.name.text);
            PatternSynonym { name, shape: source.shape, signature, parameters, fields, pattern, builder }
        })
    }

    fn synonym_pattern(&mut self, source: &ast::PatternSynonym) -> (Pattern, Vec<Local>) {
        self.require_distinct(&source.parameters, "is a parameter twice");
        self.require_distinct(&self.pattern_binders(&source.pattern), "is bound twice in one match");
        let pattern = self.pattern(&source.pattern, Binders::Fresh);
        let parameters = source.parameters.iter().filter_map(|name| {
            let local = self.values.get(&name.text).map(|value| value.local.clone());
            if local.is_none() {
                self.error(name.span, format!("the pattern of `{}` does not bind `{name}`", source.name));
            }
            local
        });
        let parameters = parameters.collect();
        (pattern, parameters)
    }

    fn implicit_builder(&mut self, name: &ast::Name, pattern: &Pattern, parameters: &[Local]) -> Option<Match> {
        let at = At(pattern.span);
        let renamed: Vec<_> = parameters.iter().map(|it| (it, self.supply.fresh(it.text.clone()))).collect();
        match invert(pattern, &renamed) {
            Ok(body) => Some(at.clauses(vec![at.clause(renamed.iter().map(|it| at.bind(&it.1)).collect(), body)])),
            Err(span) => {
                let error = Diagnostic::error(span, format!("`{name}` cannot build a value from this pattern"));
                self.errors.push(error.with_note("define it with `<-`, and give it a `where` if it should build"));
                None
            }
        }
    }
}

/// The expression that builds what the pattern matches, or the part that has none.
fn invert(pattern: &Pattern, parameters: &[(&Local, Local)]) -> Result<Expr, Span> {
    let at = At(pattern.span);
    let all = |parts: &[Pattern]| parts.iter().map(|part| invert(part, parameters)).collect::<Result<Vec<_>, _>>();
    Ok(match &pattern.kind {
        PatternKind::Variable(Variable::Local(local)) => {
            at.local(&parameters.iter().find(|(parameter, _)| *parameter == local).ok_or(pattern.span)?.1)
        }
        PatternKind::Bang(inner) | PatternKind::Typed(inner, ..) => invert(inner, parameters)?,
        PatternKind::Literal(literal) => at.expr(ExprKind::Literal(literal.clone())),
        PatternKind::View(.., Some(constant)) => Expr::clone(constant),
        PatternKind::Constructor(name, parts) => at.construct(name.clone(), all(parts)?),
        PatternKind::Tuple(parts) => at.tuple(all(parts)?),
        PatternKind::UnboxedTuple(parts) => at.expr(ExprKind::UnboxedTuple(all(parts)?)),
        PatternKind::List(parts) => at.expr(ExprKind::List(all(parts)?)),
        PatternKind::Record(name, fields) => {
            let field = |it: &FieldBinding<Pattern>| {
                Ok(FieldBinding { field: it.field.clone(), value: invert(&it.value, parameters)?, span: it.span })
            };
            at.expr(ExprKind::Construct(name.clone(), fields.iter().map(field).collect::<Result<_, Span>>()?))
        }
        _ => return Err(pattern.span),
    })
}
