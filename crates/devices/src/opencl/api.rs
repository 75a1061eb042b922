//! The calls and constants of OpenCL 1.2 that idler uses.

use std::ffi::{CString, c_char, c_void};
use std::ptr::NonNull;
use std::sync::LazyLock;

/// A platform, device, context, queue, program, kernel or buffer.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Handle(pub usize);

/// For an optional list, callback or event.
pub const NONE: usize = 0;
pub const BLOCKING: u32 = 1;

pub const MEM_OBJECT_ALLOCATION_FAILURE: i32 = -4;
pub const OUT_OF_RESOURCES: i32 = -5;
pub const OUT_OF_HOST_MEMORY: i32 = -6;
pub const INVALID_BUFFER_SIZE: i32 = -61;

pub const DEVICE_TYPE: u32 = 0x1000;
pub const DEVICE_MAX_MEM_ALLOC_SIZE: u32 = 0x1010;
pub const DEVICE_SINGLE_FP_CONFIG: u32 = 0x101B;
pub const DEVICE_GLOBAL_MEM_SIZE: u32 = 0x101F;
pub const DEVICE_ENDIAN_LITTLE: u32 = 0x1026;
pub const DEVICE_AVAILABLE: u32 = 0x1027;
pub const DEVICE_COMPILER_AVAILABLE: u32 = 0x1028;
pub const DEVICE_NAME: u32 = 0x102B;
pub const DRIVER_VERSION: u32 = 0x102D;
pub const DEVICE_PROFILE: u32 = 0x102E;
pub const DEVICE_VERSION: u32 = 0x102F;
pub const DEVICE_DOUBLE_FP_CONFIG: u32 = 0x1032;
pub const PROGRAM_BINARY_SIZES: u32 = 0x1165;
pub const PROGRAM_BINARIES: u32 = 0x1166;
pub const PROGRAM_BUILD_LOG: u32 = 0x1183;
pub const KERNEL_WORK_GROUP_SIZE: u32 = 0x11B0;

pub const DEVICE_TYPE_GPU: u64 = 1 << 2;
pub const DEVICE_TYPE_ALL: u64 = 0xFFFF_FFFF;
pub const FP_DENORM: u64 = 1 << 0;
pub const FP_INF_NAN: u64 = 1 << 1;
pub const FP_ROUND_TO_NEAREST: u64 = 1 << 2;
pub const FP_CORRECTLY_ROUNDED_DIVIDE_SQRT: u64 = 1 << 7;
pub const MEM_READ_WRITE: u64 = 1 << 0;

macro_rules! functions {
    ($($field:ident = $symbol:ident($($param:ty),*) -> $result:ty;)*) => {
        pub struct Api {
            $(pub $field: unsafe extern "C" fn($($param),*) -> $result,)*
        }

        /// `None` if the library is not installed.
        pub static API: LazyLock<Option<Api>> = LazyLock::new(|| {
            // SAFETY: the names are C strings, the library is never closed, and each function has its declared type.
            unsafe {
                let library = NonNull::new(libc::dlopen(c"libOpenCL.so.1".as_ptr(), libc::RTLD_NOW))?.as_ptr();
                let find = |name: &str| NonNull::new(libc::dlsym(library, CString::new(name).ok()?.as_ptr()));
                Some(Api {
                    $($field: std::mem::transmute::<NonNull<c_void>, unsafe extern "C" fn($($param),*) -> $result>(
                        find(stringify!($symbol))?,
                    ),)*
                })
            }
        });
    };
}

functions! {
    platforms = clGetPlatformIDs(u32, *mut Handle, *mut u32) -> i32;
    devices = clGetDeviceIDs(Handle, u64, u32, *mut Handle, *mut u32) -> i32;
    device_info = clGetDeviceInfo(Handle, u32, usize, *mut u8, *mut usize) -> i32;
    new_context = clCreateContext(usize, u32, &Handle, usize, usize, &mut i32) -> Handle;
    new_queue = clCreateCommandQueue(Handle, Handle, u64, &mut i32) -> Handle;
    from_source = clCreateProgramWithSource(Handle, u32, &*const u8, &usize, &mut i32) -> Handle;
    from_binary = clCreateProgramWithBinary(Handle, u32, &Handle, &usize, &*const u8, usize, &mut i32) -> Handle;
    build = clBuildProgram(Handle, u32, &Handle, *const c_char, usize, usize) -> i32;
    build_info = clGetProgramBuildInfo(Handle, Handle, u32, usize, *mut u8, *mut usize) -> i32;
    program_info = clGetProgramInfo(Handle, u32, usize, *mut u8, *mut usize) -> i32;
    new_kernel = clCreateKernel(Handle, *const c_char, &mut i32) -> Handle;
    group_info = clGetKernelWorkGroupInfo(Handle, Handle, u32, usize, *mut u8, *mut usize) -> i32;
    set_argument = clSetKernelArg(Handle, u32, usize, *const u8) -> i32;
    new_buffer = clCreateBuffer(Handle, u64, usize, usize, &mut i32) -> Handle;
    release_buffer = clReleaseMemObject(Handle) -> i32;
    write = clEnqueueWriteBuffer(Handle, Handle, u32, usize, usize, *const u8, u32, usize, usize) -> i32;
    read = clEnqueueReadBuffer(Handle, Handle, u32, usize, usize, *mut u8, u32, usize, usize) -> i32;
    run = clEnqueueNDRangeKernel(Handle, Handle, u32, usize, &usize, &usize, u32, usize, &mut Handle) -> i32;
    wait = clWaitForEvents(u32, &Handle) -> i32;
    release_event = clReleaseEvent(Handle) -> i32;
}
