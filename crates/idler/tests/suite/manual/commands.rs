//! Runs the commands that a page shows.

use super::page::{Block, Page};
use super::{example_files, pages};
use crate::Outcome;
use crate::programs::shared_sandbox;
use crate::sandbox::{IDLER, ensure, run};
use std::fs::{self, File};

#[derive(Default)]
pub struct Example {
    line: String,
    /// What is typed at its prompt.
    input: String,
    shown: Vec<String>,
}

pub fn examples(page: &Page) -> Vec<Example> {
    let blocks = page.blocks_in(&["sh", "console"]).filter(|block| !block.text.starts_with("git clone"));
    let is_ours = |it: &Example| ["idler ", "./", "cd "].iter().any(|start| it.line.starts_with(start));
    blocks.flat_map(examples_of_block).filter(is_ours).collect()
}

fn examples_of_block(block: &Block) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    for line in block.text.lines() {
        let command = if block.language == "sh" { Some(line) } else { line.strip_prefix("$ ") };
        match (command, examples.last_mut(), line.strip_prefix("idler> ")) {
            (Some(line), ..) => examples.push(Example { line: line.to_string(), ..Example::default() }),
            (_, Some(last), Some(input)) => last.input += &format!("{input}\n"),
            (_, Some(last), None) => last.shown.push(line.to_string()),
            (_, None, _) => panic!("a console block must start with a command:\n{}", block.text),
        }
    }
    examples
}

impl Example {
    pub fn device(&self) -> Option<&str> {
        self.line.split_once("--device ")?.1.split(' ').next()
    }
}

/// They run one after another, in a folder with copies of the examples and the manual.
pub fn all_run(examples: &[Example]) -> Outcome {
    let sandbox = shared_sandbox()?;
    for (name, path) in example_files().into_iter().chain(pages()) {
        sandbox.write(&name, fs::read(path)?)?;
    }
    let mut folder = sandbox.path("");
    for Example { line, input, shown } in examples {
        let words = shlex::split(line).ok_or("a quotation is not closed")?;
        let program = match words[0].as_str() {
            "cd" => {
                folder.push(&words[1]);
                continue;
            }
            "idler" => IDLER.into(),
            built => folder.join(built),
        };
        sandbox.write("typed", input)?;
        let mut command = sandbox.command(program);
        command.current_dir(&folder).args(&words[1..]).stdin(File::open(sandbox.path("typed"))?);
        let finished = run(&mut command)?;
        let output = String::from_utf8_lossy(&finished.stdout).into_owned() + &finished.stderr;
        let status = i32::from(line.ends_with("exit 1"));
        ensure(finished.status == status, || format!("`{line}` exits {}:\n{output}", finished.status))?;
        let printed: Vec<_> = output.lines().map(lasting_words).collect();
        for shown in shown.iter().filter(|shown| !["", "…"].contains(&shown.trim())) {
            ensure(printed.contains(&lasting_words(shown)), || format!("`{line}` prints no {shown:?}:\n{output}"))?;
        }
    }
    Ok(())
}

/// Leaves out what varies between runs or builds: addresses, counts of schedules, and replay tokens.
fn lasting_words(line: &str) -> Vec<String> {
    let has_counts = line.contains('@') || line.contains(" schedules");
    let line = line.replace(|it: char| has_counts && it.is_ascii_digit(), "");
    let mut words: Vec<String> = line.split_whitespace().map(String::from).collect();
    if let Some(option) = words.iter().position(|word| word == "--replay") {
        words.remove(option + 1);
    }
    words
}
