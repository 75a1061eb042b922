//! What `idler verify` prints.

use super::Observed;
use idler_verify::{Account, Ending, Line, Report, Verdict};
use std::collections::{BTreeSet, HashSet};

/// Of a longer schedule or output only the end is shown.
const MOST_LINES: usize = 100;

fn verdict_name(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Failure(Account { ending: Ending::Deadlock, .. }) => "deadlock",
        Verdict::Failure(_) => "exception",
        Verdict::Nondeterministic(_) => "nondeterministic",
        Verdict::Ok => "ok",
        Verdict::Incomplete => "incomplete",
    }
}

fn accounts(verdict: &Verdict) -> &[Account] {
    match verdict {
        Verdict::Failure(account) => std::slice::from_ref(account),
        Verdict::Nondeterministic(accounts) => accounts,
        Verdict::Ok | Verdict::Incomplete => &[],
    }
}

fn distinct_outputs(report: &Report) -> usize {
    report.outcomes.iter().map(|outcome| outcome.1).collect::<HashSet<_>>().len()
}

pub fn json(report: &Report) -> String {
    let accounts = accounts(&report.verdict);
    let examples = accounts.iter().map(|account| {
        let steps = account
            .lines
            .iter()
            .map(|line| serde_json::json!({"thread": line.thread, "action": line.action, "place": line.place}));
        serde_json::json!({
            "replay": account.token,
            "switches": account.switches,
            "steps": steps.collect::<Vec<_>>(),
            "stdout": String::from_utf8_lossy(&account.output),
            "stderr": String::from_utf8_lossy(&account.errors),
        })
    });
    let object = serde_json::json!({
        "verdict": verdict_name(&report.verdict),
        "outcomes": distinct_outputs(report),
        "schedules": report.schedules,
        "replay": accounts.last().map(|account| &account.token),
        "shortfall": report.shortfall,
        "examples": examples.collect::<Vec<_>>(),
    });
    format!("{object}\n")
}

pub fn outcomes(report: &Report) -> String {
    let outcomes = report.outcomes.iter().map(|(ending, output)| format!("{ending:?} {output:016x}\n"));
    outcomes.collect::<BTreeSet<_>>().into_iter().collect()
}

fn count(number: impl Into<u64>, one: &str, many: &str) -> String {
    let number = number.into();
    format!("{number} {}", if number == 1 { one } else { many })
}

pub fn text(report: &Report, program: &Observed) -> String {
    let (name, schedules) = (verdict_name(&report.verdict), count(report.schedules, "schedule", "schedules"));
    let replay = |account: &Account| {
        let words =
            std::iter::once(program.program.as_os_str()).chain(program.arguments[1..].iter().map(AsRef::as_ref));
        let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
        let line = shlex::try_join(words.iter().map(AsRef::as_ref)).unwrap_or_default();
        format!("To run it again:\n  idler run --replay {} {line}", account.token)
    };
    let mut parts = Vec::new();
    match &report.verdict {
        Verdict::Ok => {
            parts.push(format!("{name}: no schedule deadlocks or throws, and all print the same ({schedules} run)"))
        }
        Verdict::Incomplete => parts.push(format!("{name}: no fault in {schedules}, but not all were covered")),
        Verdict::Failure(account) => {
            let switches = count(account.switches as u64, "thread switch", "thread switches");
            parts.push(format!("{name}: found after {schedules}, and shrunk to {switches}"));
            parts.push(indented(interleaving(&account.lines, program)));
            parts.extend(quotation("Its output:", &account.output));
            parts.extend(quotation("Its standard error:", &account.errors));
            parts.extend(account.waits.clone());
            parts.push(replay(account));
        }
        Verdict::Nondeterministic(accounts) => {
            parts.push(format!("{name}: {} different outputs in {schedules}", distinct_outputs(report)));
            for (heading, account) in ["One schedule prints:", "Another prints:"].into_iter().zip(accounts) {
                parts.push(quotation(heading, &account.output).unwrap_or(format!("{heading} nothing")));
                parts.push(replay(account));
            }
        }
    }
    parts.extend(report.shortfall.iter().map(|reason| format!("The search is not complete: {reason}.")));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

fn quotation(heading: &str, bytes: &[u8]) -> Option<String> {
    // Control characters in a program's output must not reach the terminal as commands.
    let shown = |line: &str| line.chars().map(|c| if c.is_control() && c != '\t' { '\u{fffd}' } else { c }).collect();
    (!bytes.is_empty())
        .then(|| format!("{heading}\n{}", indented(String::from_utf8_lossy(bytes).lines().map(shown).collect())))
}

fn indented(mut lines: Vec<String>) -> String {
    if let skipped @ 1.. = lines.len().saturating_sub(MOST_LINES) {
        lines.splice(..skipped, [format!("({skipped} lines come before these)")]);
    }
    lines.iter().map(|line| format!("  {line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

/// A table of thread, action, place and source text. A thread is named where its turn starts.
fn interleaving(lines: &[Line], program: &Observed) -> Vec<String> {
    let position = |line: &Line| Some(line.place.as_deref()?.split_once(" at ")?.1.to_owned());
    let source = |position: &str| {
        let (path, number) = position.rsplit_once(':')?;
        let (_, text) = program.texts.iter().find(|text| text.0 == path)?;
        Some(text.lines().nth(number.parse::<usize>().ok()?.checked_sub(1)?)?.trim())
    };
    let rows: Vec<[String; 3]> = (0..lines.len())
        .map(|index| {
            let (line, goes_on) = (&lines[index], index > 0 && lines[index - 1].thread == lines[index].thread);
            [
                if goes_on { String::new() } else { line.thread.clone() },
                line.action.clone(),
                position(line).unwrap_or_default(),
            ]
        })
        .collect();
    let [first, second, third] =
        [0, 1, 2].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let row = |[thread, action, place]: &[String; 3]| {
        format!("{thread:first$}  {action:second$}  {place:third$}  {}", source(place).unwrap_or_default())
    };
    rows.iter().map(row).collect()
}
