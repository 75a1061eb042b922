//! `idler repl`, given its input through a pipe.

use crate::Outcome;
use crate::machines::has;
use crate::programs::shared_sandbox;
use crate::sandbox::{Finished, IDLER, Sandbox, ensure, run};
use libtest_mimic::{Failed, Trial};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

pub fn trials() -> Vec<Trial> {
    crate::trials![
        evaluates_and_keeps_bindings,
        survives_errors,
        describes_names,
        loads_and_reloads,
        keeps_values_through_collections,
        returns_to_the_prompt_at_ctrl_c,
        takes_input_as_options,
    ]
}

fn session(sandbox: &Sandbox, arguments: &str, input: &str) -> Result<Finished, Failed> {
    sandbox.write("input", input)?;
    let mut command = sandbox.command(IDLER);
    run(command.args(["repl", "--lint"]).args(arguments.split_whitespace()).stdin(File::open(sandbox.path("input"))?))
}

/// The expected output is GHCi's.
fn evaluates_and_keeps_bindings() -> Outcome {
    let input = "\u{feff}1 + 2\r\nit * 2\nimport Data.IORef\nimport qualified Data.List as L\n\
                 r <- newIORef (0 :: Int)\nlet bump = modifyIORef r (+ 1)\nbump >> bump\nreadIORef r\n\
                 (a, b) <- return (L.sort \"ba\", [])\na <- return (a ++ \"c\")\na\n\
                 map = 'm'\nf = [map]\nmap = 'n'\n(f, map)\n\n-- a comment\n\
                 :{\ndata T = A | B deriving (Show, Eq)\nflipped A = B\nflipped B = A\n:}\n\
                 t <- return (flipped A)\ndata T = A deriving Show\n(t, A)\n\
                 name <- getLine\nfor the program\nname\nreverse []\n:quit\n4\n";
    session(&shared_sandbox()?, "", input)?
        .exits(0)?
        .prints("3\n6\n2\n\"abc\"\n(\"m\",'n')\n(B,A)\n\"for the program\"\n[]\n")
}

fn survives_errors() -> Outcome {
    let input = "x <- return 'x'\nnot y\n1 +\nid\nx <- ioError (userError \"no\")\nJust x <- return (Nothing :: Maybe Int)\n\
                 import Missing\n:frobnicate\n1 : 2 : error \"midway\"\nlet loop = 1 + loop :: Int\nloop\n\
                 foldr (-) 0 [1 .. 10 ^ 7]\nx\n";
    let finished = session(&shared_sandbox()?, "--max-stack 1M", input)?;
    finished.exits(0)?.prints("[1,2'x'\n")?;
    finished.says(&[
        "<interactive>:1:5: error: ",
        "1 | not y\n",
        "ends too early",
        "Show",
        "*** Exception: user error (no)",
    ])?;
    finished.says(&[
        "cannot find the module `Missing`",
        "no command `:frobnicate`",
        "midway",
        "<<loop>>",
        "stack overflow",
    ])?;
    ensure(!finished.stderr.to_lowercase().contains("repl'"), || finished.stderr.clone())
}

fn describes_names() -> Outcome {
    let input = ":type foldr\n:t \\x -> (x, x + 1)\n:t (++)\n:info Maybe Functor + () (,) [] (:)\n\
                 data P a = P { age :: Int, more :: [a] } deriving Eq\n:i P\n";
    let finished = session(&shared_sandbox()?, "", input)?;
    has(
        &String::from_utf8_lossy(&finished.exits(0)?.stdout),
        &[
            "foldr :: Foldable t => (a -> b -> b) -> b -> t a -> b\n",
            "\\x -> (x, x + 1) :: Num a => a -> (a, a)\n",
            "(++) :: [a] -> [a] -> [a]\n",
            "data Maybe a = Nothing | Just a\n",
            "instance Eq a => Eq (Maybe a)\n",
            "class Functor f where\n  fmap :: (a -> b) -> f a -> f b\n",
            "instance Functor IO\n",
            "infixl 6 +\n",
            "instance Monoid ()\n",
            "instance Functor ((,) a)\n",
            "instance Functor []\n",
            "infixr 5 :\n",
            "data P a = P {age :: Int, more :: [a]}\n",
            "instance Eq a => Eq (P a)\n",
        ],
    )
}

