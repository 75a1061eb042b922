//! The reference machines: their listings, their sharing, their limits, and `idler step`.

use crate::Outcome;
use crate::sandbox::{IDLER, Sandbox, ensure, run};
use libtest_mimic::{Failed, Trial};
use serde_json::Value;
use std::fs::{self, File};

pub fn trials() -> Vec<Trial> {
    crate::trials![
        lists_lambda_forms,
        lists_three_instructions,
        evaluates_a_shared_thunk_once,
        runs_a_stream_in_bounded_space,
        refuses_threads_and_raises_at_limits,
        handlers_count_towards_the_stack,
        steps_both_ways,
        writes_steps_as_a_page,
    ]
}

const LAZY: (&str, &str) = ("Lazy.hs", include_str!("../../../../examples/Lazy.hs"));
const MACHINES: [&str; 2] = ["stg", "tim"];

fn output(sandbox: &Sandbox, arguments: &str) -> Result<String, Failed> {
    Ok(String::from_utf8(sandbox.idler(arguments)?.exits(0)?.stdout.clone())?)
}

pub fn has(text: &str, wanted: &[&str]) -> Outcome {
    wanted.iter().try_for_each(|part| ensure(text.contains(part), || format!("no {part:?} in:\n{text}")))
}

/// The data of a page, which must stand in the only element before its script.
pub fn page_data(sandbox: &Sandbox, name: &str) -> Result<Value, Failed> {
    let page = fs::read_to_string(sandbox.path(name))?;
    ensure(page.matches("</script>").count() == 2 && !page.contains("src="), || "the page has other scripts".into())?;
    let json =
        page.split_once("id=\"data\">").and_then(|it| it.1.split_once("</script>")).ok_or("the page has no data")?.0;
    ensure(!json.contains('<'), || "the data could be read as markup".into())?;
    Ok(serde_json::from_str::<Value>(json)?["data"].take())
}

fn lists_lambda_forms() -> Outcome {
    let map = r"map = {} \n {f, xs} ->
  case xs {} of
    [] {} -> [] {}
    (:) {y, ys} ->
      let fy = {f, y} \u {} -> f {y}
      let mfy = {f, ys} \u {} -> map {f, ys}
      in (:) {fy, mfy}
";
    has(&output(&Sandbox::with(&[LAZY])?, "dump --stage stg Lazy.hs")?, &[map])
}

fn lists_three_instructions() -> Outcome {
    let compose = "compose2: Take 3, Push (Label c1), Enter (Arg 1)\n  c1: Push (Arg 3), Push (Arg 3), Enter (Arg 2)\n";
    // `adder` is never used, and its lambda is lifted with `n` as a first parameter.
    let lifted = "adder: Take 1 of 2, Close add [Arg 1], Bind [2], Push (Arg 2), Enter (Combinator id)\n  \
                  add: Take 2, Push (Arg 2), Push (Arg 1), Enter (Combinator &&)\n";
    let sandbox = Sandbox::with(&[("Main.hs", &format!("{}adder n = let add m = n && m in id add\n", LAZY.1))])?;
    has(&output(&sandbox, "dump --stage tim Main.hs")?, &[compose, lifted])
}

/// Through a `let`, an argument, a field, a partial application and a definition. Without sharing `double` would
/// take 2^60 steps.
fn evaluates_a_shared_thunk_once() -> Outcome {
    let program = r#"import Debug.Trace
twice x = x + x
double :: Int -> Int -> Int
double 0 x = x
double n x = double (n - 1) (twice x)
constant = trace "definition" 1 :: Int
main = do
  let x = trace "let" 2 :: Int
      pair = (trace "field" 3 :: Int, ())
      add = (+) (trace "partial" 4 :: Int)
  print [x + x, twice (trace "argument" 5), fst pair + fst pair, add 1 + add 2, constant + constant, double 60 1]
"#;
    let sandbox = Sandbox::with(&[("Main.hs", program)])?;
    MACHINES.iter().try_for_each(|machine| {
        let finished = sandbox.idler(&format!("run -O0 --machine {machine} Main.hs"))?;
        finished.exits(0)?.prints("[4,10,6,11,2,1152921504606846976]\n")?;
        ensure(finished.stderr == "let\nargument\nfield\npartial\ndefinition\n", || finished.stderr.clone())
    })
}

