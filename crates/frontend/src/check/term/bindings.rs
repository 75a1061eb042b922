//! Groups of bindings, local or at the top level.

use crate::check::Checker;
use crate::check::build::{self, apply, lambda, variable_of};
use crate::check::constraint::{Cause, Origin};
use crate::check::report::Hole;
use crate::check::solve::Generalisation;
use crate::elaborated::{Binding, Expr, Group, HoleId};
use crate::resolved::{self, BindingKind, Function};
use crate::types::Type;
use idler_core::Rep;
use idler_diagnostics::Span;
use idler_syntax::Extension;
use petgraph::graph::DiGraph;

/// What is known of a variable that this module binds.
pub struct Entry {
    pub ty: Type,
    /// While its type is being inferred: what a use of it becomes, once its dictionaries are known.
    pub recursive_use: Option<HoleId>,
}

impl Entry {
    pub fn new(ty: Type) -> Self {
        Entry { ty, recursive_use: None }
    }
}

/// A variable of a group that is being inferred.
struct Inferred<'b> {
    variable: &'b resolved::Variable,
    span: Span,
    ty: Type,
    /// Only a variable of a pattern is inferred although it has one.
    signature: Option<Type>,
}

impl Checker<'_> {
    /// Implicit parameters enter a scope, which the caller leaves.
    pub(super) fn check_groups(&mut self, groups: &[resolved::Group]) -> Vec<Group> {
        groups.iter().map(|group| Group { recursive: group.recursive, bindings: self.check_group(group) }).collect()
    }

    pub(in crate::check) fn check_group(&mut self, group: &resolved::Group) -> Vec<Binding> {
        let (mut signed, mut implicit) = (Vec::new(), Vec::new());
        for binding in &group.bindings {
            match &binding.kind {
                BindingKind::Implicit(name, value) => implicit.push((name, value)),
                BindingKind::Function(function) if let Some(signature) = complete_signature(function) => {
                    signed.push((function, self.declare_signature(&function.name, signature)));
                }
                BindingKind::Pattern { signatures, .. } => {
                    signatures
                        .iter()
                        .for_each(|(variable, signature)| drop(self.declare_signature(variable, signature)));
                }
                _ => {}
            }
        }
        if !implicit.is_empty() {
            return self.bind_implicit_parameters(&implicit);
        }
        let mut checked = Vec::new();
        for component in components_to_infer(group) {
            checked.extend(self.infer_component(&component, group.recursive));
        }
        for (function, ty) in signed {
            let body = self.under(&ty, true, |checker, expected| checker.check_function(&function.body, expected));
            checked.push(Binding::Value { binder: self.binder(&function.name, &ty), inline: function.inline, body });
        }
        if group.recursive {
            group.bindings.iter().for_each(|binding| self.require_lifted(binding));
        }
        checked
    }

    fn require_lifted(&mut self, binding: &resolved::Binding) {
        let mut require = |variable: &resolved::Variable, span| self.note_lazy_variable(span, variable, "recursive");
        match &binding.kind {
            BindingKind::Function(function) if function.body.arity == 0 => require(&function.name, function.name_span),
            BindingKind::Pattern { pattern, .. } => pattern.for_each_variable(&mut require),
            _ => {}
        }
    }

    pub(super) fn note_lazy_variable(&mut self, span: Span, variable: &resolved::Variable, reason: &'static str) {
        let ty = self.variables.get(&variable_of(variable)).map(|entry| entry.ty.clone());
        self.lazy_variables.extend(ty.map(|ty| (span, ty, reason)));
    }

    pub(in crate::check) fn check_lazy_variables(&mut self) {
        for (span, ty, reason) in std::mem::take(&mut self.lazy_variables) {
            if self.rep_so_far(&ty) != Rep::Lazy {
                self.error(span, format!("a value of the unlifted type `{}` cannot be {reason}", self.show(&ty)));
            }
        }
    }

    fn declare_signature(&mut self, variable: &resolved::Variable, signature: &resolved::Type) -> Type {
        let ty = self.signature_type(signature);
        self.check_unambiguous(signature.span, &ty);
        self.variables.insert(variable_of(variable), Entry::new(ty.clone()));
        ty
    }

    fn infer_component(&mut self, bindings: &[&resolved::Binding], recursive: bool) -> Vec<Binding> {
        if let [resolved::Binding { kind: BindingKind::PatternSynonym(synonym), span, .. }] = bindings {
            self.check_pattern_synonym(synonym, *span);
            return Vec::new();
        }
        let restricted = bindings.iter().any(|binding| match &binding.kind {
            BindingKind::Function(function) => {
                let has_context = function.signature.as_ref().is_some_and(resolved::Type::has_context);
                function.body.arity == 0 && !has_context && self.extensions.has(Extension::MonomorphismRestriction)
            }
            _ => true,
        });
        let implicits_from = self.assumptions.implicits_from;
        if !restricted {
            self.assumptions.implicits_from = self.assumptions.givens.len();
        }
        self.enter(Vec::new());
        let inferred: Vec<Inferred> = bindings.iter().flat_map(|it| self.start_inferring(it, recursive)).collect();
        let mut checked: Vec<Binding> = bindings.iter().filter_map(|it| self.check_unsigned(it)).collect();
        let types: Vec<Type> = inferred.iter().map(|it| it.ty.clone()).collect();
        let generalisation = self.generalise(&types, restricted);
        self.assumptions.implicits_from = implicits_from;
        inferred.into_iter().for_each(|it| self.finish_inferring(it, &generalisation));
        for binding in &mut checked {
            if let Binding::Value { body, .. } = binding {
                *body = lambda(generalisation.dictionaries.clone(), std::mem::replace(body, Expr::Identity));
            }
        }
        checked
    }

    fn start_inferring<'b>(&mut self, binding: &'b resolved::Binding, recursive: bool) -> Vec<Inferred<'b>> {
        let mut inferred = Vec::new();
        match &binding.kind {
            BindingKind::Function(function) => {
                let ty = match &function.signature {
                    Some(partial) => self.open_partial_signature(partial),
                    None => self.fresh(),
                };
                let recursive_use = recursive.then(|| self.hole());
                self.variables.insert(variable_of(&function.name), Entry { ty: ty.clone(), recursive_use });
                inferred.push(Inferred { variable: &function.name, span: function.name_span, ty, signature: None });
            }
            BindingKind::Pattern { pattern, signatures, .. } => pattern.for_each_variable(&mut |variable, span| {
                let (target, mut ty, mut signature) = (variable_of(variable), self.fresh(), None);
                if signatures.iter().any(|signed| signed.0 == *variable) {
                    let declared = self.variables[&target].ty.clone();
                    ty = self.instantiate_pattern_signature(span, variable, &declared);
                    signature = Some(declared);
                } else {
                    self.variables.insert(target, Entry::new(ty.clone()));
                }
                self.awaiting_pattern.insert(target, ty.clone());
                inferred.push(Inferred { variable, span, ty, signature });
            }),
            BindingKind::PatternSynonym(synonym) => {
                self.error(
                    binding.span,
                    format!("the pattern synonym `{}` is defined in terms of itself", synonym.name),
                );
            }
            BindingKind::Implicit(..) => {}
        }
        inferred
    }

    /// A signature with wildcards only guides inference: its variables are unknowns, and its context is wanted.
    fn open_partial_signature(&mut self, signature: &resolved::Type) -> Type {
        self.check_signature_kind(signature);
        let (binders, context, body) = signature.split_signature();
        for binder in binders {
            let unknown = self.fresh();
            self.scoped_variables.insert(binder.variable.number, unknown);
        }
        for written in context.iter().filter(|it| it.first_wildcard().is_none()) {
            let predicate = self.convert(written);
            self.want(predicate, &Origin { span: written.span, cause: Cause::Expression });
        }
        let ty = self.convert(body);
        if !self.extensions.has(Extension::PartialTypeSignatures)
            && let Some(span) = signature.first_wildcard()
        {
            self.holes.push(Hole::Type(span, ty.clone()));
        }
        ty
    }

    fn instantiate_pattern_signature(&mut self, span: Span, variable: &resolved::Variable, declared: &Type) -> Type {
        let Type::Forall(scheme) = self.head(declared) else { return declared.clone() };
        if !scheme.context.is_empty() {
            self.error(
                span,
                format!("`{}` is bound by a pattern, so its signature cannot have constraints", variable.text()),
            );
        }
        scheme.body.substitute(&self.fresh_for(&scheme.variables))
    }

    fn check_unsigned(&mut self, binding: &resolved::Binding) -> Option<Binding> {
        match &binding.kind {
            BindingKind::Function(function) => {
                let ty = self.variables[&variable_of(&function.name)].ty.clone();
                let body = self.check_function(&function.body, &ty);
                Some(Binding::Value { binder: self.binder(&function.name, &ty), inline: function.inline, body })
            }
            BindingKind::Pattern { pattern, body, .. } => {
                let (ty, level) = (self.fresh(), self.assumptions.level);
                let (banged, pattern) = (pattern.is_banged(), self.check_pattern(pattern, &ty));
                self.leave_to(level);
                let body = self.check_function(body, &ty);
                Some(Binding::Pattern { pattern, banged, body: self.operand(body, &ty), span: binding.span })
            }
            BindingKind::PatternSynonym(_) | BindingKind::Implicit(..) => None,
        }
    }

    fn finish_inferring(&mut self, inferred: Inferred, generalisation: &Generalisation) {
        let (target, scheme) = (variable_of(inferred.variable), self.scheme_of(generalisation, &inferred.ty));
        if let Some(signature) = inferred.signature {
            let origin = Origin { span: inferred.span, cause: Cause::Expression };
            self.subsume(Expr::Identity, &scheme, &signature, &origin);
        } else if let Some(Entry { recursive_use: Some(hole), .. }) = self.variables.insert(target, Entry::new(scheme))
        {
            self.fill(hole, apply(Expr::Variable(target), build::uses(&generalisation.dictionaries)));
        }
    }
}

