//! The stages from parsed sources to machine code.

use crate::cache::Cache;
use crate::cli::{CompileOptions, Stage};
use crate::executable::Executable;
use crate::failure::{Failure, print_reports};
use crate::machines;
use crate::placing;
use crate::sources::{Compiled, Sources};
use idler_core::{Atom, Definition, Expr, GlobalId, Inline, Program, known};
use idler_machines::Kind;
use idler_modules::Goal;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

/// Prints how long each stage took, if asked to.
pub struct Stopwatch(Option<Mutex<Instant>>);

impl Stopwatch {
    pub fn start(options: &CompileOptions) -> Self {
        Stopwatch(options.timings.then(|| Instant::now().into()))
    }

    pub fn lap(&self, stage: &str) {
        if let Some(last) = &self.0 {
            let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
            eprintln!("{:>9.1} ms  {stage}", last.elapsed().as_secs_f64() * 1e3);
            *last = Instant::now();
        }
    }
}

pub struct Pipeline<'a> {
    pub sources: &'a Sources,
    pub options: &'a CompileOptions,
    pub cache: Option<&'a Cache>,
    /// Whether whole programs are cached too, and not just the modules of `IDLER_LIBRARY`.
    pub caches_programs: bool,
    /// Whether the program is compiled for the verifier.
    pub observed: bool,
    pub stopwatch: Stopwatch,
}

impl Pipeline<'_> {
    pub fn executable(&self) -> Result<Executable, Failure> {
        let Some(cache) = self.cache.filter(|_| self.caches_programs) else { return self.generate() };
        let options = [self.options.optimizes().into(), self.options.lint.into(), self.observed.into()];
        let key = self.sources.fingerprint().update(&options).finalize();
        if let Some(executable) = cache.get(key) {
            self.stopwatch.lap("read the cache");
            return Ok(executable);
        }
        let executable = self.generate()?;
        cache.put(key, &executable);
        cache.trim();
        self.stopwatch.lap("write the cache");
        Ok(executable)
    }

    /// The definitions of the modules that are `wanted`.
    pub fn dump(&self, stage: Stage, wanted: &dyn Fn(&str) -> bool) -> Result<String, Failure> {
        match stage {
            Stage::Core => Ok(self.core()?.dump(wanted)),
            Stage::Stg => machines::listing(self, Kind::Stg, wanted),
            Stage::Tim => machines::listing(self, Kind::Tim, wanted),
            Stage::Lowered => Ok(self.stg()?.dump(wanted)),
            Stage::Kernel => idler_kernels::dump(&self.core()?, wanted).map_err(Failure::bug("compiling kernels")),
            Stage::Asm => idler_codegen::disassemble(&self.stg()?, wanted).map_err(Failure::bug("generating code")),
        }
    }

    /// Unoptimised, and with every definition of the program's modules as a root.
    pub fn whole_core(&self) -> Result<Program, Failure> {
        let Compiled { library, .. } = self.sources.compile(Goal::Core, self.cache)?;
        let roots: Vec<GlobalId> = library.archives().last().into_iter().flat_map(|it| it.definition_ids()).collect();
        let program = idler_core::link(&roots, |id| library.definition(id), |id| library.constructor(id));
        let program = program.map_err(Failure::bug("linking"))?;
        self.lint(&program, "making Core")?;
        Ok(program)
    }

    pub fn core(&self) -> Result<Program, Failure> {
        let compiled = self.sources.compile(if self.observed { Goal::TracedCore } else { Goal::Core }, self.cache)?;
        self.stopwatch.lap("front end");
        let program = link(&compiled, self.observed)?;
        self.stopwatch.lap(&format!("link ({} definitions)", program.definitions.len()));
        if !self.options.optimizes() {
            self.lint(&program, "making Core")?;
            return Ok(program);
        }
        let observer = |pass: &str, program: &Program| {
            self.stopwatch.lap(&format!("optimize: {pass} ({} definitions)", program.definitions.len()));
        };
        let options = idler_optimize::Options { lint: self.options.lint, observer: Some(&observer) };
        idler_optimize::optimize(program, &options).map_err(Failure::bug("optimising"))
    }

    fn stg(&self) -> Result<idler_stg::Program, Failure> {
        let mut core = self.core()?;
        if self.observed {
            idler_verify::instrument(&mut core);
            self.lint(&core, "instrumenting")?;
        } else if self.options.optimizes() {
            idler_kernels::compile_kernels(&mut core).map_err(Failure::bug("compiling kernels"))?;
            self.lint(&core, "compiling kernels")?;
            self.stopwatch.lap("kernels");
        }
        let program = idler_stg::lower(&core);
        self.stopwatch.lap("STG");
        Ok(program)
    }

    fn lint(&self, program: &Program, stage: &str) -> Result<(), Failure> {
        if self.options.lint { idler_core::lint(program).map_err(Failure::bug(stage)) } else { Ok(()) }
    }

    fn generate(&self) -> Result<Executable, Failure> {
        let image = idler_codegen::compile(&self.stg()?).map_err(Failure::bug("generating code"))?;
        self.stopwatch.lap("machine code");
        Ok(Executable { image, runtime_flags: self.sources.runtime_flags() })
    }
}

fn link(Compiled { library, main, spared }: &Compiled, observed: bool) -> Result<Program, Failure> {
    let definition = |id| match id {
        known::ENTRY => Some(entry(*main)),
        known::VERIFYING if observed => {
            library.definition(id).map(|usual| Definition { body: Expr::Construct(known::TRUE, Vec::new()), ..usual })
        }
        _ => library.definition(id),
    };
    // What a program reaches tells whether it needs variants, and whether it may meet proxies.
    let link_with = |variants: bool, proxies: bool| {
        let adapted = |id| match definition(id)? {
            // See Note [Variants].
            it if !variants && it.name.starts_with(known::VARIANTS_PREFIX) => {
                Some(Definition { body: Expr::Construct(known::NIL, Vec::new()), inline: Inline::Default, ..it })
            }
            other => Some(if proxies { placing::allow_for_proxies(other) } else { other }),
        };
        idler_core::link(&known::ROOTS, adapted, |id| library.constructor(id))
    };
    let linked = link_with(false, false).and_then(|program| {
        // The verifier runs one node.
        match (program.definitions.contains_key(&known::VARIANTS_OF), !observed && placing::places_actions(&program)) {
            (false, false) => Ok(program),
            (variants, proxies) => link_with(variants, proxies),
        }
    });
    linked.map_err(|error| {
        // The missing name is likely to be in a library module that did not compile.
        print_reports(spared);
        Failure::bug("linking")(error)
    })
}

/// `runMainIO main`
fn entry(main: GlobalId) -> Definition {
    Definition {
        id: known::ENTRY,
        module: "GHC.TopHandler".into(),
        name: "$entry".into(),
        inline: Inline::Default,
        dictionary: false,
        body: Expr::Apply(Atom::Global(known::RUN_MAIN_IO), vec![Atom::Global(main)]),
    }
}