fn runs_a_stream_in_bounded_space() -> Outcome {
    let program = "count :: Int -> [a] -> Int\ncount !n [] = n\ncount n (_ : rest) = count (n + 1) rest\n\
                   main = let xs = replicate 30000 () in print (count 0 xs)\n";
    let sandbox = Sandbox::with(&[("Main.hs", program)])?;
    MACHINES.iter().try_for_each(|machine| {
        let finished = sandbox.idler(&format!("run -O0 --machine {machine} --stats --stats-json s.json Main.hs"))?;
        finished.exits(0)?.prints("30000\n")?;
        finished.says(&["steps", "updates", "deepest stack", "heap words"])?;
        let stats: Value = serde_json::from_slice(&fs::read(sandbox.path("s.json"))?)?;
        let count = |key: &str| stats[key].as_u64().unwrap_or(u64::MAX);
        let is_bounded = count("collections") > 0 && count("peak_live_bytes") < 100_000 && count("deepest_stack") < 200;
        ensure(is_bounded && (30_000..count("steps")).contains(&count("updates")), || stats.to_string())
    })
}

fn refuses_threads_and_raises_at_limits() -> Outcome {
    let program = r#"import Control.Concurrent
import Control.Exception
import Control.Parallel
import System.IO
attempt action = (action >> putStrLn "returned") `catch` \e -> print (e :: SomeException)
main = do
  print (undefined `par` True)
  attempt (evaluate (let x = not x in x))
  attempt (newEmptyMVar >>= takeMVar)
  attempt (evaluate (foldr (\_ rest -> not rest) True (repeat ())))
  attempt (let xs = iterate not True in evaluate (last xs) >> evaluate (length xs))
  hFlush stdout
  forkIO (pure ())
"#;
    let expected = "True\n<<loop>>\nthread blocked indefinitely in an MVar operation\nstack overflow\nheap overflow\n";
    let sandbox = Sandbox::with(&[("Main.hs", program)])?;
    MACHINES.iter().try_for_each(|machine| {
        let finished = sandbox.idler(&format!("run -O0 --machine {machine} --max-stack 64k --max-heap 2M Main.hs"))?;
        finished.exits(1)?.prints(expected)?;
        finished.says(&["`forkIO`", "--machine native"])
    })
}

fn handlers_count_towards_the_stack() -> Outcome {
    let program = r"import Control.Exception
nest :: IO ()
nest = nest `catch` \e -> const (pure ()) (e :: ArithException)
main = nest `catch` \e -> print (e :: AsyncException)
";
    let sandbox = Sandbox::with(&[("Main.hs", program)])?;
    MACHINES.iter().try_for_each(|machine| {
        sandbox.idler(&format!("run --machine {machine} --max-stack 64k Main.hs"))?.exits(0)?.prints("stack overflow\n")
    })
}

fn steps_both_ways() -> Outcome {
    let sandbox = Sandbox::with(&[LAZY, ("commands", "\nn 2\nb\ng 2\nwhat\ne\nq\n")])?;
    let all = output(&sandbox, "step Lazy.hs")?;
    has(&all, &["map.fy {f = ", "rule   update:", "black hole", "[False,True]\n", "ended with status 0"])?;
    ensure(!all.contains(", in showList") && !all.contains(", in &&"), || "the library was not stepped over".into())?;
    has(&output(&sandbox, "step --library --limit 9 Lazy.hs")?, &[", in runMainIO", "cut after 9 steps"])?;
    MACHINES.iter().try_for_each(|machine| {
        let mut command = sandbox.command(IDLER);
        command
            .args(["step", "--interactive", "--machine", machine, "Lazy.hs"])
            .stdin(File::open(sandbox.path("commands"))?);
        let text = String::from_utf8(run(&mut command)?.exits(0)?.stdout.clone())?;
        let steps: Vec<&str> = text.split("\nstep ").skip(1).collect();
        let numbers: Vec<&str> = steps.iter().filter_map(|step| step.split([',', '\n']).next()).collect();
        let is_same_again = steps.get(4).is_some_and(|again| again.starts_with(steps[1]));
        ensure(numbers.len() == 6 && numbers[..5] == ["1", "2", "4", "3", "2"] && is_same_again, || text.clone())
    })
}

fn writes_steps_as_a_page() -> Outcome {
    let sandbox = Sandbox::with(&[("<b>.hs", "a </> b = a\nmain = putStrLn (\"</script><img>\" </> ())\n")])?;
    MACHINES.iter().try_for_each(|machine| {
        sandbox
            .idler(&format!("step --machine {machine} --html steps.html <b>.hs"))?
            .exits(0)?
            .prints("</script><img>\n")?;
        has(&page_data(&sandbox, "steps.html")?.to_string(), &["</script><img>", "</>", "ended with status 0"])?;
        sandbox
            .idler(&format!("step --machine {machine} --html no/folder.html <b>.hs"))?
            .exits(1)?
            .says(&["cannot write"])
    })
}
