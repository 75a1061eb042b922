//! Random expressions of a given type.
//!
//! They end, since a function calls only earlier ones and each loop counts down. No function is ever given to `seq`,
//! because GHC does not keep the meaning of that.

use super::types::{INTEGRAL, Instance, RIGID, Type};
use fastrand::Rng;
use std::collections::BTreeSet;

/// Something that may be called. The letter of each type variable says what it stands for: `m` and `n` an integral
/// type, `o` one with `Ord` and `Show`, `k` an instance of the program's class, and any other any data.
#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub signature: Type,
}

pub struct Constructor {
    pub name: String,
    pub fields: Vec<Type>,
}

pub struct Writer<'a> {
    pub random: Rng,
    pub library: &'a [Function],
    /// The program's own functions and methods, and then the variables in scope.
    pub scope: Vec<Function>,
    /// Each type's first constructor is not recursive.
    pub data: Vec<(Type, Vec<Constructor>)>,
    pub instances: Vec<Type>,
    /// Each expression is written from a seed of its own, so that cutting one to a leaf changes no other.
    pub cut: &'a BTreeSet<u64>,
    /// The seeds of the expressions that were written and are no leaves, outermost first.
    pub seeds: Vec<u64>,
}

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "1",
    "2",
    "3",
    "4",
    "5",
    "9",
    "(-1)",
    "(-3)",
    "127",
    "65535",
    "2147483648",
    "9223372036854775807",
    "(-9223372036854775808)",
    "18446744073709551629",
];

