//! The equations of type families, and the instances of data families.

use crate::check::Checker;
use crate::interface::{Equation, TypeForm};
use crate::resolved::{self, Data, FamilyInstance, Global, Head};
use crate::types::{Type, TypeVariable};
use idler_diagnostics::Span;
use std::rc::Rc;

impl Checker<'_> {
    pub(super) fn check_equation_kinds(&mut self, equation: &resolved::Equation) {
        self.binder_kinds(&equation.variables);
        let kind = self.kind_of_application(equation.span, &equation.family, &equation.arguments);
        self.check_kind(&equation.right, &kind);
    }

    pub(super) fn declare_closed_family(&mut self, head: &Head, equations: &[resolved::Equation]) {
        let closed = Some(equations.iter().map(|equation| self.convert_equation(equation)).collect());
        self.set_form(
            &head.name,
            TypeForm::Family { arity: head.parameters.len(), injective: head.injective.clone(), closed },
        );
    }

    pub(super) fn convert_equation(&mut self, equation: &resolved::Equation) -> Equation {
        let (arguments, right) = (self.convert_patterns(&equation.arguments), self.convert(&equation.right));
        let entity = self.environment.type_constructor(&equation.family);
        if !matches!(entity.as_ref().map(|it| &it.form), Some(TypeForm::Family { arity, .. }) if *arity == arguments.len())
        {
            let (name, count) = (&equation.family, arguments.len());
            self.error(equation.span, format!("`{name}` is not a type family whose number of parameters is {count}"));
        }
        Equation {
            kinds: self.kind_conditions(&equation.family, &arguments),
            arguments,
            right: self.exportable(&right),
        }
    }

    /// Each wildcard becomes a variable of its own.
    pub(super) fn convert_patterns(&mut self, patterns: &[resolved::Type]) -> Vec<Type> {
        let converted = self.convert_all(patterns);
        let mut name_wildcard = |part: &Type| matches!(part, Type::Unknown(_)).then(|| self.fresh_variable("_").ty());
        converted.iter().map(|pattern| pattern.rewrite(&mut name_wildcard)).collect()
    }

    pub(in crate::check) fn declare_family_instance(&mut self, instance: &FamilyInstance) {
        match instance {
            FamilyInstance::Type(written) => {
                self.check_equation_kinds(written);
                let Equation { arguments, right, .. } = self.convert_equation(written);
                self.declare_equation(written.span, &written.family, arguments, right);
            }
            FamilyInstance::Data(written) => {
                self.binder_kinds(&written.variables);
                self.check_constructor_kinds(&written.right);
                let (variables, head) = self.data_instance_type(written);
                self.declare_constructors(&variables, &head, &written.right);
                let Type::Constructor(_, arguments) = head else { return };
                let listed =
                    written.right.constructors.iter().map(|it| Type::constructor(&Rc::new(it.name.clone()), []));
                self.declare_equation(written.span, &written.family, arguments.to_vec(), Type::tuple(listed.collect()));
                self.finish_constructors(&written.right);
            }
        }
    }

    /// The family applied to all that its kind lets it take, and the variables in that.
    pub(super) fn data_instance_type(&mut self, written: &resolved::Equation<Data>) -> (Vec<TypeVariable>, Type) {
        let kind = self.kind_of_application(written.span, &written.family, &written.arguments);
        let mut arguments = self.convert_patterns(&written.arguments);
        for _ in self.parameter_kinds(&kind) {
            arguments.push(self.fresh_variable("a").ty());
        }
        let head = Type::constructor(&Rc::new(written.family.clone()), arguments);
        let (named, mut variables) = (self.type_variables(&written.variables), Vec::<TypeVariable>::new());
        self.any_part(&head, &mut |part| {
            if let Type::Bound(number) = *part
                && variables.iter().all(|it| it.number != number)
            {
                let unnamed = || TypeVariable { number, name: "a".into(), inferred: false };
                variables.push(named.iter().find(|it| it.number == number).cloned().unwrap_or_else(unnamed));
            }
            false
        });
        (variables, head)
    }

    pub(super) fn declare_equation(&mut self, span: Span, family: &Global, arguments: Vec<Type>, right: Type) {
        let equation = Equation { kinds: self.kind_conditions(family, &arguments), arguments, right };
        let heads = self.heads(&equation.arguments);
        let entity = self.environment.type_constructor(family);
        let earlier = self.environment.equations_of(family, &heads);
        if !matches!(
            entity.as_ref().map(|it| &it.form),
            Some(TypeForm::DataFamily | TypeForm::Family { closed: None, .. })
        ) {
            self.error(span, format!("`{family}` is not an open family, so it cannot have instances"));
        } else if !earlier.iter().flat_map(|it| it.iter()).all(|other| self.agree(other, &equation)) {
            self.error(span, format!("this instance of `{family}` conflicts with another"));
        }
        let orphan = family.module != self.module && !heads.iter().any(|head| self.is_local(head));
        self.environment.equations.declare(family, equation, orphan);
    }

    /// Whether this module declares the constructor of a type in head normal form.
    pub(super) fn is_local(&self, head: &Type) -> bool {
        matches!(head, Type::Constructor(name, _) if name.module == self.module)
    }
}
