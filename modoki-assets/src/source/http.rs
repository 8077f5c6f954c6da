use std::io::{self, Read};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::http::Uri;
use ureq::tls::TlsConfig;

use crate::path::abridged;
use crate::{AssetSource, FileError, FileErrorKind, MAX_FILE_SIZE};

/// Downloads `http:` and `https:` URLs, which are its paths. It lists nothing. Give it to
/// [`Assets::set_url_source`](crate::Assets::set_url_source).
///
/// A download occupies a worker. It follows redirects, and uses the environment's proxy for all
/// but this machine.
#[derive(Clone, Debug)]
pub struct HttpSource {
    agent: Agent,
    timeout: Duration,
}

impl Default for HttpSource {
    fn default() -> Self {
        Self::new()
    }
}

impl HttpSource {
    /// A source that gives each download a minute.
    pub fn new() -> Self {
        // ureq's own choice, AWS-LC, is a far larger C library for every game to build.
        #[allow(deprecated, reason = "it lacks only post-quantum key exchange")]
        let crypto = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(crypto).build();
        let agent = Agent::config_builder().tls_config(tls).build().into();
        Self { agent, timeout: Duration::from_secs(60) }
    }

    /// Sets the longest that one download may take.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    fn download(&self, url: &str) -> Result<Vec<u8>, FileErrorKind> {
        let uri: Uri =
            url.parse().map_err(|it| FileErrorKind::Content(format!("bad URL: {it}")))?;
        let is_local = uri.host().is_some_and(is_loopback);
        let request = self.agent.get(uri).config().timeout_global(Some(self.timeout));
        let request = if is_local { request.proxy(None) } else { request };
        let body = request.build().call().map_err(explain)?.into_body();
        if body.content_length().is_some_and(|length| length > MAX_FILE_SIZE) {
            return Err(FileErrorKind::TooLarge);
        }
        let mut bytes = Vec::new();
        let read = body.into_reader().take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes);
        match read.map_err(FileErrorKind::Read)? as u64 {
            ..=MAX_FILE_SIZE => Ok(bytes),
            _ => Err(FileErrorKind::TooLarge),
        }
    }
}

impl AssetSource for HttpSource {
    fn list(&self) -> Vec<Result<String, FileError>> {
        Vec::new()
    }

    fn read(&self, url: &str) -> Result<Vec<u8>, FileError> {
        self.download(url).map_err(|kind| FileError::new(abridged(url), kind))
    }
}

fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|it| it.is_loopback())
}

fn explain(error: ureq::Error) -> FileErrorKind {
    FileErrorKind::Read(match error {
        ureq::Error::StatusCode(status) => {
            let kind = if status == 404 { io::ErrorKind::NotFound } else { io::ErrorKind::Other };
            io::Error::new(kind, format!("the server answered {status}"))
        }
        other => other.into_io(),
    })
}
