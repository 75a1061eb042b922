//! The system calls of the Haskell library.
//!
//! A thread can move to another worker between a call and a look at `errno`, so a function that can fail gives the
//! negated `errno` as its result. Every number is a Haskell `Int`.

mod bytes;
mod child;
mod descriptor;
mod error;
mod files;
mod process;
mod store;

pub(crate) fn symbol(name: &str) -> Option<*const ()> {
    find_among! { name;
        child::idler_await_pipes,
        child::idler_collect_exit,
        child::idler_make_pipe,
        child::idler_spawn,
        child::idler_terminate,
        child::idler_watch_exit,
        descriptor::idler_close,
        descriptor::idler_duplicate,
        descriptor::idler_file_status,
        descriptor::idler_is_terminal,
        descriptor::idler_read,
        descriptor::idler_resize,
        descriptor::idler_seek,
        descriptor::idler_set_terminal_flag,
        descriptor::idler_terminal_flag,
        descriptor::idler_write_all,
        files::idler_access,
        files::idler_change_folder,
        files::idler_create,
        files::idler_make_folder,
        files::idler_make_link,
        files::idler_next_entry,
        files::idler_open,
        files::idler_open_folder,
        files::idler_path_status,
        files::idler_read_link,
        files::idler_real_path,
        files::idler_remove_folder,
        files::idler_remove_link,
        files::idler_rename,
        files::idler_set_mode,
        process::idler_environment_entry,
        process::idler_local_zone,
        process::idler_monotonic_time,
        process::idler_process_number,
        process::idler_processor_count,
        process::idler_processor_time,
        process::idler_set_variable,
        process::idler_wall_time,
        store::idler_store_append,
        store::idler_store_close,
        store::idler_store_find,
        store::idler_store_identity,
        store::idler_store_keys,
        store::idler_store_latest,
        store::idler_store_open,
    }
}

/// Those that use nothing but the memory that they are given.
pub(crate) fn memory_symbol(name: &str) -> Option<*const ()> {
    find_among! { name;
        bytes::idler_address_of_free,
        bytes::idler_call_finalizer,
        bytes::idler_call_finalizer_with,
        bytes::idler_compare_bytes,
        bytes::idler_copy_bytes,
        bytes::idler_count_byte,
        bytes::idler_digest,
        bytes::idler_find_byte,
        bytes::idler_find_bytes,
        bytes::idler_valid_utf8_length,
        error::idler_error_kind,
        error::idler_error_text,
    }
}
