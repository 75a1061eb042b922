//! Finding modules: beside the program, under `-i`, and in packages.

use crate::sandbox::Sandbox;
use crate::{Outcome, trials};
use libtest_mimic::Trial;

pub fn trials() -> Vec<Trial> {
    trials![
        line_ends_and_capitals_do_not_matter,
        finds_modules_beside_and_under_folders,
        a_module_shadows_the_librarys,
        a_missing_module_lists_the_places,
        a_file_must_hold_its_module,
        runs_a_cabal_project,
        adds_a_package,
        a_missing_package_is_named,
        runs_the_packages_of_a_workspace,
        reads_package_yaml,
        runs_test_suites,
        a_boot_file_breaks_a_cycle,
    ]
}

fn finds_modules_beside_and_under_folders() -> Outcome {
    let sandbox = Sandbox::with(&[
        ("app/Main.hs", "import Near\nimport Far.Away\nmain = print (near, far)\n"),
        ("app/Near.lhs", "Prose.\n\n> module Near where\n> near = 'n'\n"),
        ("lib/Far/Away.hs", "module Far.Away where\nimport Far.Off\nfar = off\n"),
        ("lib/Far/Off.hs", "module Far.Off where\noff = 'f'\n"),
    ])?;
    sandbox.idler("run -inone:lib app/Main.hs")?.exits(0)?.prints("('n','f')\n")?;
    sandbox.idler("check lib/Far/Away.hs")?.exits(0)?.prints("")
}

/// The library's `Data.Map` goes on using the library's `Data.Maybe`.
fn a_module_shadows_the_librarys() -> Outcome {
    let main = "import Data.Maybe\nimport qualified Data.Map as M\n\
                main = print (Data.Maybe.fromMaybe, M.findWithDefault 'a' 1 M.empty, twice)\n";
    let maybe =
        "module Data.Maybe (module Data.Maybe) where\nfromMaybe = \"mine\"\ntwice = Data.Maybe.fromMaybe ++ \"!\"\n";
    let sandbox = Sandbox::with(&[("Main.hs", main), ("Data/Maybe.hs", maybe)])?;
    sandbox.idler("run Main.hs")?.exits(0)?.prints("(\"mine\",'a',\"mine!\")\n")
}

fn a_missing_module_lists_the_places() -> Outcome {
    let sandbox = Sandbox::with(&[("Main.hs", "import A.B\nmain = return ()\n"), ("lib/A/B.y", "")])?;
    sandbox.idler("run -i lib Main.hs")?.exits(1)?.says(&["Main.hs:1:8", " A/B.hs", "lib/A/B.lhs", "happy"])
}

fn a_file_must_hold_its_module() -> Outcome {
    let sandbox = Sandbox::with(&[("Main.hs", "import A\nmain = return ()\n"), ("A.hs", "module B where\n")])?;
    sandbox.idler("run Main.hs")?.exits(1)?.says(&["A.hs:1:8", "holds `B`"])
}

const GREETER: [(&str, &str); 4] = [
    (
        "greeter/greeter.cabal",
        "cabal-version: 2.2
name: greeter
version: 1.2.3
common shared
  default-language: Haskell2010
  default-extensions: LambdaCase, CPP
  ghc-options: -Wall -funheard-of
  build-depends: base >= 4 && < 4.1, imported-by-nothing
library
  import: shared
  hs-source-dirs: src
  exposed-modules: Greeter
  if os(windows)
    cpp-options: -DWORD=\"howdy\"
  else
    cpp-options: -DWORD=hello
executable greet
  import: shared
  hs-source-dirs: app
  main-is: Greet.hs
  build-depends: greeter
test-suite greeter-test
  main-is: Test.hs
",
    ),
    (
        "greeter/src/Greeter.hs",
        "module Greeter where\ngreet = \\case { \"\" -> WORD; name -> WORD ++ ' ' : name }\nhello = \"hello\"\n",
    ),
    (
        "greeter/app/Greet.hs",
        "import Data.Version\nimport Greeter\nimport Paths_greeter\nmain = putStrLn (greet (showVersion version))\n",
    ),
    ("greeter/Test.hs", "import Greeter\nmain = print (greet \"\")\n"),
];

fn runs_a_cabal_project() -> Outcome {
    let sandbox = Sandbox::with(&GREETER)?;
    sandbox.idler("run greeter")?.exits(0)?.prints("hello 1.2.3\n")?;
    sandbox.idler("run --target greeter-test greeter")?.exits(0)?.prints("\"hello\"\n")?;
    sandbox.idler("run --target other greeter")?.exits(2)?.says(&["greet, greeter-test"])
}

fn adds_a_package() -> Outcome {
    let sandbox = Sandbox::with(&GREETER)?;
    sandbox.write("Main.hs", "import Greeter\nmain = putStrLn (greet \"you\")\n")?;
    sandbox.idler("run --package greeter Main.hs")?.exits(0)?.prints("hello you\n")
}

