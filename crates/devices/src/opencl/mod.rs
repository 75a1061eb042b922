//! OpenCL. The context, the queue and each kernel last as long as the process.

mod api;

use crate::backend::{Backend, Fault, GROUP, Parameter, gigabytes};
use api::*;
use idler_abi::kernel::Descriptor;
use std::ffi::{CStr, CString};
use std::ptr::null_mut;

pub struct OpenCl {
    api: &'static Api,
    context: Handle,
    queue: Handle,
    found: Found,
}

pub struct Buffer(Handle, &'static Api);

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: this owns the only reference.
        unsafe { (self.1.release_buffer)(self.0) };
    }
}

/// A device, and what matters of it.
struct Found {
    device: Handle,
    name: String,
    versions: [String; 2],
    is_gpu: bool,
    memory: u64,
    largest_buffer: u64,
    exact_floats: bool,
    exact_doubles: bool,
    is_usable: bool,
}

fn check(code: i32) -> Result<(), Fault> {
    match code {
        0 => Ok(()),
        MEM_OBJECT_ALLOCATION_FAILURE | OUT_OF_RESOURCES | OUT_OF_HOST_MEMORY | INVALID_BUFFER_SIZE => {
            Err(Fault::OutOfMemory)
        }
        _ => Err(Fault::Other(format!("OpenCL error {code}"))),
    }
}

fn create(call: impl FnOnce(&mut i32) -> Handle) -> Result<Handle, Fault> {
    let mut code = 0;
    let handle = call(&mut code);
    check(code).map(|()| handle)
}

/// Makes a call that takes a capacity, a place for that many, and a place for the count. An error gives none.
fn query<T: Clone, Count: Copy + Default + TryInto<usize>>(
    blank: T,
    call: impl Fn(Count, *mut T, *mut Count) -> i32,
) -> Vec<T> {
    let mut count = Count::default();
    let is_counted = call(Count::default(), null_mut(), &mut count) == 0;
    let mut items = vec![blank; count.try_into().ok().filter(|_| is_counted).unwrap_or(0)];
    if items.is_empty() || call(count, items.as_mut_ptr(), null_mut()) != 0 { Vec::new() } else { items }
}

fn number(bytes: Vec<u8>) -> u64 {
    bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8_lossy(&bytes).trim_end_matches('\0').trim().to_owned()
}

fn examine(api: &Api, device: Handle) -> Found {
    // SAFETY: `query` gives room for as many bytes as it says.
    let info = |name| query(0, |size, place, needed| unsafe { (api.device_info)(device, name, size, place, needed) });
    let has = |name, wanted: u64| number(info(name)) & wanted == wanted;
    let ieee = FP_DENORM | FP_INF_NAN | FP_ROUND_TO_NEAREST;
    Found {
        device,
        name: text(info(DEVICE_NAME)),
        versions: [DEVICE_VERSION, DRIVER_VERSION].map(|name| text(info(name))),
        is_gpu: has(DEVICE_TYPE, DEVICE_TYPE_GPU),
        memory: number(info(DEVICE_GLOBAL_MEM_SIZE)),
        largest_buffer: number(info(DEVICE_MAX_MEM_ALLOC_SIZE)),
        exact_floats: has(DEVICE_SINGLE_FP_CONFIG, ieee | FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
        exact_doubles: has(DEVICE_DOUBLE_FP_CONFIG, ieee),
        // An embedded profile need not have 64-bit integers.
        is_usable: [DEVICE_AVAILABLE, DEVICE_COMPILER_AVAILABLE, DEVICE_ENDIAN_LITTLE].into_iter().all(|it| has(it, 1))
            && text(info(DEVICE_PROFILE)) == "FULL_PROFILE",
    }
}

/// The best comes first.
fn find_all() -> Result<(&'static Api, Vec<Found>), String> {
    let api = API.as_ref().ok_or("libOpenCL is not installed")?;
    // SAFETY: `query` gives room for as many handles as it says.
    let platforms = query(Handle(0), |size, place, count| unsafe { (api.platforms)(size, place, count) });
    let devices = platforms.into_iter().flat_map(|platform| {
        // SAFETY: as above.
        query(Handle(0), |size, place, count| unsafe { (api.devices)(platform, DEVICE_TYPE_ALL, size, place, count) })
    });
    let mut found: Vec<_> = devices.map(|device| examine(api, device)).collect();
    found.sort_by_key(|it| std::cmp::Reverse((it.is_usable, it.is_gpu, it.exact_doubles, it.memory)));
    if found.is_empty() { Err("no driver offers one".to_owned()) } else { Ok((api, found)) }
}

pub fn describe_all() -> Result<Vec<String>, String> {
    let describe = |found: Found| {
        let limit = match found {
            Found { is_usable: false, .. } => ", not usable",
            Found { exact_floats: false, exact_doubles: false, .. } => ", not for Float or Double",
            Found { exact_floats: false, .. } => ", not for Float",
            Found { exact_doubles: false, .. } => ", not for Double",
            _ => "",
        };
        format!("{} ({}, {}{limit})", found.name, if found.is_gpu { "GPU" } else { "no GPU" }, gigabytes(found.memory))
    };
    Ok(find_all()?.1.into_iter().map(describe).collect())
}

impl OpenCl {
    pub fn best(must_be_gpu: bool) -> Result<Self, String> {
        let (api, found) = find_all()?;
        let found = found.into_iter().find(|it| it.is_usable && (it.is_gpu || !must_be_gpu));
        let found = found.ok_or("those that were found are not usable")?;
        let explain = |fault| format!("{} does not start: {fault}", found.name);
        // SAFETY: the library gave this device.
        let context =
            create(|code| unsafe { (api.new_context)(NONE, 1, &found.device, NONE, NONE, code) }).map_err(explain)?;
        // SAFETY: the context is that device's.
        let queue = create(|code| unsafe { (api.new_queue)(context, found.device, 0, code) }).map_err(explain)?;
        Ok(OpenCl { api, context, queue, found })
    }

    /// The first option is an error on a device that cannot round so.
    fn options(&self) -> &'static CStr {
        if self.found.exact_floats { c"-cl-fp32-correctly-rounded-divide-sqrt -w" } else { c"-w" }
    }

    fn build(&self, program: Handle, name: &str) -> Result<Handle, Fault> {
        let (OpenCl { api, found: Found { device, .. }, .. }, name) = (self, CString::new(name).or(Err(Fault::Unfit))?);
        // SAFETY: the program is of this device's context, and the strings outlive the calls.
        unsafe {
            check((api.build)(program, 1, device, self.options().as_ptr(), NONE, NONE)).map_err(|fault| {
                let log = query(0, |size, place, needed| {
                    (api.build_info)(program, *device, PROGRAM_BUILD_LOG, size, place, needed)
                });
                Fault::Other(format!("{fault}: {}", text(log)))
            })?;
            create(|code| (api.new_kernel)(program, name.as_ptr(), code))
        }
    }

    fn binary(&self, program: Handle) -> Option<Vec<u8>> {
        let info = self.api.program_info;
        // SAFETY: the program has one device, so there is one size, and one place for a binary of that size.
        unsafe {
            let size = number(query(0, |size, place, needed| info(program, PROGRAM_BINARY_SIZES, size, place, needed)));
            let mut binary = vec![0; size as usize];
            let mut place = binary.as_mut_ptr();
            (size > 0 && info(program, PROGRAM_BINARIES, size_of_val(&place), (&raw mut place).cast(), null_mut()) == 0)
                .then_some(binary)
        }
    }
}

