//! Reads Core from S-expressions, so that tests need no front end.
//!
//! A binder that ends in `#` is a word, one that starts with `s#` a state token, and one that starts with
//! `dict` a dictionary. An argument that is no atom is bound first: strictly for a primitive, else lazily.

use idler_core::*;
use std::collections::HashMap;

enum Tree {
    Leaf(String),
    List(Vec<Tree>),
}

impl Tree {
    fn leaf(&self) -> &str {
        if let Tree::Leaf(text) = self { text } else { "" }
    }

    fn list(&self) -> &[Tree] {
        if let Tree::List(trees) = self { trees } else { std::slice::from_ref(self) }
    }
}

fn trees<'a>(tokens: &mut impl Iterator<Item = &'a str>) -> Vec<Tree> {
    let mut all = Vec::new();
    while let Some(token) = tokens.next().filter(|token| *token != ")") {
        all.push(if token == "(" { Tree::List(trees(tokens)) } else { Tree::Leaf(token.to_owned()) });
    }
    all
}

/// Everything is defined in one module, the one in which the optimiser looks for `foldr`.
pub fn global(name: &str) -> GlobalId {
    GlobalId::of("GHC.Base", name)
}

fn constructor(name: &str) -> ConId {
    ConId::of("GHC.Types", name)
}

/// Reads `(data (C field..)..)`, `(def name expression)` and `(instance name expression)`. The root is `test`.
pub fn read(text: &str) -> Program {
    let spaced = text.replace('(', " ( ").replace(')', " ) ");
    let mut program = Program { roots: vec![global("test")], ..Program::default() };
    for declaration in trees(&mut spaced.split_whitespace()) {
        match declaration.list() {
            [keyword, family @ ..] if keyword.leaf() == "data" => {
                for (tag, member) in (0..).zip(family) {
                    let (name, fields) = member.list().split_first().unwrap();
                    let (id, name, family_size) = (constructor(name.leaf()), name.leaf().into(), family.len() as u32);
                    let fields = fields.iter().map(|field| rep(field.leaf())).collect();
                    program.constructors.insert(
                        id,
                        Constructor { id, name, tag, family_size, fields, dictionary: false, refines_types: false },
                    );
                }
            }
            [keyword, name, body] => {
                let body = Reader { program: &program, scope: HashMap::new(), next: 0 }.expr(body);
                let (id, name, dictionary) = (global(name.leaf()), name.leaf().into(), keyword.leaf() == "instance");
                let definition =
                    Definition { id, module: "Test".into(), name, inline: Inline::Default, dictionary, body };
                program.definitions.insert(id, definition);
            }
            _ => panic!("a declaration is malformed"),
        }
    }
    program
}

fn rep(name: &str) -> Rep {
    match name {
        _ if name.starts_with("s#") => Rep::State,
        _ if name.ends_with('#') => Rep::Word,
        _ => Rep::Lazy,
    }
}

struct Reader<'a> {
    program: &'a Program,
    scope: HashMap<String, Var>,
    next: u32,
}

impl Reader<'_> {
    fn fresh(&mut self, rep: Rep) -> Binder {
        self.next += 1;
        Binder::new(Var(self.next), rep)
    }

    fn binder(&mut self, name: &Tree) -> Binder {
        let name = name.leaf();
        let binder = Binder { name: Some(name.into()), dictionary: name.starts_with("dict"), ..self.fresh(rep(name)) };
        self.scope.insert(name.to_owned(), binder.var);
        binder
    }

    fn binders(&mut self, names: &[Tree]) -> Vec<Binder> {
        names.iter().map(|name| self.binder(name)).collect()
    }

    fn expr(&mut self, tree: &Tree) -> Expr {
        let outer = self.scope.clone();
        let (head, rest) = tree.list().split_first().unwrap();
        let expr = match (head.leaf(), rest) {
            ("fn", [params, body]) => Expr::Lambda(self.binders(params.list()), self.expr(body).into()),
            ("let", [name, value, body]) => {
                Expr::LetRec(vec![(self.binder(name), self.expr(value))], self.expr(body).into())
            }
            ("case", [scrutinee, alternatives @ ..]) => self.case(scrutinee, alternatives),
            _ => self.call(head, rest),
        };
        self.scope = outer;
        expr
    }

    fn case(&mut self, scrutinee: &Tree, alternatives: &[Tree]) -> Expr {
        let scrutinee = self.expr(scrutinee);
        let mut binder = self.fresh(if matches!(scrutinee, Expr::Primitive(..)) { Rep::Word } else { Rep::Value });
        let alternative = |tree: &Tree| {
            let [pattern, body] = tree.list() else { panic!("an alternative is malformed") };
            let (head, fields) = pattern.list().split_first().unwrap();
            let (outer, fields) = (self.scope.clone(), self.binders(fields));
            let pattern = match (head.leaf(), head.leaf().parse()) {
                (_, Ok(word)) => {
                    binder.rep = Rep::Word;
                    Pattern::Word(word)
                }
                ("_", _) => Pattern::Default,
                ("#", _) => {
                    binder.rep = Rep::Tuple(fields.iter().map(|field| field.rep.clone()).collect());
                    Pattern::Tuple(fields)
                }
                (name, _) => Pattern::Constructor(constructor(name), fields),
            };
            let body = self.expr(body);
            self.scope = outer;
            Alternative { pattern, body }
        };
        let alternatives = alternatives.iter().map(alternative).collect();
        Expr::Case(scrutinee.into(), binder, alternatives)
    }

    fn atom(&mut self, tree: &Tree, bindings: &mut Vec<(Binder, Expr)>) -> Atom {
        let name = tree.leaf();
        if name.is_empty() || self.program.constructors.contains_key(&constructor(name)) {
            let value = self.expr(tree);
            let binder = self.fresh(if matches!(value, Expr::Primitive(..)) { Rep::Word } else { Rep::Lazy });
            return Atom::Var(bindings.push_mut((binder, value)).0.var);
        }
        match (self.scope.get(name), name.parse()) {
            (Some(var), _) => Atom::Var(*var),
            (_, Ok(word)) => Atom::Literal(Literal::Word(word)),
            _ if name == "s#" => Atom::Literal(Literal::Absent(Rep::State)),
            _ => Atom::Global(global(name)),
        }
    }

    fn call(&mut self, head: &Tree, arguments: &[Tree]) -> Expr {
        let mut bindings = Vec::new();
        let atoms: Vec<Atom> = arguments.iter().map(|argument| self.atom(argument, &mut bindings)).collect();
        let name = head.leaf();
        let call = match Primitive::all().find(|primitive| primitive.info().name == name) {
            Some(primitive) => Expr::Primitive(primitive, atoms),
            None if name == "#" => Expr::Tuple(atoms),
            None if self.program.constructors.contains_key(&constructor(name)) => {
                Expr::Construct(constructor(name), atoms)
            }
            None if atoms.is_empty() => Expr::Atom(self.atom(head, &mut bindings)),
            None => Expr::Apply(self.atom(head, &mut bindings), atoms),
        };
        bindings.into_iter().rfold(call, |body, (binder, value)| match binder.rep {
            Rep::Lazy => Expr::Let(binder, value.into(), body.into()),
            _ => Expr::Case(value.into(), binder, vec![Alternative { pattern: Pattern::Default, body }]),
        })
    }
}
