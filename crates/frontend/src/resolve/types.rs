//! Types, and the implicit binding of their variables.

use super::fixity::{Operator, Token};
use super::{Namespace, Resolver};
use crate::resolved::*;
use idler_diagnostics::Diagnostic;
use idler_syntax::{Extension, ast};

impl Resolver<'_> {
    pub(super) fn ty(&mut self, source: &ast::Type) -> Type {
        use ast::TypeKind as Source;
        let at = At(source.span);
        let promoted = |name| at.ty(TypeKind::Promoted(name));
        let kind = match &source.kind {
            Source::Variable(_) | Source::Constructor(_) | Source::Promoted(_) => return self.type_operator(source).0,
            Source::Star => TypeKind::Constructor(Global::built_in("Type")),
            Source::Wildcard => TypeKind::Wildcard,
            Source::Apply(function, argument) => TypeKind::Apply(self.boxed_type(function), self.boxed_type(argument)),
            // Kinds are inferred, so this one's names are checked and it is dropped.
            Source::ApplyKind(function, kind) => {
                self.ty(kind);
                return self.ty(function);
            }
            Source::Function(from, to) => TypeKind::Function(self.boxed_type(from), self.boxed_type(to)),
            Source::Infix { first, rest } => return self.type_chain(first, rest),
            Source::List(element) => {
                return at.apply_type(at.ty(TypeKind::Constructor(Global::built_in("[]"))), [self.ty(element)]);
            }
            Source::Tuple(parts) => TypeKind::Tuple(self.types(parts)),
            Source::UnboxedTuple(parts) => TypeKind::UnboxedTuple(self.types(parts)),
            Source::UnboxedSum(alternatives) => {
                let tag = at.ty(TypeKind::Constructor(Global::new("GHC.Prim", "Int#")));
                TypeKind::UnboxedTuple([vec![tag], self.types(alternatives)].concat())
            }
            Source::PromotedList(elements) => {
                let cons = |rest, element| at.apply_type(promoted(Global::built_in(":")), [element, rest]);
                return self.types(elements).into_iter().rfold(promoted(Global::built_in("[]")), cons);
            }
            Source::PromotedTuple(parts) => {
                return at.apply_type(promoted(Global::tuple(parts.len())), self.types(parts));
            }
            Source::Forall(binders, body) => {
                return self.scoped(|this| forall(this.type_binders(binders), this.ty(body), at));
            }
            Source::Qualified(context, body) => TypeKind::Qualified(self.types(context), self.boxed_type(body)),
            Source::Kinded(inner, kind) => TypeKind::Kinded(self.boxed_type(inner), self.boxed_type(kind)),
            Source::Implicit(name, _) if &*name.text == CALL_STACK => {
                TypeKind::Constructor(Global::new(STACK_MODULE, "HasCallStack"))
            }
            Source::Implicit(name, ty) => {
                let class = at.ty(TypeKind::Constructor(Global::new(IMPLICIT_PARAMETERS, "IP")));
                return at.apply_type(class, [at.ty(TypeKind::Symbol(name.text.clone())), self.ty(ty)]);
            }
            Source::Natural(value) => TypeKind::Natural(value.clone()),
            Source::Symbol(codes) => {
                let characters = codes.iter().map(|&code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
                TypeKind::Symbol(characters.collect::<String>().into())
            }
            Source::Parenthesized(inner) => return self.ty(inner),
        };
        at.ty(kind)
    }

    fn boxed_type(&mut self, source: &ast::Type) -> Box<Type> {
        Box::new(self.ty(source))
    }

    pub(super) fn types(&mut self, sources: &[ast::Type]) -> Vec<Type> {
        sources.iter().map(|source| self.ty(source)).collect()
    }

    /// A type that may stand as an operator, with its fixity.
    fn type_operator(&mut self, source: &ast::Type) -> (Type, Operator) {
        let (name, (kind, fixity)) = match &source.kind {
            ast::TypeKind::Variable(name) => (name, (self.type_variable(name), Fixity::default())),
            ast::TypeKind::Promoted(name) => (name, self.type_constructor(Namespace::Value, name)),
            ast::TypeKind::Constructor(name) => {
                let is_promoted = &*name.text == ":"
                    || self.has(Extension::DataKinds)
                        && self.peek_global(Namespace::Type, name).is_none()
                        && self.peek_global(Namespace::Value, name).is_some();
                (name, self.type_constructor(if is_promoted { Namespace::Value } else { Namespace::Type }, name))
            }
            _ => return (self.ty(source), Operator { text: "".into(), fixity: Fixity::default(), span: source.span }),
        };
        (At(source.span).ty(kind), Operator { text: name.text.clone(), fixity, span: source.span })
    }

    fn type_variable(&mut self, name: &ast::Name) -> TypeKind {
        if let Some(local) = self.type_variables.get(&name.text) {
            return TypeKind::Variable(local.clone());
        }
        let error = Diagnostic::error(name.span, format!("the type variable `{name}` is not in scope"));
        let notes = super::suggest::similar(&name.text, self.type_variables.names()).into_iter().collect();
        self.errors.push(Diagnostic { notes, ..error });
        TypeKind::Wildcard
    }

    fn type_constructor(&mut self, namespace: Namespace, name: &ast::Name) -> (TypeKind, Fixity) {
        let Some(entity) = self.global(namespace, name) else { return (TypeKind::Wildcard, Fixity::default()) };
        if entity.name.module == self.module {
            self.mentioned_types.push((namespace, entity.name.clone()));
        }
        let kind = if namespace == Namespace::Type { TypeKind::Constructor } else { TypeKind::Promoted };
        (kind(entity.name.clone()), entity.fixity)
    }

    fn type_chain(&mut self, first: &ast::Type, rest: &[(ast::Type, ast::Type)]) -> Type {
        let mut tokens = vec![Token::Operand(self.ty(first))];
        for (operator, operand) in rest {
            let (function, operator) = self.type_operator(operator);
            tokens.push(Token::Infix(operator, function));
            tokens.push(Token::Operand(self.ty(operand)));
        }
        let combine = |left: Option<Type>, function, right: Type| {
            let span = left.as_ref().map_or(right.span, |left| left.span.to(right.span));
            At(span).apply_type(function, left.into_iter().chain([right]))
        };
        self.associate(tokens, combine).0
    }

    /// They stay in scope.
    pub(super) fn type_binders(&mut self, sources: &[ast::TypeBinder]) -> Vec<TypeBinder> {
        self.require_distinct(sources.iter().map(|source| &source.name), "is bound twice");
        let binder = |source: &ast::TypeBinder| {
            let kind = source.kind.as_ref().map(|kind| self.ty(kind));
            let variable = self.bind_type_variable(&source.name.text);
            TypeBinder { variable, kind, inferred: source.inferred, span: source.name.span }
        };
        sources.iter().map(binder).collect()
    }

    /// Binds the variables of these types that are not in scope, in the order in which they appear.
    pub(super) fn bind_implicitly<'t>(&mut self, sources: impl IntoIterator<Item = &'t ast::Type>) -> Vec<TypeBinder> {
        self.bind_implicitly_but(Vec::new(), sources)
    }

    /// As `bind_implicitly`, leaving out variables that the caller is about to bind.
    pub(super) fn bind_implicitly_but<'t>(
        &mut self,
        mut bound: Vec<&'t str>,
        sources: impl IntoIterator<Item = &'t ast::Type>,
    ) -> Vec<TypeBinder> {
        let mut free = Vec::new();
        sources.into_iter().for_each(|source| free_variables(source, &mut bound, &mut free));
        let binder = |name: &ast::Name| {
            let is_new = self.type_variables.get(&name.text).is_none();
            let variable = is_new.then(|| self.bind_type_variable(&name.text))?;
            Some(TypeBinder { variable, kind: None, inferred: false, span: name.span })
        };
        free.into_iter().filter_map(binder).collect()
    }

    /// The binders of a `forall` if one is written, and otherwise the free variables. They stay in scope.
    pub(super) fn quantify<'t>(
        &mut self,
        explicit: Option<&[ast::TypeBinder]>,
        sources: impl IntoIterator<Item = &'t ast::Type>,
    ) -> Vec<TypeBinder> {
        match explicit {
            Some(binders) => self.type_binders(binders),
            None => self.bind_implicitly(sources),
        }
    }

    pub(super) fn signature(&mut self, source: &ast::Type) -> Type {
        self.scoped(|this| this.quantified(source))
    }

    /// A signature whose explicit `forall` stays in scope, if the module asks for that.
    pub(super) fn scoping_signature(&mut self, source: &ast::Type) -> Type {
        let scopes = self.has(Extension::ScopedTypeVariables) && split_forall(source).0.is_some();
        if scopes { self.quantified(source) } else { self.signature(source) }
    }

    fn quantified(&mut self, source: &ast::Type) -> Type {
        let (explicit, body) = split_forall(source);
        forall(self.quantify(explicit, [body]), self.ty(body), At(source.span))
    }
}

