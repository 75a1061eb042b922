//! Data types and newtypes: their constructors, layouts and fields.

use super::NEWTYPE_DEPTH;
use crate::check::Checker;
use crate::elaborated::{Constructor, Field};
use crate::interface::{ConstructorForm, DataConstructor, Value, ValueForm};
use crate::resolved::{self, Data, Global, Head};
use crate::types::{Substitution, Type, TypeVariable};
use idler_core::Rep;
use std::rc::Rc;
use std::sync::Arc;

impl Checker<'_> {
    pub(super) fn check_constructor_kinds(&mut self, data: &Data) {
        for constructor in &data.constructors {
            self.binder_kinds(&constructor.variables);
            self.check_context_kinds(&constructor.context);
            let types = constructor.fields.iter().map(|field| &field.ty).chain(&constructor.result);
            types.for_each(|ty| self.check_signature_kind(ty));
        }
    }

    pub(super) fn declare_data(&mut self, head: &Head, data: &Data) {
        let (universals, ty) = self.declared_type(head);
        self.declare_constructors(&universals, &ty, data);
        let (kinds, context) = (self.type_variables(&head.kind_variables), self.convert_context(&data.context));
        if !kinds.is_empty() || !context.is_empty() {
            data.constructors
                .iter()
                .filter(|it| it.result.is_none())
                .for_each(|it| self.add_to_signature(&it.name, &kinds, &context));
        }
    }

    /// Adds the kind variables of the type, and what its datatype context says of the constructor's fields.
    fn add_to_signature(&mut self, name: &Global, kinds: &[TypeVariable], context: &[Type]) {
        let Some(declared) = self.environment.constructor(name) else { return };
        let used: Vec<_> = declared
            .universals
            .iter()
            .filter(|it| declared.fields.iter().any(|field| field.mentions(it.number)))
            .collect();
        let required: Vec<Type> =
            context.iter().filter(|it| used.iter().any(|variable| it.mentions(variable.number))).cloned().collect();
        let Type::Forall(scheme) = &declared.signature else { return };
        let signature = Type::forall(
            [kinds, &scheme.variables].concat(),
            [&required[..], &scheme.context].concat(),
            scheme.body.clone(),
        );
        self.environment
            .constructors
            .declare(name, DataConstructor { signature, required, ..DataConstructor::clone(&declared) });
    }

    /// The declared type applied to all that its kind lets it take, and the variables in that.
    pub(super) fn declared_type(&mut self, head: &Head) -> (Vec<TypeVariable>, Type) {
        let mut variables = self.type_variables(&head.parameters);
        let kind = self.kind_of_constructor(&head.name);
        let arity = self.parameter_kinds(&kind).len().max(variables.len());
        variables.resize_with(arity, || self.fresh_variable("a"));
        let ty = Type::constructor(&Rc::new(head.name.clone()), variables.iter().map(TypeVariable::ty));
        (variables, ty)
    }

    /// Strict fields are not unpacked yet: that needs the other types of the group.
    pub(super) fn declare_constructors(&mut self, universals: &[TypeVariable], head: &Type, data: &Data) {
        for (tag, source) in data.constructors.iter().enumerate() {
            let mut constructor = self.constructor_type(universals, head, source);
            if !data.newtype {
                let dictionaries = vec![Field::Lazy; constructor.context.len()];
                let fields = source.fields.iter().zip(&constructor.fields).map(|(it, ty)| self.field_layout(it, ty));
                constructor.form = ConstructorForm::Data(Arc::new(Constructor {
                    id: source.name.constructor_id(),
                    name: source.name.text.clone(),
                    tag: tag as u32,
                    family_size: data.constructors.len() as u32,
                    refines_types: !(constructor.equalities.is_empty() && constructor.context.is_empty()),
                    fields: dictionaries.into_iter().chain(fields).collect(),
                    dictionary: false,
                }));
            } else if !constructor.is_plain() {
                self.error(source.span, "the constructor of a newtype cannot hide a type or a constraint");
            } else if constructor.fields.iter().any(|field| self.rep_so_far(field) != Rep::Lazy) {
                self.error(source.span, "the field of a newtype cannot be unlifted");
            }
            self.environment.constructors.declare(&source.name, constructor);
        }
    }

    fn constructor_type(
        &mut self,
        universals: &[TypeVariable],
        head: &Type,
        source: &resolved::Constructor,
    ) -> DataConstructor {
        let variables = self.type_variables(&source.variables);
        let context = self.convert_context(&source.context);
        let fields: Vec<Type> = source.fields.iter().map(|field| self.convert_closed(&field.ty)).collect();
        let (quantified, result) = match &source.result {
            Some(result) => (variables.clone(), self.convert_closed(result)),
            None => (universals.iter().chain(&variables).cloned().collect(), head.clone()),
        };
        let mut constructor = DataConstructor {
            name: source.name.clone(),
            signature: Type::forall(quantified, context.clone(), self.known.curried(&fields, result.clone())),
            universals: universals.to_vec(),
            required: Vec::new(),
            head: head.clone(),
            existentials: variables,
            equalities: Vec::new(),
            context,
            fields,
            labels: source.fields.iter().filter_map(|field| field.name.clone()).collect(),
            shape: source.shape,
            fixity: source.fixity,
            form: ConstructorForm::Newtype,
        };
        if let Some(written) = &source.result
            && !self.relate_result(&mut constructor, &result)
        {
            let Type::Constructor(name, _) = head else { return constructor };
            self.error(written.span, format!("the constructor `{}` must give a `{name}`", source.name));
        }
        constructor
    }

    fn convert_closed(&mut self, written: &resolved::Type) -> Type {
        let ty = self.convert(written);
        self.exportable(&ty)
    }

    /// Turns the result of a constructor in GADT syntax into equalities on the type's own variables. One that
    /// would merely name a variable is substituted away. Says whether the result is of the right type.
    fn relate_result(&mut self, constructor: &mut DataConstructor, result: &Type) -> bool {
        let mut pairs = Vec::new();
        if !self.pair_with_variables(&constructor.head, result, &mut pairs) {
            return false;
        }
        let mut renaming = Substitution::new();
        for (universal, ty) in pairs {
            match constructor
                .existentials
                .iter()
                .position(|it| matches!(ty, Type::Bound(number) if number == it.number))
            {
                Some(position) => renaming.push((constructor.existentials.remove(position).number, universal)),
                None => constructor.equalities.push((universal, ty)),
            }
        }
        let equated = constructor.equalities.iter_mut().map(|equality| &mut equality.1);
        for ty in equated.chain(&mut constructor.context).chain(&mut constructor.fields) {
            *ty = ty.substitute(&renaming);
        }
        true
    }

    fn pair_with_variables(&mut self, head: &Type, result: &Type, pairs: &mut Vec<(Type, Type)>) -> bool {
        match (self.head(head), self.head(result)) {
            (variable @ Type::Bound(_), _) => {
                pairs.push((variable, result.clone()));
                true
            }
            (Type::Constructor(a, heads), Type::Constructor(b, results)) if a == b && heads.len() == results.len() => {
                heads.iter().zip(results.iter()).all(|(head, result)| self.pair_with_variables(head, result, pairs))
            }
            _ => false,
        }
    }

    fn field_layout(&mut self, field: &resolved::Field, ty: &Type) -> Field {
        match self.rep_so_far(ty) {
            Rep::Lazy if field.strict => Field::Strict,
            Rep::Lazy => Field::Lazy,
            Rep::Tuple(_) => {
                self.error(field.ty.span, "a field cannot be an unboxed tuple");
                Field::Lazy
            }
            rep => Field::Unlifted(rep),
        }
    }

    /// Unpacks strict fields, and defines the constructors and the selectors.
    pub(super) fn finish_constructors(&mut self, data: &Data) {
        let mut constructors = Vec::new();
        for source in &data.constructors {
            let Some(declared) = self.environment.constructor(&source.name) else { continue };
            let mut constructor = DataConstructor::clone(&declared);
            if let ConstructorForm::Data(layout) = &mut constructor.form {
                for (field, ty) in
                    Arc::make_mut(layout).fields[declared.context.len()..].iter_mut().zip(&declared.fields)
                {
                    if *field == Field::Strict {
                        *field = self.unpacked(ty).unwrap_or(Field::Strict);
                    }
                }
                self.output.constructors.push(layout.clone());
            }
            self.environment.constructors.declare(&source.name, constructor.clone());
            constructors.push(constructor);
        }
        let mut seen = rustc_hash::FxHashSet::default();
        for field in data.constructors.iter().flat_map(|constructor| &constructor.fields) {
            if let Some(label) = field.name.as_ref().filter(|label| seen.insert(label.hash)) {
                let owners: Vec<_> = constructors.iter().filter(|it| it.labels.contains(label)).collect();
                self.declare_field(label, field, &owners);
            }
        }
    }

    fn unpacked(&mut self, ty: &Type) -> Option<Field> {
        let mut ty = self.head(ty);
        for _ in 0..NEWTYPE_DEPTH {
            let Some(inner) = self.unwrap_newtype(&ty) else { break };
            ty = self.head(&inner);
        }
        let [only] = &self.constructors_of(&ty)?[..] else { return None };
        match &only.form {
            ConstructorForm::Data(layout) if let [Field::Unlifted(rep)] = &layout.fields[..] => {
                Some(Field::Unpacked(layout.id, rep.clone()))
            }
            _ => None,
        }
    }

    fn declare_field(&mut self, label: &Global, source: &resolved::Field, owners: &[&DataConstructor]) {
        let type_in = |owner: &DataConstructor| {
            owner.fields[owner.labels.iter().position(|it| it == label).unwrap_or_default()].clone()
        };
        let Some((first, others)) = owners.split_first() else { return };
        // The selector of a GADT has the constructor's own result type.
        let refinements = first.equalities.iter().filter_map(|(universal, ty)| match universal {
            Type::Bound(number) => Some((*number, ty.clone())),
            _ => None,
        });
        let refinements: Substitution = refinements.collect();
        let (head, field) = (first.head.substitute(&refinements), type_in(first));
        let mut variables: Vec<_> = first.universals.iter().chain(&first.existentials).cloned().collect();
        let selectable = variables.iter().all(|it| head.mentions(it.number) || !field.mentions(it.number));
        let skolems = self.skolems_for(&variables);
        for other in others.iter().filter(|other| other.existentials.is_empty() && first.existentials.is_empty()) {
            let (here, there) = (field.substitute(&skolems), type_in(other).substitute(&skolems));
            if !self.same(&here, &there) {
                let (here, there) = (self.show(&here), self.show(&there));
                let message =
                    format!("the field `{label}` has the type `{here}` here, but `{there}` in `{}`", other.name);
                self.error(source.ty.span, message);
            }
        }
        if selectable {
            self.define_selector(label, owners);
        }
        variables.retain(|variable| head.mentions(variable.number));
        let ty = Type::forall(variables, Vec::new(), self.known.function(head, field));
        let form = ValueForm::Field { constructors: owners.iter().map(|it| it.name.clone()).collect(), selectable };
        self.environment.values.declare(label, Value { ty, form });
    }
}
