//! Commands, options and exit statuses.

use crate::sandbox::{IDLER, Sandbox, ensure, run};
use crate::{Outcome, trials};
use libtest_mimic::Trial;
use serde_json::Value;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

pub fn trials() -> Vec<Trial> {
    trials![
        prints_help_and_version,
        makes_completions_and_manual_pages,
        bad_usage_exits_with_2,
        common_mistakes_are_explained,
        a_missing_file_is_named,
        arguments_go_to_the_program,
        runtime_flags_set_the_workers,
        builds_an_executable,
        a_damaged_executable_does_not_run,
        build_keeps_the_source,
        writes_statistics,
        files_to_write_are_settled_before_the_run,
        dumps_each_stage,
        checks_without_running,
        check_prints_json,
        runs_a_script,
        source_encodings_do_not_matter,
        bytes_that_are_not_utf8_are_placed,
        deep_nesting_is_refused,
    ]
}

const ECHO: (&str, &str) = (
    "echo.hs",
    "import GHC.Conc\nimport System.Environment\n\
     main = do { n <- getProgName; a <- getArgs; w <- getNumCapabilities; putStrLn (unwords (n : show w : a)) }\n",
);

fn prints_help_and_version() -> Outcome {
    let sandbox = Sandbox::with(&[])?;
    sandbox.idler("--version")?.exits(0)?.prints(format!("idler {}\n", env!("CARGO_PKG_VERSION")))?;
    let help = String::from_utf8(sandbox.idler("run --help")?.exits(0)?.stdout.clone())?;
    ensure(help.contains("--max-heap"), || help.clone())
}

fn makes_completions_and_manual_pages() -> Outcome {
    let sandbox = Sandbox::with(&[])?;
    let script = r#"eval "$("$0" completions bash)"; COMP_WORDS=(idler run --max-h); COMP_CWORD=2
        _idler idler --max-h run; echo "${COMPREPLY[*]}""#;
    run(sandbox.command("bash").args(["-c", script, IDLER]))?.prints("--max-heap\n")?;
    sandbox.idler("manual man1")?.exits(0)?;
    let page = fs::read_to_string(sandbox.path("man1/idler-run.1"))?;
    ensure(page.contains(".TH") && page.contains("max\\-heap"), || page.clone())
}

fn bad_usage_exits_with_2() -> Outcome {
    let sandbox = Sandbox::with(&[ECHO])?;
    let lines =
        ["", "run", "run -j0 echo.hs", "run --max-heap lots echo.hs", "run -XNope echo.hs", "dump echo.hs", "run ."];
    lines.iter().try_for_each(|line| sandbox.idler(line)?.exits(2)?.prints(""))?;
    sandbox.idler("run echo.hs +RTS -Nx")?.exits(2)?.says(&["-Nx"])
}

fn common_mistakes_are_explained() -> Outcome {
    let sandbox = Sandbox::with(&[ECHO, ("folder/empty", "")])?;
    for (line, status, explanation) in [
        ("echo.hs", 2, "`idler run echo.hs`"),
        ("run -O echo.hs", 2, "expected -O0, -O1 or -O2"),
        ("run --max-heap 255k echo.hs", 2, "at least 256k"),
        ("run echo.hs +RTS -K1023", 2, "at least 1k"),
        ("test echo.hs", 2, "echo.hs is no package"),
        ("test -j5000", 2, "from 1 to 1024"),
        ("run --package echo.hs echo.hs", 2, "echo.hs is no package"),
        ("build echo.hs -o folder", 2, "folder is a folder"),
        ("build echo.hs -o no/tool", 1, "cannot write no/tool: No such file or directory\n"),
        ("repl -e :main", 1, "`main` is not in scope; `:load`"),
    ] {
        sandbox.idler(line)?.exits(status)?.says(&[explanation])?;
    }
    Ok(())
}

fn a_missing_file_is_named() -> Outcome {
    Sandbox::with(&[])?.idler("run Nowhere.hs")?.exits(1)?.says(&["cannot read Nowhere.hs"])
}

