//! Expressions, and the sugar among them that needs no types.

use super::Resolver;
use super::fixity::{Operator, Token};
use crate::resolved::*;
use idler_diagnostics::Span;
use idler_syntax::{Extension, ast};

impl Resolver<'_> {
    pub(super) fn expr(&mut self, source: &ast::Expr) -> Expr {
        use ast::ExprKind as Source;
        let at = At(source.span);
        let kind = match &source.kind {
            Source::Variable(name) if self.is_shared_field(name) => ExprKind::SharedField(name.text.clone()),
            Source::Variable(name) => ExprKind::Variable(self.variable(name).0),
            Source::Constructor(name) if &*name.text == "[]" => return self.list(Vec::new(), at),
            Source::Constructor(name) if name.text.starts_with("(#") => {
                let parts: Vec<Local> = name.text.split(',').map(|_| self.supply.fresh("component")).collect();
                let tuple = at.expr(ExprKind::UnboxedTuple(parts.iter().map(|it| at.local(it)).collect()));
                return at.lambda(parts.iter().map(|it| at.bind(it)).collect(), tuple);
            }
            Source::Constructor(name) => ExprKind::Constructor(self.global_value(name).name.clone()),
            Source::Literal(literal) => return self.literal(literal, at),
            Source::Hole => ExprKind::Hole,
            Source::Apply(function, argument) => return at.apply(self.expr(function), [self.expr(argument)]),
            Source::ApplyType(function, ty) => {
                return at.apply_arguments(self.expr(function), [Argument::Type(self.ty(ty))]);
            }
            Source::Infix(items) => return self.chain(items).0,
            Source::LeftSection(operand, name) => {
                let (function, operand) = self.section_parts(name, operand, Associativity::Left);
                return at.apply(function, [operand]);
            }
            Source::RightSection(name, operand) => return self.right_section(name, operand, at),
            Source::Parenthesized(inner) => return self.expr(inner),
            Source::Lambda(patterns, body) => {
                let clause = self.scoped(|this| at.clause(this.parameters(patterns), this.expr(body)));
                ExprKind::Function(Box::new(Match { kind: MatchKind::Lambda, ..at.clauses(vec![clause]) }))
            }
            Source::LambdaCase(alternatives) => ExprKind::Function(self.alternatives(alternatives, source.span)),
            Source::Case(scrutinee, alternatives) => {
                ExprKind::Case(self.boxed(scrutinee), self.alternatives(alternatives, source.span))
            }
            Source::Let(declarations, body) => {
                self.scoped(|this| ExprKind::Let(this.local_bindings(declarations), this.boxed(body)))
            }
            Source::If(condition, yes, no) if self.has(Extension::RebindableSyntax) => {
                return at.apply(self.in_scope(None, "ifThenElse", at), [condition, yes, no].map(|it| self.expr(it)));
            }
            Source::If(condition, yes, no) => ExprKind::If(self.boxed(condition), self.boxed(yes), self.boxed(no)),
            Source::MultiWayIf(branches) => {
                let bodies = self.branches(branches);
                let clause = Clause { patterns: Vec::new(), groups: Vec::new(), bodies, span: source.span };
                ExprKind::Function(Box::new(Match { kind: MatchKind::MultiWayIf, ..at.clauses(vec![clause]) }))
            }
            Source::Do(qualifier, statements) => return self.do_block(qualifier.as_ref(), statements, false, at),
            Source::RecursiveDo(statements) => return self.do_block(None, statements, true, at),
            Source::Comprehension(element, branches) => {
                return self.scoped(|this| {
                    let statements = this.qualifiers(branches, at);
                    let element = this.expr(element);
                    this.comprehension(element, statements, at)
                });
            }
            Source::Tuple(parts) => return self.tuple(parts, at),
            Source::UnboxedTuple(parts) => ExprKind::UnboxedTuple(self.exprs(parts)),
            // A sum is a tuple of a tag and a place for each alternative.
            Source::UnboxedSum(ast::Injection { before, value, after }) => {
                let absent = |count: &usize| vec![at.expr(ExprKind::Absent); *count];
                ExprKind::UnboxedTuple(
                    [vec![at.unboxed_int(*before)], absent(before), vec![self.expr(value)], absent(after)].concat(),
                )
            }
            Source::Quotation => {
                return at.call(
                    "GHC.Err",
                    "error",
                    [at.string("a quotation has no value: idler has no Template Haskell")],
                );
            }
            Source::List(elements) => {
                let elements = self.exprs(elements);
                return self.list(elements, at);
            }
            Source::Range { from, then, to } => return self.range(from, then.as_deref(), to.as_deref(), at),
            Source::Construct(name, fields) => self.construction(name, fields),
            Source::Update(record, fields) => self.update(record, fields),
            Source::Selection(record, path) => return self.selection(record.as_deref(), path, at),
            Source::Implicit(name) if &*name.text == CALL_STACK => return at.global(STACK_MODULE, CALL_STACK),
            Source::Implicit(name) => return at.labelled(at.global(IMPLICIT_PARAMETERS, "ip"), &name.text),
            Source::Label(name) => {
                return at.labelled(self.standard("GHC.OverloadedLabels", "fromLabel", at), &name.text);
            }
            Source::Typed(inner, ty) => self.scoped(|this| {
                let ty = this.scoping_signature(ty);
                ExprKind::Typed(this.boxed(inner), Box::new(ty))
            }),
        };
        at.expr(kind)
    }

    fn boxed(&mut self, source: &ast::Expr) -> Box<Expr> {
        Box::new(self.expr(source))
    }

    fn exprs(&mut self, sources: &[ast::Expr]) -> Vec<Expr> {
        sources.iter().map(|source| self.expr(source)).collect()
    }

    fn tuple(&mut self, parts: &[Option<ast::Expr>], at: At) -> Expr {
        let mut parameters = Vec::new();
        let parts = parts.iter().map(|part| match part {
            Some(part) => self.expr(part),
            None => {
                let missing = self.supply.fresh("component");
                parameters.push(at.bind(&missing));
                at.local(&missing)
            }
        });
        let tuple = at.tuple(parts.collect());
        at.lambda(parameters, tuple)
    }

    fn operator(&mut self, name: &ast::Name) -> (Operator, Expr) {
        let (kind, fixity) = if name.is_constructor() {
            let entity = self.global_value(name);
            (ExprKind::Constructor(entity.name.clone()), entity.fixity)
        } else {
            let (variable, fixity) = self.variable(name);
            (ExprKind::Variable(variable), fixity)
        };
        (Operator { text: name.text.clone(), fixity, span: name.span }, At(name.span).expr(kind))
    }

    fn chain(&mut self, items: &[ast::InfixItem]) -> (Expr, Option<Operator>) {
        // Each operand goes with its span as written, which includes any parentheses.
        let tokens = items.iter().map(|item| match item {
            ast::InfixItem::Operand(operand) => Token::Operand((self.expr(operand), operand.span)),
            ast::InfixItem::Negate(span) => {
                Token::Prefix(Operator::negation(*span), self.standard("GHC.Num", "negate", At(*span)))
            }
            ast::InfixItem::Operator(name) => {
                let (operator, function) = self.operator(name);
                Token::Infix(operator, function)
            }
        });
        let tokens = tokens.collect();
        let ((tree, _), root) = self.associate(tokens, |left, function: Expr, (right, right_span): (Expr, Span)| {
            let at = At(left.as_ref().map_or(function.span, |left| left.1).to(right_span));
            let tree = match left {
                None => at.apply(function, [right]),
                // As in GHC, this lets the right operand be polymorphic: `runST $ do ...`.
                Some((left, _)) if is_dollar(&function) => at.apply(left, [right]),
                Some((left, _)) => at.apply(function, [left, right]),
            };
            (tree, at.0)
        });
        (tree, root)
    }

    /// The operator and the operand of a section.
    fn section_parts(&mut self, name: &ast::Name, operand: &ast::Expr, side: Associativity) -> (Expr, Expr) {
        let (operator, function) = self.operator(name);
        let (operand, root) = match &operand.kind {
            ast::ExprKind::Infix(items) => self.chain(items),
            _ => (self.expr(operand), None),
        };
        if let Some(root) = root {
            self.check_section(&operator, &root, side);
        }
        (function, operand)
    }

    /// The operand is named outside the lambda if that shares work between calls.
    fn right_section(&mut self, name: &ast::Name, operand: &ast::Expr, at: At) -> Expr {
        let (function, operand) = self.section_parts(name, operand, Associativity::Right);
        let left = self.supply.fresh("left");
        let section = |right| at.lambda(vec![at.bind(&left)], at.apply(function, [at.local(&left), right]));
        match &operand.kind {
            ExprKind::Variable(_) | ExprKind::Constructor(_) | ExprKind::Literal(_) => section(operand),
            ExprKind::Function(function) if function.arity > 0 => section(operand),
            _ => {
                let (right, place) = (self.supply.fresh("right"), At(operand.span));
                at.case(operand, [(place.bind(&right), section(place.local(&right)))])
            }
        }
    }

    fn alternatives(&mut self, alternatives: &[ast::Alternative], span: Span) -> Box<Match> {
        let clause = |it: &ast::Alternative| self.clause(std::slice::from_ref(&it.pattern), &it.body, it.span);
        Box::new(Match { kind: MatchKind::Case, arity: 1, clauses: alternatives.iter().map(clause).collect(), span })
    }

    fn construction(&mut self, name: &ast::Name, fields: &ast::Fields<ast::Expr>) -> ExprKind {
        let constructor = self.global_value(name);
        self.require_distinct(fields.bindings.iter().map(|binding| &binding.field), "is given twice");
        let mut bindings = Vec::new();
        for ast::FieldBinding { field, value } in &fields.bindings {
            let (span, value) = (field.span, self.expr(value));
            bindings.extend(self.field_of(&constructor, field).map(|field| FieldBinding { field, value, span }));
        }
        if let Some(span) = fields.wildcard {
            for field in self.omitted_fields(&constructor, &fields.bindings) {
                if self.values.get(field.spelling()).is_some() {
                    let (variable, _) =
                        self.variable(&ast::Name { qualifier: None, text: field.spelling().into(), span });
                    bindings.push(FieldBinding { field, value: At(span).expr(ExprKind::Variable(variable)), span });
                }
            }
        }
        ExprKind::Construct(constructor.name.clone(), bindings)
    }

    fn update(&mut self, record: &ast::Expr, fields: &[ast::FieldBinding<ast::Expr>]) -> ExprKind {
        self.require_distinct(fields.iter().map(|binding| &binding.field), "is given twice");
        let (record, mut is_shared) = (self.boxed(record), false);
        let binding = |ast::FieldBinding { field, value }: &ast::FieldBinding<ast::Expr>| {
            let (value, meanings) = (self.expr(value), self.updated_field(field, fields));
            is_shared |= meanings.len() > 1;
            self.mention_global(&meanings.first()?.name);
            Some(FieldBinding { field: meanings[0].name.clone(), value, span: field.span })
        };
        let bindings = fields.iter().filter_map(binding).collect();
        if is_shared { ExprKind::SharedUpdate(record, bindings) } else { ExprKind::Update(record, bindings) }
    }

    /// `record.x.y`, or the function that selects them if there is no record.
    fn selection(&mut self, record: Option<&ast::Expr>, path: &[ast::Name], at: At) -> Expr {
        let parameter = self.supply.fresh("record");
        let start = record.map_or_else(|| at.local(&parameter), |record| self.expr(record));
        let selected = path.iter().fold(start, |record, field| {
            let function = self.standard("GHC.Records", "getField", At(field.span));
            at.apply(At(field.span).labelled(function, &field.text), [record])
        });
        if record.is_some() { selected } else { at.lambda(vec![at.bind(&parameter)], selected) }
    }
}

fn is_dollar(function: &Expr) -> bool {
    matches!(&function.kind, ExprKind::Variable(Variable::Global(name)) if name.is("GHC.Base", "$"))
}
