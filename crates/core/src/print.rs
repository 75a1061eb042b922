//! Prints Core for people.
//!
//! A variable is its name and its number. A binder is marked with its representation: nothing for
//! `Lazy`, `!` for `Value`, and otherwise a suffix such as `:w`. A `Case` with one alternative is
//! printed as `pattern <- scrutinee`, so that straight-line code does not drift to the right.

use crate::{
    Alternative, Atom, Binder, ConId, Definition, Expr, Inline, JoinPoint, Literal, Pattern, Program, Rep, Var,
};
use rustc_hash::FxHashMap;

impl Program {
    /// The definitions of the wanted modules.
    pub fn dump(&self, wanted: &dyn Fn(&str) -> bool) -> String {
        let chosen = self.sorted_definitions().into_iter().filter(|it| wanted(&it.module));
        chosen.map(|it| self.show_definition(it)).collect::<Vec<_>>().join("\n")
    }

    /// One definition. The program need not hold it, nor all that it mentions.
    pub fn show_definition(&self, definition: &Definition) -> String {
        let mut printer =
            Printer { program: self, module: &definition.module, names: FxHashMap::default(), text: String::new() };
        definition.body.walk(&mut |node| {
            node.for_each_binder(|it| printer.names.extend(it.name.as_deref().map(|name| (it.var, name))))
        });
        let pragma = match definition.inline {
            _ if definition.dictionary => "instance ",
            Inline::Always => "inline ",
            Inline::Never => "noinline ",
            Inline::Default => "",
        };
        printer.text = format!("{pragma}{} =", definition.qualified_name());
        printer.nested(&definition.body, 1);
        printer.text + "\n"
    }
}

struct Printer<'a> {
    program: &'a Program,
    module: &'a str,
    names: FxHashMap<Var, &'a str>,
    text: String,
}

fn show_rep(rep: &Rep) -> String {
    match rep {
        Rep::Lazy => "p".to_owned(),
        Rep::Value => "v".to_owned(),
        Rep::Word => "w".to_owned(),
        Rep::Address => "a".to_owned(),
        Rep::Float => "f".to_owned(),
        Rep::Double => "d".to_owned(),
        Rep::State => "s".to_owned(),
        Rep::Tuple(fields) => format!("({})", fields.iter().map(show_rep).collect::<String>()),
    }
}

