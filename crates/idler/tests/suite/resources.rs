//! What a program meets when memory, file descriptors, the disk or its reader run out.

use crate::sandbox::{Finished, IDLER, Sandbox, ensure, run};
use crate::{Outcome, trials};
use libtest_mimic::{Failed, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        a_full_heap_is_reported,
        a_full_stack_is_reported,
        the_least_limits_leave_room_to_report,
        too_many_open_files_is_an_exception,
        a_full_disk_is_an_exception,
        a_closed_pipe_ends_the_program_quietly,
        no_home_folder_is_needed,
    ]
}

/// Runs a shell command, in which `$0` is idler and `Main.hs` is the program.
fn in_shell(program: &str, script: &str) -> Result<Finished, Failed> {
    run(Sandbox::with(&[("Main.hs", program)])?.command("sh").args(["-c", script, IDLER]))
}

fn a_full_heap_is_reported() -> Outcome {
    let program = "import System.Environment\nmain = getArgs >>= \\[n] -> let xs = [1 .. read n :: Int] in print (length xs + last xs)";
    in_shell(program, r#""$0" run --max-heap 64M Main.hs 1000000"#)?.exits(0)?.prints("2000000\n")?;
    in_shell(program, r#""$0" run --max-heap 64M Main.hs 4000000"#)?.exits(251)?.says(&["eap"])
}

fn a_full_stack_is_reported() -> Outcome {
    let program = "import System.Environment\nf :: Integer -> Integer\nf 0 = 0\nf n = n - f (n - 1)\nmain = getArgs >>= print . f . read . head";
    in_shell(program, r#""$0" run --max-stack 16M Main.hs 100000"#)?.exits(0)?.prints("50000\n")?;
    in_shell(program, r#""$0" run --max-stack 16M Main.hs 4000000"#)?.exits(2)?.says(&["tack"])
}

fn the_least_limits_leave_room_to_report() -> Outcome {
    let deep = "f :: Integer -> Integer\nf 0 = 0\nf n = n - f (n - 1)\nmain = print (f 100000)";
    let wide = "main = print (let xs = [1 .. 300000] in sum xs + length xs)";
    let sandbox = Sandbox::with(&[("Deep.hs", deep), ("Wide.hs", wide)])?;
    ["native", "stg", "tim"].iter().try_for_each(|machine| {
        sandbox
            .idler(&format!("run --machine {machine} --max-stack 1k Deep.hs"))?
            .exits(2)?
            .says(&["stack overflow"])?;
        sandbox.idler(&format!("run --machine {machine} --max-heap 256k Wide.hs"))?.exits(251)?.says(&["heap overflow"])
    })
}

fn too_many_open_files_is_an_exception() -> Outcome {
    let program = "import Control.Monad\nimport System.IO\nimport System.IO.Error\n\
        main = tryIOError (replicateM 500 (openFile \"Main.hs\" ReadMode)) >>= print . either isFullError null";
    in_shell(program, r#"ulimit -n 40 && "$0" run -j2 Main.hs"#)?.exits(0)?.prints("True\n")
}

fn a_full_disk_is_an_exception() -> Outcome {
    let program = "main = writeFile \"/dev/full\" \"text\"";
    in_shell(program, r#""$0" run Main.hs"#)?.exits(1)?.says(&["/dev/full", "No space left on device"])?;
    in_shell("main = mapM_ print [1 ..]", r#""$0" run Main.hs >/dev/full"#)?
        .exits(1)?
        .says(&["<stdout>", "No space left"])
}

fn a_closed_pipe_ends_the_program_quietly() -> Outcome {
    let finished = in_shell("main = mapM_ print [1 ..]", r#""$0" run Main.hs | head -n 2"#)?;
    finished.prints("1\n2\n")?;
    ensure(finished.stderr.is_empty(), || finished.stderr.clone())
}

fn no_home_folder_is_needed() -> Outcome {
    ["env -i", "env -i HOME=/proc", "env -i HOME=Main.hs/missing"].iter().try_for_each(|environment| {
        let finished = in_shell("main = print 1", &format!(r#"{environment} "$0" run Main.hs"#))?;
        finished.exits(0)?.prints("1\n")?;
        ensure(finished.stderr.is_empty(), || finished.stderr.clone())
    })
}
