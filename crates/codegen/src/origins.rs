//! The image's table of places in the source.

use idler_abi::Origin;
use idler_stg::{Program, Var};
use rustc_hash::FxHashMap;

pub struct Origins<'a> {
    program: &'a Program,
    numbers: FxHashMap<&'a idler_core::Origin, u32>,
    pub table: Vec<Origin>,
}

impl<'a> Origins<'a> {
    pub fn of(program: &'a Program) -> Self {
        let (mut numbers, mut table) = (FxHashMap::default(), Vec::new());
        for origin in program.origins.iter().flatten() {
            numbers.entry(&**origin).or_insert_with(|| {
                table.push(Origin {
                    function: origin.function.to_string(),
                    path: origin.path.to_string(),
                    line: origin.line,
                });
                table.len() as u32
            });
        }
        Origins { program, numbers, table }
    }

    pub fn number(&self, vars: &[Var]) -> u32 {
        self.program.origin_among(vars).map_or(0, |origin| self.numbers[&**origin])
    }
}
