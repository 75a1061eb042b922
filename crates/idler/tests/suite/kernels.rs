//! Kernels on devices. A test whose device or compiler is not installed is reported as ignored.

use crate::case::{self, Case};
use crate::programs::shared_sandbox;
use crate::sandbox::{IDLER, Sandbox, ensure, run};
use crate::{Outcome, random_kernels, trials};
use libtest_mimic::{Failed, Trial};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

/// The oldest architecture that every supported NVRTC knows.
const ARCHITECTURE: i32 = 75;

static DEVICES: LazyLock<Vec<u8>> =
    LazyLock::new(|| Command::new(IDLER).arg("devices").output().map(|it| it.stdout).unwrap_or_default());

pub fn lacks(device: &str) -> bool {
    !String::from_utf8_lossy(&DEVICES).lines().any(|line| line.starts_with(device) && !line.contains("none:"))
}

pub fn trials() -> Vec<Trial> {
    let lacks_nvrtc = idler_devices::compile_cuda("", ARCHITECTURE).is_err();
    let mut all = trials![the_dump_gives_lines_and_reasons, a_named_device_must_exist];
    for case in case::find("programs/kernels") {
        for device in ["opencl", "cuda"] {
            let (name, case) = (format!("{}::{device}", case.name), case.clone());
            all.push(Trial::test(name, move || runs_on(&case, device)).with_ignored_flag(lacks(device)));
        }
        let name = format!("{}::nvrtc", case.name);
        all.push(Trial::test(name, move || compiles_for_cuda(&case.source)).with_ignored_flag(lacks_nvrtc));
    }
    for seed in 0..std::env::var("IDLER_RANDOM_KERNELS").ok().and_then(|count| count.parse().ok()).unwrap_or(2) {
        let name = |way| format!("kernels::random_{seed}::{way}");
        all.push(Trial::test(name("cpu"), move || random_program_agrees(seed, "cpu")));
        for device in ["opencl", "cuda"] {
            all.push(
                Trial::test(name(device), move || random_program_agrees(seed, device)).with_ignored_flag(lacks(device)),
            );
        }
        let compiles = move || {
            let sandbox = Sandbox::with(&[("Main.hs", &random_kernels::program(seed))])?;
            compiles_for_cuda(&sandbox.path("Main.hs"))
        };
        all.push(Trial::test(name("nvrtc"), compiles).with_ignored_flag(lacks_nvrtc));
    }
    all
}

/// Gives the output, and how many kernels the device ran.
fn run_on(source: &Path, arguments: &[&str], device: &str) -> Result<(String, u64), Failed> {
    let sandbox = shared_sandbox()?;
    let mut command = sandbox.command(IDLER);
    command.args(["run", "--lint", "--stats-json", "stats.json", "--device", device]).arg(source).args(arguments);
    let finished = run(&mut command)?;
    ensure(finished.exits(0)?.stderr.is_empty(), || finished.stderr.clone())?;
    let stats: serde_json::Value = serde_json::from_slice(&fs::read(sandbox.path("stats.json"))?)?;
    Ok((String::from_utf8(finished.stdout)?, stats["kernels_on_device"].as_u64().ok_or("no count of kernels")?))
}

fn runs_on(case: &Case, device: &str) -> Outcome {
    let (output, launches) = run_on(&case.source, &case.words("args"), device)?;
    ensure(output == fs::read_to_string(case.companion("stdout"))?, || format!("it printed:\n{output}"))?;
    ensure(launches > 0, || "no kernel ran on the device".to_string())
}

fn dump(source: &Path) -> Result<String, Failed> {
    let finished = run(shared_sandbox()?.command(IDLER).args(["dump", "--stage", "kernel"]).arg(source))?;
    Ok(String::from_utf8(finished.exits(0)?.stdout.clone())?)
}

fn compiles_for_cuda(source: &Path) -> Outcome {
    let text = dump(source)?;
    ensure(text.contains("KERNEL void"), || format!("there is no kernel in:\n{text}"))?;
    idler_devices::compile_cuda(&text, ARCHITECTURE)?;
    Ok(())
}

fn random_program_agrees(seed: u64, device: &str) -> Outcome {
    let text = random_kernels::program(seed);
    let sandbox = Sandbox::with(&[("Main.hs", &text)])?;
    let source = sandbox.path("Main.hs");
    let (output, launches) = run_on(&source, &[], device)?;
    ensure(output.starts_with("[]\n"), || format!("these differ from the sequential loop:\n{output}\n{text}"))?;
    if device == "cpu" {
        return ensure(launches == 0, || "a kernel ran on a device".to_string());
    }
    ensure(launches >= random_kernels::LAUNCHES, || format!("only {launches} kernels ran on the device:\n{text}"))?;
    ensure(output == run_on(&source, &[], "cpu")?.0, || format!("the fold or the scan differs from the CPU's:\n{text}"))
}

fn the_dump_gives_lines_and_reasons() -> Outcome {
    let dump_of = |name| {
        let case = case::find("programs/kernels").into_iter().find(|case| case.name.ends_with(name));
        dump(&case.ok_or("the case is missing")?.source)
    };
    let text = dump_of("beyond-kernels")?;
    let reason = "beyond-kernels.hs:15:18: generate\n// This cannot run on a device";
    ensure(text.contains(reason) && text.contains("`fibonacci` calls itself"), || text.clone())?;
    let text = dump_of("functions")? + &dump_of("fusion")?;
    ensure(!text.contains("cannot run") && text.contains("takes 8 at a time"), || text.clone())
}

fn a_named_device_must_exist() -> Outcome {
    let sandbox = Sandbox::with(&[("Main.hs", "main = print 1\n"), ("no-drivers/empty", "")])?;
    let idler = |arguments: &str| {
        let mut command = sandbox.command(IDLER);
        command.env("OCL_ICD_VENDORS", sandbox.path("no-drivers")).env_remove("OCL_ICD_FILENAMES");
        run(command.env("CUDA_VISIBLE_DEVICES", "").args(arguments.split(' ')))
    };
    idler("run --device opencl Main.hs")?.exits(1)?.says(&["there is no OpenCL device"])?;
    idler("run Main.hs +RTS --device cuda")?.exits(1)?.says(&["there is no CUDA device"])?;
    idler("run --device abacus Main.hs")?.exits(2)?.says(&["expected auto, cpu, opencl or cuda"])?;
    idler("run --device auto Main.hs")?.exits(0)?.prints("1\n")?;
    let listing = String::from_utf8(idler("devices")?.stdout)?;
    ensure(listing.starts_with("cpu ") && listing.matches("none: ").count() == 2, || listing.clone())
}