impl Printer<'_> {
    fn var(&self, var: Var) -> String {
        match self.names.get(&var) {
            Some(name) => format!("{name}_{}", var.0),
            None => format!("v{}", var.0),
        }
    }

    fn binder(&self, binder: &Binder) -> String {
        let name = self.var(binder.var);
        let name = match &binder.rep {
            Rep::Lazy => name,
            Rep::Value => format!("!{name}"),
            rep => format!("{name}:{}", show_rep(rep)),
        };
        name + if binder.dictionary { ":dict" } else { "" } + if binder.one_shot { ":once" } else { "" }
    }

    fn binders(&self, binders: &[Binder]) -> String {
        binders.iter().map(|it| format!(" {}", self.binder(it))).collect()
    }

    fn atom(&self, atom: &Atom) -> String {
        match atom {
            Atom::Var(var) => self.var(*var),
            Atom::Global(id) => match self.program.definitions.get(id) {
                Some(definition) if &*definition.module == self.module => definition.name.to_string(),
                Some(definition) => definition.qualified_name(),
                None => format!("global{:x}", id.0),
            },
            Atom::Literal(Literal::Word(word)) => format!("{word}#"),
            Atom::Literal(Literal::Float(bits)) => format!("{:?}#", f32::from_bits(*bits)),
            Atom::Literal(Literal::Double(bits)) => format!("{:?}##", f64::from_bits(*bits)),
            Atom::Literal(Literal::Bytes(bytes)) => format!("\"{}\"#", bytes.escape_ascii()),
            Atom::Literal(Literal::Absent(rep)) => format!("_:{}", show_rep(rep)),
        }
    }

    fn call(&self, head: &str, atoms: &[Atom]) -> String {
        atoms.iter().fold(head.to_owned(), |text, atom| text + " " + &self.atom(atom))
    }

    fn constructor(&self, id: ConId) -> String {
        self.program.constructors.get(&id).map_or_else(|| format!("Con{:x}", id.0), |it| it.name.to_string())
    }

    fn pattern(&self, pattern: &Pattern) -> String {
        match pattern {
            Pattern::Constructor(id, fields) => self.constructor(*id) + &self.binders(fields),
            Pattern::Tuple(fields) => format!("(#{} #)", self.binders(fields)),
            Pattern::Word(word) => format!("{word}#"),
            Pattern::Default => "_".to_owned(),
        }
    }

    /// The text of an expression with none inside it.
    fn leaf(&self, expr: &Expr) -> Option<String> {
        Some(match expr {
            Expr::Atom(atom) => self.atom(atom),
            Expr::Apply(function, atoms) => self.call(&self.atom(function), atoms),
            Expr::Construct(id, atoms) => self.call(&self.constructor(*id), atoms),
            Expr::Tuple(atoms) => self.call("(#", atoms) + " #)",
            Expr::Primitive(primitive, atoms) => self.call(&primitive.info().name, atoms),
            Expr::Foreign(call, atoms) => self.call(&format!("foreign {}", call.symbol), atoms),
            Expr::Jump(label, atoms) => self.call(&format!("jump j{}", label.0), atoms),
            _ => return None,
        })
    }

    fn line(&mut self, depth: usize, text: &str) {
        self.text.push('\n');
        self.text.push_str(&"  ".repeat(depth));
        self.text.push_str(text);
    }

    /// Continues the current line with an expression.
    fn nested(&mut self, expr: &Expr, depth: usize) {
        if let Some(leaf) = self.leaf(expr) {
            self.text += &format!(" {leaf}");
        } else if let Expr::Lambda(params, body) = expr {
            self.text += &format!(" \\{} ->", self.binders(params).trim_start());
            self.nested(body, depth);
        } else {
            self.block(expr, depth);
        }
    }

    fn binding(&mut self, keyword: &str, binder: &Binder, value: &Expr, depth: usize) {
        self.line(depth, &format!("{keyword} {} =", self.binder(binder)));
        self.nested(value, depth + 1);
    }

    fn join_point(&mut self, keyword: &str, point: &JoinPoint, depth: usize) {
        self.line(depth, &format!("{keyword} j{}{} =", point.label.0, self.binders(&point.params)));
        self.nested(&point.body, depth + 1);
    }

    /// Prints an expression on lines of its own.
    fn block(&mut self, expr: &Expr, depth: usize) {
        let rest = match expr {
            Expr::Let(binder, value, body) => {
                self.binding("let", binder, value, depth);
                body
            }
            Expr::LetRec(bindings, body) => {
                for (index, (binder, value)) in bindings.iter().enumerate() {
                    self.binding(if index == 0 { "letrec" } else { "and" }, binder, value, depth);
                }
                body
            }
            Expr::Join(point, body) => {
                self.join_point("join", point, depth);
                body
            }
            Expr::JoinRec(points, body) => {
                for (index, point) in points.iter().enumerate() {
                    self.join_point(if index == 0 { "joinrec" } else { "and" }, point, depth);
                }
                body
            }
            Expr::Case(scrutinee, binder, alternatives) => return self.case(scrutinee, binder, alternatives, depth),
            _ => {
                self.line(depth, "");
                self.text.pop();
                return self.nested(expr, depth + 1);
            }
        };
        self.block(rest, depth);
    }

    fn case(&mut self, scrutinee: &Expr, binder: &Binder, alternatives: &[Alternative], depth: usize) {
        let name = self.binder(binder);
        if let [Alternative { pattern, body }] = alternatives {
            let head = match pattern {
                Pattern::Default => name,
                Pattern::Tuple(_) => format!("{}@{}", self.var(binder.var), self.pattern(pattern)),
                _ => format!("{}@({})", self.var(binder.var), self.pattern(pattern)),
            };
            self.line(depth, &format!("{head} <-"));
            self.nested(scrutinee, depth + 1);
            return self.block(body, depth);
        }
        self.line(depth, &format!("case {name} <-"));
        self.nested(scrutinee, depth + 2);
        for alternative in alternatives {
            self.line(depth + 1, &format!("{} ->", self.pattern(&alternative.pattern)));
            self.nested(&alternative.body, depth + 2);
        }
    }
}
