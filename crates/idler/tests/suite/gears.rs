//! What one program cannot show of gears: the store's format, `idler store`, refusals, kills and full disks.

use crate::case::in_repository;
use crate::programs::shared_sandbox;
use crate::sandbox::{Finished, IDLER, Sandbox, ensure, run};
use crate::{Outcome, trials};
use libtest_mimic::{Failed, Trial};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

pub fn trials() -> Vec<Trial> {
    trials![
        format_1_is_read_and_written,
        the_command_prints_past_values,
        other_files_are_refused_and_kept,
        types_are_checked_across_an_edit,
        a_kill_loses_no_put,
        a_killed_flow_resumes,
        a_full_disk_spoils_nothing,
        the_example_resumes_and_draws_itself,
        a_broken_queue_is_found_out,
    ]
}

fn fixture(name: &str) -> PathBuf {
    in_repository("tests/store").join(name)
}

fn program(sandbox: &Sandbox, flags: &str, name: &str, arguments: &str) -> Command {
    let mut command = sandbox.command(IDLER);
    command.arg("run").args(flags.split_whitespace()).arg(fixture(name)).args(arguments.split_whitespace());
    command
}

fn driver(sandbox: &Sandbox, arguments: &str) -> Command {
    program(sandbox, "-j2", "Driver.hs", arguments)
}

fn text(finished: &Finished) -> Result<String, Failed> {
    Ok(String::from_utf8(finished.exits(0)?.stdout.clone())?)
}

fn with_old_store() -> Result<(Sandbox, Vec<u8>), Failed> {
    let (sandbox, bytes) = (shared_sandbox()?, fs::read(fixture("format-1.store"))?);
    sandbox.write("old.store", &bytes)?;
    Ok((sandbox, bytes))
}

fn kill_rounds() -> u64 {
    std::env::var("IDLER_KILL_ROUNDS").ok().and_then(|it| it.parse().ok()).unwrap_or(6)
}

fn format_1_is_read_and_written() -> Outcome {
    let ((sandbox, _), listing) = (with_old_store()?, fs::read(fixture("format-1.txt"))?);
    for (command, file) in [("read", "old.store"), ("write", "new.store")] {
        let finished = run(&mut program(&sandbox, "--lint", "Values.hs", &format!("{command} {file}")))?;
        finished.exits(0)?.prints("(26,25,[\"map\"],Just 'x')\n")?;
        sandbox.idler(&format!("store {file}"))?.exits(0)?.prints(&listing)?;
    }
    Ok(())
}

fn the_command_prints_past_values() -> Outcome {
    let (sandbox, bytes) = with_old_store()?;
    for (arguments, expected) in [
        ("map --at 9", "'x'"),
        ("map", "fromList [(-1,fromList \"\"),(1,fromList \"ab\")]"),
        ("floats", "([0.1,-0.0,1.0e7,5.0e-324,Infinity,NaN],Just (-1.5),1.0 :+ (-2.0))"),
        ("record", "Person {name = \"Ada\", age = 36, boss = Just (Person {name = \"Bo\", age = -1, boss = Nothing})}"),
        ("integers", &format!("([0,-255,256,18446744073709551616,-{}],7,Just ((-3) % 4))", "9".repeat(45))),
        ("--keys --at 1", "format 1, version 1, 1 key\n1  \"map\" :: Char = 'x'"),
    ] {
        sandbox.idler(&format!("store old.store {arguments}"))?.exits(0)?.prints(format!("{expected}\n"))?;
    }
    sandbox.idler("store old.store ints --at 1")?.exits(1)?.says(&["no key \"ints\" at version 1"])?;
    sandbox.idler("store old.store --at 27")?.exits(1)?.says(&["no version 27", "the latest is 26"])?;
    sandbox.idler("store missing")?.exits(1)?.says(&["cannot open missing: No such file"])?;
    ensure(fs::read(sandbox.path("old.store"))? == bytes && !sandbox.path("missing").exists(), || "it wrote".into())
}

