//! The roles of a type's parameters, which are worked out from its constructors when `coerce` needs them.

use crate::check::Checker;
use crate::check::known::COERCIBLE;
use crate::interface::TypeForm;
use crate::resolved::{Global, Head, Role};
use crate::types::Type;

/// The parameters whose roles are being worked out. Meeting one again adds nothing.
type Open = Vec<(u64, usize)>;

impl Checker<'_> {
    pub(super) fn role(&mut self, name: &Global, position: usize) -> Role {
        self.role_within(name, position, &mut Open::new())
    }

    /// An annotation may only be stricter than the constructors are.
    pub(in crate::check) fn check_roles(&mut self, head: &Head) {
        for (position, (declared, parameter)) in head.roles.iter().zip(&head.parameters).enumerate() {
            let needed = self.inferred_role(&head.name, position, &mut Open::new());
            if declared.is_some_and(|declared| declared < needed) {
                let (name, needed) = (&parameter.variable.text, format!("{needed:?}").to_lowercase());
                self.error(parameter.span, format!("the role annotation is too loose: `{name}` is used as {needed}"));
            }
        }
    }

    fn role_within(&mut self, name: &Global, position: usize, open: &mut Open) -> Role {
        let declared = self.environment.type_constructor(name).and_then(|it| *it.roles.get(position)?);
        declared.unwrap_or_else(|| self.inferred_role(name, position, open))
    }

    fn inferred_role(&mut self, name: &Global, position: usize, open: &mut Open) -> Role {
        if open.contains(&(name.hash, position)) {
            return Role::Phantom;
        }
        let entity = self.environment.type_constructor(name);
        let constructors = match entity.as_ref().map(|it| &it.form) {
            Some(TypeForm::Data(names)) if names.is_empty() && name.module.starts_with("GHC.") => {
                return Role::Representational;
            }
            Some(TypeForm::Data(names)) => names,
            _ if name.hash == COERCIBLE => return Role::Representational,
            _ => return Role::Nominal,
        };
        open.push((name.hash, position));
        let mut role = Role::Phantom;
        for name in constructors {
            let Some(constructor) = self.environment.constructor(name) else { continue };
            let Some(variable) = constructor.universals.get(position).map(|it| it.number) else { continue };
            if constructor.equalities.iter().any(|it| it.0.mentions(variable) || it.1.mentions(variable)) {
                role = Role::Nominal;
            }
            for part in constructor.fields.iter().chain(&constructor.context) {
                role = role.max(self.role_in(part, variable, open));
            }
        }
        open.pop();
        role
    }

    fn role_in(&mut self, ty: &Type, variable: u32, open: &mut Open) -> Role {
        let mut role = Role::Phantom;
        match ty {
            _ if !ty.mentions(variable) => {}
            Type::Bound(_) => role = Role::Representational,
            Type::Alias(alias) => role = self.role_in(&alias.expansion, variable, open),
            Type::Apply(_) if let expanded @ Type::Constructor(..) = self.head(ty) => {
                role = self.role_in(&expanded, variable, open)
            }
            Type::Apply(pair) if !pair[1].mentions(variable) => role = self.role_in(&pair[0], variable, open),
            Type::Forall(scheme) => {
                for part in scheme.context.iter().chain([&scheme.body]) {
                    role = role.max(self.role_in(part, variable, open));
                }
            }
            Type::Constructor(name, arguments) => {
                for (position, argument) in arguments.iter().enumerate().filter(|it| it.1.mentions(variable)) {
                    role = role.max(match self.role_within(name, position, open) {
                        Role::Representational => self.role_in(argument, variable, open),
                        other => other,
                    });
                }
            }
            _ => role = Role::Nominal,
        }
        role
    }
}
