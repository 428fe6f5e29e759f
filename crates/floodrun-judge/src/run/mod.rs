//! Running a solution on one input, within limits.

mod process;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Error, Result};
use process::Process;

/// Something that answers inputs: a [`Program`], or a stand-in for one in tests.
pub trait Solution: Sync {
    /// Answers `input`. It may give up, with any result, once `is_cancelled` holds.
    fn run(&self, input: &str, limits: Limits, is_cancelled: &dyn Fn() -> bool) -> Result<Run>;
}

/// What one run may use.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// Time, not counting waits for a free core where the system reports them.
    pub time: Duration,
    /// Bytes of standard output.
    pub output: usize,
}

/// How a run ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum End {
    /// With exit status 0.
    Finished,
    /// With another status or a signal, given in words.
    Crashed(String),
    /// It was cut off at the time limit.
    TimeLimit,
    /// It was cut off at the output limit.
    OutputLimit,
}

/// What a solution did with one input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    /// How it ended.
    pub end: End,
    /// What it printed; only the start of that, if it was cut off.
    pub stdout: String,
    /// The end of what it wrote to standard error.
    pub stderr: String,
}

impl Run {
    /// A run that printed `stdout` and ended well.
    pub fn finished(stdout: String) -> Self {
        Self { end: End::Finished, stdout, stderr: String::new() }
    }
}

/// A command, run as given and never through a shell.
#[derive(Debug, Clone)]
pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
}

/// Bytes kept of standard error, and of the output of a run that was cut off.
const EXCERPT: usize = 8 << 10;
/// How often a run is checked against its limits.
const TICK: Duration = Duration::from_millis(10);
/// How long to wait for the last output, which only a process that left the group can hold back.
const LAST_OUTPUT: Duration = Duration::from_secs(2);

impl Program {
    /// The program `name`, looked up on `PATH`, with its arguments.
    pub fn new(
        name: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        Self { name: name.into(), arguments: arguments.into_iter().map(Into::into).collect() }
    }

    fn try_run(
        &self,
        input: &str,
        limits: Limits,
        is_cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Run> {
        let mut command = Command::new(&self.name);
        command.args(&self.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Process::start(command)?;
        let (mut stdin, stdout, stderr) = process.pipes()?;

        // A program need not read its input, so a broken pipe is no error.
        let input = input.to_owned();
        thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes()))?;
        // Nothing is sent: the channel closes when both streams have ended.
        let (open, streams) = mpsc::channel();
        let stdout = collect(stdout, open.clone(), move |kept| kept.truncate(limits.output + 1))?;
        let stderr = collect(stderr, open, |kept| {
            kept.drain(..kept.len().saturating_sub(EXCERPT));
        })?;

        let mut pause = Duration::from_micros(200);
        let end = loop {
            if stdout.len() > limits.output {
                break End::OutputLimit;
            } else if let Some(status) = process.status()? {
                break if status.success() {
                    End::Finished
                } else {
                    End::Crashed(status.to_string())
                };
            } else if is_cancelled() || process.has_used(limits.time) {
                break End::TimeLimit;
            } else if streams.recv_timeout(TICK) == Err(RecvTimeoutError::Disconnected) {
                // The streams close a moment before the exit status can be had.
                thread::sleep(pause);
                pause = TICK.min(2 * pause);
            }
        };
        drop(process);
        let deadline = Instant::now() + LAST_OUTPUT;
        while streams.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)
            && Instant::now() < deadline
            && !is_cancelled()
        {}

        let end = if stdout.len() > limits.output { End::OutputLimit } else { end };
        let was_cut_off = matches!(end, End::TimeLimit | End::OutputLimit);
        let shown = if was_cut_off { EXCERPT } else { usize::MAX };
        Ok(Run { end, stdout: stdout.text(shown), stderr: stderr.text(EXCERPT) })
    }
}

impl Solution for Program {
    fn run(&self, input: &str, limits: Limits, is_cancelled: &dyn Fn() -> bool) -> Result<Run> {
        self.try_run(input, limits, is_cancelled).map_err(|cause| Error::CannotRun {
            program: self.name.to_string_lossy().into_owned(),
            cause,
        })
    }
}

/// The bytes that a stream has given so far.
#[derive(Clone, Default)]
struct Collected(Arc<Mutex<Vec<u8>>>);

impl Collected {
    fn with<T>(&self, use_bytes: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        use_bytes(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn len(&self) -> usize {
        self.with(|bytes| bytes.len())
    }

    fn text(&self, most: usize) -> String {
        self.with(|bytes| String::from_utf8_lossy(&bytes[..most.min(bytes.len())]).into_owned())
    }
}

/// Reads `stream` on a thread of its own, which holds `open` until the stream ends or the result
/// is dropped. `trim` bounds what is kept.
fn collect(
    mut stream: impl Read + Send + 'static,
    open: Sender<()>,
    trim: impl Fn(&mut Vec<u8>) + Send + 'static,
) -> io::Result<Collected> {
    let collected = Collected::default();
    let shared = Arc::downgrade(&collected.0);
    thread::Builder::new().spawn(move || {
        let (_open, mut buffer) = (open, vec![0; 64 << 10]);
        loop {
            match (stream.read(&mut buffer), shared.upgrade()) {
                (Err(error), _) if error.kind() == io::ErrorKind::Interrupted => {}
                (Ok(count @ 1..), Some(bytes)) => Collected(bytes).with(|bytes| {
                    bytes.extend_from_slice(&buffer[..count]);
                    trim(bytes);
                }),
                _ => break,
            }
        }
    })?;
    Ok(collected)
}
