//! Why more workers did not make a run faster, in plain words.

use idler_runtime::Stats;
use idler_runtime::recording::{Recording, Usage};

/// A shorter run has too few ticks of the clock to judge by.
const FEWEST_TICKS: u64 = 10;

/// Parallelism has paid if the workers ran the program for this share of their time.
const WELL_USED: f64 = 0.75;

/// A task must last about this long to be worth moving to another worker, and to another node.
const SHORTEST_TASK_SECONDS: [f64; 2] = [50e-6, 1e-3];

/// In bytes a second. A collector that seems slower than this has been waiting.
const SLOWEST_COPYING: f64 = 10e6;

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share.min(1.0))
}

/// The first recording is that of node 0.
pub fn advise(stats: &Stats, recordings: &[Recording]) -> Vec<String> {
    let Some(usage) = recordings.first().map(|it| &it.usage).filter(|it| it.ticks >= FEWEST_TICKS) else {
        return Vec::new();
    };
    let share = |ticks: u64| ticks as f64 / usage.ticks as f64;
    let is_parallel = stats.workers > 1 || stats.nodes.len() > 1;
    let mut advice = Vec::from_iter(is_parallel.then(|| small_tasks(stats, share(usage.running_ticks))).flatten());
    if stats.workers > 1
        && share(usage.running_ticks) < WELL_USED * stats.workers as f64
        && share(usage.sequential_ticks) > 0.25
    {
        advice.push(idle_workers(stats, usage));
    }
    let collecting = stats.collector_seconds / stats.elapsed_seconds;
    if collecting > 0.3 {
        let is_waiting = stats.workers > 1 && (stats.copied_bytes as f64) < SLOWEST_COPYING * stats.collector_seconds;
        let cause = match is_waiting {
            true => {
                "but copied little: workers waited for each other to stop. Use no more of them than there are free cores."
            }
            false => "because much data stays alive. --heap-profile shows which.",
        };
        advice.push(format!("The collector took {} of the time, {cause}", percent(collecting)));
    }
    advice
}

fn small_tasks(stats: &Stats, workers_running: f64) -> Option<String> {
    let seconds_each = workers_running * stats.elapsed_seconds / stats.tasks_created as f64;
    (stats.tasks_created >= 100 && seconds_each < SHORTEST_TASK_SECONDS[usize::from(stats.nodes.len() > 1)]).then(
        || {
            format!(
                "The tasks are too small to send: {} of them took at most {:.0} µs each on average. Group them, as \
             `parListChunk` does, and see that each evaluates its result fully, as `rdeepseq` does.",
                stats.tasks_created,
                seconds_each * 1e6
            )
        },
    )
}

fn idle_workers(stats: &Stats, usage: &Usage) -> String {
    let Usage { ticks, sequential_ticks, longest_sequential: longest, sparks_examined, has_forked, .. } = usage;
    let seconds = |tick: u64| stats.elapsed_seconds * tick as f64 / *ticks as f64;
    let tasks = stats.tasks_created + stats.nodes.iter().skip(1).map(|node| node.tasks_run).sum::<u64>();
    if tasks == 0 && *sparks_examined == 0 && !has_forked {
        "There were no sparks and no threads, so one worker did everything. Offer work with `par`, a strategy such as \
         `parList`, or `runPar`."
            .to_owned()
    } else if *sparks_examined > 2 * tasks && !has_forked {
        format!(
            "Sparks were already evaluated when a worker came for them: {tasks} of {sparks_examined} ran. Spark a value well \
             before it is needed, as in x `par` (y `pseq` f x y)."
        )
    } else {
        format!(
            "Only one worker was busy for {} of the time. The longest sequential phase lasted from {:.2} s to {:.2} s. \
             --timeline shows the phases, and --profile what they do.",
            percent(*sequential_ticks as f64 / *ticks as f64),
            seconds(longest.start),
            seconds(longest.end)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For a second on two workers.
    fn advice(tasks_created: u64, collector_seconds: f64, usage: Usage) -> String {
        let stats = Stats { workers: 2, elapsed_seconds: 1.0, tasks_created, collector_seconds, ..Stats::default() };
        advise(&stats, &[Recording { usage, ..Recording::default() }]).join("\n")
    }

    #[test]
    fn names_each_cause_and_is_silent_otherwise() {
        let busy = Usage { ticks: 200, running_ticks: 390, sequential_ticks: 10, ..Usage::default() };
        let alone = Usage { running_ticks: 260, sequential_ticks: 140, longest_sequential: 20..160, ..busy.clone() };
        assert_eq!(advice(500, 0.05, busy.clone()), "");
        assert_eq!(advice(0, 0.9, Usage { ticks: 3, ..alone.clone() }), "");
        for (found, wanted) in [
            (advice(0, 0.0, alone.clone()), "There were no sparks"),
            (advice(3, 0.0, Usage { sparks_examined: 900, ..alone.clone() }), "Sparks were already evaluated"),
            (
                advice(16, 0.0, alone),
                "Only one worker was busy for 70% of the time. The longest sequential phase lasted from 0.10 s to 0.80 s.",
            ),
            (advice(200_000, 0.0, busy.clone()), "The tasks are too small to send: 200000 of them took at most 10 µs"),
            (advice(500, 0.6, busy), "The collector took 60%"),
        ] {
            assert!(found.starts_with(wanted) && !found.contains('\n'), "{found}");
        }
    }
}