fn arguments_go_to_the_program() -> Outcome {
    Sandbox::with(&[ECHO])?.idler("run -j1 echo.hs -j5 --help -- x")?.exits(0)?.prints("echo 1 -j5 --help -- x\n")
}

fn runtime_flags_set_the_workers() -> Outcome {
    let sandbox = Sandbox::with(&[ECHO])?;
    sandbox.write("echo.hs", format!("{{-# OPTIONS_GHC \"-with-rtsopts=-A8m -N6\" #-}}\n{}", ECHO.1))?;
    sandbox.idler("run echo.hs")?.prints("echo 6\n")?;
    let with_variable = |line: &str| run(sandbox.command(IDLER).env("GHCRTS", "-N5").args(line.split(' ')));
    with_variable("run echo.hs")?.prints("echo 5\n")?;
    with_variable("run -j4 echo.hs")?.prints("echo 4\n")?;
    with_variable("run -j4 echo.hs a +RTS -N3 -A64m -qg -RTS b")?.prints("echo 3 a b\n")
}

fn builds_an_executable() -> Outcome {
    let sandbox = Sandbox::with(&[ECHO])?;
    sandbox.idler("build echo.hs -o tool")?.exits(0)?.prints("")?;
    fs::remove_file(sandbox.path("echo.hs"))?;
    let tool = |line: &str| run(sandbox.command(sandbox.path("tool")).env_clear().args(line.split(' ')));
    tool("run +RTS -N2 -RTS --help")?.exits(0)?.prints("tool 2 run --help\n")?;
    tool("+RTS -j3 --max-heap 64M")?.exits(0)?.prints("tool 3\n")
}

fn a_damaged_executable_does_not_run() -> Outcome {
    let sandbox = Sandbox::with(&[ECHO])?;
    sandbox.idler("build echo.hs")?.exits(0)?;
    let mut bytes = fs::read(sandbox.path("echo"))?;
    let inside_program = bytes.len() - 100;
    bytes[inside_program] ^= 1;
    // Another test's child could inherit a file that this process has open, and so keep it from running.
    sandbox.write("damaged", bytes)?;
    run(sandbox.command("sh").args(["-c", "cat damaged > echo && ./echo"]))?.exits(1)?.says(&["damaged"])
}

fn build_keeps_the_source() -> Outcome {
    let sandbox = Sandbox::with(&[ECHO])?;
    sandbox.idler("build echo.hs -o echo.hs")?.exits(2)?;
    ensure(fs::read_to_string(sandbox.path("echo.hs"))? == ECHO.1, || "the source was overwritten".to_string())
}

fn writes_statistics() -> Outcome {
    let sandbox = Sandbox::with(&[ECHO])?;
    let finished = sandbox.idler("run -j1 --stats --stats-json stats.json echo.hs")?;
    finished.exits(0)?.prints("echo 1\n")?;
    ensure(!finished.stderr.is_empty(), || "--stats printed nothing".to_string())?;
    let stats: Value = serde_json::from_slice(&fs::read(sandbox.path("stats.json"))?)?;
    let counters =
        ["allocated_bytes", "peak_live_bytes", "collections", "collector_seconds", "tasks_created", "tasks_stolen"];
    ensure(counters.iter().all(|key| stats[key].is_number()) && stats["nodes"].is_array(), || stats.to_string())
}

fn files_to_write_are_settled_before_the_run() -> Outcome {
    let program = "import System.Directory\nmain = setCurrentDirectory \"inner\" >> putStrLn \"ran\"\n";
    let sandbox = Sandbox::with(&[ECHO, ("Main.hs", program), ("inner/empty", "")])?;
    for (position, option) in ["run --stats-json", "run --machine stg --stats-json", "step --html"].iter().enumerate() {
        sandbox.idler(&format!("{option} echo.hs Main.hs"))?.exits(2)?.says(&["is source code"])?;
        sandbox.idler(&format!("{option} no/folder Main.hs"))?.exits(1)?.prints("")?;
        sandbox.idler(&format!("{option} {position}.out Main.hs"))?.exits(0)?.prints("ran\n")?;
        let written = fs::metadata(sandbox.path(&format!("{position}.out")))?.len();
        ensure(written > 0, || format!("`{option}` left its file empty"))?;
    }
    ensure(fs::read_to_string(sandbox.path("echo.hs"))? == ECHO.1, || "the source was overwritten".to_string())
}

