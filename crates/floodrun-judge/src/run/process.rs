//! A child process that takes its own children with it when it is dropped.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::time::{Duration, Instant};

pub(super) struct Process {
    child: Child,
    started: Instant,
    has_ended: bool,
}

impl Process {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self { child: command.spawn()?, started: Instant::now(), has_ended: false })
    }

    pub(super) fn pipes(&mut self) -> io::Result<(ChildStdin, ChildStdout, ChildStderr)> {
        match (self.child.stdin.take(), self.child.stdout.take(), self.child.stderr.take()) {
            (Some(stdin), Some(stdout), Some(stderr)) => Ok((stdin, stdout, stderr)),
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    pub(super) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        let status = self.child.try_wait()?;
        self.has_ended = status.is_some();
        Ok(status)
    }

    /// Whether it has had `limit` of time. A busy machine is not the program's fault, so waits for
    /// a free core do not count, up to a point.
    pub(super) fn has_used(&self, limit: Duration) -> bool {
        const MOST_STRETCH: u32 = 10;
        let elapsed = self.started.elapsed();
        elapsed > limit
            && (elapsed / MOST_STRETCH > limit
                || elapsed.saturating_sub(self.time_waiting_for_a_core()) > limit)
    }

    /// Only Linux tells; elsewhere this is zero.
    fn time_waiting_for_a_core(&self) -> Duration {
        let statistics = std::fs::read_to_string(format!("/proc/{}/schedstat", self.child.id()));
        let nanoseconds = statistics.ok().and_then(|text| text.split(' ').nth(1)?.parse().ok());
        Duration::from_nanos(nanoseconds.unwrap_or(0))
    }

    #[cfg(unix)]
    fn end_descendants(&self) {
        use rustix::process::{Pid, Signal, kill_process, kill_process_group};

        // Some may have started groups of their own. Once the parent has gone, nothing leads to them.
        let strays = if self.has_ended { Vec::new() } else { descendants(self.child.id()) };
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        for stray in strays.into_iter().filter_map(|id| Pid::from_raw(id.try_into().ok()?)) {
            let _ = kill_process(stray, Signal::KILL);
        }
    }

    #[cfg(not(unix))]
    fn end_descendants(&self) {
        if !self.has_ended {
            let id = self.child.id().to_string();
            let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id]).output();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end_descendants();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The processes below `root`, as far as `/proc` shows them.
#[cfg(unix)]
fn descendants(root: u32) -> Vec<u32> {
    let parent_of = |id: u32| -> Option<(u32, u32)> {
        let status = std::fs::read(format!("/proc/{id}/stat")).ok()?;
        // The state and the parent follow the name, which is in brackets and may hold anything.
        let after_name = status.rsplit(|&byte| byte == b')').next()?;
        Some((id, str::from_utf8(after_name).ok()?.split_whitespace().nth(1)?.parse().ok()?))
    };
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut others: Vec<(u32, u32)> =
        entries.filter_map(|entry| parent_of(entry.file_name().to_str()?.parse().ok()?)).collect();
    let (mut family, mut next) = (vec![root], 0);
    while let Some(&parent) = family.get(next) {
        family.extend(others.extract_if(.., |other| other.1 == parent).map(|child| child.0));
        next += 1;
    }
    family.split_off(1)
}