/// The bindings with no signature, in components that each follow those that they mention. A signature
/// breaks a cycle, so that what it leaves can be generalised apart.
fn components_to_infer(group: &resolved::Group) -> Vec<Vec<&resolved::Binding>> {
    let is_signed =
        |at: usize| matches!(&group.bindings[at].kind, BindingKind::Function(it) if complete_signature(it).is_some());
    let unsigned: Vec<usize> = (0..group.bindings.len()).filter(|&at| !is_signed(at)).collect();
    if unsigned.len() <= 1 || unsigned.len() == group.bindings.len() {
        let all: Vec<_> = unsigned.iter().map(|&at| &group.bindings[at]).collect();
        return if all.is_empty() { Vec::new() } else { vec![all] };
    }
    let mut graph = DiGraph::<&resolved::Binding, ()>::new();
    let nodes: Vec<_> = unsigned.iter().map(|&at| graph.add_node(&group.bindings[at])).collect();
    for (&node, &at) in nodes.iter().zip(&unsigned) {
        for mentioned in group.bindings[at].mentions.iter().filter_map(|it| unsigned.binary_search(it).ok()) {
            graph.add_edge(node, nodes[mentioned], ());
        }
    }
    let components = petgraph::algo::tarjan_scc(&graph);
    components.into_iter().map(|component| component.into_iter().rev().map(|node| graph[node]).collect()).collect()
}

fn complete_signature(function: &Function) -> Option<&resolved::Type> {
    function.signature.as_ref().filter(|signature| signature.first_wildcard().is_none())
}
