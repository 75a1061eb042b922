//! Deflate, for `Codec.Compression.Zlib.Internal`.
//!
//! A format is numbered as `Format` is there. Each call gives the length of its output, or a negative [`Failure`].

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder, GzDecoder, GzEncoder, ZlibDecoder, ZlibEncoder};
use std::io::{self, Read};
use std::slice;

enum Failure {
    NoRoom = -1,
    Truncated = -2,
    Malformed = -3,
}

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Gzip streams, one after another. As in the package zlib, whatever else follows them is ignored.
struct Members<'a>(GzDecoder<&'a [u8]>);

impl Read for Members<'_> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        loop {
            let (count, rest) = (self.0.read(output)?, *self.0.get_ref());
            if count > 0 || output.is_empty() || !rest.starts_with(&GZIP_MAGIC) {
                return Ok(count);
            }
            self.0 = GzDecoder::new(rest);
        }
    }
}

/// # Safety
/// `output` must have room for `room` bytes.
unsafe fn fill(mut source: impl Read, output: *mut u8, room: usize) -> i64 {
    // SAFETY: the caller's promise. The bytes are cleared before they are looked at.
    let mut rest = unsafe {
        output.write_bytes(0, room);
        slice::from_raw_parts_mut(output, room)
    };
    match io::copy(&mut source, &mut rest).map_err(|error| error.kind()) {
        Ok(length) => length as i64,
        Err(io::ErrorKind::WriteZero) => Failure::NoRoom as i64,
        Err(io::ErrorKind::UnexpectedEof) => Failure::Truncated as i64,
        Err(_) => Failure::Malformed as i64,
    }
}

pub(crate) unsafe extern "C" fn idler_compress(
    level: u32,
    format: i64,
    input: *const u8,
    length: usize,
    output: *mut u8,
    room: usize,
) -> i64 {
    // SAFETY: the library passes two pinned arrays with their lengths.
    unsafe {
        let (input, level) = (slice::from_raw_parts(input, length), Compression::new(level.min(9)));
        match format {
            0 => fill(DeflateEncoder::new(input, level), output, room),
            1 => fill(ZlibEncoder::new(input, level), output, room),
            _ => fill(GzEncoder::new(input, level), output, room),
        }
    }
}

pub(crate) unsafe extern "C" fn idler_decompress(
    format: i64,
    input: *const u8,
    length: usize,
    output: *mut u8,
    room: usize,
) -> i64 {
    // SAFETY: the library passes two pinned arrays with their lengths.
    unsafe {
        let input = slice::from_raw_parts(input, length);
        match format {
            0 => fill(DeflateDecoder::new(input), output, room),
            1 => fill(ZlibDecoder::new(input), output, room),
            _ => fill(Members(GzDecoder::new(input)), output, room),
        }
    }
}
