//! `idler verify`, and replaying what it finds.

mod report;

use crate::executable::Executable;
use crate::failure::Failure;
use crate::output::print;
use crate::run_options::{RunOptions, available_cores, parse_workers, split_runtime_flags};
use clap::Args;
use idler_verify::{Budget, Ending, Progress, Subject, Verdict};
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

const USUAL_TIME: Duration = Duration::from_secs(8);

#[derive(Args)]
#[command(next_help_heading = "Verify options")]
pub struct VerifyOptions {
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Stop after this many schedules
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    schedules: Option<u64>,
    /// Stop after this time, such as 30, 90s or 5m [default: 8 seconds, unless --schedules is given]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// The number of schedules to run at once [default: the cores that the process may use]
    #[arg(short = 'j', value_name = "N", value_parser = parse_workers)]
    workers: Option<usize>,
    /// Run every schedule, and not only one of those that must end alike
    #[arg(long, hide = true)]
    no_reduction: bool,
    /// Go on after a failure, and list every ending with a hash of its output
    #[arg(long, hide = true)]
    list_outcomes: bool,
}

fn parse_time(text: &str) -> Result<Duration, String> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds = units.iter().find_map(|(unit, scale)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * scale));
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| "expected a time such as 30, 500ms or 5m".to_string())
}

/// A program that was compiled for the verifier.
pub struct Observed {
    pub executable: Executable,
    /// The path and the text of each module.
    pub texts: Vec<(String, String)>,
    /// As the user named it.
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
}

impl Observed {
    fn subject(&self, run: &RunOptions) -> Result<Subject<'_>, Failure> {
        let (image, (flags, arguments)) = (&self.executable.image, split_runtime_flags(self.arguments.clone()));
        let RunOptions { max_heap, max_stack, .. } =
            RunOptions::gather(&self.executable.runtime_flags, run, &flags).map_err(Failure::Usage)?;
        // Paths are left out, so that a token serves from any folder.
        let mut hasher = blake3::Hasher::new();
        let texts = self.texts.iter().map(|(_, text)| text.as_bytes());
        for part in texts.chain(arguments[1..].iter().map(|argument| argument.as_encoded_bytes())) {
            hasher.update(&part.len().to_le_bytes()).update(part);
        }
        let hash = hasher.update(&image.sites.len().to_le_bytes()).finalize();
        let options = idler_runtime::Options {
            workers: run.workers.unwrap_or_else(available_cores),
            arguments,
            max_heap,
            max_stack,
            stress: run.stress_collector,
            ..Default::default()
        };
        Ok(Subject {
            image,
            options,
            identity: u32::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index])),
        })
    }

    /// Gives the exit status.
    pub fn verify(&self, options: &VerifyOptions) -> Result<i32, Failure> {
        let budget = Budget {
            schedules: options.schedules,
            time: options.time_limit.or(options.schedules.is_none().then_some(USUAL_TIME)),
            reduces: !options.no_reduction,
            goes_past_failures: options.list_outcomes,
        };
        let is_watched = io::stderr().is_terminal();
        let tell = |Progress { schedules, outcomes, elapsed }| {
            if is_watched {
                eprint!("\r{schedules} schedules, {outcomes} outcomes, {:.1} s", elapsed.as_secs_f64());
            }
        };
        let report =
            self.subject(&RunOptions { workers: options.workers, ..RunOptions::default() })?.verify(&budget, &tell);
        if is_watched {
            eprint!("\r\x1b[K");
        }
        let report = report.map_err(|cause| Failure::Other(format!("cannot verify: {cause}")))?;
        print(&match (options.list_outcomes, options.json) {
            (true, _) => report::outcomes(&report),
            (_, true) => report::json(&report),
            _ => report::text(&report, self),
        })?;
        Ok((!matches!(report.verdict, Verdict::Ok)).into())
    }

    pub fn replay(&self, token: &str, options: &RunOptions) -> Result<i32, Failure> {
        let account =
            self.subject(options)?.replay(token).map_err(|cause| Failure::Usage(format!("cannot replay: {cause}")))?;
        // As in an ordinary run, output that nobody reads is no error.
        let _ = io::stdout().write_all(&account.output).and_then(|()| io::stdout().flush());
        let _ = io::stderr().write_all(&account.errors);
        account.waits.iter().for_each(|waits| eprintln!("{waits}"));
        Ok(match account.ending {
            Ending::Exit(0) => 0,
            _ => 1,
        })
    }
}
