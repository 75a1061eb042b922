//! Blocks of value bindings, with their signatures and pragmas.

use super::Resolver;
use super::dependency::{BlockId, Site, components};
use super::pattern::Binders;
use crate::resolved::*;
use idler_core::Inline;
use idler_diagnostics::{Diagnostic, Span};
use idler_syntax::Extension;
use idler_syntax::ast::{self, DeclarationKind};
use rustc_hash::{FxHashMap, FxHashSet};

/// What the other declarations of a block say about the names that it binds.
#[derive(Default)]
pub(super) struct Annotations<'s> {
    pub signatures: FxHashMap<&'s str, &'s ast::Type>,
    pragmas: FxHashMap<&'s str, Inline>,
}

impl Annotations<'_> {
    pub fn inline(&self, name: &str) -> Inline {
        self.pragmas.get(name).copied().unwrap_or_default()
    }
}

pub(super) fn is_binding(declaration: &ast::Declaration) -> bool {
    use DeclarationKind::*;
    matches!(declaration.kind, Function { .. } | Pattern { .. } | PatternSynonym(_))
}

/// Each operator of the fixity declarations among these.
pub(super) fn fixities<'s>(
    declarations: impl IntoIterator<Item = &'s ast::Declaration>,
) -> impl Iterator<Item = (&'s ast::Name, Fixity)> {
    let declared = declarations.into_iter().filter_map(|declaration| match &declaration.kind {
        DeclarationKind::Fixity { fixity, operators } => Some(operators.iter().map(|name| (name, *fixity))),
        _ => None,
    });
    declared.flatten()
}

