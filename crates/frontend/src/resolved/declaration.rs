//! Modules, types, and the declarations of types, classes and instances.

use super::{Fixity, Function, Global, Group, Integer, Local, Overlap, Role, Shape, Supply, Text};
use idler_diagnostics::Span;
use idler_syntax::Extensions;

#[derive(Debug, Default)]
pub struct Module {
    pub name: Text,
    pub extensions: Extensions,
    /// Strongly connected components, each after those that it mentions.
    pub types: Vec<Vec<TypeDeclaration>>,
    /// Those at the top level. Associated ones stand in their class instances.
    pub family_instances: Vec<FamilyInstance>,
    pub instances: Vec<Instance>,
    pub derivings: Vec<StandaloneDeriving>,
    pub defaults: Option<Vec<Type>>,
    pub foreign_imports: Vec<ForeignImport>,
    pub values: Vec<Group>,
    /// What `main` names at the top level, if anything. It may be imported.
    pub main: Option<Global>,
    /// Gives locals that the tree does not use.
    pub supply: Supply,
}

#[derive(Clone, Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

/// List types, `*`, and promoted lists and tuples are applications of names of `GHC.Types`.
#[derive(Clone, Debug)]
pub enum TypeKind {
    Variable(Local),
    /// A type, a synonym, a family or a class.
    Constructor(Global),
    /// A data constructor.
    Promoted(Global),
    Wildcard,
    Apply(Box<Type>, Box<Type>),
    Function(Box<Type>, Box<Type>),
    /// Of types or of constraints. No components, or at least two.
    Tuple(Vec<Type>),
    UnboxedTuple(Vec<Type>),
    /// Never without binders.
    Forall(Vec<TypeBinder>, Box<Type>),
    Qualified(Vec<Type>, Box<Type>),
    Kinded(Box<Type>, Box<Type>),
    Natural(Integer),
    Symbol(Text),
}

