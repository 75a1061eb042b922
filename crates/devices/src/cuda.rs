//! CUDA, through its driver and NVRTC.

use crate::backend::{Backend, Fault, GROUP, Parameter, gigabytes};
use cudarc::driver::result::{self as driver, DriverError};
use cudarc::driver::sys::{self, CUdevice_attribute::*};
use cudarc::nvrtc::{result as nvrtc, sys as nvrtc_sys};
use idler_abi::kernel::Descriptor;
use std::ffi::{CString, c_void};

/// Arithmetic as on the cores: no fused multiply-add, denormals kept, division and roots correctly rounded.
const OPTIONS: [&str; 5] = ["--fmad=false", "--ftz=false", "--prec-div=true", "--prec-sqrt=true", "--disable-warnings"];

pub struct Cuda {
    context: Context,
    /// Its compute capability, such as 90.
    architecture: i32,
    memory: usize,
}

#[derive(Clone, Copy)]
struct Context(sys::CUcontext);
pub struct Function(sys::CUfunction);
pub struct Buffer(sys::CUdeviceptr, Context);

// SAFETY: any thread may use a context, and what belongs to it, once it has made that context current.
unsafe impl Send for Context {}
// SAFETY: as above.
unsafe impl Send for Function {}

impl Context {
    fn enter(self) -> Result<(), DriverError> {
        // SAFETY: it is never released.
        unsafe { driver::ctx::set_current(self.0) }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: this owns the memory, and no kernel is running.
        _ = self.1.enter().and_then(|()| unsafe { driver::free_sync(self.0) });
    }
}

fn explain(error: DriverError) -> String {
    format!("{:?}", error.0)
}

impl From<DriverError> for Fault {
    fn from(error: DriverError) -> Self {
        if error.0 == sys::CUresult::CUDA_ERROR_OUT_OF_MEMORY {
            Fault::OutOfMemory
        } else {
            Fault::Other(explain(error))
        }
    }
}

fn require_nvrtc() -> Result<(), String> {
    // SAFETY: this only tries to load the library. Without it, any other call would panic.
    if unsafe { nvrtc_sys::is_culib_present() } { Ok(()) } else { Err("libnvrtc is not installed".to_owned()) }
}

fn find_all() -> Result<Vec<sys::CUdevice>, String> {
    // SAFETY: as for NVRTC.
    if !unsafe { sys::is_culib_present() } {
        return Err("NVIDIA's driver is not installed".to_owned());
    }
    let count = driver::init().and_then(|()| driver::device::get_count()).map_err(explain)?;
    if count == 0 {
        return Err("the driver offers none".to_owned());
    }
    require_nvrtc()?;
    (0..count).map(driver::device::get).collect::<Result<_, _>>().map_err(explain)
}

/// The compute capability and the memory.
fn examine(device: sys::CUdevice) -> Result<(i32, usize), DriverError> {
    // SAFETY: the driver gave this device.
    unsafe {
        let major = driver::device::get_attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
        let minor = driver::device::get_attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?;
        Ok((10 * major + minor, driver::device::total_mem(device)?))
    }
}

pub fn describe_all() -> Result<Vec<String>, String> {
    let describe = |device| {
        let (architecture, memory) = examine(device)?;
        Ok(format!("{} (GPU, {}, sm_{architecture})", driver::device::get_name(device)?, gigabytes(memory as u64)))
    };
    find_all()?.into_iter().map(describe).collect::<Result<_, _>>().map_err(explain)
}

/// The newest architecture that NVRTC knows, up to this one.
fn newest_known(architecture: i32) -> Result<i32, nvrtc::NvrtcError> {
    let mut count = 0;
    // SAFETY: the list has room for as many as NVRTC says that there are.
    let known = unsafe {
        nvrtc_sys::nvrtcGetNumSupportedArchs(&mut count).result()?;
        let mut known = vec![0; count as usize];
        nvrtc_sys::nvrtcGetSupportedArchs(known.as_mut_ptr()).result()?;
        known
    };
    Ok(known.into_iter().filter(|&it| it <= architecture).max().unwrap_or(architecture))
}

