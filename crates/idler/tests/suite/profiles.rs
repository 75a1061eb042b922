//! The timeline and the profiles. Nothing here depends on how long anything takes.

use crate::Outcome;
use crate::machines::{has, page_data};
use crate::programs::shared_sandbox;
use crate::sandbox::ensure;
use libtest_mimic::Trial;
use serde_json::Value;
use std::fs;

pub fn trials() -> Vec<Trial> {
    crate::trials![finds_a_lazy_accumulator, records_workers_and_functions, refuses_files_it_cannot_write]
}

fn finds_a_lazy_accumulator() -> Outcome {
    let sandbox = shared_sandbox()?;
    let program = "import Data.IORef\n\
                   main = do\n  total <- newIORef (0 :: Integer)\n  mapM_ (add total) [1 .. 100000]\n  readIORef total >>= print\n\
                   add total n = do\n  old <- readIORef total\n  writeIORef total (old * n `mod` 1000003 + n) -- </script>\n";
    sandbox.write("Leak.hs", program)?;
    ["-O0", "-O2"].iter().try_for_each(|level| {
        sandbox.idler(&format!("run {level} --heap-profile heap.html Leak.hs"))?.exits(0)?;
        let page = page_data(&sandbox, "heap.html")?;
        let bands = page[0]["bands"].as_array().ok_or("no bands")?;
        let largest = bands.iter().find(|band| !band["place"].is_null()).ok_or("no band has a place")?;
        let is_found = largest["name"] == "thunk made by Main.add" && largest["place"] == "Leak.hs:8";
        ensure(is_found, || largest.to_string())?;
        has(largest["source"].as_str().unwrap_or_default(), &["writeIORef total", "</script>"])
    })
}

/// It spins until it has had processor time enough for many samples, and collects on the way.
const BUSY: &str = "import Control.Monad\nimport Control.Parallel\nimport System.CPUTime\nimport System.Mem\n\
                    fib :: Int -> Int\nfib n = if n < 2 then n else fib (n - 1) + fib (n - 2)\n\
                    main = getCPUTime >>= go 20\n\
                    go n start = do\n  let x = fib (25 + n `mod` 2); y = fib (24 + n `mod` 3)\n  \
                    x `par` y `pseq` x + y `seq` performGC\n  now <- getCPUTime\n  \
                    when (now - start < 10 ^ 11) (go (n + 1) start)\n";

fn records_workers_and_functions() -> Outcome {
    let sandbox = shared_sandbox()?;
    sandbox.write("Busy.hs", BUSY)?;
    sandbox.idler("run -j2 --timeline t.json --profile p.txt --stats-json s.json Busy.hs")?.exits(0)?;
    let read = |name| Ok::<Value, libtest_mimic::Failed>(serde_json::from_slice(&fs::read(sandbox.path(name))?)?);
    let (trace, stats) = (read("t.json")?, read("s.json")?);
    let events = trace["traceEvents"].as_array().ok_or("no events")?;
    let count = |name: &str| events.iter().filter(|event| event["name"] == name).count() as u64;
    ensure(count("thread_name") == 2 && count("running") > 0 && count("idle") > 0, || "a worker is missing".into())?;
    let agrees = Some(count("collecting")) >= stats["collections"].as_u64()
        && count("steal") >= stats["tasks_stolen"].as_u64().unwrap_or(0);
    ensure(agrees, || format!("the timeline does not agree with {stats}"))?;
    for thread in [1, 2] {
        let spans = events.iter().filter(|event| event["ph"] == "X" && event["tid"] == thread);
        let times: Vec<_> = spans.filter_map(|span| span["ts"].as_f64().zip(span["dur"].as_f64())).collect();
        let is_unbroken = times.windows(2).all(|pair| (pair[0].0 + pair[0].1 - pair[1].0).abs() < 0.01);
        ensure(is_unbroken, || format!("gaps or overlaps in {times:?}"))?;
    }
    let folded = fs::read_to_string(sandbox.path("p.txt"))?;
    let is_sound = |line: &str| {
        line.rsplit_once(' ').is_some_and(|it| it.1.parse::<u64>().is_ok()) && line.matches("Main.fib").count() < 2
    };
    ensure(folded.lines().all(is_sound) && folded.contains("Main.fib "), || folded.clone())?;

    sandbox.idler("run --profile p.html Busy.hs +RTS -N2 -l")?.exits(0)?;
    has(&page_data(&sandbox, "p.html")?["stacks"].to_string(), &["Main.fib"])?;
    has(&page_data(&sandbox, "timeline.html")?["lanes"].to_string(), &["worker 1", "collecting"])
}

fn refuses_files_it_cannot_write() -> Outcome {
    let sandbox = shared_sandbox()?;
    sandbox.write("Main.hs", "main = putStrLn \"ran\"\n")?;
    let finished = sandbox.idler("run --timeline no/folder.html Main.hs")?;
    finished.exits(1)?.prints("")?;
    finished.says(&["cannot write no/folder.html"])?;
    sandbox.idler("run --profile Main.hs Main.hs")?.exits(2)?.says(&["is source code"])?;
    sandbox.idler("run --machine stg --profile p.html Main.hs")?.exits(2)?.says(&["--machine native"])
}