#[derive(Clone, Debug)]
pub struct TypeBinder {
    pub variable: Local,
    pub kind: Option<Type>,
    /// Type application skips it.
    pub inferred: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct TypeDeclaration {
    pub head: Head,
    pub kind: TypeDeclarationKind,
}

#[derive(Clone, Debug)]
pub struct Head {
    pub name: Global,
    /// An associated family shares variables with its class.
    pub parameters: Vec<TypeBinder>,
    /// The kind after `::`.
    pub result_kind: Option<Type>,
    /// Those that the kinds of the parameters and the result mention.
    pub kind_variables: Vec<TypeBinder>,
    /// From `type role`, or empty.
    pub roles: Vec<Option<Role>>,
    /// The positions of the parameters that the result of a family determines.
    pub injective: Vec<usize>,
    /// From `type T :: k`.
    pub signature: Option<Type>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeDeclarationKind {
    Data(Data),
    Synonym(Type),
    Class(Class),
    Family(Family),
}

#[derive(Clone, Debug)]
pub struct Data {
    pub newtype: bool,
    /// Haskell 98's datatype context.
    pub context: Vec<Type>,
    pub constructors: Vec<Constructor>,
    /// They may mention any type, not only those of this group and before it.
    pub deriving: Vec<Deriving>,
}

#[derive(Clone, Debug)]
pub struct Constructor {
    pub name: Global,
    /// The existential variables. In GADT syntax all its variables: the type's are not in scope.
    pub variables: Vec<TypeBinder>,
    pub context: Vec<Type>,
    pub shape: Shape,
    pub fixity: Fixity,
    pub fields: Vec<Field>,
    /// In GADT syntax only.
    pub result: Option<Type>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Option<Global>,
    pub strict: bool,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub struct Deriving {
    /// Those that the class and the strategy mention beyond the type's own.
    pub variables: Vec<TypeBinder>,
    pub strategy: Option<Strategy>,
    /// Without its last argument.
    pub class: Type,
}

#[derive(Clone, Debug)]
pub enum Strategy {
    Stock,
    Newtype,
    AnyClass,
    Via(Type),
}

#[derive(Clone, Debug)]
pub struct Class {
    pub context: Vec<Type>,
    /// Functional dependencies, as positions of parameters: the first determine the second.
    pub dependencies: Vec<(Vec<usize>, Vec<usize>)>,
    /// Each is a `Family`.
    pub families: Vec<TypeDeclaration>,
    pub family_defaults: Vec<Equation>,
    pub methods: Vec<Method>,
}

#[derive(Clone, Debug)]
pub struct Method {
    pub name: Global,
    /// The class's variables are free in it, and in `default_signature`.
    pub ty: Type,
    pub default_signature: Option<Type>,
    /// It may mention any top-level binding, and has no signature of its own.
    pub default: Option<Function>,
}

#[derive(Clone, Debug)]
pub enum Family {
    Data,
    Open,
    Closed(Vec<Equation>),
}

/// `forall variables. family arguments = right`. The arguments may hold wildcards.
#[derive(Clone, Debug)]
pub struct Equation<Right = Type> {
    /// In a class instance, the instance's variables are in scope too.
    pub variables: Vec<TypeBinder>,
    pub family: Global,
    pub arguments: Vec<Type>,
    pub right: Right,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum FamilyInstance {
    Type(Equation),
    Data(Equation<Data>),
}

/// `forall variables. context => class arguments`
#[derive(Clone, Debug)]
pub struct InstanceHead {
    pub variables: Vec<TypeBinder>,
    pub context: Vec<Type>,
    pub class: Global,
    pub arguments: Vec<Type>,
    pub overlap: Option<Overlap>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Instance {
    pub head: InstanceHead,
    pub families: Vec<FamilyInstance>,
    /// Each is a method of the class, and stands at most once.
    pub methods: Vec<Function>,
}

#[derive(Clone, Debug)]
pub struct StandaloneDeriving {
    pub head: InstanceHead,
    /// The head's variables are in scope in it.
    pub strategy: Option<Strategy>,
}

#[derive(Clone, Debug)]
pub struct ForeignImport {
    pub name: Global,
    /// `ccall`, `capi`, `stdcall` or `prim`.
    pub convention: Text,
    pub safe: bool,
    /// As written, such as `math.h sin`.
    pub entity: Option<String>,
    pub ty: Type,
    pub span: Span,
}

impl Type {
    /// The first part, or the type itself, for which `select` has an answer.
    pub fn find<T>(&self, select: &impl Fn(&Type) -> Option<T>) -> Option<T> {
        let among = |types: &[Type]| types.iter().find_map(|it| it.find(select));
        select(self).or_else(|| match &self.kind {
            TypeKind::Apply(left, right) | TypeKind::Function(left, right) => {
                left.find(select).or_else(|| right.find(select))
            }
            TypeKind::Kinded(inner, _) | TypeKind::Forall(_, inner) => inner.find(select),
            TypeKind::Tuple(parts) | TypeKind::UnboxedTuple(parts) => among(parts),
            TypeKind::Qualified(context, body) => among(context).or_else(|| body.find(select)),
            _ => None,
        })
    }

    /// The variables, the context and the body.
    pub fn split_signature(&self) -> (&[TypeBinder], &[Type], &Type) {
        let (binders, rest) = match &self.kind {
            TypeKind::Forall(binders, rest) => (&binders[..], &**rest),
            _ => (&[][..], self),
        };
        match &rest.kind {
            TypeKind::Qualified(context, body) => (binders, context, body),
            _ => (binders, &[], rest),
        }
    }

    pub fn has_context(&self) -> bool {
        !self.split_signature().1.is_empty()
    }

    pub fn first_wildcard(&self) -> Option<Span> {
        self.find(&|part| matches!(part.kind, TypeKind::Wildcard).then_some(part.span))
    }
}