impl Writer<'_> {
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    pub fn data_type(&mut self, depth: u32) -> Type {
        let local: Vec<Type> = self.variables().map(|it| it.signature.clone()).collect();
        match self.random.u8(..if depth == 0 { 12 } else { 18 }) {
            0..3 if !local.is_empty() => self.pick(&local),
            0..3 => Type::named("Int"),
            3..7 => Type::named(self.pick(&INTEGRAL)),
            7..10 if !self.data.is_empty() => self.data[self.random.usize(..self.data.len())].0.clone(),
            7..12 => Type::named(self.pick(&["Bool", "Bool", "Char", "Double"])),
            12..15 => Type::new("[]", [self.data_type(depth - 1)]),
            15 => Type::new("Maybe", [self.data_type(depth - 1)]),
            _ => {
                Type::new(self.pick(&["(,)", "(,)", "Either"]), [self.data_type(depth - 1), self.data_type(depth - 1)])
            }
        }
    }

    fn variables(&self) -> impl Iterator<Item = &Function> {
        self.scope.iter().filter(|it| it.signature.head != "->")
    }

    /// The variable is in scope until the expression that is being written ends.
    pub fn bind(&mut self, of: &Type) -> String {
        let name = format!("x{}", self.scope.len());
        self.scope.push(Function { name: name.clone(), signature: of.clone() });
        name
    }

    pub fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        let written = write(self);
        self.scope.truncate(outer);
        written
    }

    /// `size` bounds the number of its parts.
    pub fn expression(&mut self, of: &Type, size: usize) -> String {
        let seed = self.random.u64(..);
        let outer = std::mem::replace(&mut self.random, Rng::with_seed(seed));
        let text = self.scoped(|writer| {
            if size > 1 && !writer.cut.contains(&seed) {
                writer.seeds.push(seed);
                format!("({})", writer.compound(of, size - 1))
            } else {
                writer.leaf(of)
            }
        });
        self.random = outer;
        text
    }

    fn leaf(&mut self, of: &Type) -> String {
        let fitting: Vec<String> =
            self.scope.iter().filter(|it| it.signature == *of).map(|it| it.name.clone()).collect();
        let text = match of.head.as_str() {
            "->" => self.lambda(of, 0),
            _ if self.one_in(40) => self.pick(&["undefined", "error \"failed\"", "throw Overflow"]).to_string(),
            _ if !fitting.is_empty() && (of.head == RIGID || !self.one_in(6)) => return self.pick(&fitting),
            RIGID => "undefined".to_string(),
            "Char" => self.pick(&["'a'", "'z'", "'\\955'"]).to_string(),
            "Double" => self.pick(&["0", "0.1", "2.5", "(-1e10)"]).to_string(),
            "[]" => {
                let elements: Vec<String> = (0..self.random.u8(..4)).map(|_| self.leaf(&of.arguments[0])).collect();
                format!("[{}]", elements.join(", "))
            }
            name if INTEGRAL.contains(&name) => self.pick(&NUMBERS).to_string(),
            _ => self.construction(of, 0),
        };
        if text.contains(' ') { format!("({text})") } else { text }
    }

    /// For a place that does not say what type it wants.
    fn annotated(&mut self, of: &Type, size: usize) -> String {
        format!("({} :: {of})", self.expression(of, size))
    }

    fn compound(&mut self, of: &Type, size: usize) -> String {
        match (self.random.u8(..20), of.shape()) {
            (0..16, ("->", _)) => self.lambda(of, size),
            (0..3, _) => self.case(of, size),
            (3, _) => {
                let [condition, yes, no] = [&Type::named("Bool"), of, of].map(|it| self.expression(it, size / 3));
                format!("if {condition} then {yes} else {no}")
            }
            (4 | 5, _) => self.binding(of, size),
            (6, _) if size > 5 => self.counting_loop(of, size),
            (_, ("->", _)) => self.binding(of, size),
            (7 | 8, ("[]", [element])) => self.comprehension(element, size),
            (9..12, _) if !self.constructors(of).is_empty() => self.construction(of, size),
            _ => self.call(of, size),
        }
    }

    fn lambda(&mut self, of: &Type, size: usize) -> String {
        let pattern = self.parameter(&of.arguments[0]);
        format!("\\ {pattern} -> {}", self.expression(&of.arguments[1], size))
    }

    pub fn parameter(&mut self, of: &Type) -> String {
        match self.random.u8(..8) {
            _ if of.head == "->" => self.bind(of),
            0 => format!("!{}", self.bind(of)),
            1..4 if of.head == "(,)" => self.pattern(of, 1),
            _ => self.bind(of),
        }
    }

    fn binding(&mut self, of: &Type, size: usize) -> String {
        let mut bound = self.data_type(2);
        if self.one_in(3) {
            let parameters: Vec<Type> = (0..self.random.u8(1..3)).map(|_| self.data_type(1)).collect();
            bound = Type::function(&parameters, of.clone());
        }
        let (value, pattern) = (self.annotated(&bound, size / 2), self.parameter(&bound));
        format!("let {{ {pattern} = {value} }} in {}", self.expression(of, size / 2))
    }

    fn counting_loop(&mut self, of: &Type, size: usize) -> String {
        let (int, state) = (Type::named("Int"), self.data_type(1));
        let (rounds, start) = (self.expression(&int, size / 6), self.expression(&state, size / 6));
        let (go, count, pattern) = (format!("go{}", self.scope.len()), self.bind(&int), self.parameter(&state));
        let (last, again) = (self.expression(of, size / 4), format!("({go} ({count} - 1))"));
        let step = if self.one_in(2) {
            format!("{again} {}", self.expression(&state, size / 2))
        } else {
            let (next, result) = (self.expression(&state, size / 4), self.bind(of));
            format!("let {{ {result} = {again} {next} }} in {}", self.expression(of, size / 3))
        };
        let signature = format!("{go} :: Int -> {state} -> {of}");
        format!(
            "let {{ {signature}; {go} {count} {pattern} | {count} <= 0 = {last} | otherwise = {step} }} in {go} (few {rounds}) {start}"
        )
    }

    fn comprehension(&mut self, element: &Type, size: usize) -> String {
        let mut qualifiers = Vec::new();
        for _ in 0..self.random.u8(1..3) {
            let drawn = self.data_type(1);
            let list = self.annotated(&Type::new("[]", [drawn.clone()]), size / 4);
            let pattern = if self.one_in(3) { self.pattern(&drawn, 1) } else { self.parameter(&drawn) };
            qualifiers.push(format!("{pattern} <- {list}"));
        }
        if self.one_in(2) {
            qualifiers.push(self.expression(&Type::named("Bool"), size / 4));
        }
        format!("[{} | {}]", self.expression(element, size / 3), qualifiers.join(", "))
    }

    fn case(&mut self, of: &Type, size: usize) -> String {
        let (examined, count) = (self.data_type(2), self.random.usize(1..4));
        let scrutinee = self.annotated(&examined, if self.random.clone().bool() { 0 } else { size / 3 });
        let alternative = |writer: &mut Self| {
            let mut left = writer.pattern(&examined, 2);
            if writer.one_in(4) {
                left = format!("{left} | {}", writer.expression(&Type::named("Bool"), size / 6));
            }
            format!("{left} -> {}", writer.expression(of, size / (count + 1)))
        };
        let mut alternatives: Vec<String> = (0..count).map(|_| self.scoped(alternative)).collect();
        if !self.one_in(12) {
            alternatives.push(format!("_ -> {}", self.expression(of, size / (count + 1))));
        }
        format!("case {scrutinee} of {{ {} }}", alternatives.join("; "))
    }

    fn pattern(&mut self, of: &Type, depth: u32) -> String {
        let constructors = self.constructors(of);
        if depth == 0 || constructors.is_empty() {
            let literal = INTEGRAL.contains(&of.head.as_str()) && self.random.u32(..4) < depth;
            return if literal { self.pick(&NUMBERS[..10]).to_string() } else { self.bind(of) };
        }
        let (name, fields) = self.pick(&constructors);
        let field = |writer: &mut Self, of| {
            let deeper = if writer.one_in(3) { depth - 1 } else { 0 };
            format!(" {}", writer.pattern(of, deeper))
        };
        let fields: String = fields.iter().map(|of| field(self, of)).collect();
        format!("{}({name}{fields})", if self.one_in(10) { "~" } else { "" })
    }

    fn constructors(&self, of: &Type) -> Vec<(String, Vec<Type>)> {
        let built_in = match of.shape() {
            ("Bool", _) => vec![("False", vec![]), ("True", vec![])],
            ("[]", [element]) => vec![("[]", vec![]), ("(:)", vec![element.clone(), of.clone()])],
            ("Maybe", just) => vec![("Nothing", vec![]), ("Just", just.to_vec())],
            ("Either", [left, right]) => vec![("Left", vec![left.clone()]), ("Right", vec![right.clone()])],
            ("(,)", both) => vec![("(,)", both.to_vec())],
            _ => {
                let own = self.data.iter().filter(|(name, _)| name == of).flat_map(|(_, constructors)| constructors);
                own.map(|it| (it.name.as_str(), it.fields.clone())).collect()
            }
        };
        built_in.into_iter().map(|(name, fields)| (name.to_string(), fields)).collect()
    }

    fn construction(&mut self, of: &Type, size: usize) -> String {
        let mut constructors = self.constructors(of);
        constructors.retain(|(_, fields)| {
            size > 0 || !fields.iter().any(|it| it.mentions(&of.head) && of.arguments.is_empty())
        });
        let (name, fields) = self.pick(&constructors);
        self.application(name, &fields, size)
    }

    fn application(&mut self, head: String, parameters: &[Type], size: usize) -> String {
        parameters.iter().fold(head, |text, of| format!("{text} {}", self.expression(of, size / parameters.len())))
    }

    fn allows(&self, variable: char, of: &Type) -> bool {
        match variable {
            'm' | 'n' => INTEGRAL.contains(&of.head.as_str()),
            'o' => !of.mentions(RIGID),
            'k' => match of.shape() {
                ("[]", [element]) => self.instances.contains(&Type::parse("[t]")) && self.allows('k', element),
                (head, _) => head == RIGID || self.instances.contains(of),
            },
            _ => true,
        }
    }

    fn call(&mut self, of: &Type, size: usize) -> String {
        let fits = |function: &Function| {
            let ((parameters, result), mut instance) = (function.signature.split(), Instance::new());
            let fits = !parameters.is_empty() && result.matches(of, &mut instance);
            (fits && instance.iter().all(|(variable, of)| self.allows(*variable, of)))
                .then(|| (function.clone(), instance))
        };
        let (own, library): (Vec<_>, Vec<_>) =
            (self.scope.iter().filter_map(fits).collect(), self.library.iter().filter_map(fits).collect());
        let (function, mut instance) =
            if !own.is_empty() && self.one_in(2) { self.pick(&own) } else { self.pick(&library) };
        let settled = instance.len();
        let signature = function.signature.substitute(&mut |variable| {
            instance.entry(variable).or_insert_with(|| self.allowed_type(variable)).clone()
        });
        let parameters: Vec<Type> = signature.split().0.into_iter().cloned().collect();
        // A function may be more general than its signature here, as one on lists is if it takes any `Foldable`.
        let is_ambiguous = settled == 0 || instance.len() > settled || parameters.iter().any(|it| it.head == "[]");
        let head = if is_ambiguous { format!("({} :: {signature})", function.name) } else { function.name };
        self.application(head, &parameters, size)
    }

    /// `Int` is allowed for every variable, so the search ends.
    pub fn allowed_type(&mut self, variable: char) -> Type {
        loop {
            let candidate = self.data_type(1);
            if self.allows(variable, &candidate) {
                return candidate;
            }
        }
    }
}
