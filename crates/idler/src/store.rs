//! `idler store`: what a store holds, without the program that wrote it.

use crate::failure::Failure;
use clap::Args;
use idler_store::{Entry, Error, FORMAT, Schema, Store, quoted};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

/// How many characters of a value a list shows.
const EXCERPT: usize = 60;

#[derive(Args)]
pub struct StoreOptions {
    /// A file that `openStore` made
    file: PathBuf,
    /// Print the whole value of this key
    key: Option<String>,
    /// List each key once, with its last value, and not every version
    #[arg(long, conflicts_with = "key")]
    keys: bool,
    /// Look at the store as it was at this version [default: the latest]
    #[arg(long, value_name = "VERSION")]
    at: Option<u64>,
}

impl StoreOptions {
    pub fn print(&self) -> Result<(), Failure> {
        let store = Store::inspect(&self.file).map_err(Failure::cannot("open", &self.file))?;
        let (file, latest) = (self.file.display(), store.latest());
        let version = self.at.unwrap_or(latest);
        if version > latest {
            return Err(Failure::Other(format!("{file} has no version {version}: the latest is {latest}")));
        }
        let mut out = BufWriter::new(io::stdout().lock());
        let printed = match &self.key {
            None => self.list(&store, version, &mut out),
            Some(key) => match store.find(key.as_bytes(), version).transpose() {
                Some(entry) => entry.and_then(|entry| print_value(&entry, &mut out)),
                None => {
                    let key = quoted(key.as_bytes());
                    return Err(Failure::Other(format!("{file} has no key {key} at version {version}")));
                }
            },
        };
        match printed.and_then(|()| Ok(out.flush()?)) {
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => other.map_err(Failure::cannot("print", &self.file)),
        }
    }

    fn list(&self, store: &Store, version: u64, out: &mut impl Write) -> Result<(), Error> {
        let (keys, width) = (store.keys(version)?, version.to_string().len());
        let plural = if keys.len() == 1 { "" } else { "s" };
        writeln!(out, "format {FORMAT}, version {version}, {} key{plural}", keys.len())?;
        let mut line = |Entry { version, key, schema, value }| {
            let schema = Schema::parse(&schema)?;
            Ok(writeln!(out, "{version:>width$}  {} :: {schema} = {}", quoted(&key), schema.show(&value, EXCERPT)?)?)
        };
        if self.keys {
            keys.iter().try_for_each(|key| store.find(key, version)?.map_or(Ok(()), &mut line))
        } else {
            (1..=version).try_for_each(|version| line(store.entry(version)?))
        }
    }
}

fn print_value(entry: &Entry, out: &mut impl Write) -> Result<(), Error> {
    Ok(writeln!(out, "{}", Schema::parse(&entry.schema)?.show(&entry.value, usize::MAX)?)?)
}