/// Needs no GPU. It gives machine code, which a driver older than NVRTC can load too, or PTX for a GPU that is newer.
pub fn compile(source: &str, architecture: i32) -> Result<Vec<u8>, String> {
    require_nvrtc()?;
    let source = CString::new(source).map_err(|error| error.to_string())?;
    let known = newest_known(architecture).map_err(|error| error.to_string())?;
    let target = format!("--gpu-architecture={}_{known}", if known == architecture { "sm" } else { "compute" });
    let program = nvrtc::create_program(&source, None).map_err(|error| error.to_string())?;
    let bytes = |text: Vec<std::ffi::c_char>| text.into_iter().map(|it| it as u8).collect::<Vec<_>>();
    // SAFETY: the program is destroyed only at the end, and the binary has the size that NVRTC gives.
    unsafe {
        let binary = nvrtc::compile_program(program, &[&OPTIONS[..], &[&*target]].concat()).and_then(|()| {
            if known != architecture {
                return nvrtc::get_ptx(program).map(bytes);
            }
            let mut size = 0;
            nvrtc_sys::nvrtcGetCUBINSize(program, &mut size).result()?;
            let mut binary = vec![0u8; size];
            nvrtc_sys::nvrtcGetCUBIN(program, binary.as_mut_ptr().cast()).result().map(|()| binary)
        });
        let log = bytes(nvrtc::get_program_log(program).unwrap_or_default());
        _ = nvrtc::destroy_program(program);
        binary.map_err(|error| format!("{error}: {}", String::from_utf8_lossy(&log).trim_end_matches('\0')))
    }
}

impl Cuda {
    pub fn first() -> Result<Self, String> {
        let device = find_all()?[0];
        let (architecture, memory) = examine(device).map_err(explain)?;
        // SAFETY: the driver gave this device.
        let context = Context(unsafe { driver::primary_ctx::retain(device) }.map_err(explain)?);
        Ok(Cuda { context, architecture, memory })
    }
}

impl Backend for Cuda {
    type Buffer = Buffer;
    type Function = Function;

    fn identity(&self) -> String {
        format!("sm_{} {OPTIONS:?}", self.architecture)
    }

    fn memory(&self) -> usize {
        self.memory
    }

    fn agrees_on(&self, _: &Descriptor) -> bool {
        true
    }

    fn compile(&self, kernel: &Descriptor) -> Result<(Function, Option<Vec<u8>>), Fault> {
        let binary = compile(&kernel.source, self.architecture).map_err(Fault::Other)?;
        Ok((self.load(kernel, &binary)?, Some(binary)))
    }

    fn load(&self, kernel: &Descriptor, binary: &[u8]) -> Result<Function, Fault> {
        let name = CString::new(&*kernel.name).map_err(|error| Fault::Other(error.to_string()))?;
        self.context.enter()?;
        // SAFETY: NVRTC made the binary, and the module is never unloaded.
        Ok(Function(unsafe { driver::module::get_function(driver::module::load_data(binary.as_ptr().cast())?, name) }?))
    }

    fn allocate(&self, bytes: usize) -> Result<Buffer, Fault> {
        self.context.enter()?;
        // SAFETY: it holds only bytes, so any contents are valid.
        Ok(Buffer(unsafe { driver::malloc_sync(bytes) }?, self.context))
    }

    fn upload(&self, buffer: &mut Buffer, bytes: &[u8]) -> Result<(), Fault> {
        self.context.enter()?;
        // SAFETY: the buffer is long enough, and the slice has been read when the call returns.
        Ok(unsafe { driver::memcpy_htod_sync(buffer.0, bytes) }?)
    }

    fn download(&self, buffer: &Buffer, bytes: &mut [u8]) -> Result<(), Fault> {
        self.context.enter()?;
        // SAFETY: as above.
        Ok(unsafe { driver::memcpy_dtoh_sync(bytes, buffer.0) }?)
    }

    fn run(&self, function: &Function, parameters: &[Parameter<Buffer>], threads: usize) -> Result<(), Fault> {
        let address = |parameter: &Parameter<Buffer>| match parameter {
            Parameter::Word(word) | Parameter::Buffer(Buffer(word, _)) => std::ptr::from_ref(word) as *mut c_void,
            Parameter::HalfWord(half) => std::ptr::from_ref(half) as *mut c_void,
        };
        let mut addresses: Vec<_> = parameters.iter().map(address).collect();
        // A block of 256 threads fits the 65,536 registers that it may have, even at the most for each thread.
        let (grid, block) = ((threads.div_ceil(GROUP) as u32, 1, 1), (GROUP as u32, 1, 1));
        self.context.enter()?;
        // SAFETY: the parameters have the kernel's types, and it checks each access against the size of its buffer.
        unsafe { driver::launch_kernel(function.0, grid, block, 0, driver::stream::null(), &mut addresses) }?;
        Ok(driver::ctx::synchronize()?)
    }
}
