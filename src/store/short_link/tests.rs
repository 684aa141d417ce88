//! Fetching, from servers on the loopback interface.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::thread::{self, JoinHandle};

use tempfile::TempDir;

use super::*;

const REPLY: &str = "{id:'x',ce:[[{v:3},,,],[,,,],[,,,],[,,,]]}";

/// A site on the loopback interface that answers one request, and then gives its first line.
fn serving(
    cache: &TempDir,
    status: u16,
    body: impl Into<Vec<u8>>,
) -> (ShortLinkServer, JoinHandle<String>) {
    let (listener, body) = (TcpListener::bind("127.0.0.1:0").unwrap(), body.into());
    let site = site_at(&listener, cache);
    let serve = move || answer(listener.accept().unwrap().0, &format!("{status} X"), &body);
    (site, thread::spawn(serve))
}

fn answer(mut stream: TcpStream, status: &str, body: &[u8]) -> String {
    let lines = BufReader::new(&stream).lines().map(Result::unwrap);
    let mut request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let head = format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n", body.len());
    _ = stream.write_all(&[head.as_bytes(), body].concat());
    request.remove(0)
}

fn site_at(listener: &TcpListener, cache: &TempDir) -> ShortLinkServer {
    let base = format!("http://{}", listener.local_addr().unwrap());
    let cache = cache.path().join("links");
    ShortLinkServer { base, older_stores: Vec::new(), proxy: None, cache, timeout: TIMEOUT }
}

#[test]
fn a_puzzle_is_fetched_once_and_then_read_from_the_cache() {
    let folder = TempDir::new().unwrap();
    let (site, server) = serving(&folder, 200, REPLY);
    let fetched = site.resolve("some-one/first try?", Fetch::IfNeeded).unwrap();
    assert_eq!(server.join().unwrap(), "GET /api/puzzle/some-one/first%20try%3F HTTP/1.1");
    assert_eq!(fetched.givens.filled().count(), 1);
    assert_eq!(fetched.source.unwrap(), "https://sudokupad.app/some-one/first%20try%3F");
    assert_eq!(
        site.resolve("some-one/first try?", Fetch::IfNeeded).unwrap().givens,
        fetched.givens
    );
}

#[test]
fn a_link_is_fetched_afresh_on_request_and_never_behind_the_players_back() {
    let folder = TempDir::new().unwrap();
    let (site, _) = serving(&folder, 200, REPLY.replace("{v:3}", ""));
    assert!(site.resolve("abc", Fetch::Never).is_err());
    site.remember(&format!("{}/api/puzzle/abc", site.base), REPLY).unwrap();
    let givens = |fetch| site.resolve("abc", fetch).unwrap().givens.filled().count();
    assert_eq!([Fetch::IfNeeded, Fetch::Afresh, Fetch::Never].map(givens), [1, 0, 0]);
}

#[test]
fn the_older_stores_are_tried_in_turn() {
    let folder = TempDir::new().unwrap();
    let [(site, _), (legacy, second), (oldest, third)] =
        [(404, ""), (500, ""), (200, REPLY)].map(|(status, body)| serving(&folder, status, body));
    let older_stores = vec![legacy.base + "/ctclegacy/{}", oldest.base + "/o/{}?alt=media"];
    let site = ShortLinkServer { older_stores, ..site };
    assert_eq!(site.resolve("a/b c", Fetch::IfNeeded).unwrap().givens.filled().count(), 1);
    assert_eq!(second.join().unwrap(), "GET /ctclegacy/a%2Fb%20c HTTP/1.1");
    assert_eq!(third.join().unwrap(), "GET /o/a%2Fb%20c?alt=media HTTP/1.1");
    assert!(site.resolve("a/b c", Fetch::Never).is_ok());
}

#[test]
fn a_site_of_ones_own_may_redirect_only_to_itself() {
    let folder = TempDir::new().unwrap();
    let [own, other] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let (site, elsewhere) = (site_at(&own, &folder), site_at(&other, &folder).base);
    let server = thread::spawn(move || {
        ["/moved", &elsewhere].map(|location| {
            let status = format!("302 X\r\nConnection: close\r\nLocation: {location}");
            answer(own.accept().unwrap().0, &status, b"")
        })
    });
    let message = site.resolve("abc", Fetch::IfNeeded).unwrap_err().to_string();
    assert!(message.contains("status 302"), "{message}");
    assert_eq!(server.join().unwrap()[1], "GET /moved HTTP/1.1");
    other.set_nonblocking(true).unwrap();
    assert!(other.accept().is_err());
}

#[test]
fn a_socks_proxy_is_used() {
    let folder = TempDir::new().unwrap();
    let [target, relay] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let proxy = Proxy::new(&format!("socks5://{}", relay.local_addr().unwrap())).ok();
    let site = ShortLinkServer { proxy, ..site_at(&target, &folder) };
    let server = thread::spawn(move || {
        let (mut stream, _) = relay.accept().unwrap();
        let (mut greeting, mut request) = ([0; 3], [0; 10]);
        stream.read_exact(&mut greeting).and_then(|()| stream.write_all(&[5, 0])).unwrap();
        stream.read_exact(&mut request).unwrap();
        stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
        answer(stream, "200 X", REPLY.as_bytes());
        u16::from_be_bytes([request[8], request[9]])
    });
    site.resolve("abc", Fetch::IfNeeded).unwrap();
    assert_eq!(server.join().unwrap(), target.local_addr().unwrap().port());
}

#[test]
fn a_damaged_cache_is_fetched_again() {
    let folder = TempDir::new().unwrap();
    let (site, _) = serving(&folder, 200, REPLY);
    let address = format!("{}/api/puzzle/abc", site.base);
    site.remember(&address, "nonsense").unwrap();
    site.resolve("abc", Fetch::IfNeeded).unwrap();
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
        let message = site.resolve("abc", Fetch::IfNeeded).unwrap_err().to_string();
        assert!(message.contains(words) && message.contains("/api/puzzle/abc"), "{message}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}

#[test]
fn a_silent_server_is_given_up_on() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let folder = TempDir::new().unwrap();
    let site =
        ShortLinkServer { timeout: Duration::from_millis(50), ..site_at(&listener, &folder) };
    let message = site.resolve("abc", Fetch::IfNeeded).unwrap_err().to_string();
    assert!(message.contains("no answer within 50ms"), "{message}");
}

#[test]
fn only_a_plausible_id_makes_an_address() {
    assert_eq!(encoded_path("a/../b"), None);
    assert_eq!(encoded_path(&"a".repeat(LONGEST_ID + 1)), None);
}