fn a_missing_package_is_named() -> Outcome {
    let sandbox = Sandbox::with(&GREETER)?;
    sandbox.write("greeter/app/Greet.hs", "import Data.Aeson\nimport Unheard.Of\nmain = return ()\n")?;
    sandbox.idler("run greeter")?.exits(1)?.says(&["the package aeson", "the package imported-by-nothing is missing"])
}

/// Each package has a `Words` of its own.
fn runs_the_packages_of_a_workspace() -> Outcome {
    let sandbox = Sandbox::with(&[
        ("cabal.project", "packages: app/\n          libs/*/*.cabal\npackage one\n  flags: +loud\n"),
        ("app/app.cabal", "name: app\nexecutable app\n main-is: Main.hs\n build-depends: one\n"),
        ("app/Main.hs", "import One\nimport Words\nmain = print (one, word)\n"),
        ("app/Words.hs", "module Words where\nword = 'a'\n"),
        (
            "libs/one/one.cabal",
            "name: one\nflag loud\n default: False\nlibrary\n exposed-modules: One\n if flag(loud)\n  cpp-options: -DLOUD\n",
        ),
        ("libs/one/One.hs", "{-# LANGUAGE CPP #-}\nmodule One where\nimport Words\n#ifdef LOUD\none = word\n#endif\n"),
        ("libs/one/Words.hs", "module Words where\nword = True\n"),
    ])?;
    sandbox.idler("run -O0 .")?.exits(0)?.prints("(True,'a')\n")?;
    sandbox.idler("run -O0 app")?.exits(0)?.prints("(True,'a')\n")
}

fn reads_package_yaml() -> Outcome {
    let description = "name: tool\nversion: 1.10\ndefault-extensions: [LambdaCase]\nlibrary:\n  source-dirs: src\n\
        executables:\n  tool-exe:\n    main: Main.hs\n    dependencies: tool\n    when:\n    - condition: os(linux)\n      source-dirs: app\n";
    let sandbox = Sandbox::with(&[
        ("stack.yaml", "resolver: lts-19.33\n"),
        ("package.yaml", description),
        ("src/Lib.hs", "module Lib where\nsay = \\case () -> \"yes\"\n"),
        (
            "app/Main.hs",
            "import Lib\nimport Paths_tool\nimport Data.Version\nmain = putStrLn (say () ++ showVersion version)\n",
        ),
    ])?;
    sandbox.idler("run -O0 .")?.exits(0)?.prints("yes1.10\n")
}

fn runs_test_suites() -> Outcome {
    let sandbox = Sandbox::with(&[
        ("p/p.cabal", "name: p\ntest-suite bad\n main-is: Bad.hs\ntest-suite good\n main-is: Good.hs\n"),
        ("p/Bad.hs", "main = fail \"no\"\n"),
        ("p/Good.hs", "import System.Environment\nmain = getArgs >>= mapM readFile >>= putStr . concat\n"),
        ("p/data", "in its folder\n"),
    ])?;
    let all = sandbox.idler("test -O0 p -- data")?;
    all.exits(1)?.prints("in its folder\n")?;
    all.says(&["bad: FAILED", "good: passed", "1 passed, 1 failed"])?;
    sandbox.idler("test -O0 --target good p")?.exits(0)?.says(&["1 passed, 0 failed"])
}

fn a_boot_file_breaks_a_cycle() -> Outcome {
    let sandbox = Sandbox::with(&[
        ("Main.hs", "import Even\nmain = print (map isEven [3, 4])\n"),
        ("Even.hs", "module Even where\nimport Odd\nisEven :: Int -> Bool\nisEven n = n == 0 || isOdd (n - 1)\n"),
        ("Even.hs-boot", "module Even where\nisEven :: Int -> Bool\n"),
        ("Odd.hs", "module Odd where\nimport {-# SOURCE #-} Even\nisOdd n = n /= 0 && isEven (n - 1)\n"),
    ])?;
    sandbox.idler("run Main.hs")?.exits(0)?.prints("[False,True]\n")?;
    sandbox.write("Even.hs-boot", "module Even where\nisEven :: Integer -> Bool\n")?;
    sandbox.idler("run Main.hs")?.exits(1)?.says(&["Even.hs"])
}

fn line_ends_and_capitals_do_not_matter() -> Outcome {
    let cabal = "name: p\nversion: 1\nexecutable p\n  main-is: Main.hs\n  default-extensions: LambdaCase\n";
    [("p.cabal", "\r\n"), ("p.cabal", "\r"), ("P.CABAL", "\n")].iter().try_for_each(|(name, line_end)| {
        let files = [(*name, &*cabal.replace('\n', line_end)), ("Main.hs", "main = print ((\\case 1 -> 2) 1)")];
        Sandbox::with(&files)?.idler("run .")?.exits(0)?.prints("2\n")
    })
}