fn loads_and_reloads() -> Outcome {
    let sandbox = shared_sandbox()?;
    sandbox.write("Shapes.hs", "module Shapes (area) where\narea side = side * side :: Int\n")?;
    let main = "import Shapes\nimport System.Environment\nhidden = area 3\nmain = getArgs >>= print\n";
    sandbox.write("Main.hs", main)?;
    let input = "import Data.Char\n(hidden, area 2)\n:main a \"b c\"\n\
                 writeFile \"Shapes.hs\" \"module Shapes where\\narea side = side + 1 :: Int\"\n:reload\nchr (hidden + 60)\n\
                 writeFile \"Shapes.hs\" \"module Shapes where\\narea = nonsense\"\n:r\nhidden\n:load\nhidden\n";
    let finished = session(&sandbox, "Main.hs", input)?;
    finished.exits(0)?.prints("(9,4)\n[\"a\",\"b c\"]\nLoaded Shapes, Main.\n'@'\n4\nNo module is loaded.\n")?;
    finished.says(&["Shapes.hs:2:8: error", "`hidden` is not in scope"])
}

/// Closures, thunks and a blocked thread that one image made are moved and run while a later one is running.
fn keeps_values_through_collections() -> Outcome {
    let input = "import Control.Concurrent\nimport Debug.Trace\nimport System.Mem\n\
                 let squares = trace \"once\" (map (^ 2) [1 ..]) :: [Integer]\nsquares !! 20000\n\
                 [question, answer] <- sequence [newEmptyMVar, newEmptyMVar :: IO (MVar Int)]\n\
                 _ <- forkIO (takeMVar question >>= putMVar answer . (+ 1))\n\
                 add <- return ((+) (sum (take 3 squares)))\nperformGC\nlength (show (product [1 .. 3000]))\nperformGC\n\
                 putMVar question 41 >> takeMVar answer\n(add 1, squares !! 30000)\n";
    let finished = session(&shared_sandbox()?, "-j2", input)?;
    finished.exits(0)?.prints("400040001\n9131\n42\n(15,900060001)\n")?;
    ensure(finished.stderr == "once\n", || finished.stderr.clone())
}

fn returns_to_the_prompt_at_ctrl_c() -> Outcome {
    let sandbox = shared_sandbox()?;
    let mut child = sandbox
        .command(IDLER)
        .arg("repl")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let input = "import System.IO\nx <- return 7\nputStrLn \"looping\" >> hFlush stdout >> print (length [1 :: Integer ..])\nx\n";
    child.stdin.take().ok_or("no pipe")?.write_all(input.as_bytes())?;
    let (mut output, mut text) = (BufReader::new(child.stdout.take().ok_or("no pipe")?), String::new());
    output.read_line(&mut text)?;
    // SAFETY: the call touches no memory, and the child has not been waited for.
    unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGINT) };
    output.read_to_string(&mut text)?;
    let finished = child.wait_with_output()?;
    ensure(text == "looping\n7\n" && finished.stderr == b"Interrupted.\n" && finished.status.success(), || {
        format!("{text} {finished:?}")
    })
}

fn takes_input_as_options() -> Outcome {
    let sandbox = shared_sandbox()?;
    sandbox.idler("repl -e x=6 -e x*7")?.exits(0)?.prints("42\n")?;
    sandbox.idler("repl -e 1 -e head[] -e 2")?.exits(1)?.prints("1\n")?;
    sandbox.idler("repl -e nonsense")?.exits(1)?.says(&["not in scope"])
}
