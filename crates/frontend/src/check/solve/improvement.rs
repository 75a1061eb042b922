//! What an equality that is stuck on a family says about the family's arguments.

use crate::check::Checker;
use crate::check::unify::Fit;
use crate::interface::{Equation, TypeForm};
use crate::types::{Name, Substitution, Type};

/// How many cycles one module may break. With `F [a] = [F a]`, breaking one makes the next.
const MOST_BROKEN_CYCLES: u32 = 500;

impl Checker<'_> {
    pub(super) fn improve_equality(&mut self, left: &Type, right: &Type) {
        let (left, right) = (self.head(left), self.head(right));
        for (application, result) in [(&left, &right), (&right, &left)] {
            if let Type::Family(family, arguments) = application {
                let arguments = self.heads(arguments);
                self.invert_injective(family, &arguments, result);
                self.invert_built_in(family, &arguments, result);
            } else if let (Type::Constructor(..) | Type::Apply(_), Type::Unknown(unknown)) = (application, result)
                && self.unknowns_in(application).contains(unknown)
            {
                self.break_cycle(result, application);
            }
        }
    }

    /// `a ~ Maybe (F a)` shows that `a` is a `Maybe` of something, and then the family may reduce.
    fn break_cycle(&mut self, unknown: &Type, ty: &Type) {
        if self.broken_cycles < MOST_BROKEN_CYCLES && self.has_family(ty) {
            self.broken_cycles += 1;
            let shape = self.resolved(ty).rewrite(&mut |part| matches!(part, Type::Family(..)).then(|| self.fresh()));
            self.suggest_equal(std::slice::from_ref(unknown), &[shape]);
        }
    }

    fn invert_injective(&mut self, family: &Name, arguments: &[Type], result: &Type) {
        let Some(entity) = self.environment.type_constructor(family) else { return };
        let TypeForm::Family { injective, closed, .. } = &entity.form else { return };
        let determined =
            |all: &[Type]| -> Vec<Type> { injective.iter().filter_map(|&at| all.get(at).cloned()).collect() };
        let equations: Vec<Equation> = match (result, closed) {
            _ if injective.is_empty() => return,
            (Type::Family(other, others), _) if other == family => {
                return self.suggest_equal(&determined(arguments), &determined(others));
            }
            (_, Some(equations)) => equations.clone(),
            (_, None) => self
                .environment
                .equations_of(family, std::slice::from_ref(result))
                .iter()
                .flat_map(|it| it.to_vec())
                .collect(),
        };
        for equation in equations {
            // A family in the result could be anything, and the variables under it are found in a later round.
            let shape = equation
                .right
                .rewrite(&mut |part| matches!(part, Type::Family(..)).then(|| self.fresh_variable("_").ty()));
            let mut found = Substitution::new();
            if self.fit(&shape, result, &mut found) == Fit::Exact && !matches!(result, Type::Unknown(_)) {
                let arguments_found = equation.arguments.iter().map(|it| it.substitute(&found)).collect();
                let (opened, _) = self.with_unknowns(&Equation { arguments: arguments_found, ..equation });
                return self.suggest_equal(&determined(&opened.arguments), &determined(arguments));
            }
        }
    }

    fn invert_built_in(&mut self, family: &Name, arguments: &[Type], result: &Type) {
        let (true, [left, right]) = (family.module.starts_with("GHC.Type"), arguments) else { return };
        let number = |ty: &Type| if let Type::Natural(digits) = ty { digits.parse::<u128>().ok() } else { None };
        let natural = |value: u128| Type::Natural(value.to_string().into());
        for (position, (known, open)) in [(left, right), (right, left)].into_iter().enumerate() {
            let value = match (&*family.text, known, result) {
                ("+" | "AppendSymbol", _, Type::Family(other, others)) if other == family => {
                    self.same(known, &others[position]).then(|| others[1 - position].clone())
                }
                ("AppendSymbol", Type::Symbol(part), Type::Symbol(whole)) => {
                    let rest = if position == 0 { whole.strip_prefix(&**part) } else { whole.strip_suffix(&**part) };
                    rest.map(|rest| Type::Symbol(rest.into()))
                }
                (operator, ..) => number(known).zip(number(result)).and_then(|(part, whole)| match operator {
                    "+" => whole.checked_sub(part).map(natural),
                    "-" if position == 1 => whole.checked_add(part).map(natural),
                    "*" if whole.checked_rem(part) == Some(0) => Some(natural(whole / part)),
                    _ => None,
                }),
            };
            self.suggest_equal(value.as_slice(), std::slice::from_ref(open));
        }
    }
}