fn other_files_are_refused_and_kept() -> Outcome {
    let (sandbox, store) = with_old_store()?;
    let is_refused = |file: &str, why: &str| {
        let before = fs::read(sandbox.path(file))?;
        run(&mut driver(&sandbox, &format!("types {file}")))?.exits(1)?.says(&[file, "openStore", why])?;
        sandbox.idler(&format!("store {file}"))?.exits(1)?.says(&[file, why])?;
        ensure(fs::read(sandbox.path(file))? == before, || format!("{file} has changed"))
    };
    for (file, contents, why) in [
        ("notes.txt", b"idler store".to_vec(), "not an idler store"),
        ("newer.store", [&store[..16], &[2], &store[17..]].concat(), "has format 2"),
        ("short.store", store[..10_000].to_vec(), "damaged"),
    ] {
        sandbox.write(file, contents)?;
        is_refused(file, why)?;
    }
    let mut holder = driver(&sandbox, "hold old.store").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    holder.stdout.as_mut().ok_or("no pipe")?.read_exact(&mut [0])?;
    let outcome = is_refused("old.store", "open in another process");
    holder.kill()?;
    holder.wait()?;
    outcome
}

fn types_are_checked_across_an_edit() -> Outcome {
    let sandbox = shared_sandbox()?;
    let refusals = "put: the value of \"function\" holds a value of type Bool -> Bool, which cannot be stored\n\
                    put: the value of \"variable\" holds a value of type IORef Char, which cannot be stored\n\
                    not a number\n";
    let others = "Just (Kept [1])\n\
                  get: the value of \"kept\" has the type Kept, not [Int]\n\
                  get: the value of \"count\" has the type Char, not Int\n";
    let mut results = BTreeSet::new();
    for (flags, order) in [
        ("-j2", "Just [Order \"tea\" Large]"),
        ("-DEDITED", "get: the value of \"order\" was stored under another definition of [Order]"),
    ] {
        let finished = run(&mut program(&sandbox, flags, "Driver.hs", "types store"))?;
        finished.exits(0)?.prints(format!("{refusals}2\n{refusals}0\n{order}\n{others}"))?;
        results.extend(
            text(&run(&mut program(&sandbox, flags, "Driver.hs", "flow kept 1"))?)?.lines().last().map(String::from),
        );
    }
    ensure(results == ["result 1985".into(), "result 5".into()].into(), || format!("the flows gave {results:?}"))
}

/// Sends SIGKILL soon after that many lines of output, and gives all the whole lines.
fn kill_after(mut command: Command, lines: usize, random: &mut fastrand::Rng) -> Result<String, Failed> {
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let (mut reader, mut output) = (BufReader::new(child.stdout.take().ok_or("no pipe")?), String::new());
    (0..lines).try_for_each(|_| reader.read_line(&mut output).map(drop))?;
    std::thread::sleep(Duration::from_micros(random.u64(..if lines == 0 { 60_000 } else { 3_000 })));
    child.kill()?;
    reader.read_to_string(&mut output)?;
    let status = child.wait()?;
    ensure(status.code().is_none_or(|code| code == 0), || format!("it ended with {status}"))?;
    output.truncate(output.rfind('\n').map_or(0, |end| end + 1));
    Ok(output)
}

/// The tests that start it many times would otherwise spend their time in the cache.
fn built_driver(sandbox: &Sandbox) -> Result<impl Fn(&str) -> Command, Failed> {
    run(sandbox.command(IDLER).arg("build").arg(fixture("Driver.hs")).args(["-o", "driver"]))?.exits(0)?;
    Ok(|arguments: &str| {
        let mut command = sandbox.command(sandbox.path("driver"));
        command.args(arguments.split_whitespace());
        command
    })
}

fn a_kill_loses_no_put() -> Outcome {
    let (sandbox, mut random, mut acknowledged) = (shared_sandbox()?, fastrand::Rng::with_seed(1), String::new());
    let driver = built_driver(&sandbox)?;
    for round in 0..kill_rounds() {
        // A new file now and then, so that some kills fall into its making.
        let file = format!("{}.store", round / 5);
        if round.is_multiple_of(5) {
            acknowledged.clear();
        }
        let lines = random.usize(..12).saturating_sub(2);
        acknowledged += &kill_after(driver(&format!("race {file} {round}")), lines, &mut random)?;
        // The next writer is left to repair the file in every other round.
        if matches!(round % 5, 0 | 2 | 4) {
            sandbox.write("acknowledged", &acknowledged)?;
            let input = File::open(sandbox.path("acknowledged"))?;
            run(driver(&format!("audit {file}")).stdin(input))?.exits(0)?.prints("True\n")?;
        }
    }
    Ok(())
}

