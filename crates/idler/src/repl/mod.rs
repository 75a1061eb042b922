//! `idler repl`: the loop, and the commands that start with a colon.

mod evaluator;
mod input;
mod linker;
mod scope;
mod terminal;

use crate::cache::Cache;
use crate::cli::{CompileOptions, SourceOptions};
use crate::failure::Failure;
use crate::output::print;
use crate::run_options::{available_cores, parse_heap_size, parse_stack_size, parse_workers};
use crate::sources::{Opened, Sources};
use clap::Args;
use evaluator::Evaluator;
use linker::Linker;
use scope::{HELPERS, Scope};
use std::path::PathBuf;
use terminal::{Reading, Terminal};

/// A command may be cut short, and then means the first that fits.
const COMMANDS: [(&str, &str, &str); 9] = [
    ("type", "EXPRESSION", "show its type"),
    ("info", "NAME…", "show its declaration and its instances"),
    ("load", "[PROGRAM]", "start afresh, in the scope of a file or a project"),
    ("reload", "", "load the same again"),
    ("module", "[+|-] MODULE…", "add, remove or replace imports"),
    ("main", "[ARGUMENT…]", "run `main` with these arguments"),
    ("set", "-XEXTENSION…", "turn language extensions on or off"),
    ("help", "", "show this"),
    ("quit", "", "leave, as Ctrl-D does"),
];

#[derive(Args)]
#[command(next_help_heading = "REPL options")]
pub struct ReplOptions {
    /// Evaluate this in place of reading standard input; several are evaluated in turn
    #[arg(short = 'e', value_name = "INPUT", allow_hyphen_values = true)]
    inputs: Vec<String>,
    /// The number of workers [default: the cores that the process may use]
    #[arg(short = 'j', value_name = "N", value_parser = parse_workers)]
    workers: Option<usize>,
    /// Throw HeapOverflow past this size, such as 128M
    #[arg(long, value_name = "SIZE", value_parser = parse_heap_size)]
    max_heap: Option<usize>,
    /// Throw StackOverflow past this size
    #[arg(long, value_name = "SIZE", value_parser = parse_stack_size, default_value = "1G")]
    max_stack: usize,
}

/// What stays the same across every `:load`.
struct Settings<'a> {
    sources: &'a SourceOptions,
    compile: &'a CompileOptions,
    options: &'a ReplOptions,
    cache: Option<Cache>,
}

struct Repl<'a> {
    settings: &'a Settings<'a>,
    evaluator: Evaluator<'a>,
    program: Option<PathBuf>,
    /// From the command line and from `:set`.
    extensions: Vec<String>,
    has_quit: bool,
}

/// Gives the exit status: with `-e`, that of the first input to fail.
pub fn run(
    program: Option<PathBuf>,
    sources: &SourceOptions,
    compile: &CompileOptions,
    options: &ReplOptions,
) -> Result<i32, Failure> {
    let settings = Settings { sources, compile, options, cache: Cache::open() };
    let opened = match settings.open(program.as_ref()) {
        Err(failure) if options.inputs.is_empty() => {
            failure.report();
            Opened::default()
        }
        other => other?,
    };
    let evaluator = settings.start(opened)?;
    let mut repl = Repl { settings: &settings, evaluator, program, extensions: Vec::new(), has_quit: false };
    repl.set(sources.extensions.iter().map(String::as_str))?;
    if options.inputs.is_empty() {
        return repl.converse().map(|()| 0);
    }
    options.inputs.iter().map(|input| repl.obey(input)).find(|it| !matches!(it, Ok(0))).unwrap_or(Ok(0))
}

impl<'a> Settings<'a> {
    fn open(&self, program: Option<&PathBuf>) -> Result<Opened, Failure> {
        program.map_or(Ok(Opened::default()), |path| Sources::load(path, self.sources)?.open(self.cache.as_ref()))
    }

    fn start(&'a self, opened: Opened) -> Result<Evaluator<'a>, Failure> {
        let runtime = idler_runtime::Options {
            workers: self.options.workers.unwrap_or_else(available_cores),
            arguments: vec!["<interactive>".into()],
            max_heap: self.options.max_heap,
            max_stack: Some(self.options.max_stack),
            ..Default::default()
        };
        let scope = Scope::new(opened, self.cache.as_ref())?;
        let linker =
            Linker::start(&scope, self.compile, runtime, self.cache.as_ref().filter(|_| !self.sources.no_cache))?;
        Ok(Evaluator { scope, linker })
    }
}

impl Repl<'_> {
    fn converse(&mut self) -> Result<(), Failure> {
        let mut terminal =
            Terminal::open().map_err(|error| Failure::Other(format!("cannot read the input: {error}")))?;
        if matches!(terminal, Terminal::Editor { .. }) {
            print(concat!("idler ", env!("CARGO_PKG_VERSION"), ". :help lists the commands.\n"))?;
        }
        // The lines since `:{`.
        let mut block: Option<String> = None;
        while !self.has_quit {
            let line = match terminal.read(if block.is_some() { "idler| " } else { "idler> " }, || self.names()) {
                Reading::Line(line) => line,
                Reading::Abandoned => {
                    block = None;
                    continue;
                }
                Reading::End if block.is_some() => return Err(Failure::Other("the input ends before `:}`".to_owned())),
                Reading::End => break,
            };
            let line = line.trim_start_matches('\u{feff}').trim_end();
            match (line.trim_start(), block.take()) {
                (":{", None) => block = Some(String::new()),
                (":}", Some(lines)) => _ = self.obey(&lines).map_err(Failure::report),
                (_, Some(lines)) => block = Some(lines + line + "\n"),
                (_, None) => _ = self.obey(line).map_err(Failure::report),
            }
        }
        Ok(())
    }

