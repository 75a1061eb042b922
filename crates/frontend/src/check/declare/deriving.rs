//! Derived instances: choosing how to derive, and inferring contexts.

use super::instances::{Declared, Methods, Pending};
use crate::check::Checker;
use crate::check::constraint::{Cause, Constraint, Origin, for_each_leaf};
use crate::check::known::{ARROW, TYPEABLE};
use crate::check::unify::Fit;
use crate::derive::{self, Component, Occurrence, Subject, Variant};
use crate::interface::DataConstructor;
use crate::resolved::{self, Deriving, FamilyInstance, Global, Strategy, TypeDeclarationKind};
use crate::types::{Name, Substitution, Type, TypeVariable, tuple_size};
use idler_diagnostics::Span;
use idler_syntax::Extension;
use std::borrow::Cow;
use std::rc::Rc;

/// Contexts that still grow after this many rounds would grow for ever.
const ROUNDS: usize = 20;

/// A derived instance, and what its methods need. The context is to be inferred from that.
struct Derived {
    pending: Pending<'static>,
    needs: Vec<Type>,
}

impl Checker<'_> {
    pub(in crate::check) fn derive_instances(&mut self, module: &resolved::Module) -> Vec<Pending<'static>> {
        let mut inferred = Vec::new();
        for declaration in module.types.iter().flatten() {
            if let TypeDeclarationKind::Data(data) = &declaration.kind
                && !data.deriving.is_empty()
            {
                let (variables, ty) = self.declared_type(&declaration.head);
                inferred.extend(data.deriving.iter().filter_map(|clause| self.derive_clause(&variables, &ty, clause)));
            }
        }
        for instance in crate::check::family_instances(module) {
            if let FamilyInstance::Data(equation) = instance {
                let (variables, ty) = self.data_instance_type(equation);
                inferred.extend(
                    equation.right.deriving.iter().filter_map(|clause| self.derive_clause(&variables, &ty, clause)),
                );
            }
        }
        let standalone = module.derivings.iter().filter_map(|deriving| {
            let head = self.convert_instance_head(&deriving.head)?;
            Some(self.derive(head, deriving.strategy.as_ref())?.pending)
        });
        let standalone: Vec<Pending> = standalone.collect();
        for _ in 0..ROUNDS {
            if inferred.iter().filter(|derived| self.grow_context(derived)).count() == 0 {
                break;
            }
        }
        inferred.into_iter().map(|derived| derived.pending).chain(standalone).collect()
    }

    fn derive_clause(&mut self, variables: &[TypeVariable], ty: &Type, clause: &Deriving) -> Option<Derived> {
        let span = clause.class.span;
        self.binder_kinds(&clause.variables);
        let (kind, applied) = (self.infer_kind(&clause.class), self.convert(&clause.class));
        let (Type::Constructor(class, leading), [last]) = (self.head(&applied), &self.parameter_kinds(&kind)[..])
        else {
            self.error(span, format!("`{}` is not a class that lacks just its last argument", self.file.slice(span)));
            return None;
        };
        let dropped = self.parameter_kinds(last).len();
        let Some(subject) = self.without_last(ty, dropped) else {
            return self.refuse(span, &class, ty, "it has too few type parameters");
        };
        let variables = variables.iter().cloned().chain(self.type_variables(&clause.variables)).collect();
        let arguments = leading.iter().cloned().chain([subject]).collect();
        self.derive(
            Declared { class, variables, context: Vec::new(), arguments, overlap: None, span },
            clause.strategy.as_ref(),
        )
    }

    fn without_last(&mut self, ty: &Type, count: usize) -> Option<Type> {
        (0..count).try_fold(ty.clone(), |ty, _| Some(self.head(&ty).unapply()?.0))
    }

    fn refuse<T>(&mut self, span: Span, class: &Global, subject: &Type, reason: &str) -> Option<T> {
        let subject =
            if let Type::Constructor(name, _) = self.head(subject) { format!(" for `{name}`") } else { String::new() };
        self.error(span, format!("cannot derive `{class}`{subject}: {reason}"));
        None
    }

    fn derive(&mut self, head: Declared, strategy: Option<&Strategy>) -> Option<Derived> {
        if head.class.hash == TYPEABLE {
            return None;
        }
        // With rigid variables in place of bound ones, the subject can be matched like any type.
        let mut skolems = self.skolems_for(&head.variables);
        let kinds = self.kind_conditions(&head.class, &head.arguments);
        self.assume_kinds(&kinds, &skolems);
        let arguments: Vec<Type> = head.arguments.iter().map(|it| it.substitute(&skolems)).collect();
        let Some((subject, leading)) = arguments.split_last() else {
            return self.refuse(head.span, &head.class, &Type::Bound(0), "the class has no parameter");
        };
        let instance_for = |ty: Type| Type::constructor(&head.class, leading.iter().cloned().chain([ty]));
        let (whole, extra) = self.saturate(&head.class, subject);
        let representation = self.unwrap_newtype(&whole);
        let has = |extension| self.extensions.has(extension);
        let strategy = strategy.unwrap_or(match &representation {
            Some(_) if ["Eq", "Ord", "Enum", "Ix", "Bounded"].contains(&&*head.class.text) => &Strategy::Newtype,
            _ if derive::is_stock(&head.class) => &Strategy::Stock,
            _ if has(Extension::DeriveAnyClass) => &Strategy::AnyClass,
            Some(_) if has(Extension::GeneralizedNewtypeDeriving) => &Strategy::Newtype,
            _ => &Strategy::Stock,
        });
        let lender = match strategy {
            Strategy::Stock | Strategy::AnyClass => None,
            Strategy::Via(written) => Some(self.type_of_any_kind(written).substitute(&skolems)),
            Strategy::Newtype => match representation.and_then(|it| self.eta_reduce(&it, &extra)) {
                Some(lender) => Some(lender),
                None => {
                    return self.refuse(
                        head.span,
                        &head.class,
                        subject,
                        "it is not a newtype of a type of the class's kind",
                    );
                }
            },
        };
        let (methods, mut needs) = match (lender, strategy) {
            (Some(lender), _) => {
                if matches!(strategy, Strategy::Via(_)) {
                    self.check_via(head.span, &whole, extra.iter().cloned().fold(lender.clone(), Type::apply));
                }
                let general = self.abstracted(&lender, &skolems);
                self.complete_families(&head, &[], Some(&general));
                (Methods::Borrowed(general), vec![instance_for(lender)])
            }
            (None, Strategy::AnyClass) => {
                self.complete_families(&head, &[], None);
                (Methods::Defined(Cow::Borrowed(&[])), self.needs_of_defaults(&head.class, &arguments))
            }
            (None, _) if &*head.class.module == derive::GENERICS => {
                let (functions, parts) = self.derive_stock(&head, &whole, extra.last())?;
                let Some(representation) = self.generic_representation(&whole, extra.last()) else {
                    return self.refuse(head.span, &head.class, subject, "a constructor hides a type or a constraint");
                };
                let family = Global::new(derive::GENERICS, if extra.is_empty() { "Rep" } else { "Rep1" });
                self.declare_equation(
                    head.span,
                    &family,
                    head.arguments.clone(),
                    self.abstracted(&representation, &skolems),
                );
                let functors = parts.into_iter().filter(|_| !extra.is_empty());
                (
                    Methods::Defined(Cow::Owned(functions)),
                    functors.map(|it| Type::named("GHC.Base", "Functor", [it])).collect(),
                )
            }
            (None, _) => {
                let (functions, parts) = self.derive_stock(&head, &whole, extra.last())?;
                (Methods::Defined(Cow::Owned(functions)), parts.into_iter().map(instance_for).collect())
            }
        };
        needs.extend(self.superclasses(&head.class, &arguments));
        needs.extend(self.datatype_context(&whole));
        skolems.retain(|(number, _)| head.arguments.iter().any(|it| it.mentions(*number)));
        let needs = needs.iter().map(|need| self.abstracted(need, &skolems)).collect();
        Some(Derived { pending: self.declare_instance(head, methods, true)?, needs })
    }

    fn datatype_context(&mut self, ty: &Type) -> Vec<Type> {
        let mut context = Vec::new();
        for constructor in self.constructors_of(ty).unwrap_or_default().iter().filter(|it| !it.required.is_empty()) {
            let mut found = Substitution::new();
            self.fit(&constructor.head, ty, &mut found);
            context.extend(constructor.required.iter().map(|it| it.substitute(&found)));
        }
        context
    }

    /// The subject in head normal form, applied to new rigid variables until it has values, and those.
    fn saturate(&mut self, class: &Name, subject: &Type) -> (Type, Vec<Type>) {
        let kind = self.kind_of_constructor(class);
        let count = self.parameter_kinds(&kind).last().map_or(0, |last| self.parameter_kinds(last).len());
        let extra: Vec<Type> = (0..count).map(|_| self.skolem("a".into())).collect();
        (self.head(&extra.iter().cloned().fold(subject.clone(), Type::apply)), extra)
    }

    fn eta_reduce(&mut self, ty: &Type, variables: &[Type]) -> Option<Type> {
        variables.iter().try_rfold(ty.clone(), |ty, variable| {
            let (function, argument) = self.head(&ty).unapply()?;
            (self.same(&argument, variable) && !self.contains(&function, variable)).then_some(function)
        })
    }

    pub(super) fn contains(&self, ty: &Type, variable: &Type) -> bool {
        self.any_part(ty, &mut |part| matches!((part, variable), (Type::Skolem(a), Type::Skolem(b)) if a == b))
    }

    fn check_via(&mut self, span: Span, subject: &Type, lender: Type) {
        let predicate = Type::named("GHC.Types", "Coercible", [lender, subject.clone()]);
        self.enter(Vec::new());
        self.want(predicate, &Origin { span, cause: Cause::Expression });
        self.leave();
        self.unsolved.append(&mut self.wanted);
    }

    /// The constraints in default signatures that mention only the class's parameters.
    fn needs_of_defaults(&mut self, class: &Name, arguments: &[Type]) -> Vec<Type> {
        let entity = self.environment.type_constructor(class);
        let Some(class) = entity.as_ref().and_then(|it| it.class()) else { return Vec::new() };
        let parameters = crate::check::bind_parameters(&class.parameters, arguments);
        let schemes = class.methods.iter().filter_map(|method| match &method.default {
            Some(Type::Forall(scheme)) => Some(scheme),
            _ => None,
        });
        let constraints = schemes.flat_map(|scheme| {
            scheme.context.iter().filter(|constraint| !scheme.variables.iter().any(|it| constraint.mentions(it.number)))
        });
        constraints.map(|constraint| constraint.substitute(&parameters)).collect()
    }

    /// The methods, and the types whose instances they use. `parameter` is what a functor maps over.
    fn derive_stock(
        &mut self,
        head: &Declared,
        whole: &Type,
        parameter: Option<&Type>,
    ) -> Option<(Vec<resolved::Function>, Vec<Type>)> {
        let (Type::Constructor(name, _), Some(constructors)) = (whole, self.constructors_of(whole)) else {
            return self.refuse(head.span, &head.class, whole, "it is not a data type or a newtype");
        };
        let mut parts = Vec::new();
        let constructors = constructors
            .iter()
            .map(|it| self.variant(it, whole, parameter, &*head.class.module == derive::GENERICS, &mut parts))
            .collect();
        let subject = Subject { name: Global::clone(name), constructors };
        match derive::methods(&head.class, &subject, head.span, &mut self.supply) {
            Ok(functions) => Some((functions, parts)),
            Err(reason) => self.refuse(head.span, &head.class, whole, &reason),
        }
    }

    fn variant(
        &mut self,
        constructor: &Rc<DataConstructor>,
        whole: &Type,
        parameter: Option<&Type>,
        is_generic: bool,
        parts: &mut Vec<Type>,
    ) -> Variant {
        let mut found = self.skolems_for(&constructor.existentials);
        if self.fit(&constructor.head, whole, &mut found) != Fit::Exact {
            found.extend(self.skolems_for(&constructor.universals));
        }
        let components = constructor.fields.iter().enumerate().map(|(position, field)| {
            let field = field.substitute(&found);
            let boxer = match self.head(&field) {
                Type::Constructor(name, _) if &*name.module == "GHC.Prim" => boxer_of(&name.text),
                _ => None,
            };
            let mut functors = Vec::new();
            let occurrence =
                parameter.map_or(Occurrence::Absent, |parameter| self.occurrence(&field, parameter, &mut functors));
            // `Generic1` maps over all but the innermost.
            parts.extend(functors.into_iter().skip(is_generic.into()));
            if parameter.is_none() && boxer.is_none() {
                parts.push(field);
            }
            Component {
                label: constructor.labels.get(position).map(|label| label.spelling().into()),
                boxer,
                occurrence,
            }
        });
        let fields = components.collect();
        Variant {
            name: constructor.name.clone(),
            shape: constructor.shape,
            precedence: constructor.fixity.precedence,
            fields,
        }
    }

    /// Adds to `functors` those that `parameter` stands under.
    fn occurrence(&mut self, ty: &Type, parameter: &Type, functors: &mut Vec<Type>) -> Occurrence {
        if !self.contains(ty, parameter) {
            return Occurrence::Absent;
        }
        let head = self.head(ty);
        let mut inside = |checker: &mut Self, part: &Type| checker.occurrence(part, parameter, functors);
        match &head {
            Type::Skolem(_) => Occurrence::Parameter,
            Type::Forall(scheme) => {
                let occurrence = inside(self, &scheme.body);
                // The field's own context must serve for its own variables.
                functors.retain(|functor| !scheme.variables.iter().any(|it| functor.mentions(it.number)));
                occurrence
            }
            Type::Constructor(name, parts) if name.hash == ARROW && parts.len() == 2 => {
                Occurrence::Function(Box::new(inside(self, &parts[0])), Box::new(inside(self, &parts[1])))
            }
            Type::Constructor(name, parts) if tuple_size(name).is_some() => {
                Occurrence::Tuple(parts.iter().map(|part| inside(self, part)).collect())
            }
            _ => match head.unapply() {
                Some((function, argument)) if !self.contains(&function, parameter) => {
                    let inner = inside(self, &argument);
                    functors.push(function);
                    Occurrence::Applied(Box::new(inner))
                }
                _ => Occurrence::Misplaced,
            },
        }
    }

    /// Simplifies what the instance needs, using every context so far, and says whether its own grew.
    /// What is left on anything but its variables stays out, and checking the methods will report it.
    fn grow_context(&mut self, derived: &Derived) -> bool {
        let Pending { class, position, span, .. } = &derived.pending;
        let variables = self.environment.instances.declared_mut(class, *position).variables.clone();
        if variables.is_empty() {
            return false;
        }
        let (skolems, errors): (Substitution, _) = (self.skolems_for(&variables), self.diagnostics.len());
        self.enter(Vec::new());
        let origin = Origin { span: *span, cause: Cause::Deriving(class.clone()) };
        derived.needs.iter().for_each(|need| drop(self.want(need.substitute(&skolems), &origin)));
        self.solve();
        let mut left = Vec::new();
        for_each_leaf(&std::mem::take(&mut self.wanted), &mut |leaf| {
            if let Constraint::Predicate(wanted) = leaf {
                left.push(wanted.predicate.clone());
            }
        });
        self.leave();
        self.diagnostics.truncate(errors);
        left.retain(|predicate| {
            let Type::Constructor(_, arguments) = self.head(predicate) else { return false };
            let is_foreign = &mut |part: &Type| matches!(part, Type::Skolem(_) | Type::Unknown(_));
            self.heads(&arguments).iter().any(|it| !matches!(it, Type::Constructor(..)))
                && !self.any_part(&self.abstracted(predicate, &skolems), is_foreign)
        });
        let context = self.without_implied(left);
        let before = self.environment.instances.declared_mut(class, *position).context.clone();
        let before: Vec<Type> = before.iter().map(|it| it.substitute(&skolems)).collect();
        let grew = !context.iter().all(|new| before.iter().any(|old| self.same(old, new)));
        let context = context.iter().map(|it| self.abstracted(it, &skolems)).collect();
        self.environment.instances.declared_mut(class, *position).context = context;
        grew
    }

    /// The user did not write the calls in derived methods, so messages should not name them.
    pub(super) fn blame_deriving(&mut self, class: &Name) {
        fn blame(constraints: &mut [Constraint], class: &Name) {
            for constraint in constraints {
                match constraint {
                    Constraint::Predicate(wanted) if matches!(wanted.origin.cause, Cause::Use(_)) => {
                        wanted.origin.cause = Cause::Deriving(class.clone());
                    }
                    Constraint::Implication(implication) => blame(&mut implication.wanted, class),
                    _ => {}
                }
            }
        }
        blame(&mut self.wanted, class);
    }
}

fn boxer_of(unlifted: &str) -> Option<Global> {
    let boxer = [("Int#", "I#"), ("Word#", "W#"), ("Char#", "C#"), ("Double#", "D#"), ("Float#", "F#")];
    boxer.iter().find(|pair| pair.0 == unlifted).map(|pair| Global::built_in(pair.1))
}
