//! Holds the README and `docs/` to what idler does.

mod commands;
mod page;

use crate::case::in_repository;
use crate::programs::shared_sandbox;
use crate::sandbox::ensure;
use crate::{Outcome, kernels};
use libtest_mimic::Trial;
use page::Page;
use std::fs;
use std::path::PathBuf;

/// Signatures are listed without the imports that they need.
const IMPORTS_FOR_SIGNATURES: &str = "import Control.DeepSeq
import Control.Gear
import Control.Gear.Queue
import Control.Gear.Store
import Data.Typeable
";

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for (name, path) in pages() {
        let page = Page::read(&path).expect("a page can be read");
        let examples = commands::examples(&page);
        if !examples.is_empty() {
            let lacks_device = examples.iter().filter_map(|it| it.device()).any(kernels::lacks);
            let trial = Trial::test(format!("manual::{name}::commands"), move || commands::all_run(&examples));
            trials.push(trial.with_ignored_flag(lacks_device));
        }
        trials.push(Trial::test(format!("manual::{name}::text"), move || {
            links_lead_somewhere(&page)?;
            options_exist(&page)?;
            page.blocks_in(&["haskell"]).try_for_each(|block| haskell_is_right(&block.text))
        }));
    }
    trials
}

/// Each with its path from the root of the repository.
fn files(folder: &str, extension: &str) -> Vec<(String, PathBuf)> {
    let paths = fs::read_dir(in_repository(folder)).expect("the folder exists").flatten().map(|entry| entry.path());
    let named = |path: PathBuf| Some((format!("{folder}{}", path.file_name()?.display()), path));
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).filter_map(named).collect()
}

fn pages() -> Vec<(String, PathBuf)> {
    [files("", "md"), files("docs/", "md")].concat()
}

fn example_files() -> Vec<(String, PathBuf)> {
    files("examples/", "hs")
}

fn links_lead_somewhere(page: &Page) -> Outcome {
    for link in page.links.iter().filter(|link| !link.starts_with("https:")) {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
        let leads =
            target.exists() && (anchor.is_empty() || Page::read(&target)?.anchors.iter().any(|it| it == anchor));
        ensure(leads, || format!("the link {link} leads nowhere"))?;
    }
    Ok(())
}

/// The options for working on idler are hidden from `--help`, so each is tried on every command that takes a program.
fn options_exist(page: &Page) -> Outcome {
    let sandbox = shared_sandbox()?;
    let words = page.row_names.iter().flat_map(|name| name.split([' ', '[', ']']));
    for option in words.filter(|word| word.len() > 2 && word.starts_with("--")) {
        let knows = |command| {
            sandbox.idler(&format!("{command} {option}")).is_ok_and(|it| !it.stderr.contains("unexpected argument"))
        };
        let commands = ["run", "check", "verify", "step", "dump", "store"];
        ensure(commands.into_iter().any(knows), || format!("no command has the option {option}"))?;
    }
    Ok(())
}

fn haskell_is_right(text: &str) -> Outcome {
    let lines = || text.lines().map(str::trim).filter(|line| !["", "…"].contains(line));
    for (_, example) in example_files() {
        let source = fs::read_to_string(example)?;
        if lines().all(|line| source.contains(line)) {
            return Ok(());
        }
    }
    let module = if lines().all(|line| line.contains(" :: ") || line.starts_with("data ")) {
        let restate = |(name, of): (&str, &str)| format!("listed_{name} :: {of}\nlisted_{name} = {name}\n");
        let signatures: String = lines().filter_map(|line| line.split_once(" :: ")).map(restate).collect();
        format!("module Example where\n{IMPORTS_FOR_SIGNATURES}{signatures}")
    } else {
        let (header, body): (Vec<_>, Vec<_>) =
            text.lines().partition(|it| it.starts_with("#!") || it.starts_with("{-"));
        format!("{}\nmodule Example where\n{}", header.join("\n"), body.join("\n"))
    };
    let sandbox = shared_sandbox()?;
    sandbox.write("Example.hs", module)?;
    sandbox.idler("check --offline Example.hs")?.exits(0)?.prints("")
}
