//! A child process that takes its own children with it when it is dropped.

use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{fs, io};

pub(super) struct Process {
    child: Child,
    started: Instant,
    /// The age at which its state was last sampled.
    last_look: Duration,
    asleep: Duration,
    has_ended: bool,
}

impl Process {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self {
            child: command.spawn()?,
            started: Instant::now(),
            last_look: Duration::ZERO,
            asleep: Duration::ZERO,
            has_ended: false,
        })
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

    /// Whether it has had `limit` of time. A busy machine is not the program's fault, so where
    /// `/proc` tells, only computing and sleeping count, and not waiting for a free core.
    pub(super) fn has_used(&mut self, limit: Duration) -> bool {
        const MOST_STRETCH: u32 = 10;
        let elapsed = self.started.elapsed();
        let since_last = elapsed - std::mem::replace(&mut self.last_look, elapsed);
        let family = family(self.child.id());
        if !family.iter().any(|member| member.is_awake) {
            self.asleep += since_last;
        }
        let used = self.asleep + family.iter().map(|member| member.computed).sum();
        elapsed > limit && (used > limit || elapsed / MOST_STRETCH > limit)
    }

    #[cfg(unix)]
    fn end_descendants(&self) {
        use rustix::process::{Pid, Signal, kill_process, kill_process_group};

        // Some may have started groups of their own. Once the parent has gone, nothing leads to them.
        let strays = if self.has_ended { Vec::new() } else { family(self.child.id()) };
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        for stray in strays.into_iter().filter_map(|it| Pid::from_raw(it.id.try_into().ok()?)) {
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

/// One process, as Linux shows it.
struct Member {
    #[cfg_attr(not(unix), allow(dead_code))]
    id: u32,
    /// Running, or waiting for a core or a disk.
    is_awake: bool,
    /// By itself, and by the children that it has waited for.
    computed: Duration,
}

/// `root` and the processes below it; none where there is no `/proc`.
fn family(root: u32) -> Vec<Member> {
    let (mut members, mut waiting) = (Vec::new(), vec![root]);
    while let Some(id) = waiting.pop() {
        members.extend(member(id));
        for thread in fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            waiting.extend(children.split(' ').filter_map(|child| child.parse::<u32>().ok()));
        }
    }
    members
}

fn member(id: u32) -> Option<Member> {
    const MILLISECONDS_A_TICK: u64 = 10;
    let status = fs::read(format!("/proc/{id}/stat")).ok()?;
    // The fields follow the name, which is in brackets and may hold anything.
    let after_name = str::from_utf8(status.rsplit(|&byte| byte == b')').next()?).ok()?;
    let fields: Vec<&str> = after_name.split_whitespace().collect();
    let ticks: u64 = fields.get(11..15)?.iter().filter_map(|it| it.parse::<u64>().ok()).sum();
    let computed = Duration::from_millis(ticks * MILLISECONDS_A_TICK);
    Some(Member { id, is_awake: matches!(fields[0], "R" | "D"), computed })
}
