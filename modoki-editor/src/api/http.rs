//! Serves the router on loopback, from a thread of its own. The editor never waits for a client.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{
    AUTHORIZATION, CACHE_CONTROL, CONTENT_TYPE, HOST, HeaderMap, HeaderName, HeaderValue, ORIGIN,
};
use hyper::service::service_fn;
use hyper::{Method, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::Value as Json;
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;

use super::builds::{Events, STREAMED};
use super::catalog::retype;
use super::{Params, Reply, Request};
use crate::project::Address;

const LARGEST_BODY: usize = 32 << 20;
const MOST_CLIENTS: usize = 256;
/// For a request's head, and again for its body.
const SENDING: Duration = Duration::from_secs(10);
const ANSWERING: Duration = Duration::from_secs(120);
/// A stream gets as long again for as long as its client reads it.
const LONGEST_VISIT: Duration = Duration::from_secs(180);
const PARTING: Duration = Duration::from_secs(1);

/// A request on its way to the editor's thread.
pub(crate) struct Call {
    pub(crate) request: Request,
    pub(crate) reply: oneshot::Sender<Reply>,
}

/// Dropping it lets the replies that are on their way arrive.
pub(crate) struct Server {
    pub(crate) address: Address,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

struct Door {
    address: Address,
    deliver: Box<dyn Fn(Call) + Send + Sync>,
}

impl Server {
    /// Port 0 is any that is free.
    pub(crate) fn start(
        Address { port, token }: Address,
        deliver: impl Fn(Call) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let address = Address { port: listener.local_addr()?.port(), token };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let door = Arc::new(Door { address: address.clone(), deliver: Box::new(deliver) });
        let (stop, stopped) = oneshot::channel();
        let serve = async move {
            let seats = Arc::new(Semaphore::new(MOST_CLIENTS));
            let admitting = tokio::spawn(admit(listener, door, Arc::clone(&seats)));
            _ = stopped.await;
            admitting.abort();
            _ = timeout(PARTING, seats.acquire_many(MOST_CLIENTS as u32)).await;
        };
        let thread = thread::Builder::new()
            .name("modoki api".into())
            .spawn(move || runtime.block_on(serve))?;
        Ok(Self { address, running: Some((stop, thread)) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}

async fn admit(listener: tokio::net::TcpListener, door: Arc<Door>, seats: Arc<Semaphore>) {
    while let Ok(seat) = Arc::clone(&seats).acquire_owned().await {
        match listener.accept().await {
            Ok((stream, _)) => {
                let door = Arc::clone(&door);
                tokio::spawn(async move {
                    let is_reading = Arc::new(AtomicBool::new(false));
                    let mut visiting = pin!(visit(stream, &door, &is_reading));
                    while timeout(LONGEST_VISIT, &mut visiting).await.is_err()
                        && is_reading.swap(false, Ordering::Relaxed)
                    {}
                    drop(seat);
                });
            }
            // Out of file handles, most likely.
            Err(_) => tokio::time::sleep(PARTING).await,
        }
    }
}

async fn visit(mut stream: TcpStream, door: &Door, is_reading: &Arc<AtomicBool>) {
    let service = service_fn(|request| async {
        let Reply { status, body, build } =
            door.answer(request).await.unwrap_or_else(|refusal| refusal);
        let is_reading = Arc::clone(is_reading);
        let (kind, body) = match build {
            None => ("application/json", Either::Left(Full::new(Bytes::from(body.to_string())))),
            Some(feed) => {
                let events = Events::of(feed, move || is_reading.store(true, Ordering::Relaxed));
                ("text/event-stream", Either::Right(events))
            }
        };
        let mut response = hyper::Response::new(body);
        *response.status_mut() = StatusCode::from_u16(status).unwrap_or_default();
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
        response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
        Ok::<_, Infallible>(response)
    });
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(SENDING).keep_alive(false).half_close(true);
    _ = http.serve_connection(TokioIo::new(&mut stream), service).await;
    // Closing on a body that was refused unread would reset the connection, and lose the reply.
    _ = timeout(PARTING, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}

fn wants_stream(given: Option<Json>) -> Result<bool, Reply> {
    let mut given = given.unwrap_or(true.into());
    retype(&mut given, &"boolean".into());
    given.as_bool().ok_or_else(|| Reply::error(400, "`stream` must be true or false"))
}

impl Door {
    async fn answer(&self, request: hyper::Request<Incoming>) -> Result<Reply, Reply> {
        let (head, body) = request.into_parts();
        self.check(&head.headers)?;
        let route = head.uri.path().strip_prefix("/api/");
        let route =
            route.ok_or_else(|| Reply::error(404, "routes are under /api/; see /api/routes"))?;
        let in_url = form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes());
        let mut params: Params =
            in_url.map(|(key, value)| (key.into(), Json::from(value))).collect();
        match head.method {
            Method::GET => {}
            Method::POST => params.extend(read_params(body).await?),
            _ => return Err(Reply::error(405, "use GET or POST")),
        }
        let is_streamed = STREAMED.contains(&route) && wants_stream(params.remove("stream"))?;
        let request =
            Request { may_change: head.method == Method::POST, route: route.to_owned(), params };
        let (reply, replied) = oneshot::channel();
        (self.deliver)(Call { request, reply });
        match timeout(ANSWERING, replied).await {
            Ok(Ok(reply)) => Ok(Reply { build: reply.build.filter(|_| is_streamed), ..reply }),
            Ok(Err(_)) => Err(Reply::error(503, "the editor is closing")),
            Err(_) => Err(Reply::error(504, "the editor is busy; what it has begun goes on")),
        }
    }

    /// A web page can make a browser send requests here, also under a name of its own.
    fn check(&self, headers: &HeaderMap) -> Result<(), Reply> {
        let all = |name: HeaderName| {
            headers.get_all(name).into_iter().map(|it| it.to_str().unwrap_or("?"))
        };
        let is_own = |authority: &str| {
            let (host, port) = authority.rsplit_once(':').unwrap_or((authority, "80"));
            (host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost"))
                && port.parse() == Ok(self.address.port)
        };
        if !headers.contains_key(HOST) || !all(HOST).all(is_own) {
            return Err(Reply::error(
                403,
                "the Host must be 127.0.0.1 or localhost, with this port",
            ));
        } else if !all(ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(is_own)) {
            return Err(Reply::error(403, "requests from other origins are refused"));
        }
        let given = all(AUTHORIZATION).next().and_then(|header| header.split_once(' '));
        match given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
            Some((_, token)) if is_same_secret(token.trim(), &self.address.token) => Ok(()),
            _ => Err(Reply::error(
                401,
                "send `Authorization: Bearer TOKEN`, from .modoki/editor.json",
            )),
        }
    }
}

async fn read_params(body: Incoming) -> Result<Params, Reply> {
    let too_large = || Reply::error(413, "the body is over the limit of 32 MB");
    if body.size_hint().lower() > LARGEST_BODY as u64 {
        return Err(too_large());
    }
    let bytes = match timeout(SENDING, Limited::new(body, LARGEST_BODY).collect()).await {
        Ok(Ok(collected)) => collected.to_bytes(),
        Ok(Err(error)) if error.is::<LengthLimitError>() => return Err(too_large()),
        Ok(Err(error)) => return Err(Reply::error(400, &format!("the body broke off: {error}"))),
        Err(_) => return Err(Reply::error(408, "the body took too long to arrive")),
    };
    if bytes.is_empty() {
        return Ok(Params::new());
    }
    let broken = |error| Reply::error(400, &format!("the body must be a JSON object: {error}"));
    serde_json::from_slice(&bytes).map_err(broken)
}

/// It takes as long wherever they differ.
fn is_same_secret(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).fold(0, |found, (a, b)| found | (a ^ b)) == 0
}

/// Asks the editor at `address`.
pub(super) async fn send(address: &Address, request: &Request) -> io::Result<Reply> {
    let in_url = request.params.iter().filter(|(_, it)| !request.may_change && !it.is_null());
    let text = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let pairs = in_url.map(|(key, value)| (key, text(value)));
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
    let (url, body) =
        (format!("/api/{}?{query}", request.route), serde_json::to_vec(&request.params)?);
    let message = hyper::Request::builder()
        .method(if request.may_change { Method::POST } else { Method::GET })
        .uri(url)
        .header(HOST, format!("127.0.0.1:{}", address.port))
        .header(AUTHORIZATION, format!("Bearer {}", address.token))
        .body(Full::new(Bytes::from(if request.may_change { body } else { Vec::new() })));
    exchange(address.port, message.map_err(io::Error::other)?).await
}

async fn exchange(port: u16, message: hyper::Request<Full<Bytes>>) -> io::Result<Reply> {
    let stream = TokioIo::new(TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await?);
    let (mut sender, connection) =
        hyper::client::conn::http1::handshake(stream).await.map_err(io::Error::other)?;
    tokio::spawn(connection);
    let response =
        timeout(LONGEST_VISIT, sender.send_request(message)).await?.map_err(io::Error::other)?;
    let status = response.status().as_u16();
    let bytes = response.collect().await.map_err(io::Error::other)?.to_bytes();
    Ok(Reply { status, body: serde_json::from_slice(&bytes)?, build: None })
}
