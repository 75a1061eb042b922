//! STG as text, in the notation of the paper.

use super::*;
use rustc_hash::FxHashSet;
use std::fmt;

/// Prints parts of one definition.
pub struct Printer<'p> {
    program: &'p Program,
    owner: Global,
    /// No two are the same.
    names: Vec<String>,
}

impl fmt::Display for Literal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Literal::Void => write!(out, "void"),
            Literal::Word(word) => write!(out, "{word}#"),
            Literal::Float(number) => write!(out, "{number:?}#"),
            Literal::Double(number) => write!(out, "{number:?}##"),
            Literal::Bytes(bytes) => write!(out, "\"{}\"#", bytes[..bytes.len() - 1].escape_ascii()),
        }
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Operation::Primitive(primitive) => write!(out, "{}", primitive.info().name),
            Operation::Foreign(call) => write!(out, "ccall {}", call.symbol),
        }
    }
}

fn indent(text: &str) -> String {
    text.lines().map(|line| format!("\n  {line}")).collect()
}

/// Short code stays on its heading's line.
fn after(heading: String, body: &str) -> String {
    if body.contains('\n') { heading + &indent(body) } else { format!("{heading} {body}") }
}

impl<'p> Printer<'p> {
    pub fn new(program: &'p Program, owner: Global) -> Self {
        let (mut taken, mut unnamed) = (FxHashSet::default(), 0);
        let name = |name: &Option<Arc<str>>| match name.as_deref() {
            Some(name) if name == "void" || taken.insert(name.to_owned()) => name.to_owned(),
            _ => {
                unnamed += 1;
                format!("{}_{unnamed}", name.as_deref().unwrap_or("t"))
            }
        };
        Printer { program, owner, names: program.definitions[owner].variables.iter().map(name).collect() }
    }

    pub fn var(&self, var: Var) -> &str {
        &self.names[var]
    }

    /// `map` for a definition, and `map.fy` for a form inside it.
    pub fn title(&self, form: &Form) -> String {
        let owner = &self.program.definitions[self.owner].name;
        form.bound_to.map_or(owner.to_string(), |var| format!("{owner}.{}", self.var(var)))
    }

    pub fn join_name(&self, join: JoinId) -> String {
        let first = self.program.joins.partition_point(|it| it.owner < self.owner);
        format!("j{}", join - first + 1)
    }

    fn vars(&self, vars: &[Var]) -> String {
        vars.iter().map(|&var| self.var(var)).collect::<Vec<_>>().join(", ")
    }

    fn atom(&self, atom: &Atom) -> String {
        match atom {
            Atom::Var(var) => self.var(*var).to_owned(),
            Atom::Global(global) => self.program.definitions[*global].name.to_string(),
            Atom::Literal(literal) => literal.to_string(),
        }
    }

    fn atoms(&self, atoms: &[Atom]) -> String {
        atoms.iter().map(|atom| self.atom(atom)).collect::<Vec<_>>().join(", ")
    }

    pub fn binding(&self, name: &str, form: &Form) -> String {
        let flag = if form.updatable { 'u' } else { 'n' };
        let heading = format!("{name} = {{{}}} \\{flag} {{{}}} ->", self.vars(&form.free), self.vars(&form.params));
        after(heading, &self.expr(&form.body))
    }

    pub fn expr(&self, expr: &Expr) -> String {
        match expr {
            Expr::Let { recursive, bindings, body } => {
                let keyword = if *recursive { "letrec" } else { "let" };
                let bindings: Vec<_> = bindings.iter().map(|(var, form)| self.binding(self.var(*var), form)).collect();
                let bindings = bindings.join("\n").replace('\n', &format!("\n {}", " ".repeat(keyword.len())));
                format!("{keyword} {bindings}\n{}", self.continued(body))
            }
            Expr::Case(case) => {
                let scrutinee = self.expr(&case.scrutinee);
                let heading = match scrutinee.contains('\n') {
                    true => format!("case{}\nof", indent(&scrutinee)),
                    false => format!("case {scrutinee} of"),
                };
                let arms =
                    case.alternatives.iter().map(|(pattern, body)| (self.pattern(case, pattern), self.expr(body)));
                match &arms.collect::<Vec<_>>()[..] {
                    // A sequence of evaluations would otherwise drift to the right.
                    [(pattern, body)] if body.contains('\n') => format!("{heading} {pattern} ->\n{body}"),
                    arms => {
                        let arms: Vec<_> =
                            arms.iter().map(|(pattern, body)| after(format!("{pattern} ->"), body)).collect();
                        after(heading, &arms.join("\n"))
                    }
                }
            }
            Expr::Apply(function, arguments) => format!("{} {{{}}}", self.atom(function), self.atoms(arguments)),
            Expr::Construct(id, fields) => format!("{} {{{}}}", self.program.constructor_name(*id), self.atoms(fields)),
            Expr::Return(values) => match &values[..] {
                [Atom::Literal(literal)] => literal.to_string(),
                _ => format!("(# {} #)", self.atoms(values)),
            },
            Expr::Operate(operation, operands) => format!("{operation} {{{}}}", self.atoms(operands)),
            Expr::Join(joins, body) => {
                let point = |&id: &JoinId| {
                    let join = &self.program.joins[id];
                    after(
                        format!("join {} {{{}}} =", self.join_name(id), self.vars(&join.params)),
                        &self.expr(&join.body),
                    )
                };
                format!("{}\n{}", joins.iter().map(point).collect::<Vec<_>>().join("\n"), self.continued(body))
            }
            Expr::Jump(join, arguments) => format!("jump {} {{{}}}", self.join_name(*join), self.atoms(arguments)),
        }
    }

    fn continued(&self, body: &Expr) -> String {
        let keyword = if matches!(body, Expr::Let { .. } | Expr::Join(..)) { "" } else { "in " };
        format!("{keyword}{}", self.expr(body))
    }

    pub fn pattern(&self, case: &Case, pattern: &Pattern) -> String {
        let results = match &case.results[..] {
            [] => None,
            [only] => Some(self.var(*only).to_owned()),
            several => Some(format!("(# {} #)", self.vars(several))),
        };
        let shape = match pattern {
            Pattern::Constructor(id, fields) => {
                format!("{} {{{}}}", self.program.constructor_name(*id), self.vars(fields))
            }
            Pattern::Word(word) => format!("{word}#"),
            Pattern::Default => return results.unwrap_or("_".to_owned()),
        };
        results.map_or(shape.clone(), |name| format!("{name}@{shape}"))
    }
}

impl Program {
    /// An operator stands in brackets.
    pub fn constructor_name(&self, id: ConstructorId) -> String {
        let name = &self.constructor(id).name;
        if name.starts_with(':') { format!("({name})") } else { name.to_string() }
    }

    /// The user's definitions.
    pub fn listing(&self) -> String {
        let own = self.definitions.iter().enumerate().filter(|(_, definition)| definition.own);
        own.map(|(owner, it)| Printer::new(self, owner).binding(&it.name, &it.form) + "\n\n").collect()
    }
}
