//! Values as bytes with a checksum, so that damaged ones are never decoded.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The checksum depends on `key`, so bytes that were sealed for one purpose do not open for another.
pub fn seal(key: &blake3::Hash, value: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_stdvec(value).expect("compiled code has no part that cannot be encoded");
    bytes.extend(blake3::keyed_hash(key.as_bytes(), &bytes).as_bytes());
    bytes
}

pub fn open<T: DeserializeOwned>(key: &blake3::Hash, bytes: &[u8]) -> Option<T> {
    let (contents, checksum) = bytes.split_last_chunk::<{ blake3::OUT_LEN }>()?;
    (blake3::keyed_hash(key.as_bytes(), contents) == *checksum).then(|| postcard::from_bytes(contents).ok())?
}
