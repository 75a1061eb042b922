//! Starting, ending and losing the processes of a cluster.

use crate::programs::shared_sandbox;
use crate::sandbox::{IDLER, Sandbox, ensure, run};
use crate::{Outcome, trials};
use libtest_mimic::{Failed, Trial};
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

const MPIRUN: &str = "mpirun.mpich";

/// It goes on until every node has run a spark, so nothing depends on how fast that is. Given a signal, it
/// then sends that to the last node, in the middle of more sparks.
const SPREAD: &str = "\
import Control.Concurrent.Async
import Control.Distributed
import Control.Monad
import Control.Parallel.Strategies
import Data.List
import Foreign.C.Types
import System.Environment
import System.IO.Unsafe
foreign import ccall unsafe \"raise\" raiseSignal :: CInt -> IO CInt
task signal victim n = unsafeDupablePerformIO $ do
  node <- here
  when (node == victim) (mapM_ raiseSignal signal)
  let !total = foldl' (\\a k -> (a + k) `mod` 1000003) n [1 .. 1000003 :: Int]
  pure (show node, total)
main = do
  everyone <- nodes
  signal <- map read <$> getArgs
  let batch signal from = parMap rdeepseq (task signal (last everyone)) [from .. from + 9]
      spread seen from = unless (length seen == length everyone) $
        spread (nub (seen ++ [node | (node, _) <- batch [] from])) (from + 1)
      kill from = do
        unless ([total | (_, total) <- batch signal from] == [from .. from + 9]) (putStrLn \"wrong\")
        spawnOn (last everyone) (pure ()) >>= waitCatch >>= either print (const (kill (from + 1)))
  spread [] 0
  print (length everyone)
  unless (null signal) (kill 0)
";

pub fn trials() -> Vec<Trial> {
    let has_mpi = Command::new(MPIRUN).arg("--version").output().is_ok();
    let with_mpi = trials![ranks_of_an_mpi_job_are_nodes, a_rank_with_another_program_is_refused];
    let mut trials = trials![
        every_node_runs_tasks_and_a_ring_forwards,
        tasks_of_a_killed_or_silent_node_are_done_again,
        no_node_outlives_node_0,
        bad_options_are_refused,
    ];
    trials.extend(with_mpi.into_iter().map(|trial| trial.with_ignored_flag(!has_mpi)));
    trials
}

/// With the program built as `spread`.
fn with_executable() -> Result<Sandbox, Failed> {
    let sandbox = shared_sandbox()?;
    sandbox.write("Spread.hs", SPREAD)?;
    sandbox.idler("build Spread.hs -o spread")?.exits(0)?;
    Ok(sandbox)
}

fn every_node_runs_tasks_and_a_ring_forwards() -> Outcome {
    let sandbox = with_executable()?;
    for distribution in ["passive", "active", "hybrid"] {
        let flags = format!(
            "+RTS -N1 --nodes 4 --topology ring --distribution {distribution} --stats-json stats --timeline t.json"
        );
        run(sandbox.command(sandbox.path("spread")).args(flags.split(' ')))?.exits(0)?.prints("4\n")?;
        let stats: Value = serde_json::from_slice(&fs::read(sandbox.path("stats"))?)?;
        let counts = |key| (0..4).map(|node| stats["nodes"][node][key].as_u64().unwrap_or(0)).collect::<Vec<_>>();
        let as_expected = !counts("tasks_run").contains(&0) && counts("messages_forwarded") != [0; 4];
        ensure(as_expected, || stats.to_string())?;
        let timeline = fs::read_to_string(sandbox.path("t.json"))?;
        ensure(timeline.contains("to node 0") && timeline.contains("to node 3"), || "messages are missing".into())?;
    }
    Ok(())
}

fn tasks_of_a_killed_or_silent_node_are_done_again() -> Outcome {
    let sandbox = with_executable()?;
    for signal in [libc::SIGKILL, libc::SIGSTOP] {
        let finished =
            run(sandbox.command(sandbox.path("spread")).arg(signal.to_string()).args(["+RTS", "-N1", "--nodes", "3"]))?;
        finished.exits(0)?.prints("3\na node of the cluster was lost\n")?;
    }
    Ok(())
}

fn no_node_outlives_node_0() -> Outcome {
    let program =
        "import Control.Concurrent\nimport System.IO\nmain = print 1 >> hFlush stdout >> threadDelay 100000000\n";
    let sandbox = Sandbox::with(&[("Sleep.hs", program)])?;
    let mut leader = sandbox.command(IDLER).args(["run", "--nodes", "3", "Sleep.hs"]).stdout(Stdio::piped()).spawn()?;
    BufReader::new(leader.stdout.as_mut().ok_or("there is no pipe")?).read_line(&mut String::new())?;
    let children = fs::read_to_string(format!("/proc/{0}/task/{0}/children", leader.id()));
    leader.kill()?;
    leader.wait()?;
    let children = children?;
    ensure(children.split_whitespace().count() == 2, || format!("its children are {children}"))?;
    let is_running = |child| fs::read_to_string(format!("/proc/{child}/stat")).is_ok_and(|stat| !stat.contains(") Z "));
    let ended = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        !children.split_whitespace().any(is_running)
    });
    ensure(ended, || format!("some of {children} still run"))
}

fn bad_options_are_refused() -> Outcome {
    let sandbox = Sandbox::with(&[])?;
    sandbox.idler("run --nodes 257 Main.hs")?.exits(2)?.says(&["from 1 to 256"])?;
    sandbox.idler("run --topology star Main.hs")?.exits(2)?.says(&["full, ring, torus, hypercube"])
}

fn mpirun(sandbox: &Sandbox, arguments: &str) -> Command {
    let mut command = sandbox.command(MPIRUN);
    command.env("UCX_TLS", "self,sm").args("-launcher fork -hosts 127.0.0.1 -iface lo".split(' '));
    command.args(arguments.split(' ').map(|word| if word == "idler" { IDLER } else { word }));
    command
}

fn ranks_of_an_mpi_job_are_nodes() -> Outcome {
    let sandbox = with_executable()?;
    run(&mut mpirun(&sandbox, "-n 3 idler run -j1 --topology ring Spread.hs"))?.exits(0)?.prints("3\n")?;
    run(&mut mpirun(&sandbox, "-n 2 ./spread +RTS -N1"))?.exits(0)?.prints("2\n")?;
    run(&mut mpirun(&sandbox, "-n 2 idler run Missing.hs"))?.exits(1)?.says(&["Missing.hs"])
}

fn a_rank_with_another_program_is_refused() -> Outcome {
    let sandbox = with_executable()?;
    let finished = run(&mut mpirun(&sandbox, "-n 1 ./spread : -n 1 idler run Other.hs"))?;
    finished.exits(1)?.says(&["node 1 runs another build of idler, or another program"])
}
