//! The cache must save work, and never give a wrong program.

use crate::sandbox::{Sandbox, ensure};
use crate::{Outcome, trials};
use libtest_mimic::{Failed, Trial};
use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};

pub fn trials() -> Vec<Trial> {
    trials![
        second_run_is_cached,
        no_cache_neither_reads_nor_writes,
        any_changed_input_is_noticed,
        damaged_entries_are_not_used,
        an_entry_under_another_name_is_not_used,
        concurrent_runs_agree,
        an_unusable_folder_is_no_error,
        a_folder_that_is_open_to_all_is_not_used,
        the_oldest_entries_make_room,
        clean_removes_only_what_idler_wrote,
    ]
}

const HELLO: [(&str, &str); 1] = [("Main.hs", "main = putStrLn \"hello\"\n")];

/// Runs `Main.hs`, and checks its output and whether it came from the cache.
fn run_main(sandbox: &Sandbox, flags: &str, output: &str, cached: bool) -> Outcome {
    let finished = sandbox.idler(&format!("run --timings {flags} Main.hs"))?;
    finished.exits(0)?.prints(output)?;
    finished.says(&[if cached { "read the cache" } else { "machine code" }])
}

fn entries(sandbox: &Sandbox) -> Result<Vec<PathBuf>, Failed> {
    Ok(fs::read_dir(&sandbox.cache)?.map(|entry| entry.map(|entry| entry.path())).collect::<Result<_, _>>()?)
}

fn second_run_is_cached() -> Outcome {
    let sandbox = Sandbox::with(&HELLO)?;
    run_main(&sandbox, "", "hello\n", false)?;
    run_main(&sandbox, "-j3", "hello\n", true)?;
    run_main(&sandbox, "-O0", "hello\n", false)
}

fn no_cache_neither_reads_nor_writes() -> Outcome {
    let sandbox = Sandbox::with(&HELLO)?;
    run_main(&sandbox, "--no-cache", "hello\n", false)?;
    run_main(&sandbox, "", "hello\n", false)?;
    run_main(&sandbox, "--no-cache", "hello\n", false)
}

fn any_changed_input_is_noticed() -> Outcome {
    let main =
        "{-# LANGUAGE CPP #-}\nimport A\nimport Data.List (sort)\n#include \"b.h\"\nmain = print (sort [C, B, a])\n";
    let sandbox = Sandbox::with(&[("Main.hs", main), ("A.hs", "module A where a = 1"), ("b.h", "#define B 2")])?;
    run_main(&sandbox, "-DC=7", "[1,2,7]\n", false)?;
    run_main(&sandbox, "-DC=8", "[1,2,8]\n", false)?;
    sandbox.write("A.hs", "module A where a = 3")?;
    run_main(&sandbox, "-DC=8", "[2,3,8]\n", false)?;
    sandbox.write("b.h", "#define B 4")?;
    run_main(&sandbox, "-DC=8", "[3,4,8]\n", false)?;
    sandbox.write("Data/List.hs", "module Data.List where sort = id")?;
    run_main(&sandbox, "-DC=8", "[8,4,3]\n", false)
}

fn damaged_entries_are_not_used() -> Outcome {
    let sandbox = Sandbox::with(&HELLO)?;
    run_main(&sandbox, "", "hello\n", false)?;
    let damages: [fn(&mut Vec<u8>); 4] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.push(0),
        |bytes| {
            let middle = bytes.len() / 2;
            bytes[middle] ^= 1;
        },
    ];
    for damage in damages {
        for path in entries(&sandbox)? {
            let mut bytes = fs::read(&path)?;
            damage(&mut bytes);
            fs::write(&path, bytes)?;
        }
        run_main(&sandbox, "", "hello\n", false)?;
    }
    run_main(&sandbox, "", "hello\n", true)
}

fn an_entry_under_another_name_is_not_used() -> Outcome {
    let sandbox = Sandbox::with(&[("Main.hs", "main = putStrLn \"old\"\n")])?;
    run_main(&sandbox, "", "old\n", false)?;
    let old = entries(&sandbox)?;
    sandbox.write("Main.hs", HELLO[0].1)?;
    run_main(&sandbox, "", "hello\n", false)?;
    for new in entries(&sandbox)?.iter().filter(|entry| !old.contains(entry)) {
        fs::copy(&old[0], new)?;
    }
    run_main(&sandbox, "", "hello\n", false)
}

fn concurrent_runs_agree() -> Outcome {
    let sandbox = Sandbox::with(&HELLO)?;
    std::thread::scope(|scope| {
        let runs = [(); 6].map(|()| scope.spawn(|| sandbox.idler("run Main.hs")?.exits(0)?.prints("hello\n")));
        runs.into_iter().try_for_each(|run| run.join().map_err(|_| "a test thread panicked")?)
    })?;
    let is_temporary = |path: &PathBuf| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    ensure(!entries(&sandbox)?.iter().any(is_temporary), || "a temporary file was left behind".to_string())?;
    run_main(&sandbox, "", "hello\n", true)
}

fn an_unusable_folder_is_no_error() -> Outcome {
    let mut sandbox = Sandbox::with(&HELLO)?;
    sandbox.cache = sandbox.path("Main.hs/cache");
    run_main(&sandbox, "", "hello\n", false)
}

fn a_folder_that_is_open_to_all_is_not_used() -> Outcome {
    let mut sandbox = Sandbox::with(&HELLO)?;
    sandbox.cache = sandbox.path("new/cache");
    run_main(&sandbox, "", "hello\n", false)?;
    ensure(fs::metadata(&sandbox.cache)?.permissions().mode() & 0o077 == 0, || "others may enter it".to_string())?;
    fs::set_permissions(&sandbox.cache, Permissions::from_mode(0o777))?;
    run_main(&sandbox, "", "hello\n", false)
}

fn the_oldest_entries_make_room() -> Outcome {
    let sandbox = Sandbox::with(&HELLO)?;
    let [older, newer] = [1, 2].map(|age| sandbox.cache.join(format!("{age:064}")));
    for (path, seconds) in [(&older, 1), (&newer, 2)] {
        let file = File::create(path)?;
        file.set_len(600 << 20)?;
        file.set_modified(UNIX_EPOCH + Duration::from_secs(seconds))?;
    }
    run_main(&sandbox, "", "hello\n", false)?;
    ensure(!older.exists() && newer.exists(), || "the older entry should have gone, and it alone".to_string())
}

fn clean_removes_only_what_idler_wrote() -> Outcome {
    let sandbox = Sandbox::with(&HELLO)?;
    run_main(&sandbox, "", "hello\n", false)?;
    fs::create_dir_all(sandbox.cache.join("hackage-packages/split-1"))?;
    fs::write(sandbox.cache.join("notes"), "mine")?;
    sandbox.idler("clean")?.exits(0)?;
    ensure(entries(&sandbox)? == [sandbox.cache.join("notes")], || "only the notes should be left".to_string())
}
