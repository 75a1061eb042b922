//! Reading from an address, or from a path that stands in for one.

use std::fs::File;
use std::io::{self, Read};
use std::time::Duration;

/// Far above the largest package.
const MAX_BYTES: u64 = 64 << 20;
const CONNECT_LIMIT: Duration = Duration::from_secs(20);
const TIME_LIMIT: Duration = Duration::from_secs(600);

pub struct Downloader {
    offline: bool,
    agent: Option<ureq::Agent>,
    /// Once a server has not answered, each further request would only wait as long again.
    broken: Option<String>,
}

impl Downloader {
    pub fn new(offline: bool) -> Self {
        Downloader { offline, agent: None, broken: None }
    }

    /// Gives `None` if there is no such file. `what` names it in the line that shows progress.
    pub fn get(&mut self, address: &str, what: &str) -> Result<Option<Vec<u8>>, String> {
        if self.offline {
            return Err(format!("{what} is not in the cache, and --offline forbids downloading it"));
        }
        if let Some(failure) = &self.broken {
            return Err(failure.clone());
        }
        let failure = |cause: &dyn std::fmt::Display| format!("cannot download {address}: {cause}");
        let source = match self.open(address) {
            Ok(source) => source,
            Err(ureq::Error::StatusCode(404)) => return Ok(None),
            Err(ureq::Error::Io(error)) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error @ ureq::Error::StatusCode(_)) => return Err(failure(&error)),
            Err(error) => return Err(self.broken.insert(failure(&error)).clone()),
        };
        eprintln!("idler: downloading {what}");
        let mut bytes = Vec::new();
        source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| failure(&error))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(failure(&format!("it is larger than {} MB", MAX_BYTES >> 20)));
        }
        Ok(Some(bytes))
    }

    pub fn require(&mut self, address: &str, what: &str) -> Result<Vec<u8>, String> {
        self.get(address, what)?.ok_or_else(|| format!("cannot download {address}: there is no such file"))
    }

    fn open(&mut self, address: &str) -> Result<Box<dyn Read>, ureq::Error> {
        if !address.starts_with("http://") && !address.starts_with("https://") {
            return Ok(Box::new(File::open(address.trim_start_matches("file://"))?));
        }
        let agent = self.agent.get_or_insert_with(|| {
            #[expect(deprecated, reason = "the other provider is a large C library, and takes minutes to build")]
            let provider = rustls::crypto::ring::default_provider();
            _ = provider.install_default();
            let config =
                ureq::Agent::config_builder().timeout_connect(Some(CONNECT_LIMIT)).timeout_global(Some(TIME_LIMIT));
            config.user_agent(concat!("idler/", env!("CARGO_PKG_VERSION"))).build().into()
        });
        Ok(Box::new(agent.get(address).call()?.into_body().into_reader()))
    }
}
