//! Runs kernels: their machine code on a core, or their source through OpenCL or CUDA.
//!
//! Both are loaded when they are first needed, so idler builds and runs with neither. A process uses one device.
//! Whatever keeps a device from running a kernel, the library runs it on the cores instead.

mod arrays;
mod backend;
mod binaries;
mod calls;
mod cuda;
mod job;
mod loaded;
mod opencl;
mod policy;
mod session;

pub use calls::symbol;
pub use cuda::compile as compile_cuda;

use backend::Backend;
use serde::{Deserialize, Serialize};
use session::{Device, Session};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, OnceLock};

/// Where kernels run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    /// A GPU, where the work pays for the transfer.
    #[default]
    Auto,
    Cpu,
    OpenCl,
    Cuda,
}

impl std::str::FromStr for Choice {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "auto" => Ok(Choice::Auto),
            "cpu" => Ok(Choice::Cpu),
            "opencl" => Ok(Choice::OpenCl),
            "cuda" => Ok(Choice::Cuda),
            _ => Err("expected auto, cpu, opencl or cuda".to_owned()),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Settings {
    pub choice: Choice,
    /// The folder in which compiled kernels are kept.
    pub cache: Option<PathBuf>,
}

struct Chosen {
    settings: Settings,
    workers: usize,
    device: OnceLock<Option<Mutex<Box<dyn Device>>>>,
}

static CHOSEN: OnceLock<Chosen> = OnceLock::new();
static LAUNCHES: AtomicU64 = AtomicU64::new(0);

/// Finding this out takes microseconds, where loading a driver takes a good part of a second.
static MAY_HAVE_GPU: LazyLock<bool> = LazyLock::new(|| {
    ["/dev/nvidiactl", "/dev/kfd", "/dev/dri", "/dev/dxg"].iter().any(|path| Path::new(path).exists())
});

/// Only a process's first choice counts, and without one its kernels run on the cores. A named device must exist.
pub fn choose(settings: Settings, workers: usize) -> Result<(), String> {
    let missing = |name| move |cause| format!("there is no {name} device: {cause}");
    let device = match settings.choice {
        Choice::Auto => OnceLock::new(),
        Choice::Cpu => None.into(),
        Choice::OpenCl => Some(start(opencl::OpenCl::best(false).map_err(missing("OpenCL"))?, &settings)).into(),
        Choice::Cuda => Some(start(cuda::Cuda::first().map_err(missing("CUDA"))?, &settings)).into(),
    };
    CHOSEN.get_or_init(|| Chosen { settings, workers, device });
    Ok(())
}

fn start(backend: impl Backend + 'static, settings: &Settings) -> Mutex<Box<dyn Device>> {
    Mutex::new(Box::new(Session::new(backend, settings.cache.clone())))
}

impl Chosen {
    fn device(&self) -> Option<&Mutex<Box<dyn Device>>> {
        let cuda = || cuda::Cuda::first().map(|it| start(it, &self.settings));
        let opencl = |_| opencl::OpenCl::best(true).map(|it| start(it, &self.settings));
        self.device.get_or_init(|| cuda().or_else(opencl).ok()).as_ref()
    }
}

/// How many kernels a device has run to their end.
pub fn launches() -> u64 {
    LAUNCHES.load(Relaxed)
}

/// A line for each device, or for the reason why there is none of its kind.
pub fn listing(cores: usize) -> String {
    let mut lines = vec![format!("cpu     {cores} cores, 128-bit vectors\n")];
    for (kind, found) in [("opencl", opencl::describe_all()), ("cuda", cuda::describe_all())] {
        let found = found.unwrap_or_else(|cause| vec![format!("none: {cause}")]);
        lines.extend(found.iter().map(|device| format!("{kind:7} {device}\n")));
    }
    lines.concat()
}
