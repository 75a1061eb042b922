//! Reading lines: with editing, history and completion from a terminal, and plainly from anything else.

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::path::PathBuf;

const HISTORY_LINES: usize = 1000;

pub enum Reading {
    Line(String),
    /// Ctrl-C.
    Abandoned,
    End,
}

pub enum Terminal {
    Editor {
        editor: Box<Editor<Completion, FileHistory>>,
        history: Option<PathBuf>,
    },
    /// Read a byte at a time, since what follows may be for the program.
    Plain(File),
}

#[derive(Default)]
pub struct Completion {
    names: Vec<String>,
    files: FilenameCompleter,
}

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(&self, line: &str, end: usize, context: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = &line[..end];
        let command = before.strip_prefix(':').map(|rest| rest.split_once(' '));
        if matches!(command, Some(Some((word, _))) if !word.is_empty() && "load".starts_with(word)) {
            return self.files.complete(line, end, context);
        }
        let start = before.trim_end_matches(|it: char| it.is_alphanumeric() || "_'.".contains(it)).len();
        let words: Vec<&str> = match command {
            Some(None) => super::COMMANDS.iter().map(|command| command.0).collect(),
            _ => self.names.iter().map(String::as_str).collect(),
        };
        let fitting = words.into_iter().filter(|word| word.starts_with(&before[start..]));
        Ok((start, fitting.map(|word| Pair { display: word.to_owned(), replacement: word.to_owned() }).collect()))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::Helper for Completion {}

fn history_file() -> Option<PathBuf> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let folder = variable("XDG_STATE_HOME").or_else(|| Some(variable("HOME")?.join(".local/state")))?.join("idler");
    std::fs::create_dir_all(&folder).ok().map(|()| folder.join("history"))
}

impl Terminal {
    pub fn open() -> Result<Self, ReadlineError> {
        if !io::stdin().is_terminal() {
            return Ok(Terminal::Plain(io::stdin().as_fd().try_clone_to_owned()?.into()));
        }
        let config = Config::builder().completion_type(CompletionType::List).max_history_size(HISTORY_LINES)?.build();
        let (mut editor, history) = (Box::new(Editor::with_config(config)?), history_file());
        // There is none before the first session.
        history.iter().for_each(|path| _ = editor.load_history(path));
        Ok(Terminal::Editor { editor, history })
    }

    /// `names` gives what can be completed. It is called only if there is somebody to complete for.
    pub fn read(&mut self, prompt: &str, names: impl FnOnce() -> Vec<String>) -> Reading {
        match self {
            Terminal::Editor { editor, history } => {
                editor.set_helper(Some(Completion { names: names(), ..Completion::default() }));
                match editor.readline(prompt) {
                    Ok(line) => {
                        _ = editor.add_history_entry(&line);
                        history.iter().for_each(|path| _ = editor.append_history(path));
                        Reading::Line(line)
                    }
                    Err(ReadlineError::Interrupted) => Reading::Abandoned,
                    Err(_) => Reading::End,
                }
            }
            Terminal::Plain(file) => {
                let (mut line, mut byte) = (Vec::new(), [0]);
                while file.read_exact(&mut byte).is_ok() {
                    line.push(byte[0]);
                    if byte == *b"\n" {
                        break;
                    }
                }
                if line.is_empty() { Reading::End } else { Reading::Line(String::from_utf8_lossy(&line).into_owned()) }
            }
        }
    }
}
