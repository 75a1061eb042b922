//! Random programs: data types, a class and its instances, functions, and results to print.

use super::expressions::{Constructor, Function, Writer};
use super::types::{RIGID, Type};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::LazyLock;

const HEADER: &str = "{-# LANGUAGE BangPatterns, ScopedTypeVariables #-}
import Control.Exception
import Control.Monad
import Control.Parallel
import Data.Bits
import Data.Char
import Data.Int
import Data.List
import Data.Word
import Support
";

static LIBRARY: LazyLock<Vec<Function>> = LazyLock::new(|| {
    let lines = include_str!("functions.txt").lines().filter_map(|line| line.split_once(" :: "));
    lines.map(|(name, signature)| Function { name: name.to_string(), signature: Type::parse(signature) }).collect()
});

/// Programs share no definition, and each prints one line that starts with its seed.
pub struct Program {
    pub seed: u64,
    declarations: String,
    /// What can be cut from it.
    pub parts: Vec<u64>,
}

/// A module that runs the programs in turn.
pub fn module(programs: &[Program]) -> String {
    let declarations: String = programs.iter().map(|it| format!("\n{}", it.declarations)).collect();
    let reports: String = programs.iter().map(|it| format!("  report {0} results_{0}\n", it.seed)).collect();
    format!("{HEADER}{declarations}\nmain = do\n{reports}")
}

pub fn program(seed: u64, cut: &BTreeSet<u64>) -> Program {
    let (scope, data, instances, seeds) = Default::default();
    let mut writer = Writer { random: Rng::with_seed(seed), library: &LIBRARY, scope, data, instances, cut, seeds };
    let mut text = String::new();
    for index in 0..writer.random.u8(1..3) {
        text += &writer.data_declaration(&format!("T{index}_{seed}"));
    }
    let has_class = writer.one_in(2);
    if has_class {
        text += &writer.class(seed);
    }
    for index in 0..writer.random.u8(1..4) {
        let class = (has_class && writer.one_in(2)).then(|| format!("C{seed}"));
        text += &writer.function(&format!("f{index}_{seed}"), class);
    }
    let results: Vec<String> = writer.scope.clone().iter().map(|function| writer.result(function)).collect();
    _ = writeln!(text, "results_{seed} = [{}]", results.join(", "));
    Program { seed, declarations: text, parts: writer.seeds }
}

