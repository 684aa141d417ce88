//! Short links name a puzzle that only SudokuPad's server holds. This is all our use of the
//! network.

#[cfg(test)]
mod tests;

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tempfile::NamedTempFile;
use ureq::Proxy;
use ureq::http::header::LOCATION;
use ureq::http::{Response, Uri};
use ureq::tls::{RootCerts, TlsConfig};

use crate::formats::links::{LinkError, MAX_TEXT};
use crate::puzzle::Draft;
use crate::recognition;

const SUDOKUPAD: &str = "https://sudokupad.app";
/// Where SudokuPad's own loader looks next, in its order.
const OLDER_STORES: [&str; 2] = [
    "https://sudokupad.svencodes.com/ctclegacy/{}",
    "https://firebasestorage.googleapis.com/v0/b/sudoku-sandbox.appspot.com/o/{}?alt=media",
];
const MAX_REDIRECTS: u32 = 3;
const SITE_VARIABLE: &str = "NONOMINO_SUDOKUPAD_URL";
const TIMEOUT: Duration = Duration::from_secs(10);
const LONGEST_ID: usize = 120;

#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    #[error(
        "cannot fetch this short link: {cause}\n\
         Open this address in a browser:\n\n  {address}\n\n\
         Then paste its reply into the library screen, or save it and run `nonomino FILE`."
    )]
    Offline { address: String, cause: String },
    #[error("there is no puzzle at {0}; check the link, in which letter case matters")]
    Missing(String),
    #[error("the reply from {0} is larger than the limit of {most} MiB", most = MAX_TEXT >> 20)]
    TooLarge(String),
    #[error("the reply from {address} is no puzzle that we can read: {cause}")]
    Unreadable { address: String, cause: LinkError },
    #[error("this link holds no puzzle, and is no short link either; it may be cut off or mangled")]
    NotAnId,
}

/// When the network is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fetch {
    /// Unless the reply is in the cache.
    IfNeeded,
    Afresh,
    Never,
}

/// Where short links are resolved, and the folder that keeps the replies.
pub struct ShortLinkServer {
    base: String,
    /// Addresses to try next, with `{}` for the ID. With none, no other host is ever contacted.
    older_stores: Vec<String>,
    proxy: Option<Proxy>,
    cache: PathBuf,
    timeout: Duration,
}

