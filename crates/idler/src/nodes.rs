//! Running a program as one of several nodes.

use crate::executable::OWN_PATH;
use crate::failure::Failure;
use crate::run_options::{RunOptions, available_cores};
use idler_abi::Image;
use idler_cluster::{Identity, Member, Settings};
use idler_runtime::recording::Wishes;
use idler_runtime::{Options, Outcome};
use std::path::Path;

/// This process as a rank of an MPI job.
pub struct Rank {
    member: Member,
    /// The name of the program that it was told to run, unless that is appended to it.
    program: String,
}

/// What is left for a process that may have been started as a node.
pub enum Part {
    /// To run the program, as node 0 or alone.
    Lead(Option<Rank>),
    /// It was another node, and the run has ended with this status.
    Done(i32),
}

/// Does all the work of a node that node 0 has started, and gives its status.
pub fn serve_as_child() -> Option<Result<i32, Failure>> {
    let member = Member::as_child(&std::env::args_os().collect::<Vec<_>>())?;
    Some(member.map_err(Failure::Other).and_then(|member| follow(member, "")))
}

/// Does all the work of a rank other than the first.
pub fn take_part(program: Option<&Path>) -> Result<Part, Failure> {
    let Some(member) = Member::as_rank().transpose().map_err(Failure::Other)? else { return Ok(Part::Lead(None)) };
    let program = program.and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned();
    if member.node == 0 {
        Ok(Part::Lead(Some(Rank { member, program })))
    } else {
        follow(member, &program).map(Part::Done)
    }
}

fn identity(program: &str) -> Result<Identity, String> {
    let own = std::fs::read(OWN_PATH).map_err(|error| format!("cannot read {OWN_PATH}: {error}"))?;
    let digest = *blake3::Hasher::new().update(&own).update(program.as_bytes()).finalize().as_bytes();
    Ok(Identity { digest, processor_features: crate::cache::cpu_features() })
}

fn follow(member: Member, program: &str) -> Result<i32, Failure> {
    let run = |(program, membership): (Vec<u8>, _)| {
        let (image, options, workers): (Image, Options, Option<usize>) =
            postcard::from_bytes(&program).map_err(|_| "the program from node 0 cannot be decoded")?;
        let options = Options { workers: workers.unwrap_or_else(available_cores), ..options };
        let outcome = idler_runtime::run(&image, options, Some(membership))?;
        member.finish(outcome.recordings, false);
        Ok(outcome.status)
    };
    member.follow(|| identity(program)).and_then(|start| start.map_or(Ok(0), run)).map_err(Failure::Other)
}

/// Runs the program as node 0, or alone if there is no cluster.
pub fn lead(image: &Image, options: Options, given: &RunOptions, rank: Option<Rank>) -> Result<Outcome, String> {
    let (member, program, workers) = match (rank, given.nodes) {
        (Some(Rank { member, program }), _) => (member, program, given.workers),
        (None, Some(nodes @ 2..)) => (Member::spawn(nodes)?, String::new(), given.workers),
        (None, _) => return idler_runtime::run(image, options, None),
    };
    let settings =
        Settings { topology: given.topology.unwrap_or_default(), distribution: given.distribution.unwrap_or_default() };
    let Wishes { timeline, profile, heap_profile } = options.record;
    let wants_farewells = given.stats || given.stats_json.is_some() || timeline || profile || heap_profile;
    let encoded = postcard::to_stdvec(&(image, &options, workers));
    let encoded = encoded.map_err(|error| format!("cannot encode the program: {error}"))?;
    let membership = member.lead(settings, encoded, || identity(&program))?;
    let mut outcome = idler_runtime::run(image, options, Some(membership))?;
    let farewells = member.finish(std::mem::take(&mut outcome.recordings), wants_farewells);
    outcome.stats.nodes = farewells.iter().map(|farewell| farewell.stats.clone()).collect();
    outcome.recordings = farewells.into_iter().flat_map(|farewell| farewell.recordings).collect();
    Ok(outcome)
}
