//! Short links name a puzzle that only SudokuPad's server holds. This is all our use of the
//! network.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tempfile::NamedTempFile;

use crate::formats::links::{self, LinkError, MAX_TEXT};
use crate::formats::text::decode;
use crate::puzzle::Draft;

const SUDOKUPAD: &str = "https://sudokupad.app";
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

/// Where short links are resolved, and the folder that keeps the replies.
pub struct Site {
    base: String,
    cache: PathBuf,
    timeout: Duration,
}

impl Site {
    pub fn from_environment(cache: PathBuf) -> Self {
        let own = env::var(SITE_VARIABLE).ok().filter(|base| !base.trim().is_empty());
        let base = own.as_deref().unwrap_or(SUDOKUPAD).trim().trim_end_matches('/').to_owned();
        Self { base, cache, timeout: TIMEOUT }
    }

    /// The puzzle with this ID, from the cache if it has been fetched before.
    pub fn resolve(&self, id: &str) -> Result<Draft, FetchError> {
        let path = encoded_path(id).ok_or(FetchError::NotAnId)?;
        let address = format!("{}/api/puzzle/{path}", self.base);
        let mut draft = match self.cached(&address).and_then(|reply| links::import(&reply).ok()) {
            Some(draft) => draft,
            None => self.fetch(address)?,
        };
        draft.source.get_or_insert_with(|| format!("{SUDOKUPAD}/{path}"));
        Ok(draft)
    }

    fn fetch(&self, address: String) -> Result<Draft, FetchError> {
        let reply = match self.get(&address) {
            Ok(bytes) if bytes.len() > MAX_TEXT => return Err(FetchError::TooLarge(address)),
            Ok(bytes) => decode(&bytes),
            Err(ureq::Error::StatusCode(404 | 410)) => return Err(FetchError::Missing(address)),
            Err(error) => return Err(FetchError::Offline { cause: self.cause(&error), address }),
        };
        if reply.trim_start().starts_with('<') {
            let cause = "the reply is a web page, as from a network that wants a sign-in".into();
            return Err(FetchError::Offline { address, cause });
        }
        match links::import(&reply) {
            Ok(draft) => {
                // The cache only saves a later fetch, so failing to write it stops nobody playing.
                _ = self.remember(&address, &reply);
                Ok(draft)
            }
            Err(cause) => Err(FetchError::Unreadable { address, cause }),
        }
    }

    /// The reply, up to one byte past the limit, counted after any decompression.
    fn get(&self, address: &str) -> Result<Vec<u8>, ureq::Error> {
        let mut config = ureq::Agent::config_builder()
            .timeout_global(Some(self.timeout))
            .max_redirects(3)
            .user_agent(concat!("nonomino/", env!("CARGO_PKG_VERSION")));
        let uri = address.parse::<ureq::http::Uri>().unwrap_or_default();
        if matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]")) {
            config = config.proxy(None);
        }
        let body = config.build().new_agent().get(address).call()?.into_body();
        let mut bytes = Vec::new();
        body.into_reader().take(MAX_TEXT as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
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

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::net::TcpListener;
    use std::thread::{self, JoinHandle};

    use tempfile::TempDir;

    use super::*;

    const REPLY: &str = "{id:'x',ce:[[{v:3},,,],[,,,],[,,,],[,,,]]}";

    /// A site on the loopback interface that answers one request, and then gives its first line.
    fn serving(
        cache: &TempDir,
        status: u16,
        body: impl Into<Vec<u8>>,
    ) -> (Site, JoinHandle<String>) {
        let (listener, body) = (TcpListener::bind("127.0.0.1:0").unwrap(), body.into());
        let site = site_at(&listener, cache);
        let server = thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let mut request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            let head = format!("HTTP/1.1 {status} X\r\nContent-Length: {}\r\n\r\n", body.len());
            _ = stream.write_all(&[head.as_bytes(), &body].concat());
            request.remove(0)
        });
        (site, server)
    }

    fn site_at(listener: &TcpListener, cache: &TempDir) -> Site {
        let base = format!("http://{}", listener.local_addr().unwrap());
        Site { base, cache: cache.path().join("links"), timeout: TIMEOUT }
    }

    #[test]
    fn a_puzzle_is_fetched_once_and_then_read_from_the_cache() {
        let folder = TempDir::new().unwrap();
        let (site, server) = serving(&folder, 200, REPLY);
        let fetched = site.resolve("some-one/first try?").unwrap();
        assert_eq!(server.join().unwrap(), "GET /api/puzzle/some-one/first%20try%3F HTTP/1.1");
        assert_eq!(fetched.givens.filled().count(), 1);
        assert_eq!(fetched.source.unwrap(), "https://sudokupad.app/some-one/first%20try%3F");
        assert_eq!(site.resolve("some-one/first try?").unwrap().givens, fetched.givens);
    }

    #[test]
    fn a_damaged_cache_is_fetched_again() {
        let folder = TempDir::new().unwrap();
        let (site, _) = serving(&folder, 200, REPLY);
        let address = format!("{}/api/puzzle/abc", site.base);
        site.remember(&address, "nonsense").unwrap();
        site.resolve("abc").unwrap();
        assert_eq!(site.cached(&address).as_deref(), Some(REPLY));
    }

    #[test]
    fn each_bad_reply_is_named_and_none_is_kept() {
        let cases = [
            (404, String::new(), "there is no puzzle at"),
            (503, String::new(), "status 503\nOpen this address in a browser"),
            (200, "<html>".to_owned(), "a web page"),
            (200, "nonsense".to_owned(), "is no puzzle that we can read"),
            (200, "{".repeat(MAX_TEXT + 1), "larger than the limit of 4 MiB"),
        ];
        for (status, body, words) in cases {
            let folder = TempDir::new().unwrap();
            let (site, _) = serving(&folder, status, body);
            let message = site.resolve("abc").unwrap_err().to_string();
            assert!(message.contains(words) && message.contains("/api/puzzle/abc"), "{message}");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        }
    }

    #[test]
    fn a_silent_server_is_given_up_on() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let folder = TempDir::new().unwrap();
        let site = Site { timeout: Duration::from_millis(50), ..site_at(&listener, &folder) };
        let message = site.resolve("abc").unwrap_err().to_string();
        assert!(message.contains("no answer within 50ms"), "{message}");
    }

    #[test]
    fn only_a_plausible_id_makes_an_address() {
        assert_eq!(encoded_path("a/../b"), None);
        assert_eq!(encoded_path(&"a".repeat(LONGEST_ID + 1)), None);
    }
}
