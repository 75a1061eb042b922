//! Compiled kernels, kept between runs beside compiled programs. Any failure to use one counts as a miss.

use std::io::Write;
use std::path::{Path, PathBuf};

pub struct Entry(PathBuf);

impl Entry {
    pub fn new(folder: &Path, device: &str, source: &str) -> Self {
        Entry(folder.join(blake3::hash(format!("{device}\0{source}").as_bytes()).to_string()))
    }

    /// A driver is never shown a damaged binary.
    pub fn read(&self) -> Option<Vec<u8>> {
        let bytes = std::fs::read(&self.0).ok()?;
        let (checksum, binary) = bytes.split_first_chunk::<{ blake3::OUT_LEN }>()?;
        (blake3::hash(binary) == *checksum).then(|| binary.to_vec())
    }

    pub fn write(&self, binary: &[u8]) -> Option<()> {
        let mut file = tempfile::NamedTempFile::new_in(self.0.parent()?).ok()?;
        file.write_all(&[blake3::hash(binary).as_bytes(), binary].concat()).ok()?;
        file.persist(&self.0).ok().map(drop)
    }
}
