//! Declarations as text, made from what interfaces say of them.

use super::Checker;
use super::display::is_operator;
use crate::interface::{Class, ConstructorForm, DataConstructor, Instance, Interface, TypeForm};
use crate::resolve::{Entity, Namespace};
use crate::resolved::{Fixity, Global};
use crate::types::{Type, TypeVariable, variable_name};
use crate::{Interfaces, Options, interactive};
use idler_diagnostics::SourceFile;
use idler_syntax::Extensions;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

static NO_FILE: LazyLock<SourceFile> = LazyLock::new(|| SourceFile::new("", String::new()));

pub struct Describer<'a>(Checker<'a>);

fn prefix(name: &Global) -> String {
    if is_operator(name) { format!("({name})") } else { name.to_string() }
}

fn applied(name: &Global, variables: &[TypeVariable]) -> Type {
    Type::constructor(&Rc::new(name.clone()), variables.iter().map(TypeVariable::ty))
}

fn fixity(Entity { name, fixity, .. }: &Entity) -> Option<String> {
    let keyword = fixity.associativity.keyword();
    let name = if is_operator(name) { name.to_string() } else { format!("`{name}`") };
    (*fixity != Fixity::default()).then(|| format!("{keyword} {} {name}", fixity.precedence))
}

impl<'a> Describer<'a> {
    pub fn new(extensions: Extensions, imports: &[Arc<Interface>], interfaces: Interfaces<'a>) -> Self {
        let options = Options { identity: "", library: false, entry: false, traced: false };
        Describer(Checker::new(&"".into(), extensions, &NO_FILE, options, imports, interfaces))
    }

    pub fn type_of(&mut self, name: &Global) -> Option<String> {
        let environment = &mut self.0.environment;
        let ty = environment.value(name).map(|it| it.ty.clone());
        let ty = ty.or_else(|| Some(environment.constructor(name)?.signature.clone()))?;
        Some(self.0.show_signature(&ty))
    }

    /// Instances are sought among `types`, which are the types and classes in scope.
    pub fn describe(&mut self, entity: &Entity, types: &[&Global]) -> String {
        let name = &entity.name;
        let declaration = match entity.namespace {
            Namespace::Value => self.type_of(name).map(|ty| format!("{} :: {ty}", prefix(name))),
            Namespace::Type => self.declaration(name),
        };
        let part_of = entity.parent.as_ref().map(|parent| format!(", as part of {parent}")).unwrap_or_default();
        let home = match interactive::line_number(&name.module) {
            Some(_) => format!("  -- defined at the prompt{part_of}"),
            None => format!("  -- defined in {}{part_of}", name.module),
        };
        let instances = if entity.namespace == Namespace::Type { self.instances(name, types) } else { BTreeSet::new() };
        let lines = declaration.into_iter().chain([home]).chain(fixity(entity)).chain(instances);
        lines.collect::<Vec<_>>().join("\n")
    }

    fn declaration(&mut self, name: &Global) -> Option<String> {
        let declared = self.0.environment.type_constructor(name)?;
        let kind = format!("type {} :: {}", prefix(name), self.0.show_signature(&declared.kind));
        let body = match &declared.form {
            TypeForm::Data(constructors) => self.data(name, constructors),
            TypeForm::Class(class) => self.class(name, class),
            TypeForm::Synonym { parameters, expansion } => {
                let named = |(at, &number)| TypeVariable { number, name: variable_name(at).into(), inferred: false };
                let variables: Vec<_> = parameters.iter().enumerate().map(named).collect();
                let mut printer = self.0.printer().naming(&variables);
                // The printer would write `String` as itself.
                let expansion = if &*name.text == "String" {
                    printer.show(expansion).replace("String", "[Char]")
                } else {
                    printer.show(expansion)
                };
                format!("type {} = {expansion}", printer.show(&applied(name, &variables)))
            }
            TypeForm::DataFamily => format!("data family {}", prefix(name)),
            TypeForm::Family { .. } => format!("type family {}", prefix(name)),
        };
        Some(format!("{kind}\n{body}"))
    }

    fn data(&mut self, name: &Global, constructors: &[Global]) -> String {
        let constructors: Vec<_> = constructors.iter().filter_map(|it| self.0.environment.constructor(it)).collect();
        let Some(first) = constructors.first() else { return format!("data {}", prefix(name)) };
        let keyword = if matches!(first.form, ConstructorForm::Newtype) { "newtype" } else { "data" };
        let head = self.0.printer().naming(&first.universals).show(&first.head);
        if constructors.iter().all(|it| it.is_plain()) {
            let alternatives: Vec<_> = constructors.iter().map(|it| self.alternative(it)).collect();
            return format!("{keyword} {head} = {}", alternatives.join(" | "));
        }
        let signature =
            |it: &Rc<DataConstructor>| format!("\n  {} :: {}", prefix(&it.name), self.0.show_signature(&it.signature));
        format!("{keyword} {head} where{}", constructors.iter().map(signature).collect::<String>())
    }

    fn alternative(&self, DataConstructor { name, universals, fields, labels, .. }: &DataConstructor) -> String {
        let mut printer = self.0.printer().naming(universals);
        if labels.is_empty() {
            return fields.iter().fold(prefix(name), |text, field| format!("{text} {}", printer.argument(field)));
        }
        let field = |(label, ty)| format!("{} :: {}", prefix(label), printer.show(ty));
        format!("{} {{{}}}", prefix(name), labels.iter().zip(fields).map(field).collect::<Vec<_>>().join(", "))
    }

    fn class(&mut self, name: &Global, class: &Class) -> String {
        let mut printer = self.0.printer().naming(&class.parameters);
        let head =
            printer.show(&Type::forall(Vec::new(), class.superclasses.clone(), applied(name, &class.parameters)));
        let signature = |method: &crate::interface::Method| {
            let ty = self.0.show_signature(&Type::forall(class.parameters.clone(), Vec::new(), method.ty.clone()));
            format!("\n  {} :: {ty}", prefix(&method.name))
        };
        let methods: String = class.methods.iter().map(signature).collect();
        format!("class {head}{}{methods}", if methods.is_empty() { "" } else { " where" })
    }

    fn instances(&mut self, name: &Global, types: &[&Global]) -> BTreeSet<String> {
        let mut is_class = |name| self.0.environment.type_constructor(name).is_some_and(|it| it.class().is_some());
        let pairs: Vec<(&Global, &Global)> = match is_class(name) {
            true => types.iter().map(|&ty| (name, ty)).collect(),
            false => types.iter().filter(|it| is_class(it)).map(|&class| (class, name)).collect(),
        };
        let is_about = |ty: &Type, wanted: &Global| matches!(ty, Type::Constructor(head, _) if **head == *wanted);
        // Lists, tuples and functions are in scope without being named.
        let is_in_scope = |ty: &Type| match ty {
            Type::Constructor(head, _) => types.contains(&&**head) || !head.text.starts_with(char::is_alphabetic),
            _ => true,
        };
        let mut found = BTreeSet::new();
        for (class, ty) in pairs {
            let lists = self.0.environment.instances_of(class, &[applied(ty, &[])]);
            for Instance { variables, context, arguments, .. } in lists.iter().flat_map(|list| list.iter()) {
                if arguments.iter().any(|it| if class == name { is_in_scope(it) } else { is_about(it, name) }) {
                    let head = Type::constructor(&Rc::new(class.clone()), arguments.iter().cloned());
                    let whole = Type::forall(variables.clone(), context.clone(), head);
                    found.insert(format!("instance {}", self.0.show_signature(&whole)));
                }
            }
        }
        found
    }
}
