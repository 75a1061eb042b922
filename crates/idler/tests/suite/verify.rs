//! `idler verify`: its verdicts, its reports, what it leaves alone, and its reduction.

use crate::case::{self, Case, in_repository};
use crate::programs::shared_sandbox;
use crate::sandbox::{Finished, IDLER, Sandbox, ensure, run};
use crate::{Outcome, trials};
use libtest_mimic::{Failed, Trial};
use serde_json::Value;
use std::fs::{self, File};

/// Letters of `tests/verify/Interpreter.hs` that go well together.
const FAMILIES: [&str; 6] =
    ["tTpPrRaAbm", "lLsSieEu", "xyzcwo", "kkndtTpPmsl", "xycwokk", "tTpPrRaAbmlLsSieExyzcwoknu!"];

/// No test may depend on the speed of the machine.
const AMPLE: [&str; 2] = ["--schedules", "100000000"];

pub fn trials() -> Vec<Trial> {
    let verdicts = case::find("verify/verdicts").into_iter();
    let verdicts = verdicts.map(|case| Trial::test(case.name.clone(), move || has_its_verdict(&case)));
    let others = trials![
        the_example_deadlocks_until_it_is_repaired,
        an_ordinary_run_reports_its_deadlock,
        two_outputs_can_each_be_replayed,
        files_are_not_changed_and_input_is_replayed,
        no_process_is_started,
        the_budget_is_kept,
        runtime_flags_set_the_limits,
        reduction_keeps_every_outcome,
    ];
    verdicts.chain(others).collect()
}

fn report_of(finished: &Finished) -> Result<Value, Failed> {
    serde_json::from_slice(&finished.stdout).map_err(|_| format!("no JSON:\n{}", finished.stderr).into())
}

fn has(report: &Value, key: &str, wanted: &str) -> Outcome {
    ensure(report[key].to_string().trim_matches('"') == wanted, || format!("the {key} should be {wanted}: {report}"))
}

fn has_its_verdict(case: &Case) -> Outcome {
    let (sandbox, verdict) = (shared_sandbox()?, case.directives("verdict").concat());
    let mut command = sandbox.command(IDLER);
    let finished =
        run(command.args(["verify", "--json", "--lint"]).args(AMPLE).args(case.words("flags")).arg(&case.source))?;
    let report = report_of(&finished)?;
    has(&report, "verdict", &verdict)?;
    case.directives("outcomes").iter().try_for_each(|outcomes| has(&report, "outcomes", outcomes))?;
    finished.exits((verdict != "ok").into())?;
    if verdict == "deadlock" || verdict == "exception" {
        let token = report["replay"].as_str().ok_or("there is no token")?;
        run(sandbox.command(IDLER).args(["run", "--lint", "--replay", token]).arg(&case.source))?.exits(1)?;
    }
    Ok(())
}

fn the_example_deadlocks_until_it_is_repaired() -> Outcome {
    let sandbox = shared_sandbox()?;
    let [faulty, repaired] = ["", "Repaired"].map(|end| in_repository(&format!("examples/Philosophers{end}.hs")));
    let text = String::from_utf8(
        run(sandbox.command(IDLER).arg("verify").args(AMPLE).arg(&faulty))?.exits(1)?.stdout.clone(),
    )?;
    // The main thread forks, and then each of three philosophers needs one turn.
    for part in ["shrunk to 3 thread switches", "a <- takeMVar first", "made by newMVar at", "Philosophers.hs:14"] {
        ensure(text.contains(part), || format!("no {part:?} in:\n{text}"))?;
    }
    let token = text.split_whitespace().skip_while(|&word| word != "--replay").nth(1).ok_or("there is no token")?;
    let replay = |token, program| run(sandbox.command(IDLER).args(["run", "--replay", token]).arg(program));
    replay(token, &faulty)?.exits(1)?.says(&["thread 4 waits in takeMVar"])?;
    replay(token, &repaired)?.exits(2)?.says(&["another program"])?;
    replay(&token[..token.len() - 4], &faulty)?.exits(2)?.says(&["no token"])?;
    run(sandbox.command(IDLER).arg("verify").args(AMPLE).arg(&repaired))?.exits(0).map(drop)
}

fn an_ordinary_run_reports_its_deadlock() -> Outcome {
    let program = "import Control.Concurrent\nimport Control.Concurrent.STM\nimport GHC.Conc (labelThread)\n\
        main = do\n  box <- newEmptyMVar\n  flag <- newTVarIO False\n\
        \x20 child <- forkIO (atomically (readTVar flag >>= check) >> putMVar box ())\n\
        \x20 labelThread child \"filler\"\n  takeMVar box\n";
    Sandbox::with(&[("Stuck.hs", program)])?.idler("run -j2 Stuck.hs")?.exits(1)?.says(&[
        "thread blocked indefinitely in an MVar operation",
        "main waits in takeMVar at Stuck.hs:9\n    for a value in an MVar made by newEmptyMVar at Stuck.hs:5",
        "\"filler\" waits in atomically at Stuck.hs:7\n    for a change to a TVar made by newTVarIO at Stuck.hs:6",
    ])
}

