//! The stores that this process has open, for `Control.Gear.Store.Disk`.
//!
//! Each call gives a block from `malloc`: a number, a count, and that many bytes. A negative number is a negated
//! `errno`, and then the bytes say what went wrong.

use idler_store::encoding::{Reader, write_bytes};
use idler_store::{Error, Put, Result, Schema, Store};
use std::collections::BTreeMap;
use std::ffi::{CStr, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

/// By handle. A file that is opened twice has two handles for one store.
static OPEN: RwLock<BTreeMap<i64, Arc<Store>>> = RwLock::new(BTreeMap::new());

/// How many handles have been given out. It is held while a file is opened or closed, which takes a while.
static HANDLES: Mutex<i64> = Mutex::new(0);

/// The numbers that `idler_store_find` gives.
enum Found {
    Nothing,
    Value,
    OtherType,
    OtherDefinition,
}

fn reply(work: impl FnOnce() -> Result<(i64, Vec<u8>)>) -> *mut u8 {
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Error::damaged("it cannot be read")));
    let (number, bytes) = outcome.unwrap_or_else(|error| (-i64::from(error.number()), error.to_string().into()));
    let head = [number, bytes.len() as i64];
    // SAFETY: the block has room for both parts, and the caller checks for null.
    unsafe {
        let block = libc::malloc(size_of_val(&head) + bytes.len()).cast::<u8>();
        if !block.is_null() {
            block.cast::<[i64; 2]>().write(head);
            block.add(size_of_val(&head)).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        }
        block
    }
}

fn store(handle: i64) -> Result<Arc<Store>> {
    let found = OPEN.read().unwrap_or_else(PoisonError::into_inner).get(&handle).cloned();
    found.ok_or_else(|| std::io::Error::from_raw_os_error(libc::EBADF).into())
}

/// # Safety
/// That many bytes stand at the address, and stay there during the call.
unsafe fn request<'a>(bytes: *const u8, count: i64) -> Reader<'a> {
    // SAFETY: see above.
    Reader(unsafe { std::slice::from_raw_parts(bytes, count as usize) })
}

pub(super) unsafe extern "C" fn idler_store_open(path: *const c_char) -> *mut u8 {
    // SAFETY: the library passes a pinned C string.
    let path = Path::new(OsStr::from_bytes(unsafe { CStr::from_ptr(path) }.to_bytes()));
    reply(|| {
        let mut handles = HANDLES.lock().unwrap_or_else(PoisonError::into_inner);
        let known = OPEN.read().unwrap_or_else(PoisonError::into_inner).values().find(|it| it.is_at(path)).cloned();
        let store = known.map_or_else(|| Store::open(path).map(Arc::new), Ok)?;
        *handles += 1;
        OPEN.write().unwrap_or_else(PoisonError::into_inner).insert(*handles, store);
        Ok((*handles, Vec::new()))
    })
}

pub(super) extern "C" fn idler_store_close(handle: i64) -> *mut u8 {
    reply(|| {
        let _handles = HANDLES.lock();
        let store = OPEN.write().unwrap_or_else(PoisonError::into_inner).remove(&handle);
        drop(store);
        Ok((0, Vec::new()))
    })
}

pub(super) extern "C" fn idler_store_identity(handle: i64) -> *mut u8 {
    reply(|| Ok(((store(handle)?.identity() >> 1) as i64, Vec::new())))
}

pub(super) extern "C" fn idler_store_latest(handle: i64) -> *mut u8 {
    reply(|| Ok((store(handle)?.latest() as i64, Vec::new())))
}

/// Takes a list of keys, schemas and values, and gives the last of their versions.
pub(super) unsafe extern "C" fn idler_store_append(handle: i64, bytes: *const u8, count: i64) -> *mut u8 {
    // SAFETY: the library passes a pinned array and its size.
    let mut request = unsafe { request(bytes, count) };
    reply(|| {
        let puts = request.list(|it| Ok(Put { key: it.bytes()?, schema: it.bytes()?, value: it.bytes()? }))?;
        Ok((store(handle)?.append(&puts)? as i64, Vec::new()))
    })
}

/// Takes a key and the wanted schema. Gives the value, or the type that it has.
pub(super) unsafe extern "C" fn idler_store_find(handle: i64, version: i64, bytes: *const u8, count: i64) -> *mut u8 {
    // SAFETY: the library passes an array and its size, and no collection runs during this call.
    let mut request = unsafe { request(bytes, count) };
    reply(|| {
        let (key, wanted) = (request.bytes()?, request.bytes()?);
        let (found, bytes) = match store(handle)?.find(key, version as u64)? {
            None => (Found::Nothing, Vec::new()),
            Some(entry) if entry.schema == wanted => (Found::Value, entry.value),
            Some(entry) => match Schema::parse(&entry.schema)?.to_string() {
                name if name == Schema::parse(wanted)?.to_string() => (Found::OtherDefinition, name.into()),
                name => (Found::OtherType, name.into()),
            },
        };
        Ok((found as i64, bytes))
    })
}

/// Gives the count of keys, and the keys.
pub(super) extern "C" fn idler_store_keys(handle: i64, version: i64) -> *mut u8 {
    reply(|| {
        let (keys, mut bytes) = (store(handle)?.keys(version as u64)?, Vec::new());
        keys.iter().for_each(|key| write_bytes(&mut bytes, key));
        Ok((keys.len() as i64, bytes))
    })
}
