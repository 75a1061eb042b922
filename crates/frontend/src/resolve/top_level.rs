//! The declarations of a module: first the names that they define, then their contents.

use super::binding::fixities;
use super::class::method_signatures;
use super::dependency::components;
use super::{Entity, Namespace, Resolver, Sort};
use crate::resolved::*;
use idler_diagnostics::Span;
use idler_syntax::Extension;
use idler_syntax::ast::{self, DeclarationKind};
use rustc_hash::{FxHashMap, FxHashSet};

type Fixities<'s> = FxHashMap<&'s str, Fixity>;

/// The top-level declarations, and those inside classes and instances.
fn with_nested(declarations: &[ast::Declaration]) -> impl Iterator<Item = &ast::Declaration> {
    declarations.iter().flat_map(|declaration| {
        let nested = match &declaration.kind {
            DeclarationKind::Class(class) => &class.declarations[..],
            DeclarationKind::Instance(instance) => &instance.declarations,
            _ => &[],
        };
        std::iter::once(declaration).chain(nested)
    })
}

impl Resolver<'_> {
    /// Data instances need their families to be known, and `C {..} = e` its constructor, so those come last.
    pub(super) fn declare_top_level(&mut self, declarations: &[ast::Declaration]) {
        let fixity_of = fixities(with_nested(declarations)).map(|(name, fixity)| (&*name.text, fixity)).collect();
        declarations.iter().for_each(|declaration| self.declare(declaration, &fixity_of));
        for declaration in with_nested(declarations) {
            if let DeclarationKind::DataInstance { left, definition, .. } = &declaration.kind {
                self.declare_constructors(definition, self.peek_family(left).as_ref(), &fixity_of);
            }
        }
        for declaration in declarations {
            if let DeclarationKind::Pattern { pattern, .. } = &declaration.kind {
                for name in self.pattern_binders(pattern) {
                    self.define(Namespace::Value, &name, Sort::Plain, None, &fixity_of);
                }
            }
        }
        let own = self.environment.own.clone();
        let defined = own.iter().map(|entity| entity.name.spelling()).collect();
        self.require_defined(fixities(with_nested(declarations)).map(|it| it.0), &defined, "fixity declaration");
    }

    fn declare(&mut self, declaration: &ast::Declaration, fixities: &Fixities<'_>) {
        use Namespace::{Type, Value};
        match &declaration.kind {
            DeclarationKind::Function { name, .. }
            | DeclarationKind::ForeignImport(ast::ForeignImport { name, .. }) => {
                self.define(Value, name, Sort::Plain, None, fixities);
            }
            DeclarationKind::Synonym { head, .. } | DeclarationKind::Family(ast::Family { head, .. }) => {
                self.define(Type, &head.name, Sort::Plain, None, fixities);
            }
            DeclarationKind::Data(data) => {
                let parent = self.define(Type, &data.head.name, Sort::Plain, None, fixities);
                self.declare_constructors(&data.definition, Some(&parent), fixities);
            }
            DeclarationKind::Class(class) => {
                let parent = self.define(Type, &class.head.name, Sort::Plain, None, fixities);
                for (name, _) in method_signatures(class) {
                    self.define(Value, name, Sort::Plain, Some(&parent), fixities);
                }
                for member in &class.declarations {
                    if let DeclarationKind::Family(family) = &member.kind {
                        self.define(Type, &family.head.name, Sort::Plain, Some(&parent), fixities);
                    }
                }
            }
            DeclarationKind::PatternSynonym(synonym) => {
                let labels = synonym.parameters.iter().filter(|_| synonym.shape == Shape::Record);
                let fields = labels.map(|label| self.define(Value, label, Sort::Field, None, fixities)).collect();
                self.define(Value, &synonym.name, Sort::Constructor(fields), None, fixities);
            }
            _ => {}
        }
    }

    fn declare_constructors(&mut self, data: &ast::DataDefinition, parent: Option<&Global>, fixities: &Fixities<'_>) {
        let mut declared = FxHashSet::default();
        for constructor in &data.constructors {
            let mut fields = Vec::new();
            for label in constructor.fields.iter().filter_map(|field| field.name.as_ref()) {
                let field = self.own_field(label, data);
                if declared.insert(&label.text) {
                    let unique = ast::Name { text: field.text.clone(), ..label.clone() };
                    let sort = if self.has(Extension::FieldSelectors) { Sort::Field } else { Sort::Label };
                    self.define(Namespace::Value, &unique, sort, parent, fixities);
                }
                fields.push(field);
            }
            self.define(Namespace::Value, &constructor.name, Sort::Constructor(fields), parent, fixities);
        }
    }

    fn define(
        &mut self,
        namespace: Namespace,
        source: &ast::Name,
        sort: Sort,
        parent: Option<&Global>,
        fixities: &Fixities<'_>,
    ) -> Global {
        let name = self.own(&source.text);
        let fixity = fixities.get(name.spelling()).copied().unwrap_or_default();
        let entity = Entity { namespace, name: name.clone(), sort, parent: parent.cloned(), fixity };
        if let Err(earlier) = self.environment.define(entity, source.span) {
            self.report_repeat(&source.text, earlier, source.span, "is defined twice");
        }
        name
    }

    pub(super) fn top_level(&mut self, declarations: &[ast::Declaration]) -> Module {
        let main = ast::Name { qualifier: None, text: "main".into(), span: Span::default() };
        let main = self.environment.candidates(Namespace::Value, &main).last().map(|it| it.0.name.clone());
        let mut module = Module { name: self.module.clone(), extensions: self.extensions, main, ..Module::default() };
        module.types = self.type_declarations(declarations);
        module.values = self.top_level_bindings(declarations);
        for declaration in declarations {
            module.family_instances.extend(self.family_instance(declaration, None));
            match &declaration.kind {
                DeclarationKind::Instance(instance) => {
                    module.instances.extend(self.scoped(|this| this.instance(instance)));
                }
                DeclarationKind::Deriving { strategy, overlap, ty } => {
                    module
                        .derivings
                        .extend(self.scoped(|this| this.standalone_deriving(strategy.as_ref(), *overlap, ty)));
                }
                DeclarationKind::Default(_) if module.defaults.is_some() => {
                    self.error(declaration.span, "a module may have only one `default` declaration");
                }
                DeclarationKind::Default(types) => module.defaults = Some(self.types(types)),
                DeclarationKind::ForeignImport(import) => module.foreign_imports.push(ForeignImport {
                    name: self.own(&import.name.text),
                    convention: import.convention.text.clone(),
                    safe: import.safe,
                    entity: import.entity.clone(),
                    ty: self.signature(&import.ty),
                    span: declaration.span,
                }),
                _ => {}
            }
        }
        module
    }

    fn type_declarations(&mut self, declarations: &[ast::Declaration]) -> Vec<Vec<TypeDeclaration>> {
        let signatures = self.about_types(declarations, "kind signature", |kind| match kind {
            DeclarationKind::KindSignature { name, kind } => Some((name, kind)),
            _ => None,
        });
        let roles = self.about_types(declarations, "role annotation", |kind| match kind {
            DeclarationKind::Roles { name, roles } => Some((name, roles)),
            _ => None,
        });
        let (mut resolved, mut mentions) = (Vec::new(), Vec::new());
        let mut positions = FxHashMap::default();
        for source in declarations {
            let Some(mut declaration) = self.scoped(|this| this.type_declaration(source)) else { continue };
            declaration.head.signature = signatures.get(&*declaration.head.name.text).map(|kind| self.signature(kind));
            declaration.head.roles = roles.get(&*declaration.head.name.text).map(|it| it.to_vec()).unwrap_or_default();
            positions.extend(defined_names(&declaration).into_iter().map(|name| (name, resolved.len())));
            mentions.extend(self.mentioned_types.drain(..).map(|name| (resolved.len(), name)));
            resolved.push(declaration);
        }
        let edges: Vec<_> = mentions.iter().filter_map(|(user, name)| Some((*user, *positions.get(name)?))).collect();
        components(resolved, &edges).into_iter().map(|members| members.into_iter().map(|it| it.0).collect()).collect()
    }

    /// What the declarations that `select` picks say, by the type that they say it of.
    fn about_types<'s, T>(
        &mut self,
        declarations: &'s [ast::Declaration],
        what: &str,
        select: fn(&DeclarationKind) -> Option<(&ast::Name, &T)>,
    ) -> FxHashMap<&'s str, &'s T> {
        let selected = declarations.iter().filter_map(|declaration| select(&declaration.kind));
        let own = self.environment.own.clone();
        let defined = own.iter().filter(|it| it.namespace == Namespace::Type).map(|it| &*it.name.text).collect();
        self.require_defined(selected.clone().map(|(name, _)| name), &defined, what);
        selected.map(|(name, said)| (&*name.text, said)).collect()
    }

    fn type_declaration(&mut self, source: &ast::Declaration) -> Option<TypeDeclaration> {
        Some(match &source.kind {
            DeclarationKind::Data(data) => {
                let depth = self.type_variables.depth();
                let head = self.head(&data.head, data.definition.kind.as_ref());
                let context = self.types(&data.context);
                TypeDeclaration {
                    head,
                    kind: TypeDeclarationKind::Data(Data { context, ..self.data(&data.definition, depth) }),
                }
            }
            DeclarationKind::Synonym { head, ty } => {
                let head = self.head(head, None);
                TypeDeclaration { head, kind: TypeDeclarationKind::Synonym(self.ty(ty)) }
            }
            DeclarationKind::Class(class) => self.class(class),
            DeclarationKind::Family(family) => self.family(family),
            _ => return None,
        })
    }
}

/// The names by which another type declaration can depend on this one.
fn defined_names(declaration: &TypeDeclaration) -> Vec<(Namespace, Global)> {
    let mut names = vec![(Namespace::Type, declaration.head.name.clone())];
    match &declaration.kind {
        TypeDeclarationKind::Data(data) => {
            names.extend(data.constructors.iter().map(|it| (Namespace::Value, it.name.clone())));
        }
        TypeDeclarationKind::Class(class) => {
            names.extend(class.families.iter().map(|it| (Namespace::Type, it.head.name.clone())));
        }
        TypeDeclarationKind::Synonym(_) | TypeDeclarationKind::Family(_) => {}
    }
    names
}
