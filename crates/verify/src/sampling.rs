//! Schedules that are picked at random, for the faults that the complete search would reach too late.

use crate::execution::{Cut, Execution};
use fastrand::Rng;

/// A fault that needs this many steps to come in a certain order is within reach of priorities.
const GREATEST_DEPTH: usize = 4;

/// `length` is a guess at how many steps there will be.
pub fn sample(execution: &mut Execution, random: &mut Rng, length: usize) -> Result<(), Cut> {
    execution.begin()?;
    if random.bool() { at_random(execution, random) } else { by_priority(execution, random, length) }
}

fn at_random(execution: &mut Execution, random: &mut Rng) -> Result<(), Cut> {
    let run_length = 1 << random.u32(0..5);
    while execution.ending()?.is_none() {
        let skipped = if random.usize(0..run_length) == 0 { random.usize(0..execution.enabled().count()) } else { 0 };
        let thread = execution.enabled().nth(skipped).ok_or(Cut::Diverged)?;
        execution.step(thread)?;
    }
    Ok(())
}

/// PCT: the enabled thread with the highest priority runs, and at a few random steps its priority drops.
fn by_priority(execution: &mut Execution, random: &mut Rng, length: usize) -> Result<(), Cut> {
    let drops: Vec<usize> = (1..random.usize(1..=GREATEST_DEPTH)).map(|_| random.usize(0..=length)).collect();
    let mut priorities: Vec<i64> = Vec::new();
    while execution.ending()?.is_none() {
        priorities.resize_with(execution.thread_count(), || random.i64(1..));
        let thread = execution.enabled().max_by_key(|&thread| priorities[thread]).ok_or(Cut::Diverged)?;
        execution.step(thread)?;
        if drops.contains(&execution.schedule.len()) || execution.yielded && random.bool() {
            priorities[thread] = -(execution.schedule.len() as i64);
        }
    }
    Ok(())
}