fn two_outputs_can_each_be_replayed() -> Outcome {
    let (sandbox, program) = (shared_sandbox()?, in_repository("tests/verify/verdicts/timer-fires-early.hs"));
    let report = report_of(&run(sandbox.command(IDLER).args(["verify", "--json", "--lint"]).arg(&program))?)?;
    let mut outputs = Vec::new();
    for example in report["examples"].as_array().into_iter().flatten() {
        let token = example["replay"].as_str().unwrap_or_default();
        let replayed = run(sandbox.command(IDLER).args(["run", "--lint", "--replay", token]).arg(&program))?;
        replayed.exits(0)?.prints(example["stdout"].as_str().unwrap_or_default())?;
        outputs.push(String::from_utf8(replayed.stdout)?);
    }
    outputs.sort();
    ensure(outputs == ["missing\n", "there\n"], || format!("{outputs:?}"))
}

fn files_are_not_changed_and_input_is_replayed() -> Outcome {
    let program = "import Control.Concurrent\nimport System.Directory\nimport System.IO\n\
        main = do\n  done <- newEmptyMVar\n  forkIO (putStr \"!\" >> putMVar done ())\n  line <- getLine\n\
        \x20 appendFile \"kept\" line\n  createDirectory \"folder\"\n  renameFile \"kept\" \"folder/new\"\n\
        \x20 readFile' \"folder/new\" >>= putStr\n  removeFile \"input\"\n  takeMVar done\n\
        \x20 mapM doesFileExist [\"kept\", \"input\", \"folder/new\"] >>= print\n";
    let sandbox = Sandbox::with(&[("Files.hs", program), ("kept", "old "), ("input", "typed\n")])?;
    let mut command = sandbox.command(IDLER);
    let report =
        report_of(&run(command.args(["verify", "--json", "Files.hs"]).stdin(File::open(sandbox.path("input"))?))?)?;
    let mut outputs = [0, 1].map(|index| report["examples"][index]["stdout"].as_str().unwrap_or_default());
    outputs.sort_unstable();
    ensure(outputs == ["!old typed[False,False,True]\n", "old typed![False,False,True]\n"], || report.to_string())?;
    ensure(fs::read(sandbox.path("kept"))? == b"old " && fs::read_dir(sandbox.path(""))?.count() == 3, || {
        "the folder has changed".into()
    })
}

fn runtime_flags_set_the_limits() -> Outcome {
    let program = "f :: Integer -> Integer\nf 0 = 0\nf n = n - f (n - 1)\nmain = print (f 100000)";
    let sandbox = Sandbox::with(&[("Deep.hs", program)])?;
    has(&report_of(&sandbox.idler("verify --json Deep.hs")?)?, "verdict", "ok")?;
    has(&report_of(&sandbox.idler("verify --json Deep.hs +RTS -K64k")?)?, "verdict", "exception")
}

fn no_process_is_started() -> Outcome {
    let sandbox = Sandbox::with(&[("Shell.hs", "import System.Process\nmain = callCommand \"echo > started\"\n")])?;
    sandbox.idler("verify Shell.hs")?.exits(1)?.says(&["callCommand at Shell.hs:2", "cannot be replayed"])?;
    ensure(!sandbox.path("started").exists(), || "the command was run".into())
}

fn the_budget_is_kept() -> Outcome {
    let (sandbox, program) = (shared_sandbox()?, in_repository("examples/PhilosophersRepaired.hs"));
    let finished = run(sandbox.command(IDLER).args(["verify", "--json", "--schedules", "5"]).arg(program).arg("6"))?;
    let report = report_of(finished.exits(1)?)?;
    has(&report, "verdict", "incomplete").and(has(&report, "schedules", "5"))
}

fn reduction_keeps_every_outcome() -> Outcome {
    let (sandbox, interpreter) = (shared_sandbox()?, in_repository("tests/verify/Interpreter.hs"));
    let programs = std::env::var("IDLER_CONCURRENT_PROGRAMS").map_or(Ok(36), |count| count.parse())?;
    let mut with_several = 0;
    for seed in 0..programs {
        let (mut random, letters) = (fastrand::Rng::with_seed(seed), FAMILIES[seed as usize % FAMILIES.len()]);
        let (threads, longest) = if random.bool() { (2, 4) } else { (3, 2) };
        let mut script = || {
            (0..random.usize(1..=longest))
                .filter_map(|_| random.choice(letters.as_bytes()).map(|&it| char::from(it)))
                .collect()
        };
        let mut scripts: Vec<String> = (0..threads).map(|_| script()).collect();
        // A timeout is a thread too, and with more than three the unreduced search takes hours.
        while threads + scripts.concat().matches('d').count() > 3 {
            scripts.iter_mut().filter(|it| it.contains('d')).take(1).for_each(|it| *it = it.replacen('d', "T", 1));
        }
        let outcomes = |flags: &[&str]| {
            let mut command = sandbox.command(IDLER);
            run(command.args(["verify", "--list-outcomes"]).args(AMPLE).args(flags).arg(&interpreter).args(&scripts))
        };
        let all = outcomes(&["--no-reduction"])?.stdout;
        ensure(!all.is_empty() && outcomes(&[])?.stdout == all, || format!("the outcomes of {scripts:?} differ"))?;
        with_several += u64::from(all.iter().filter(|&&byte| byte == b'\n').count() > 1);
    }
    ensure(3 * with_several >= programs, || format!("only {with_several} programs had several outcomes"))
}
