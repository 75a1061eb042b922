//! A stand-in for Hackage, on the loopback interface.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};

#[derive(Default)]
pub struct Contents {
    pub files: HashMap<String, Vec<u8>>,
    /// The paths that were asked for, in order.
    pub requests: Vec<String>,
    /// Whether to hang up halfway through each archive.
    pub cuts_archives: bool,
}

pub struct Mirror {
    pub address: String,
    contents: Arc<Mutex<Contents>>,
}

/// A `.tar.gz` of these paths, each with its stated size and its contents. Nothing is checked.
pub fn archive(files: &[(String, u64, &str)]) -> io::Result<Vec<u8>> {
    let mut builder = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for (path, size, text) in files {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_size(*size);
        header.set_cksum();
        builder.append(&header, text.as_bytes())?;
    }
    builder.into_inner()?.finish()
}

impl Mirror {
    /// Its snapshot lists `releases`.
    pub fn start(releases: &[&str]) -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let mirror = Mirror { address: format!("http://{}", listener.local_addr()?), contents: Arc::default() };
        let entries: String = releases.iter().map(|it| format!("- hackage: {it}@sha256:00,1\n")).collect();
        mirror.put("/snapshot.yaml", format!("packages:\n{entries}"));
        let served = Mirror { address: String::new(), contents: mirror.contents.clone() };
        std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| _ = served.answer(stream)));
        Ok(mirror)
    }

    pub fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().expect("no holder panics")
    }

    pub fn put(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.contents().files.insert(path.to_string(), bytes.into());
    }

    /// `description` is its `.cabal` file without the name and the version.
    pub fn publish(&self, release: &str, description: &str, sources: &[(&str, &str)]) -> io::Result<()> {
        let (name, version) = release.rsplit_once('-').unwrap_or_default();
        let (cabal_name, cabal) = (format!("{name}.cabal"), format!("name: {name}\nversion: {version}\n{description}"));
        let files = sources.iter().copied().chain([(cabal_name.as_str(), cabal.as_str())]);
        let files: Vec<_> = files.map(|(path, text)| (format!("{release}/{path}"), text.len() as u64, text)).collect();
        self.put(&format!("/package/{release}/{release}.tar.gz"), archive(&files)?);
        self.put(&format!("/package/{release}/{cabal_name}"), cabal);
        Ok(())
    }

    fn answer(&self, mut stream: TcpStream) -> io::Result<()> {
        let head: Vec<String> =
            BufReader::new(&stream).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
        let path = head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();
        let mut contents = self.contents();
        contents.requests.push(path.to_string());
        let (status, body) = contents.files.get(path).map_or(("404 Not Found", &[][..]), |body| ("200 OK", body));
        write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len())?;
        stream.write_all(if contents.cuts_archives && path.ends_with(".gz") { &body[..body.len() / 2] } else { body })
    }
}
