//! What each kind of Haskell input does.

use super::input::{Draft, Input, Parsed, classify};
use super::linker::Linker;
use super::scope::{Line, Scope};
use crate::failure::Failure;
use idler_core::GlobalId;
use idler_syntax::Extension;
use std::ops::Range;

/// The names that the code around an input defines. None stays in scope.
const VALUE: &str = "repl'value";
const MAIN: &str = "repl'main";

pub struct Evaluator<'a> {
    pub scope: Scope<'a>,
    pub linker: Linker<'a>,
}

impl Evaluator<'_> {
    /// Gives 0 unless the input raised an exception. Then it binds nothing.
    pub fn evaluate(&mut self, input: &str) -> Result<i32, Failure> {
        match classify(input, &self.scope.options)? {
            Input::Declarations(parsed) => self.declare(*parsed).map(|()| 0),
            Input::Binding { pattern, action } => {
                let line =
                    self.perform(input, action, |draft| draft.piece(pattern.clone()).code(") -> Repl'.nothing"))?;
                self.run(
                    &line,
                    Some(Draft::new(input).code("{ Repl'.Done (").piece(pattern).code(&format!(") = {VALUE} }}"))),
                )
            }
            Input::Expression => self.expression(input),
        }
    }

    fn declare(&mut self, mut parsed: Parsed) -> Result<(), Failure> {
        parsed.module.imports.iter_mut().try_for_each(|import| self.scope.locate(import))?;
        let line = self.scope.compile(&parsed, None)?;
        if !parsed.module.declarations.is_empty() {
            self.scope.keep(&line);
            self.scope.list(&line);
        }
        self.scope.imports.extend(parsed.module.imports);
        Ok(())
    }

    /// As in GHCi, it is tried as an action with no result, with one to show, with any other, and last as a value.
    fn expression(&mut self, input: &str) -> Result<i32, Failure> {
        let bind_it = |pattern: &str| Some(Draft::new(input).code(&format!("{pattern} = {VALUE}")));
        if let Ok(line) = self.compile(
            Draft::new(input).code(&format!("{{ {MAIN} :: Repl'.Action; {MAIN} = (")).whole_input().code(") }"),
            false,
        ) {
            return self.run(&line, None);
        }
        for alternative in ["it) -> Repl'.display it", "_) -> Repl'.nothing"] {
            if let Ok(line) = self.perform(input, 0..input.len(), |draft| draft.code(alternative)) {
                return self.run(&line, bind_it("Repl'.Done it"));
            }
        }
        let line = self.compile(
            value(input).code(&format!("; {MAIN} :: Repl'.Action; {MAIN} = Repl'.display {VALUE} }}")),
            false,
        )?;
        self.run(&line, bind_it("it"))
    }

    fn compile(&mut self, draft: Draft, monomorphic: bool) -> Result<Line, Failure> {
        let mut options = self.scope.options.clone();
        options.extensions.switch(Extension::MonomorphismRestriction, monomorphic);
        self.scope.compile(&draft.parse(&options)?, None)
    }

    /// A line whose value is the result of an action. `alternative` finishes the `case` that runs it.
    fn perform<'i>(
        &mut self,
        input: &'i str,
        action: Range<usize>,
        alternative: impl FnOnce(Draft<'i>) -> Draft<'i>,
    ) -> Result<Line, Failure> {
        let draft = Draft::new(input).code(&format!("{{ {VALUE} = Repl'.perform (")).piece(action);
        let draft =
            alternative(draft.code(&format!("); {MAIN} :: Repl'.Action; {MAIN} = case {VALUE} of {{ Repl'.Done (")));
        self.compile(draft.code("} }"), true)
    }

    /// `bindings` is a line of its own, so that the input does not see the names that it is about to bind.
    fn run(&mut self, line: &Line, bindings: Option<Draft>) -> Result<i32, Failure> {
        self.scope.keep(line);
        let bindings =
            bindings.map(|draft| self.scope.compile(&draft.parse(&self.scope.options)?, Some(line))).transpose()?;
        let status = self.linker.run(&self.scope, GlobalId::of(&line.name, MAIN))?;
        if let Some(bindings) = bindings.filter(|_| status == 0) {
            self.scope.keep(&bindings);
            self.scope.list(&bindings);
        }
        Ok(status)
    }

    pub fn type_of(&mut self, input: &str) -> Result<String, Failure> {
        let name = input.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(input);
        // A name keeps the type that it was declared with.
        if let Some(declared) = self.scope.inspect(None, |scope| scope.type_of(name))? {
            return Ok(declared);
        }
        let line = self.compile(value(input).code("}"), false)?;
        self.scope.keep(&line);
        let found = self.scope.inspect(Some(&line), |scope| scope.type_of(VALUE))?;
        found.ok_or("it has no type").map_err(Failure::bug("checking"))
    }
}

fn value(input: &str) -> Draft<'_> {
    Draft::new(input).code(&format!("{{ {VALUE} = (")).whole_input().code(")")
}
