//! Options for the runtime: idler's own, and GHC's runtime flags that map to them.

use crate::profiles::ProfileFiles;
use clap::Args;
use idler_cluster::{Distribution, MAX_LOCAL_NODES, Topology};
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

const MAX_WORKERS: usize = 1024;
/// With much less, the handler that reports an overflow would overflow too, for ever.
const LEAST_HEAP: usize = 256 << 10;
const LEAST_STACK: usize = 1 << 10;

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Run options")]
pub struct RunOptions {
    /// The number of workers [default: the cores that the process may use]
    #[arg(short = 'j', value_name = "N", value_parser = parse_workers)]
    pub workers: Option<usize>,
    /// Throw HeapOverflow past this size, such as 128M
    #[arg(long, value_name = "SIZE", value_parser = parse_heap_size)]
    pub max_heap: Option<usize>,
    /// Throw StackOverflow past this size, such as 1G
    #[arg(long, value_name = "SIZE", value_parser = parse_stack_size)]
    pub max_stack: Option<usize>,
    /// Run as N processes on this host. Under mpirun or srun the ranks are the nodes
    #[arg(long, value_name = "N", value_parser = parse_nodes)]
    pub nodes: Option<usize>,
    /// Which nodes talk directly: full, ring, torus or hypercube [default: full]
    #[arg(long, value_name = "NAME", value_parser = |text: &str| parse_choice(text, &Topology::ALL))]
    pub topology: Option<Topology>,
    /// How tasks spread over nodes: passive, active or hybrid [default: hybrid]
    #[arg(long, value_name = "NAME", value_parser = |text: &str| parse_choice(text, &Distribution::ALL))]
    pub distribution: Option<Distribution>,
    /// Where kernels run: auto, cpu, opencl or cuda [default: auto]
    #[arg(long, value_name = "DEVICE")]
    pub device: Option<idler_devices::Choice>,
    /// Print the runtime's counters to standard error
    #[arg(long)]
    pub stats: bool,
    /// Write the runtime's counters to FILE as JSON
    #[arg(long, value_name = "FILE")]
    pub stats_json: Option<PathBuf>,
    #[command(flatten)]
    pub profiles: ProfileFiles,
    /// Collect as often as possible
    #[arg(long, hide = true)]
    pub stress_collector: bool,
}

pub fn available_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

impl RunOptions {
    /// From weakest to strongest: `-with-rtsopts`, `GHCRTS`, idler's own options, and `+RTS`.
    pub fn gather(built_in: &[String], given: &RunOptions, flags: &[String]) -> Result<RunOptions, String> {
        let mut options = RunOptions::default();
        options.apply_flags(built_in.iter().map(String::as_str))?;
        options.apply_flags(std::env::var("GHCRTS").unwrap_or_default().split_whitespace())?;
        options.override_with(given);
        options.apply_flags(flags.iter().map(String::as_str))?;
        Ok(options)
    }

    /// Takes each option that `stronger` sets.
    pub fn override_with(&mut self, stronger: &RunOptions) {
        self.workers = stronger.workers.or(self.workers);
        self.max_heap = stronger.max_heap.or(self.max_heap);
        self.max_stack = stronger.max_stack.or(self.max_stack);
        self.nodes = stronger.nodes.or(self.nodes);
        self.topology = stronger.topology.or(self.topology);
        self.distribution = stronger.distribution.or(self.distribution);
        self.device = stronger.device.or(self.device);
        self.stats |= stronger.stats;
        self.stats_json = stronger.stats_json.clone().or(self.stats_json.take());
        self.profiles = stronger.profiles.or(&self.profiles);
        self.stress_collector |= stronger.stress_collector;
    }

    /// Applies what may stand between `+RTS` and `-RTS`.
    pub fn apply_flags<'a>(&mut self, flags: impl IntoIterator<Item = &'a str>) -> Result<(), String> {
        let mut flags = flags.into_iter();
        while let Some(flag) = flags.next() {
            self.apply_flag(flag, &mut flags)
                .map_err(|cause| format!("cannot use the runtime flag `{flag}`: {cause}"))?;
        }
        Ok(())
    }

    fn apply_flag<'a>(&mut self, flag: &'a str, later: &mut impl Iterator<Item = &'a str>) -> Result<(), String> {
        let (name, attached) = match flag.split_once('=') {
            _ if flag.starts_with("-maxN") => flag.split_at("-maxN".len()),
            _ if !flag.starts_with("--") => flag.split_at_checked(2).unwrap_or((flag, "")),
            split => split.unwrap_or((flag, "")),
        };
        let mut value = || if attached.is_empty() { later.next().ok_or("it needs a value") } else { Ok(attached) };
        match name {
            "-N" if attached.is_empty() => self.workers = Some(available_cores()),
            "-N" | "-j" => self.workers = Some(parse_workers(value()?)?),
            "-maxN" => self.workers = Some(parse_workers(value()?)?.min(available_cores())),
            "-M" if attached.starts_with("grace") => {}
            "-M" | "--max-heap" => self.max_heap = Some(parse_heap_size(value()?)?),
            "-K" if attached == "0" => self.max_stack = None,
            "-K" | "--max-stack" => self.max_stack = Some(parse_stack_size(value()?)?),
            "-s" | "-S" | "-t" | "--stats" => self.stats = true,
            "--nodes" => self.nodes = Some(parse_nodes(value()?)?),
            "--topology" => self.topology = Some(parse_choice(value()?, &Topology::ALL)?),
            "--distribution" => self.distribution = Some(parse_choice(value()?, &Distribution::ALL)?),
            "--device" => self.device = Some(value()?.parse()?),
            "--stats-json" => self.stats_json = Some(value()?.into()),
            "-l" => _ = self.profiles.timeline.get_or_insert("timeline.html".into()),
            "--timeline" => self.profiles.timeline = Some(value()?.into()),
            "--profile" => self.profiles.profile = Some(value()?.into()),
            "--heap-profile" => self.profiles.heap_profile = Some(value()?.into()),
            "--stress-collector" => self.stress_collector = true,
            _ if name.starts_with('-') => {}
            _ => return Err("arguments for the program go before +RTS or after -RTS".to_string()),
        }
        Ok(())
    }
}