fn forall(binders: Vec<TypeBinder>, body: Type, at: At) -> Type {
    if binders.is_empty() { body } else { at.ty(TypeKind::Forall(binders, Box::new(body))) }
}

pub(super) fn split_forall(source: &ast::Type) -> (Option<&[ast::TypeBinder]>, &ast::Type) {
    match &source.kind {
        ast::TypeKind::Forall(binders, body) => (Some(binders), body),
        _ => (None, source),
    }
}

/// The head of an application and its arguments.
pub(super) fn spine(mut ty: Type) -> (Type, Vec<Type>) {
    let mut arguments = Vec::new();
    while let TypeKind::Apply(function, argument) = ty.kind {
        arguments.push(*argument);
        ty = *function;
    }
    arguments.reverse();
    (ty, arguments)
}

/// The name at the head of an application that is not resolved yet.
pub(super) fn head_name(source: &ast::Type) -> Option<&ast::Name> {
    use ast::TypeKind::*;
    match &source.kind {
        Constructor(name) => Some(name),
        Apply(inner, _) | ApplyKind(inner, _) | Parenthesized(inner) | Kinded(inner, _) => head_name(inner),
        Infix { rest, .. } if rest.len() == 1 => head_name(&rest[0].0),
        _ => None,
    }
}

/// A variable's kind comes before it, so that the result is well scoped.
fn free_variables<'t>(source: &'t ast::Type, bound: &mut Vec<&'t str>, free: &mut Vec<&'t ast::Name>) {
    use ast::TypeKind::*;
    let mut visit = |part: &'t ast::Type| free_variables(part, bound, free);
    match &source.kind {
        Constructor(_) | Promoted(_) | Star | Wildcard | Natural(_) | Symbol(_) => {}
        Apply(first, second) | ApplyKind(first, second) | Function(first, second) | Kinded(second, first) => {
            visit(first);
            visit(second);
        }
        Infix { first, rest } => {
            visit(first);
            rest.iter().flat_map(|(operator, operand)| [operator, operand]).for_each(visit);
        }
        List(inner) | Parenthesized(inner) | Implicit(_, inner) => visit(inner),
        Tuple(parts) | UnboxedSum(parts) | UnboxedTuple(parts) | PromotedList(parts) | PromotedTuple(parts) => {
            parts.iter().for_each(visit)
        }
        Qualified(context, body) => context.iter().chain([&**body]).for_each(visit),
        Variable(name) => free.extend(Some(name).filter(|name| !bound.contains(&&*name.text))),
        Forall(binders, body) => {
            let depth = bound.len();
            for binder in binders {
                binder.kind.iter().for_each(|kind| free_variables(kind, bound, free));
                bound.push(&binder.name.text);
            }
            free_variables(body, bound, free);
            bound.truncate(depth);
        }
    }
}