    fn names(&self) -> Vec<String> {
        let is_public = |name: &&str| !name.starts_with(HELPERS);
        let names =
            self.evaluator.scope.inspect(None, |scope| scope.names().filter(is_public).map(String::from).collect());
        let mut names: Vec<String> = names.unwrap_or_default();
        names.dedup();
        names
    }

    fn obey(&mut self, input: &str) -> Result<i32, Failure> {
        let input = input.trim_end().replace("\r\n", "\n").replace('\r', "\n");
        let Some(command) = input.trim_start().strip_prefix(':') else { return self.evaluator.evaluate(&input) };
        let (word, rest) = command.split_once(char::is_whitespace).map_or((command, ""), |it| (it.0, it.1.trim()));
        let name = COMMANDS.iter().map(|it| it.0).find(|name| !word.is_empty() && name.starts_with(word));
        match (name.unwrap_or(word), rest) {
            (name @ ("type" | "info"), "") => {
                return Err(Failure::Usage(format!("`:{name}` needs something to describe")));
            }
            ("type", _) => print(&format!("{rest} :: {}\n", self.evaluator.type_of(rest)?))?,
            ("info", _) => rest.split_whitespace().try_for_each(|name| self.describe(name))?,
            ("load", _) => {
                self.program = (!rest.is_empty()).then(|| source_path(rest.trim_matches('"')));
                self.reload()?;
            }
            ("reload", _) => self.reload()?,
            ("module", _) => return self.change_imports(rest),
            ("main", _) => return self.run_main(rest),
            ("set", _) => {
                let flags = rest.split_whitespace().map(|flag| flag.strip_prefix("-X")).collect::<Option<Vec<_>>>();
                self.set(flags.ok_or(Failure::Usage("`:set` takes only -XEXTENSION".to_owned()))?)?;
            }
            ("help" | "?", _) => {
                let line =
                    |(name, takes, does): &(&str, &str, &str)| format!("  {:<24}{does}\n", format!(":{name} {takes}"));
                print(
                    "Type an expression, a declaration, an import or `x <- action`, or several lines between :{ and :}.\n",
                )?;
                print(&COMMANDS.iter().map(line).collect::<String>())?;
            }
            ("quit", _) => self.has_quit = true,
            _ => return Err(Failure::Usage(format!("there is no command `:{word}`; `:help` lists them"))),
        }
        Ok(0)
    }

    fn describe(&self, written: &str) -> Result<(), Failure> {
        let operator = written.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
        let name = operator.filter(|it| it.contains(|character| character != ',')).unwrap_or(written);
        match self.evaluator.scope.inspect(None, |scope| scope.describe(name))? {
            none if none.is_empty() => Err(Failure::Other(format!("`{written}` is not in scope"))),
            descriptions => print(&(descriptions.join("\n") + "\n")),
        }
    }

    /// If the program has errors, all stays as it was.
    fn reload(&mut self) -> Result<(), Failure> {
        let fresh = self.settings.start(self.settings.open(self.program.as_ref())?)?;
        let imports = std::mem::replace(&mut self.evaluator, fresh).scope.imports;
        let scope = &mut self.evaluator.scope;
        for mut import in imports {
            scope.locate(&mut import)?;
            if scope.can_import(&import) {
                scope.imports.push(import);
            }
        }
        self.extensions.iter().try_for_each(|name| scope.options.extensions.apply(name)).map_err(Failure::Usage)?;
        match scope.loaded_modules().collect::<Vec<_>>() {
            none if none.is_empty() => print("No module is loaded.\n"),
            modules => print(&format!("Loaded {}.\n", modules.join(", "))),
        }
    }

    fn set<'e>(&mut self, extensions: impl IntoIterator<Item = &'e str>) -> Result<(), Failure> {
        for name in extensions {
            self.evaluator.scope.options.extensions.apply(name).map_err(Failure::Usage)?;
            self.extensions.push(name.to_owned());
        }
        Ok(())
    }

    fn change_imports(&mut self, modules: &str) -> Result<i32, Failure> {
        let names: Vec<&str> = modules.trim_start_matches(['+', '-']).split_whitespace().collect();
        let imports = &mut self.evaluator.scope.imports;
        if modules.starts_with('-') {
            imports.retain(|import| {
                !names.contains(&import.module.text.rsplit(':').next().unwrap_or_default().trim_end_matches(".Public"))
            });
            return Ok(0);
        }
        imports.retain(|_| modules.starts_with('+'));
        self.evaluator.evaluate(&names.iter().map(|name| format!("import {name}\n")).collect::<String>())
    }

    fn run_main(&mut self, arguments: &str) -> Result<i32, Failure> {
        if self.evaluator.scope.inspect(None, |scope| scope.describe("main"))?.is_empty() {
            return Err(Failure::Other("`main` is not in scope; `:load` a program first".to_owned()));
        }
        let arguments = shlex::split(arguments).ok_or(Failure::Usage("a quotation mark is not closed".to_owned()))?;
        let codes: Vec<Vec<u32>> = arguments.iter().map(|argument| argument.chars().map(u32::from).collect()).collect();
        self.evaluator.evaluate(&format!("{HELPERS}.withCodedArguments {codes:?} main"))
    }
}

/// `:load Shapes` means the file of that module.
fn source_path(written: &str) -> PathBuf {
    let candidates = ["hs", "lhs"].map(|extension| PathBuf::from(format!("{}.{extension}", written.replace('.', "/"))));
    [PathBuf::from(written)].into_iter().chain(candidates).find(|path| path.exists()).unwrap_or(written.into())
}
