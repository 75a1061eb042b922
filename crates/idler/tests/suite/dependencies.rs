//! Choosing, downloading, locking and vendoring packages, against a mirror on the loopback interface.

use crate::mirror::{Mirror, archive};
use crate::sandbox::{Sandbox, ensure};
use crate::{Outcome, trials};
use libtest_mimic::{Failed, Trial};
use std::fs;

pub fn trials() -> Vec<Trial> {
    trials![
        fetches_only_what_imports_reach,
        a_locked_project_needs_no_network,
        chooses_pins_then_the_snapshot_then_the_newest,
        a_script_names_its_packages,
        turns_off_flags_that_need_c_or_template_haskell,
        refuses_what_it_cannot_build,
        refuses_bad_archives,
        a_broken_download_leaves_nothing,
        a_folder_that_is_not_whole_is_not_taken_for_a_package,
        simultaneous_runs_agree,
    ]
}

const ARCHIVE: &str = "/package/upper-1.0/upper-1.0.tar.gz";

/// `app` needs `upper`, which needs `lower`. All three have a module `Hidden`.
fn project() -> Result<(Sandbox, Mirror), Failed> {
    let mirror = Mirror::start(&["upper-1.0", "lower-1.0", "unused-1.0"])?;
    let upper = "{-# LANGUAGE CPP #-}\nmodule Upper where\nimport Lower\nimport Hidden\n\
                 #if MIN_VERSION_lower(1,1,0)\nupper = hidden : lower ++ \"+\"\n#else\nupper = hidden : lower\n#endif\n";
    let sources = [("Upper.hs", upper), ("Hidden.hs", "module Hidden where\nhidden = 'u'\n")];
    mirror.publish("upper-1.0", "library\n exposed-modules: Upper\n build-depends: base, unused, lower\n", &sources)?;
    mirror.publish("unused-1.0", "library\n exposed-modules: Unused\n", &[])?;
    for (version, base) in [("1.0", "4"), ("1.1", "4"), ("1.2", "4"), ("1.3", "4.18"), ("2.0", "4")] {
        let hidden = format!("module Hidden where\nhidden = \"{version}\"\n");
        let sources = [("Lower.hs", "module Lower where\nimport Hidden\nlower = hidden\n"), ("Hidden.hs", &hidden)];
        let description = format!("library\n exposed-modules: Lower\n build-depends: base >= {base}\n");
        mirror.publish(&format!("lower-{version}"), &description, &sources)?;
    }
    mirror.put("/package/lower/preferred.json", r#"{"normal-version": ["2.0", "1.3", "1.2", "1.1", "1.0"]}"#);
    let mut sandbox = Sandbox::with(&[
        ("app.cabal", "name: app\nexecutable app\n main-is: Main.hs\n build-depends: base, unused, upper\n"),
        ("Main.hs", "import Upper\nimport Hidden\nmain = putStrLn (hidden : upper)\n"),
        ("Hidden.hs", "module Hidden where\nhidden = 'a'\n"),
    ])?;
    sandbox.mirror.clone_from(&mirror.address);
    Ok((sandbox, mirror))
}

fn fetches_only_what_imports_reach() -> Outcome {
    let (sandbox, mirror) = project()?;
    sandbox.idler("run --offline .")?.exits(1)?.says(&["the package upper is missing", "--offline"])?;
    ensure(mirror.contents().requests.is_empty(), || "--offline made a request".to_string())?;
    let first = sandbox.idler("run .")?;
    first.exits(0)?.prints("au1.0\n")?;
    first.says(&["downloading upper-1.0"])?;
    let archives: Vec<String> = mirror.contents().requests.drain(..).filter(|it| it.ends_with(".gz")).collect();
    ensure(archives == [ARCHIVE, "/package/lower-1.0/lower-1.0.tar.gz"], || format!("it fetched {archives:?}"))?;
    sandbox.write("Main.hs", "import Upper\nmain = putStrLn upper\n")?;
    sandbox.idler("run -O0 .")?.exits(0)?.prints("u1.0\n")?;
    // Checking is another goal, so modules of which only outlines were read are compiled after all.
    sandbox.idler("check .")?.exits(0)?;
    ensure(mirror.contents().requests.is_empty(), || "the second run made a request".to_string())
}

fn a_locked_project_needs_no_network() -> Outcome {
    let (mut sandbox, mirror) = project()?;
    sandbox.idler("vendor")?.exits(0)?.says(&["vendor/upper-1.0", "vendor/lower-1.0"])?;
    let lock = fs::read_to_string(sandbox.path("idler.lock"))?;
    ensure(lock.contains("\nlower-1.0 sha256:") && lock.contains("\nupper-1.0 sha256:"), || lock.clone())?;
    sandbox.cache = sandbox.path("empty cache");
    sandbox.idler("run -O0 --offline .")?.exits(0)?.prints("au1.0\n")?;
    fs::remove_dir_all(sandbox.path("vendor"))?;
    mirror.put("/snapshot.yaml", "packages:\n- hackage: lower-2.0\n");
    sandbox.idler("run -O0 .")?.exits(0)?.prints("au1.0\n")
}

fn chooses_pins_then_the_snapshot_then_the_newest() -> Outcome {
    let (sandbox, _mirror) = project()?;
    let version_for = |bounds: &str, expected: &str| {
        _ = fs::remove_file(sandbox.path("idler.lock"));
        sandbox.write(
            "app.cabal",
            format!("name: app\nexecutable app\n main-is: Main.hs\n build-depends: lower {bounds}\n"),
        )?;
        sandbox.write("Main.hs", "import Lower\nmain = putStr lower\n")?;
        sandbox.idler("run -O0 .")?.exits(0)?.prints(expected)
    };
    version_for("< 3", "1.0")?;
    // 1.3 needs a newer base.
    version_for(">= 1.1 && < 2", "1.2")?;
    sandbox.write("stack.yaml", "extra-deps:\n- lower-2.0@rev:0\n")?;
    version_for("", "2.0")?;
    sandbox.write("cabal.project", "packages: .\nconstraints: any.lower ==1.1\n")?;
    version_for("", "1.1")?;
    sandbox.write("app.cabal", "name: app\nexecutable app\n main-is: Main.hs\n build-depends: upper\n")?;
    sandbox.write("Main.hs", "import Upper\nmain = putStr upper\n")?;
    sandbox.idler("run -O0 .")?.exits(0)?.prints("u1.1+")
}

fn a_script_names_its_packages() -> Outcome {
    let (sandbox, _mirror) = project()?;
    for header in
        ["{- cabal:\nbuild-depends: base\n  , lower ^>= 1.0\n-}", "-- stack --resolver lts-19 script --package lower"]
    {
        sandbox.write(
            "one/script",
            format!("#!/usr/bin/env -S idler run\n{header}\nimport Lower\nmain = putStr lower\n"),
        )?;
        sandbox.idler("run -O0 one/script")?.exits(0)?.prints("1.0")?;
    }
    sandbox.write("one/script", "{- cabal: build-depends: nonesuch -}\nimport Lower\n")?;
    sandbox.idler("check one/script")?.exits(1)?.says(&["there is no package named nonesuch"])
}

fn turns_off_flags_that_need_c_or_template_haskell() -> Outcome {
    let (sandbox, mirror) = project()?;
    let description = "flag c\nflag th\n manual: True\nlibrary\n exposed-modules: Lower\n if flag(c)\n  c-sources: fast.c\n \
        if flag(th)\n  build-depends: template-haskell\n else\n  cpp-options: -DPLAIN\n";
    let lower = "{-# LANGUAGE CPP #-}\nmodule Lower where\n#if defined(PLAIN) && !defined(MIN_VERSION_template_haskell)\nlower = \"plain\"\n#endif\n";
    mirror.publish("lower-1.0", description, &[("Lower.hs", lower)])?;
    sandbox.idler("run -O0 .")?.exits(0)?.prints("auplain\n")
}

fn refuses_what_it_cannot_build() -> Outcome {
    let plain = "module Lower where\n";
    for (description, source, reason) in [
        ("library\n exposed-modules: Lower\n c-sources: a.c\n", plain, "C sources"),
        ("build-type: Custom\nlibrary\n exposed-modules: Lower\n", plain, "custom Setup"),
        (
            "library\n exposed-modules: Lower\n",
            "{-# LANGUAGE TemplateHaskell #-}\nmodule Lower where\n",
            "TemplateHaskell",
        ),
        (
            "library\n exposed-modules: Lower\n extensions: TemplateHaskell\n",
            "module Lower where\nderive ''T\n",
            "Template Haskell",
        ),
        (
            "library\n exposed-modules: Lower\n",
            "module Lower where\nimport Language.Haskell.TH\nlower = reify\n",
            "Template Haskell",
        ),
    ] {
        let (sandbox, mirror) = project()?;
        mirror.publish("lower-1.0", description, &[("Lower.hs", source)])?;
        sandbox.idler("run .")?.exits(1)?.says(&["cannot build", reason, "app needs upper needs lower"])?;
    }
    Ok(())
}

fn nothing_is_unpacked(sandbox: &Sandbox) -> Outcome {
    let folders =
        fs::read_dir(sandbox.cache.join("hackage-packages"))?.flatten().map(|it| it.path()).filter(|it| it.is_dir());
    let left: Vec<_> = folders.collect();
    ensure(left.is_empty(), || format!("{left:?} was left"))
}

fn refuses_bad_archives() -> Outcome {
    let (sandbox, mirror) = project()?;
    sandbox.write("idler.lock", "upper-1.0 sha256:0123\n")?;
    sandbox.idler("run .")?.exits(1)?.says(&[ARCHIVE, "idler.lock asks for 0123"])?;
    sandbox.write("idler.lock", "upper\n")?;
    sandbox.idler("run .")?.exits(1)?.says(&["idler.lock:1"])?;
    fs::remove_file(sandbox.path("idler.lock"))?;
    let mut damaged = mirror.contents().files[ARCHIVE].clone();
    let checksum = damaged.len() - 8;
    damaged[checksum] ^= 1;
    mirror.put(ARCHIVE, damaged);
    sandbox.idler("run .")?.exits(1)?.says(&[ARCHIVE, "checksum"])?;
    for (path, size, reason) in [
        ("upper-1.0/../../escaped", 0, "leaves its folder"),
        ("/escaped", 0, "leaves its folder"),
        ("other-1.0/A.hs", 0, "leaves its folder"),
        ("upper-1.0/huge", 1 << 40, "more than 256 MB"),
    ] {
        mirror.put(ARCHIVE, archive(&[(path.to_string(), size, "")])?);
        sandbox.idler("run .")?.exits(1)?.says(&[ARCHIVE, reason])?;
    }
    nothing_is_unpacked(&sandbox)
}

fn a_broken_download_leaves_nothing() -> Outcome {
    let (sandbox, mirror) = project()?;
    mirror.contents().cuts_archives = true;
    sandbox.idler("run .")?.exits(1)?.says(&[&format!("cannot download {}{ARCHIVE}", mirror.address)])?;
    nothing_is_unpacked(&sandbox)?;
    mirror.contents().cuts_archives = false;
    sandbox.idler("run -O0 .")?.exits(0)?.prints("au1.0\n")
}

fn a_folder_that_is_not_whole_is_not_taken_for_a_package() -> Outcome {
    let (sandbox, _mirror) = project()?;
    sandbox.write("vendor/upper-1.0/notes", "")?;
    sandbox.idler("vendor")?.exits(1)?.says(&["vendor/upper-1.0 is in the way"])?;
    fs::remove_file(sandbox.path("idler.lock"))?;
    fs::remove_file(sandbox.cache.join("hackage-packages/upper-1.0/archive.sha256"))?;
    sandbox.idler("check .")?.exits(1)?.says(&["hackage-packages/upper-1.0 is in the way"])
}

fn simultaneous_runs_agree() -> Outcome {
    let (sandbox, _mirror) = project()?;
    std::thread::scope(|scope| {
        let runs = [(); 3].map(|()| scope.spawn(|| sandbox.idler("run -O0 .")?.exits(0)?.prints("au1.0\n")));
        runs.into_iter().try_for_each(|run| run.join().map_err(|_| "a run panicked")?)
    })
}