impl Backend for OpenCl {
    type Buffer = Buffer;
    type Function = Handle;

    fn identity(&self) -> String {
        format!("{} {:?} {:?}", self.found.name, self.found.versions, self.options())
    }

    fn memory(&self) -> usize {
        self.found.memory as usize
    }

    fn agrees_on(&self, kernel: &Descriptor) -> bool {
        (self.found.exact_floats || !kernel.uses_floats) && (self.found.exact_doubles || !kernel.uses_doubles)
    }

    fn compile(&self, Descriptor { source, name, .. }: &Descriptor) -> Result<(Handle, Option<Vec<u8>>), Fault> {
        // SAFETY: there is one string, of that length.
        let program =
            create(|code| unsafe { (self.api.from_source)(self.context, 1, &source.as_ptr(), &source.len(), code) })?;
        // PoCL keeps what it compiles by itself, and compiles once more to give a binary.
        Ok((self.build(program, name)?, self.found.is_gpu.then(|| self.binary(program)).flatten()))
    }

    fn load(&self, kernel: &Descriptor, binary: &[u8]) -> Result<Handle, Fault> {
        let OpenCl { api, context, found, .. } = self;
        // SAFETY: there is one binary, of that length.
        let program = create(|code| unsafe {
            (api.from_binary)(*context, 1, &found.device, &binary.len(), &binary.as_ptr(), NONE, code)
        })?;
        self.build(program, &kernel.name)
    }

    fn allocate(&self, bytes: usize) -> Result<Buffer, Fault> {
        if bytes as u64 > self.found.largest_buffer {
            return Err(Fault::OutOfMemory);
        }
        // SAFETY: it is given no memory of the host.
        let buffer = create(|code| unsafe { (self.api.new_buffer)(self.context, MEM_READ_WRITE, bytes, NONE, code) })?;
        Ok(Buffer(buffer, self.api))
    }

    fn upload(&self, buffer: &mut Buffer, bytes: &[u8]) -> Result<(), Fault> {
        // SAFETY: the call blocks, so the slice outlives the copy.
        check(unsafe {
            (self.api.write)(self.queue, buffer.0, BLOCKING, 0, bytes.len(), bytes.as_ptr(), 0, NONE, NONE)
        })
    }

    fn download(&self, buffer: &Buffer, bytes: &mut [u8]) -> Result<(), Fault> {
        // SAFETY: as above.
        check(unsafe {
            (self.api.read)(self.queue, buffer.0, BLOCKING, 0, bytes.len(), bytes.as_mut_ptr(), 0, NONE, NONE)
        })
    }

    fn run(&self, &kernel: &Handle, parameters: &[Parameter<Buffer>], threads: usize) -> Result<(), Fault> {
        let (OpenCl { api, found, .. }, mut event) = (self, Handle(0));
        // SAFETY: the parameters have the kernel's types, and it checks each access against the size of its buffer.
        unsafe {
            for (index, parameter) in (0..).zip(parameters) {
                let bytes: &[u8] = match parameter {
                    Parameter::Word(word) => &word.to_ne_bytes(),
                    Parameter::HalfWord(half) => &half.to_ne_bytes(),
                    Parameter::Buffer(Buffer(Handle(handle), _)) => &handle.to_ne_bytes(),
                };
                check((api.set_argument)(kernel, index, bytes.len(), bytes.as_ptr()))?;
            }
            let most = query(0, |size, place, needed| {
                (api.group_info)(kernel, found.device, KERNEL_WORK_GROUP_SIZE, size, place, needed)
            });
            // The number of threads must be a multiple of the size of a group.
            let group = (number(most) as usize).clamp(1, GROUP);
            check((api.run)(
                self.queue,
                kernel,
                1,
                NONE,
                &threads.next_multiple_of(group),
                &group,
                0,
                NONE,
                &mut event,
            ))?;
            let outcome = check((api.wait)(1, &event));
            (api.release_event)(event);
            outcome
        }
    }
}