impl Resolver<'_> {
    pub(super) fn value_binders(&self, declaration: &ast::Declaration) -> Vec<ast::Name> {
        match &declaration.kind {
            DeclarationKind::Function { name, .. } => vec![name.clone()],
            DeclarationKind::Pattern { pattern, .. } => self.pattern_binders(pattern),
            DeclarationKind::PatternSynonym(synonym) => {
                let fields = synonym.parameters.iter().filter(|_| synonym.shape == Shape::Record);
                std::iter::once(&synonym.name).chain(fields).cloned().collect()
            }
            _ => Vec::new(),
        }
    }

    /// What they bind stays in scope.
    pub(super) fn local_bindings(&mut self, declarations: &[ast::Declaration]) -> Vec<Group> {
        if declarations.is_empty() {
            return Vec::new();
        }
        if declarations.iter().any(|it| matches!(it.kind, DeclarationKind::Implicit { .. })) {
            return vec![self.implicit_bindings(declarations)];
        }
        let binders = self.block_binders(declarations);
        self.require_distinct(binders.iter().flatten(), "is defined twice");
        let defined = binders.iter().flatten().map(|name| &*name.text).collect();
        self.require_defined(fixities(declarations).map(|(name, _)| name), &defined, "fixity declaration");
        let fixities: FxHashMap<_, _> = fixities(declarations).map(|(name, fixity)| (&name.text, fixity)).collect();
        let block = self.dependencies.open();
        for (position, names) in binders.iter().enumerate() {
            for name in names {
                let fixity = fixities.get(&name.text).copied().unwrap_or_default();
                self.bind_value(&name.text, fixity, Some(Site { block, position }));
            }
        }
        self.groups(declarations, &defined, block, Binders::Declared)
    }

    fn implicit_bindings(&mut self, declarations: &[ast::Declaration]) -> Group {
        let (mut names, mut bindings) = (Vec::new(), Vec::new());
        for ast::Declaration { kind, span } in declarations {
            let DeclarationKind::Implicit { name, value } = kind else {
                self.error(*span, "a block that binds implicit parameters can hold nothing else");
                continue;
            };
            names.push(name);
            bindings.push(Binding {
                kind: BindingKind::Implicit(name.text.clone(), self.expr(value)),
                mentions: Vec::new(),
                span: *span,
            });
        }
        self.require_distinct(names, "is defined twice");
        Group { recursive: false, bindings }
    }

    pub(super) fn top_level_bindings(&mut self, declarations: &[ast::Declaration]) -> Vec<Group> {
        let binders = self.block_binders(declarations);
        let block = self.dependencies.open();
        for (position, names) in binders.iter().enumerate() {
            for name in names {
                self.top_level_sites.insert(self.own(&name.text), Site { block, position });
            }
        }
        let defined = binders.iter().flatten().map(|name| &*name.text).collect();
        self.groups(declarations, &defined, block, Binders::TopLevel)
    }

    fn block_binders(&self, declarations: &[ast::Declaration]) -> Vec<Vec<ast::Name>> {
        declarations.iter().filter(|it| is_binding(it)).map(|it| self.value_binders(it)).collect()
    }

    fn groups(
        &mut self,
        declarations: &[ast::Declaration],
        defined: &FxHashSet<&str>,
        block: BlockId,
        binders: Binders,
    ) -> Vec<Group> {
        let annotations = self.annotations(declarations, defined);
        let mut bindings = Vec::new();
        for declaration in declarations {
            let span = declaration.span;
            self.dependencies.enter(block, Some(bindings.len()));
            let kind = match &declaration.kind {
                DeclarationKind::Function { name, clauses } => {
                    let variable = self.binder(&name.text, binders);
                    let signature = annotations.signatures.get(&*name.text).copied();
                    let function = self.function(variable, name, clauses, signature, annotations.inline(&name.text));
                    self.strict_if_asked(function, binders)
                }
                DeclarationKind::Pattern { pattern, body } => {
                    self.pattern_binding(pattern, body, &annotations, binders, span)
                }
                DeclarationKind::PatternSynonym(synonym) => {
                    let signature = annotations.signatures.get(&*synonym.name.text).copied();
                    BindingKind::PatternSynonym(Box::new(self.pattern_synonym(synonym, signature, block)))
                }
                _ => continue,
            };
            bindings.push((kind, span));
        }
        let group = |members: Vec<((BindingKind, Span), Vec<usize>)>| Group {
            recursive: members.iter().any(|(_, mentions)| !mentions.is_empty()),
            bindings: members.into_iter().map(|((kind, span), mentions)| Binding { kind, mentions, span }).collect(),
        };
        components(bindings, &self.dependencies.close(block)).into_iter().map(group).collect()
    }

    /// Signatures must be for names that are `defined`. A pragma that is not is ignored.
    pub(super) fn annotations<'s>(
        &mut self,
        declarations: &'s [ast::Declaration],
        defined: &FxHashSet<&str>,
    ) -> Annotations<'s> {
        let mut annotations = Annotations::default();
        let mut signed = Vec::new();
        for declaration in declarations {
            match &declaration.kind {
                DeclarationKind::Signature { names, ty } | DeclarationKind::PatternSignature { names, ty } => {
                    signed.extend(names);
                    annotations.signatures.extend(names.iter().map(|name| (&*name.text, ty)));
                }
                DeclarationKind::Inline { name, pragma } => {
                    let inline = if *pragma == ast::InlinePragma::Inline { Inline::Always } else { Inline::Never };
                    annotations.pragmas.insert(&name.text, inline);
                }
                _ => {}
            }
        }
        self.require_defined(signed.iter().copied(), defined, "signature");
        annotations
    }

    /// Each name must be defined beside `what` mentions it, and be mentioned once.
    pub(super) fn require_defined<'n>(
        &mut self,
        names: impl Iterator<Item = &'n ast::Name>,
        defined: &FxHashSet<&str>,
        what: &str,
    ) {
        let names: Vec<_> = names.collect();
        for name in names.iter().filter(|name| !defined.contains(&*name.text)) {
            let error = Diagnostic::error(name.span, format!("the {what} for `{name}` has no definition beside it"));
            let notes = super::suggest::similar(&name.text, defined.iter().copied()).into_iter().collect();
            self.errors.push(Diagnostic { notes, ..error });
        }
        if names.len() > 1 {
            self.require_distinct(names, &format!("has a second {what}"));
        }
    }

    pub(super) fn function(
        &mut self,
        variable: Variable,
        name: &ast::Name,
        clauses: &[ast::Clause],
        signature: Option<&ast::Type>,
        inline: Inline,
    ) -> Function {
        self.scoped(|this| {
            let signature = signature.map(|ty| this.scoping_signature(ty));
            Function { name: variable, name_span: name.span, signature, inline, body: this.clauses(name, clauses) }
        })
    }

    /// Under `Strict`, a local `x = e` is `!x = e`. With constraints it is a function, and has nothing to evaluate.
    fn strict_if_asked(&self, function: Function, binders: Binders) -> BindingKind {
        let is_function = function.body.arity > 0 || function.signature.as_ref().is_some_and(Type::has_context);
        if binders == Binders::TopLevel || is_function || !self.has(Extension::Strict) {
            return BindingKind::Function(function);
        }
        let at = At(function.name_span);
        let pattern = at.pattern(PatternKind::Bang(Box::new(at.pattern(PatternKind::Variable(function.name.clone())))));
        let signatures = function.signature.map(|ty| (function.name, ty)).into_iter().collect();
        BindingKind::Pattern { pattern, body: function.body, signatures }
    }

    fn pattern_binding(
        &mut self,
        source: &ast::Pattern,
        body: &ast::Body,
        annotations: &Annotations<'_>,
        binders: Binders,
        span: Span,
    ) -> BindingKind {
        let pattern = self.scoped(|this| this.outermost_pattern(source, binders));
        let mut signatures = Vec::new();
        pattern.for_each_variable(&mut |variable, _| {
            if let Some(ty) = annotations.signatures.get(&**variable.text()) {
                signatures.push((variable.clone(), self.signature(ty)));
            }
        });
        let body = Match { kind: MatchKind::Case, arity: 0, clauses: vec![self.clause(&[], body, span)], span };
        BindingKind::Pattern { pattern, body, signatures }
    }

    pub(super) fn clauses(&mut self, name: &ast::Name, sources: &[ast::Clause]) -> Match {
        let arity = sources.first().map_or(0, |clause| clause.patterns.len());
        let span = sources.iter().map(|clause| clause.span).fold(name.span, Span::to);
        let clauses = sources.iter().map(|it| self.clause(&it.patterns, &it.body, it.span)).collect();
        Match { kind: MatchKind::Function(name.text.clone()), arity, clauses, span }
    }

    pub(super) fn clause(&mut self, patterns: &[ast::Pattern], body: &ast::Body, span: Span) -> Clause {
        self.scoped(|this| {
            let patterns = this.parameters(patterns);
            let groups = this.local_bindings(&body.bindings);
            Clause { patterns, groups, bodies: this.branches(&body.branches), span }
        })
    }

    pub(super) fn branches(&mut self, sources: &[ast::Guarded]) -> Vec<Guarded> {
        let branch = |source: &ast::Guarded| {
            self.scoped(|this| Guarded { guards: this.statements(&source.guards), body: this.expr(&source.result) })
        };
        sources.iter().map(branch).collect()
    }
}
