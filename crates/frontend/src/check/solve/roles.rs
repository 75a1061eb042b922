//! The roles of a type's parameters, which are worked out from its constructors when `coerce` needs them.

use crate::check::Checker;
use crate::check::known::COERCIBLE;
use crate::interface::TypeForm;
use crate::resolved::{Global, Head, Role};
use crate::types::Type;
use rustc_hash::{FxHashMap, FxHashSet};

/// The hash of a type's name, and a position.
type Parameter = (u64, usize);

/// Roles start as phantom, and rise until a round changes none. A round looks at each parameter once.
#[derive(Default)]
struct Estimates {
    roles: FxHashMap<Parameter, Role>,
    visited: FxHashSet<Parameter>,
    changed: bool,
}

fn fixed_point(mut round: impl FnMut(&mut Estimates) -> Role) -> Role {
    let mut estimates = Estimates::default();
    loop {
        let role = round(&mut estimates);
        if !std::mem::take(&mut estimates.changed) {
            return role;
        }
        estimates.visited.clear();
    }
}

impl Checker<'_> {
    pub(super) fn role(&mut self, name: &Global, position: usize) -> Role {
        fixed_point(|estimates| self.role_within(name, position, estimates))
    }

    /// An annotation may only be stricter than the constructors are.
    pub(in crate::check) fn check_roles(&mut self, head: &Head) {
        for (position, (declared, parameter)) in head.roles.iter().zip(&head.parameters).enumerate() {
            let needed = fixed_point(|estimates| self.inferred_role(&head.name, position, estimates));
            if declared.is_some_and(|declared| declared < needed) {
                let (name, needed) = (&parameter.variable.text, format!("{needed:?}").to_lowercase());
                self.error(parameter.span, format!("the role annotation is too loose: `{name}` is used as {needed}"));
            }
        }
    }

    fn role_within(&mut self, name: &Global, position: usize, estimates: &mut Estimates) -> Role {
        let declared = self.environment.type_constructor(name).and_then(|it| *it.roles.get(position)?);
        declared.unwrap_or_else(|| self.inferred_role(name, position, estimates))
    }

    fn inferred_role(&mut self, name: &Global, position: usize, estimates: &mut Estimates) -> Role {
        let entity = self.environment.type_constructor(name);
        let constructors = match entity.as_ref().map(|it| &it.form) {
            Some(TypeForm::Data(names)) if names.is_empty() && name.module.starts_with("GHC.") => {
                return Role::Representational;
            }
            Some(TypeForm::Data(names)) => names,
            _ if name.hash == COERCIBLE => return Role::Representational,
            _ => return Role::Nominal,
        };
        let parameter = (name.hash, position);
        let before = estimates.roles.get(&parameter).copied().unwrap_or(Role::Phantom);
        if !estimates.visited.insert(parameter) {
            return before;
        }
        let mut role = before;
        for name in constructors {
            let Some(constructor) = self.environment.constructor(name) else { continue };
            let Some(variable) = constructor.universals.get(position).map(|it| it.number) else { continue };
            if constructor.equalities.iter().any(|it| it.0.mentions(variable) || it.1.mentions(variable)) {
                role = Role::Nominal;
            }
            for part in constructor.fields.iter().chain(&constructor.context) {
                role = role.max(self.role_in(part, variable, estimates));
            }
        }
        estimates.changed |= role != before;
        estimates.roles.insert(parameter, role);
        role
    }

    fn role_in(&mut self, ty: &Type, variable: u32, estimates: &mut Estimates) -> Role {
        let mut role = Role::Phantom;
        match ty {
            _ if !ty.mentions(variable) => {}
            Type::Bound(_) => role = Role::Representational,
            Type::Alias(alias) => role = self.role_in(&alias.expansion, variable, estimates),
            Type::Apply(_) if let expanded @ Type::Constructor(..) = self.head(ty) => {
                role = self.role_in(&expanded, variable, estimates)
            }
            Type::Apply(pair) if !pair[1].mentions(variable) => role = self.role_in(&pair[0], variable, estimates),
            Type::Forall(scheme) => {
                for part in scheme.context.iter().chain([&scheme.body]) {
                    role = role.max(self.role_in(part, variable, estimates));
                }
            }
            Type::Constructor(name, arguments) => {
                for (position, argument) in arguments.iter().enumerate().filter(|it| it.1.mentions(variable)) {
                    role = role.max(match self.role_within(name, position, estimates) {
                        Role::Representational => self.role_in(argument, variable, estimates),
                        other => other,
                    });
                }
            }
            _ => role = Role::Nominal,
        }
        role
    }
}
