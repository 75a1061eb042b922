//! Two reference interpreters, made to be read and watched: the STG machine and the Three Instruction Machine.
//!
//! Both start from the STG language of `language`, and share a heap and the primitives. Neither has threads.

mod heap;
mod language;
mod picture;
mod primitives;
mod stg;
mod tim;

pub use language::{Program, translate};
pub use picture::{Entry, Picture};

use serde::Serialize;
use std::ffi::CString;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Stg,
    Tim,
}

pub struct Options {
    /// The program's name, then its arguments.
    pub arguments: Vec<CString>,
    /// In bytes, at 8 for each word that the machine counts.
    pub max_heap: usize,
    pub max_stack: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Counters {
    pub steps: u64,
    pub updates: u64,
    /// In words, as are the next two.
    pub deepest_stack: usize,
    /// All that was allocated.
    pub heap_words: usize,
    /// As collections found it.
    pub peak_live_words: usize,
    pub collections: usize,
}

/// Why a machine takes no more steps.
pub enum Stop {
    /// If the status is negative, the program asks to end by that signal.
    Exited(i32),
    Failed(String),
}

/// A kind of transition.
#[derive(Serialize)]
pub struct Rule {
    pub name: &'static str,
    pub meaning: &'static str,
}

pub trait Machine {
    fn step(&mut self) -> Result<&'static Rule, Stop>;

    fn counters(&self) -> Counters;

    /// Whether the next step is about the user's code, and not the library's.
    fn is_in_own_code(&self) -> bool;

    fn picture(&self) -> Picture;

    fn run(&mut self) -> Stop {
        loop {
            if let Err(stop) = self.step() {
                return stop;
            }
        }
    }
}

impl Kind {
    /// The user's definitions, as this machine's code.
    pub fn listing(self, program: &Program) -> String {
        match self {
            Kind::Stg => program.listing(),
            Kind::Tim => tim::compile(program).listing(),
        }
    }

    /// Gives `operate` a machine that is about to start the program.
    pub fn with_machine<T>(
        self,
        program: &Program,
        options: &Options,
        operate: impl FnOnce(&mut dyn Machine) -> T,
    ) -> T {
        match self {
            Kind::Stg => operate(&mut stg::Stg::new(program, options)),
            Kind::Tim => operate(&mut tim::Tim::new(&tim::compile(program), options)),
        }
    }
}

/// Defines the rules of a machine as constants.
macro_rules! rules {
    ($($constant:ident $name:literal $meaning:literal;)*) => {
        $(pub const $constant: &crate::Rule = &crate::Rule { name: $name, meaning: $meaning };)*
    };
}
use rules;