fn a_killed_flow_resumes() -> Outcome {
    const COUNT: u64 = 12;
    let (sandbox, mut random) = (shared_sandbox()?, fastrand::Rng::with_seed(2));
    let (driver, steps) =
        (built_driver(&sandbox)?, |start: u64| (1..=COUNT).fold(start, |n, i| (31 * n + i) % 1_000_003));
    let result = format!("result {}\n", steps(2 * steps(1)));
    let started = |output: &str| output.lines().filter(|line| !line.starts_with("result")).count();
    for round in 0..kill_rounds().div_ceil(6) {
        let flow = || driver(&format!("flow {round}.store {COUNT}"));
        for _ in 0..4 {
            kill_after(flow(), random.usize(1..10), &mut random)?;
        }
        let saved = text(&sandbox.idler(&format!("store {round}.store"))?)?.matches("checkpoint/work/").count();
        let output = text(&run(&mut flow())?)?;
        ensure(output.ends_with(&result), || format!("it should end with {result}:\n{output}"))?;
        ensure(saved + started(&output) == 3 * COUNT as usize, || format!("{saved} were saved, and then:\n{output}"))?;
        run(&mut flow())?.exits(0)?.prints(&result)?;
    }
    Ok(())
}

/// A limit on the size of files stands in for the disk. It is in blocks of 512 bytes.
fn a_full_disk_spoils_nothing() -> Outcome {
    let sandbox = shared_sandbox()?;
    let _ = built_driver(&sandbox)?;
    let script = "trap '' XFSZ; ulimit -f 2000; exec ./driver fill store";
    run(sandbox.command("sh").args(["-c", script]))?.exits(0)?.prints("(\"put\",True,True)\n1\n")?;
    sandbox.idler("store store small")?.exits(0)?.prints("()\n")
}

fn the_example_resumes_and_draws_itself() -> Outcome {
    let sandbox = shared_sandbox()?;
    let odd = "<b>&\"é\\.txt";
    for (name, contents) in [("a.txt", "Apple apple pear, fig"), ("b.txt", "pear plum"), (odd, "fig; pear")] {
        sandbox.write(name, contents)?;
    }
    let keywords = |picture: &str| {
        let output =
            text(&run(program(&sandbox, "", "../../examples/Keywords.hs", picture).args(["a.txt", "b.txt", odd]))?)?;
        Ok::<_, Failed>((output, fs::read_to_string(sandbox.path(picture))?))
    };
    let has = |picture: &str, part: &str, count| {
        ensure(picture.matches(part).count() == count, || format!("{part} should occur {count} times in:\n{picture}"))
    };
    let (output, page) = keywords("flow.html")?;
    ensure(output == format!("a.txt: apple fig\nb.txt: plum\n{odd}: fig\n"), || output.clone())?;
    has(&page, ">count &lt;b&gt;&amp;&quot;é\\.txt</text>", 1)?;
    has(&page, "<rect", 11)?;
    has(&page, "restored", 0)?;
    let (again, graph) = keywords("flow.dot")?;
    ensure(again == output, || again.clone())?;
    has(&graph, "label=\"count <b>&amp;\\\"é\\\\.txt\\n", 1)?;
    has(&graph, " -> ", 15)?;
    has(&graph, "restored", 11)?;
    sandbox.write("b.txt", "kiwi kiwi pear")?;
    let (changed, _) = keywords("flow.dot")?;
    ensure(changed.contains("b.txt: kiwi\n"), || changed.clone())
}

fn a_broken_queue_is_found_out() -> Outcome {
    let sandbox = shared_sandbox()?;
    let copy = |name| fs::read_to_string(fixture(name)).map(|it| it.replace("Control.Gear.Queue.Linked", "Broken"));
    let queue = copy("../../library/gears/Control/Gear/Queue/Linked.hs")?;
    let not_atomic = "compareAndSwapIORef ref old new = readIORef ref >>= \\now -> case (now, old) of\n  \
                      (End, End) -> True <$ writeIORef ref new\n  \
                      (Node _ a, Node _ b) | a == b -> True <$ writeIORef ref new\n  \
                      _ -> pure False\n";
    sandbox.write("Broken.hs", queue.replace("import GHC.IORef (compareAndSwapIORef)", "") + not_atomic)?;
    sandbox.write("Main.hs", copy("../verify/verdicts/gear-queue.hs")?)?;
    let report = String::from_utf8(sandbox.idler("verify --schedules 1000000 Main.hs")?.exits(1)?.stdout.clone())?;
    ensure(report.starts_with("nondeterministic"), || report.clone())
}
