//! Turns each input into an image, and runs it in the session's runtime. See Note [Further images].

use super::scope::Scope;
use crate::cache::Cache;
use crate::cli::CompileOptions;
use crate::failure::Failure;
use crate::pipeline::Stopwatch;
use idler_abi::Image;
use idler_core::{
    Alternative, Atom, Binder, Definition, Expr, GlobalId, Inline, Literal, Pattern, Primitive, Rep, Var, known,
};
use idler_runtime::{Session, Turn};
use std::collections::HashMap;

const STATEMENT: GlobalId = GlobalId::of("GHC.Interactive", "statement");
const PREPARE: GlobalId = GlobalId::of("GHC.Interactive", "prepare");

/// Compiled with the first image, which is cached, so that a small input has little left to compile.
const COMMON: [(&str, &str); 12] = [
    ("GHC.Interactive", "statement"),
    ("GHC.Interactive", "perform"),
    ("System.IO", "putStrLn"),
    ("System.IO", "putStr"),
    ("System.IO", "getLine"),
    ("GHC.Show", "showLitChar"),
    ("GHC.Show", "showLitString"),
    ("GHC.Show", "showDigits"),
    ("GHC.Integer.Big", "bigDecimal"),
    ("GHC.Integer.Big", "bigAdd"),
    ("GHC.Integer.Big", "bigSubtract"),
    ("GHC.Integer.Big", "bigMultiply"),
];

pub struct Linker<'a> {
    options: &'a CompileOptions,
    session: Session,
    /// The definitions that an earlier image holds, each with the number of its weak pointer.
    exported: HashMap<GlobalId, u64>,
}

impl<'a> Linker<'a> {
    pub fn start(
        scope: &Scope,
        options: &'a CompileOptions,
        runtime: idler_runtime::Options,
        cache: Option<&Cache>,
    ) -> Result<Self, Failure> {
        let key = scope.library_fingerprint().update(b"REPL").update(&[options.optimizes().into()]).finalize();
        let (image, exports) = match cache.and_then(|cache| cache.get(key)) {
            Some(cached) => cached,
            None => {
                let common = COMMON.iter().map(|(module, name)| GlobalId::of(module, name));
                let first = compile(
                    scope,
                    options,
                    PREPARE,
                    common.chain(known::ROOTS[1..].to_vec()).collect(),
                    &HashMap::new(),
                    0,
                )?;
                cache.inspect(|cache| cache.put(key, &first));
                first
            }
        };
        let (session, turn) = Session::start(image, runtime).map_err(Failure::Other)?;
        Ok(Linker { options, session, exported: exports.into_iter().zip(turn.exports).collect() })
    }

    /// Runs an action, and gives 0 unless it raised an exception.
    pub fn run(&mut self, scope: &Scope, action: GlobalId) -> Result<i32, Failure> {
        let (image, exports) = compile(scope, self.options, action, Vec::new(), &self.exported, self.session.shapes())?;
        let Turn { status, exports: numbers } = self.session.run(&image).map_err(Failure::Other)?;
        self.exported.extend(exports.into_iter().zip(numbers));
        Ok(status)
    }
}

/// Gives the image, and what it exports: `exports`, and each value that it is the first to reach and that must
/// exist only once.
fn compile(
    scope: &Scope,
    options: &CompileOptions,
    action: GlobalId,
    mut exports: Vec<GlobalId>,
    earlier: &HashMap<GlobalId, u64>,
    earlier_shapes: usize,
) -> Result<(Image, Vec<GlobalId>), Failure> {
    let stopwatch = Stopwatch::start(options);
    let definition = |id| match earlier.get(&id) {
        _ if id == known::ENTRY => {
            Some(definition(id, Expr::Apply(Atom::Global(STATEMENT), vec![Atom::Global(action)])))
        }
        Some(&number) => Some(Definition { inline: Inline::Never, ..definition(id, import(number)) }),
        None => scope.definition(id),
    };
    let linked = idler_core::link(&[&known::ROOTS[..], &exports].concat(), definition, |id| scope.constructor(id));
    let mut program = linked.map_err(Failure::bug("linking"))?;
    let is_single = |it: &&Definition| {
        let is_named_by_user = scope.is_own(&it.module) && !it.name.starts_with('$') && it.id != action;
        it.body.params().is_empty() && (it.inline == Inline::Never || is_named_by_user)
    };
    let singles = program.sorted_definitions().into_iter().filter(is_single).map(|it| it.id);
    let singles: Vec<_> = singles.filter(|id| !earlier.contains_key(id) && !exports.contains(id)).collect();
    exports.extend(singles);
    program.roots = [&known::ROOTS[..], &exports].concat();
    stopwatch.lap(&format!("link ({} definitions)", program.definitions.len()));
    if options.optimizes() {
        let options = idler_optimize::Options { lint: options.lint, observer: None };
        program = idler_optimize::optimize(program, &options).map_err(Failure::bug("optimising"))?;
        stopwatch.lap(&format!("optimize ({} definitions)", program.definitions.len()));
    }
    let lowered = idler_stg::Program { earlier_shapes, ..idler_stg::lower(&program) };
    let image = idler_codegen::compile(&lowered).map_err(Failure::bug("generating code"))?;
    stopwatch.lap("machine code");
    Ok((image, exports))
}

fn definition(id: GlobalId, body: Expr) -> Definition {
    let (module, name) = ("GHC.Interactive".into(), format!("$linked{}", id.0).into());
    Definition { id, module, name, inline: Inline::Default, dictionary: false, body }
}

/// `case readWeak# number realWorld# of (# _, _, value #) -> value`
fn import(number: u64) -> Expr {
    let parts = [Rep::State, Rep::Word, Rep::Lazy];
    let binders = parts.iter().zip(0..).map(|(rep, var)| Binder::new(Var(var), rep.clone())).collect();
    let operands = [Literal::Word(number as i64), Literal::Absent(Rep::State)].map(Atom::Literal);
    let only = Alternative { pattern: Pattern::Tuple(binders), body: Expr::Atom(Atom::Var(Var(2))) };
    let read = Box::new(Expr::Primitive(Primitive::ReadWeak, operands.into()));
    Expr::Case(read, Binder::new(Var(3), Rep::Tuple(parts.into())), vec![only])
}