fn dumps_each_stage() -> Outcome {
    let program = "{-# NOINLINE triple #-}\ntriple :: Int -> Int\ntriple n = 3 * n\nmain = readLn >>= print . triple\n";
    let sandbox = Sandbox::with(&[("Main.hs", program)])?;
    ["core", "stg", "tim", "lowered", "asm"].iter().try_for_each(|stage| {
        let dump =
            String::from_utf8(sandbox.idler(&format!("dump --stage {stage} Main.hs"))?.exits(0)?.stdout.clone())?;
        ensure(dump.contains("triple"), || format!("no `triple` at the stage {stage}:\n{dump}"))
    })
}

fn checks_without_running() -> Outcome {
    let sandbox = Sandbox::with(&[ECHO, ("Plain.hs", "module Plain where\nx = 'x'\n")])?;
    sandbox.idler("check echo.hs")?.exits(0)?.prints("")?;
    sandbox.idler("check Plain.hs")?.exits(0)?.prints("")
}

fn check_prints_json() -> Outcome {
    let sandbox = Sandbox::with(&[ECHO, ("Bad.hs", "main :: IO ()\nmain = print missing\n")])?;
    sandbox.idler("check --json echo.hs")?.exits(0)?.prints("[]\n")?;
    let reports: Value = serde_json::from_slice(&sandbox.idler("check --json Bad.hs")?.exits(1)?.stdout)?;
    let place = serde_json::json!({"file": "Bad.hs", "line": 2, "column": 14, "end_line": 2, "end_column": 21});
    ensure(reports[0]["severity"] == "error" && reports[0]["place"] == place, || reports.to_string())
}

fn runs_a_script() -> Outcome {
    let sandbox = Sandbox::with(&[("text", &format!("#!/usr/bin/env -S idler run -j1\n{}", ECHO.1))])?;
    fs::set_permissions(sandbox.path("text"), Permissions::from_mode(0o755))?;
    let path = format!("{}:/usr/bin:/bin", IDLER.trim_end_matches("idler"));
    run(sandbox.command("sh").env("PATH", path).args(["-c", "cp text script && ./script a"]))?.prints("script 1 a\n")
}

fn source_encodings_do_not_matter() -> Outcome {
    let clean = "main = do\n        let größe = length \"é\\\n        \\→\"\n        print größe -- note\n";
    let variants = [
        clean.as_bytes().to_vec(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replacen("        ", "\t", 1).trim_end().into(),
        [clean.trim_end().as_bytes(), b" caf\xe9"].concat(),
    ];
    let sandbox = Sandbox::with(&[])?;
    variants.iter().try_for_each(|variant| {
        sandbox.write("Main.hs", variant)?;
        run(sandbox.command(IDLER).env("LC_ALL", "C").arg("run").arg(sandbox.path("Main.hs")))?.prints("2\n")
    })
}

fn bytes_that_are_not_utf8_are_placed() -> Outcome {
    let sandbox = Sandbox::with(&[])?;
    sandbox.write("Main.hs", b"-- caf\xe9\nmain = putStrLn \"caf\xe9\"\n")?;
    sandbox.idler("run Main.hs")?.exits(1)?.says(&["Main.hs:2:21", "not UTF-8"])
}

fn deep_nesting_is_refused() -> Outcome {
    let sandbox = Sandbox::with(&[("Main.hs", &format!("main = print {}", "(\n ".repeat(200_000)))])?;
    sandbox.idler("check Main.hs")?.exits(1)?.says(&["nested more than"])
}