impl Writer<'_> {
    fn data_declaration(&mut self, name: &str) -> String {
        let (own, is_newtype) = (Type::named(name), self.one_in(6));
        let (mut constructors, mut declared, mut observed) = (Vec::new(), Vec::new(), Vec::new());
        for index in 0..if is_newtype { 1 } else { self.pick(&[1, 1, 2, 2, 3, 8]) } {
            let count = if is_newtype { 1 } else { self.random.usize(..if index < 3 { 4 } else { 1 }) };
            let field =
                |writer: &mut Self| if index > 0 && writer.one_in(3) { own.clone() } else { writer.data_type(1) };
            let constructor =
                Constructor { name: format!("K{index}{name}"), fields: (0..count).map(|_| field(self)).collect() };
            let mut strictness = || if !is_newtype && self.one_in(2) { "!" } else { "" };
            let fields: String = constructor.fields.iter().map(|of| format!(" {}{of}", strictness())).collect();
            declared.push(format!("{}{fields}", constructor.name));
            let variables: String = (0..count).map(|at| format!(" x{at}")).collect();
            let parts = (0..count).map(|at| format!("Part x{at}")).collect::<Vec<_>>().join(", ");
            observed.push(format!("parts ({}{variables}) = (\"K{index}\", [{parts}])", constructor.name));
            constructors.push(constructor);
        }
        self.data.push((own, constructors));
        format!(
            "{} {name} = {} deriving (Eq, Ord, Show)\ninstance Observe {name} where {{ {} }}\n",
            if is_newtype { "newtype" } else { "data" },
            declared.join(" | "),
            observed.join("; ")
        )
    }

    /// Methods are called only at a list's element, so that they end.
    fn class(&mut self, seed: u64) -> String {
        let (own, measured, given) = (Type::named("k"), self.data_type(1), self.data_type(1));
        let methods = [("measure", vec![own.clone()], measured), ("change", vec![given, own.clone()], own)].map(
            |(name, parameters, result)| Function {
                name: format!("{name}_{seed}"),
                signature: Type::function(&parameters, result),
            },
        );
        let signatures = methods.each_ref().map(|it| format!("{} :: {}", it.name, it.signature));
        let mut text = format!("class C{seed} k where {{ {} }}\n", signatures.join("; "));
        self.instances = vec![Type::named("Int"), self.data[0].0.clone(), Type::parse("[t]")];
        for instance in self.instances.clone() {
            let at = |method: &Function, of: &Type| method.signature.substitute(&mut |_| of.clone());
            let definitions = self.scoped(|writer| {
                for (method, element) in methods.iter().zip(instance.arguments.iter().cycle()) {
                    let signature = at(method, element);
                    writer.scope.push(Function { name: format!("({} :: {signature})", method.name), signature });
                }
                methods.each_ref().map(|it| writer.equation(&it.name, &at(it, &instance), 7))
            });
            let context = if instance.mentions(RIGID) { format!("C{seed} t => ") } else { String::new() };
            _ = writeln!(text, "instance {context}C{seed} {instance} where {{ {} }}", definitions.join("; "));
        }
        self.scope.extend(methods);
        text
    }

    fn function(&mut self, name: &str, class: Option<String>) -> String {
        let variable = class.as_ref().map(|_| Type::named(RIGID));
        let signature = self.scoped(|writer| {
            variable.iter().for_each(|it| _ = writer.bind(it));
            let mut parameters: Vec<Type> = variable.iter().cloned().collect();
            for _ in 0..writer.random.u8(1..4) {
                let arguments: Vec<Type> = writer.one_in(5).then(|| writer.data_type(1)).into_iter().collect();
                parameters.push(Type::function(&arguments, writer.data_type(2)));
            }
            Type::function(&parameters, writer.data_type(2))
        });
        let context = class.map_or(String::new(), |class| format!("forall t. {class} t => "));
        let pragma = self.pick(&["NOINLINE", "NOINLINE", "INLINE", "INLINABLE"]);
        let size = self.random.usize(10..60);
        let equation = self.equation(name, &signature, size);
        self.scope.push(Function { name: name.to_string(), signature: generalise(&signature) });
        format!("{name} :: {context}{signature}\n{equation}\n{{-# {pragma} {name} #-}}\n")
    }

    fn equation(&mut self, name: &str, signature: &Type, size: usize) -> String {
        self.scoped(|writer| {
            let (parameters, result) = signature.split();
            let patterns: Vec<String> = parameters.into_iter().map(|of| writer.parameter(of)).collect();
            format!("{name} {} = {}", patterns.join(" "), writer.expression(result, size))
        })
    }

    /// A call of the function, with some of its arguments hidden from the optimiser.
    fn result(&mut self, function: &Function) -> String {
        let instance = if function.signature.mentions("k") { self.allowed_type('k') } else { Type::named("Int") };
        let signature = function.signature.substitute(&mut |_| instance.clone());
        let argument = |of| format!(" ({} {})", self.pick(&["opaque", "opaque", "id"]), self.expression(of, 3));
        format!(
            "Part (({} :: {signature}){})",
            function.name,
            signature.split().0.into_iter().map(argument).collect::<String>()
        )
    }
}

/// A function's signature as its callers see it.
fn generalise(signature: &Type) -> Type {
    let head = if signature.head == RIGID { "k" } else { &signature.head };
    Type::new(head, signature.arguments.iter().map(generalise).collect::<Vec<_>>())
}