impl ShortLinkServer {
    pub fn from_environment(cache: PathBuf) -> Self {
        let own = env::var(SITE_VARIABLE).ok().filter(|base| !base.trim().is_empty());
        let base = own.as_deref().unwrap_or(SUDOKUPAD).trim().trim_end_matches('/').to_owned();
        let older_stores = OLDER_STORES.iter().filter(|_| own.is_none()).map(ToString::to_string);
        let uri = base.parse::<Uri>().unwrap_or_default();
        let is_local = matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]"));
        let proxy = Proxy::try_from_env().filter(|_| !is_local);
        Self { base, older_stores: older_stores.collect(), proxy, cache, timeout: TIMEOUT }
    }

    /// The puzzle with this ID.
    pub fn resolve(&self, id: &str, fetch: Fetch) -> Result<Draft, FetchError> {
        let path = encoded_path(id).ok_or(FetchError::NotAnId)?;
        let address = format!("{}/api/puzzle/{path}", self.base);
        let cached = self.cached(&address).filter(|_| fetch != Fetch::Afresh);
        let mut draft = match cached.and_then(|reply| recognition::import(&reply).ok()) {
            Some(draft) => draft,
            None if fetch == Fetch::Never => return Err(FetchError::Missing(address)),
            None => {
                let (reply, draft) = self.fetch_from_any_store(&address, &path)?;
                // The cache only saves a later fetch, so failing to write it stops nobody playing.
                _ = self.remember(&address, &reply);
                draft
            }
        };
        draft.source.get_or_insert_with(|| format!("{SUDOKUPAD}/{path}"));
        Ok(draft)
    }

    /// Tries the site, then each older store. If all fail, the site's error is returned, unless the
    /// site lacks the puzzle and a store has it in a form that we cannot read.
    fn fetch_from_any_store(
        &self,
        address: &str,
        path: &str,
    ) -> Result<(String, Draft), FetchError> {
        let older = |store: &String| store.replace("{}", &path.replace('/', "%2F"));
        let mut outcome = self.fetch(address.to_owned());
        for address in self.older_stores.iter().map(older) {
            outcome = outcome.or_else(|first| {
                self.fetch(address).map_err(|later| match (&first, &later) {
                    (FetchError::Missing(_), FetchError::Unreadable { .. }) => later,
                    _ => first,
                })
            });
        }
        outcome
    }

    fn fetch(&self, address: String) -> Result<(String, Draft), FetchError> {
        let reply = match self.get(&address) {
            Ok(bytes) if bytes.len() > MAX_TEXT => return Err(FetchError::TooLarge(address)),
            Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
            Err(ureq::Error::StatusCode(404 | 410)) => return Err(FetchError::Missing(address)),
            Err(error) => return Err(FetchError::Offline { cause: self.cause(&error), address }),
        };
        if reply.trim_start().starts_with('<') {
            let cause = "the reply is a web page, as from a network that wants a sign-in".into();
            return Err(FetchError::Offline { address, cause });
        }
        match recognition::import(&reply) {
            Ok(draft) => Ok((reply, draft)),
            Err(cause) => Err(FetchError::Unreadable { address, cause }),
        }
    }

    /// The reply, up to one byte past the limit, counted after any decompression.
    fn get(&self, address: &str) -> Result<Vec<u8>, ureq::Error> {
        let is_confined = self.older_stores.is_empty();
        let agent = ureq::Agent::config_builder()
            .timeout_global(Some(self.timeout))
            .max_redirects(if is_confined { 0 } else { MAX_REDIRECTS })
            .proxy(self.proxy.clone())
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .user_agent(concat!("nonomino/", env!("CARGO_PKG_VERSION")))
            .build()
            .new_agent();
        let mut response = agent.get(address).call()?;
        for _ in 0..MAX_REDIRECTS {
            let Some(next) = self.redirect_within_site(&response) else { break };
            response = agent.get(next).call()?;
        }
        if response.status().is_redirection() {
            return Err(ureq::Error::StatusCode(response.status().as_u16()));
        }
        let mut bytes = Vec::new();
        response.into_body().into_reader().take(MAX_TEXT as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Where a redirect leads, if that is on the same site. A site that the user configured must
    /// not lead to another host, and ureq can only follow every redirect or none.
    fn redirect_within_site(&self, response: &Response<ureq::Body>) -> Option<Uri> {
        let location =
            response.headers().get(LOCATION).filter(|_| response.status().is_redirection());
        let (site, next) =
            (self.base.parse::<Uri>().ok()?, location?.to_str().ok()?.parse::<Uri>().ok()?);
        let mut parts = next.into_parts();
        parts.scheme = parts.scheme.or(site.scheme().cloned());
        parts.authority = parts.authority.or(site.authority().cloned());
        Uri::from_parts(parts).ok().filter(|next| next.authority() == site.authority())
    }

    fn cause(&self, error: &ureq::Error) -> String {
        match error {
            ureq::Error::Timeout(_) => format!("no answer within {:?}", self.timeout),
            ureq::Error::StatusCode(status) => format!("the server answered with status {status}"),
            ureq::Error::Io(error) => error.to_string(),
            other => other.to_string(),
        }
    }

    /// IDs differ by letter case and file names may not, so the name is a checksum. The file's
    /// first line is the address, which tells apart two with the same checksum.
    fn cache_file(&self, address: &str) -> PathBuf {
        self.cache.join(format!("{:08x}.txt", crc32fast::hash(address.as_bytes())))
    }

    fn cached(&self, address: &str) -> Option<String> {
        let text = fs::read_to_string(self.cache_file(address)).ok()?;
        Some(text.strip_prefix(address)?.strip_prefix('\n')?.to_owned())
    }

    fn remember(&self, address: &str, reply: &str) -> io::Result<()> {
        fs::create_dir_all(&self.cache)?;
        let mut file = NamedTempFile::new_in(&self.cache)?;
        write!(file, "{address}\n{reply}")?;
        file.persist(self.cache_file(address))?;
        Ok(())
    }
}

/// The ID as part of an address, unless it is too long or would lead out of the puzzles' folder.
fn encoded_path(id: &str) -> Option<String> {
    const RESERVED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
    let is_id = id.len() <= LONGEST_ID && id.split('/').all(|part| !matches!(part, "." | ".."));
    is_id.then(|| id.split('/').map(|part| utf8_percent_encode(part, RESERVED)).join("/"))
}
