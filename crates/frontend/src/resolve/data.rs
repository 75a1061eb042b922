//! Data types, synonyms and families.

use super::types::{head_name, spine, split_forall};
use super::{Namespace, Resolver};
use crate::resolved::*;
use idler_syntax::{Extension, ast};

impl Resolver<'_> {
    /// Its variables stay in scope. Those that are in scope already belong to an enclosing class.
    pub(super) fn head(&mut self, source: &ast::Head, result_kind: Option<&ast::Type>) -> Head {
        self.require_distinct(source.parameters.iter().map(|it| &it.name), "is a parameter twice");
        let parameter_names = source.parameters.iter().map(|it| &*it.name.text).collect();
        let kinds = source.parameters.iter().filter_map(|it| it.kind.as_ref()).chain(result_kind);
        let kind_variables = self.bind_implicitly_but(parameter_names, kinds);
        let parameter = |source: &ast::TypeBinder| {
            let kind = source.kind.as_ref().map(|kind| self.ty(kind));
            let shared = self.type_variables.get(&source.name.text).cloned();
            let variable = shared.unwrap_or_else(|| self.bind_type_variable(&source.name.text));
            TypeBinder { variable, kind, inferred: false, span: source.name.span }
        };
        let parameters = source.parameters.iter().map(parameter).collect();
        let result_kind = result_kind.map(|kind| self.ty(kind));
        let (name, span) = (self.own(&source.name.text), source.name.span);
        Head {
            name,
            parameters,
            result_kind,
            kind_variables,
            roles: Vec::new(),
            injective: Vec::new(),
            signature: None,
            span,
        }
    }

    /// `depth` is that of the type variables outside the declaration, which GADT constructors go back to.
    pub(super) fn data(&mut self, source: &ast::DataDefinition, depth: usize) -> Data {
        let mentioned = self.mentioned_types.len();
        let deriving = source.deriving.iter().map(|it| self.scoped(|this| this.deriving(it))).collect();
        self.mentioned_types.truncate(mentioned);
        if source.constructors.iter().any(|constructor| constructor.result.is_some()) {
            self.type_variables.unwind(depth);
        }
        let constructors =
            source.constructors.iter().map(|it| self.scoped(|this| this.constructor(it, source))).collect();
        Data { newtype: source.newtype, context: Vec::new(), constructors, deriving }
    }

    pub(super) fn own_field(&self, label: &ast::Name, data: &ast::DataDefinition) -> Global {
        match data
            .constructors
            .first()
            .filter(|_| self.has(Extension::DuplicateRecordFields) || !self.has(Extension::FieldSelectors))
        {
            Some(first) => Global::duplicable_field(self.module.clone(), &label.text, &first.name.text),
            None => self.own(&label.text),
        }
    }

    fn constructor(&mut self, source: &ast::Constructor, data: &ast::DataDefinition) -> Constructor {
        self.require_distinct(source.fields.iter().filter_map(|it| it.name.as_ref()), "is a field twice");
        let field_types = source.fields.iter().map(|field| &field.ty);
        let types = source.context.iter().chain(field_types).chain(&source.result);
        let variables = self.quantify(source.variables.as_deref(), types.filter(|_| source.result.is_some()));
        let field = |field: &ast::Field| Field {
            name: field.name.as_ref().map(|label| self.own_field(label, data)),
            strict: field.strict,
            ty: self.ty(&field.ty),
        };
        let fields = source.fields.iter().map(field).collect();
        let name = self.own(&source.name.text);
        let entity = self.environment.spelt(Namespace::Value, &name.text).find(|(entity, _)| entity.name == name);
        let fixity = entity.map(|(entity, _)| entity.fixity).unwrap_or_default();
        let (context, result) = (self.types(&source.context), source.result.as_ref().map(|it| self.ty(it)));
        // GADT syntax has no infix form, so a fixity declaration stands for it.
        let is_infix =
            result.is_some() && name.text.starts_with(':') && source.fields.len() == 2 && fixity != Fixity::default();
        let shape = if is_infix && source.shape == Shape::Prefix { Shape::Infix } else { source.shape };
        Constructor { name, variables, context, shape, fixity, fields, result, span: source.span }
    }

    fn deriving(&mut self, source: &ast::Deriving) -> Deriving {
        let (explicit, class) = split_forall(&source.class);
        let mut variables = self.bind_implicitly(via_type(source.strategy.as_ref()));
        variables.extend(self.quantify(explicit, [class]));
        Deriving { variables, strategy: self.strategy(source.strategy.as_ref()), class: self.ty(class) }
    }

    pub(super) fn strategy(&mut self, source: Option<&ast::Strategy>) -> Option<Strategy> {
        Some(match source? {
            ast::Strategy::Stock => Strategy::Stock,
            ast::Strategy::Newtype => Strategy::Newtype,
            ast::Strategy::AnyClass => Strategy::AnyClass,
            ast::Strategy::Via(ty) => Strategy::Via(self.ty(ty)),
        })
    }

    pub(super) fn family(&mut self, source: &ast::Family) -> TypeDeclaration {
        let mut head = self.scoped(|this| this.head(&source.head, source.kind.as_ref()));
        let is_determined =
            |&at: &usize| source.injective.iter().any(|it| it.text == head.parameters[at].variable.text);
        head.injective = (0..head.parameters.len()).filter(is_determined).collect();
        let family = match &source.equations {
            _ if source.data => Family::Data,
            None => Family::Open,
            Some(equations) => {
                let equations: Vec<_> = equations.iter().filter_map(|it| self.type_equation(it, None)).collect();
                for stray in equations.iter().filter(|equation| equation.family != head.name) {
                    self.error(stray.span, format!("this equation is for `{}`, not `{}`", stray.family, head.name));
                }
                Family::Closed(equations)
            }
        };
        TypeDeclaration { head, kind: TypeDeclarationKind::Family(family) }
    }

    /// A family instance, if the declaration is one. `class` is that of the instance around it.
    pub(super) fn family_instance(
        &mut self,
        source: &ast::Declaration,
        class: Option<&Global>,
    ) -> Option<FamilyInstance> {
        match &source.kind {
            ast::DeclarationKind::TypeInstance(equation) => {
                self.type_equation(equation, class).map(FamilyInstance::Type)
            }
            ast::DeclarationKind::DataInstance { variables, left, definition } => self.scoped(|this| {
                let depth = this.type_variables.depth();
                let variables = this.quantify(variables.as_deref(), std::iter::once(left).chain(&definition.kind));
                let (family, arguments) = this.family_application(left, class)?;
                let right = this.data(definition, depth);
                Some(FamilyInstance::Data(Equation { variables, family, arguments, right, span: source.span }))
            }),
            _ => None,
        }
    }

    pub(super) fn type_equation(&mut self, source: &ast::Equation, class: Option<&Global>) -> Option<Equation> {
        self.scoped(|this| {
            let variables = this.quantify(source.variables.as_deref(), [&source.left]);
            let (family, arguments) = this.family_application(&source.left, class)?;
            let span = source.left.span.to(source.right.span);
            Some(Equation { variables, family, arguments, right: this.ty(&source.right), span })
        })
    }

    fn family_application(&mut self, source: &ast::Type, class: Option<&Global>) -> Option<(Global, Vec<Type>)> {
        let (Some(class), Some((name, arguments))) = (class, prefix_application(source)) else {
            return self.constructor_application(source, "a type family");
        };
        let family = self.member_of(class, Namespace::Type, name)?;
        Some((family, arguments.into_iter().map(|argument| self.ty(argument)).collect()))
    }

    /// A type that must be `what` applied to arguments.
    pub(super) fn constructor_application(&mut self, source: &ast::Type, what: &str) -> Option<(Global, Vec<Type>)> {
        let errors = self.errors.len();
        let (head, arguments) = spine(self.ty(source));
        if let TypeKind::Constructor(name) = head.kind {
            return Some((name, arguments));
        }
        if self.errors.len() == errors {
            self.error(source.span, format!("this must be {what} applied to types"));
        }
        None
    }

    /// The family that a data instance belongs to. An associated one may be in scope under any qualifier.
    pub(super) fn peek_family(&self, left: &ast::Type) -> Option<Global> {
        let name = head_name(left)?;
        let anywhere = || self.environment.spelt(Namespace::Type, &name.text).next().map(|it| it.0.clone());
        self.peek_global(Namespace::Type, name).or_else(anywhere).map(|entity| entity.name.clone())
    }
}

pub(super) fn via_type(strategy: Option<&ast::Strategy>) -> Option<&ast::Type> {
    match strategy? {
        ast::Strategy::Via(ty) => Some(ty),
        _ => None,
    }
}

fn prefix_application(source: &ast::Type) -> Option<(&ast::Name, Vec<&ast::Type>)> {
    match &source.kind {
        ast::TypeKind::Constructor(name) => Some((name, Vec::new())),
        ast::TypeKind::Apply(function, argument) => {
            let (name, mut arguments) = prefix_application(function)?;
            arguments.push(argument);
            Some((name, arguments))
        }
        _ => None,
    }
}