/// Separates the runtime's flags from the program's arguments, as GHC does.
pub fn split_runtime_flags(arguments: Vec<OsString>) -> (Vec<String>, Vec<OsString>) {
    let (mut flags, mut kept) = (Vec::new(), Vec::new());
    let mut arguments = arguments.into_iter();
    kept.extend(arguments.next());
    let mut for_runtime = false;
    for argument in arguments.by_ref() {
        match argument.to_str() {
            Some("--RTS") => break,
            Some("--") => {
                kept.push(argument);
                break;
            }
            Some("+RTS") => for_runtime = true,
            Some("-RTS") => for_runtime = false,
            _ if for_runtime => flags.push(argument.to_string_lossy().into_owned()),
            _ => kept.push(argument),
        }
    }
    kept.extend(arguments);
    (flags, kept)
}

pub fn parse_workers(text: &str) -> Result<usize, String> {
    let workers = text.parse().ok().filter(|workers| (1..=MAX_WORKERS).contains(workers));
    workers.ok_or_else(|| format!("expected a number of workers from 1 to {MAX_WORKERS}"))
}

fn parse_nodes(text: &str) -> Result<usize, String> {
    let nodes = text.parse().ok().filter(|nodes| (1..=MAX_LOCAL_NODES).contains(nodes));
    nodes.ok_or_else(|| format!("expected a number of nodes from 1 to {MAX_LOCAL_NODES}"))
}

fn parse_choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let names = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
    choices
        .iter()
        .find(|choice| choice.0 == text)
        .map(|choice| choice.1)
        .ok_or_else(|| format!("expected one of {}", names()))
}

pub fn parse_heap_size(text: &str) -> Result<usize, String> {
    parse_size(text, LEAST_HEAP)
}

pub fn parse_stack_size(text: &str) -> Result<usize, String> {
    parse_size(text, LEAST_STACK)
}

fn parse_size(text: &str, least: usize) -> Result<usize, String> {
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let unit: Option<u64> = match unit.to_ascii_lowercase().as_str() {
        "" | "b" => Some(1),
        "w" => Some(8),
        "k" | "kb" | "kib" => Some(1 << 10),
        "m" | "mb" | "mib" => Some(1 << 20),
        "g" | "gb" | "gib" => Some(1 << 30),
        "t" | "tb" | "tib" => Some(1 << 40),
        _ => None,
    };
    let bytes = number.parse::<f64>().ok().zip(unit).map(|(number, unit)| (number * unit as f64) as usize);
    let bytes = bytes.filter(|&bytes| bytes >= least);
    bytes.ok_or_else(|| format!("expected a size of at least {}k, such as 512k, 128M or 1.5G", least >> 10))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(line: &str) -> (String, String) {
        let (flags, kept) = split_runtime_flags(line.split(' ').map(OsString::from).collect());
        (flags.join(" "), kept.join(" ".as_ref()).into_string().unwrap())
    }

    #[test]
    fn takes_runtime_flags_out_as_ghc_does() {
        assert_eq!(split("p a +RTS -N2 -RTS b +RTS -s"), ("-N2 -s".into(), "p a b".into()));
        assert_eq!(split("p +RTS -s --RTS +RTS -N2"), ("-s".into(), "p +RTS -N2".into()));
        assert_eq!(split("p -- +RTS -N2"), (String::new(), "p -- +RTS -N2".into()));
    }

    #[test]
    fn maps_ghc_flags_and_ignores_tuning() {
        let mut options = RunOptions::default();
        options.apply_flags("-N3 -A64m -qg -sstderr -M1.5g --max-stack 2M --nonmoving-gc".split(' ')).unwrap();
        let limits = RunOptions { max_heap: Some(3 << 29), max_stack: Some(2 << 20), ..RunOptions::default() };
        assert_eq!(options, RunOptions { workers: Some(3), stats: true, ..limits });
        for bad in ["-N0", "-Mlots", "-M128", "-K128", "-K", "input.txt"] {
            assert!(options.apply_flags([bad]).is_err(), "{bad}");
        }
    }
}
