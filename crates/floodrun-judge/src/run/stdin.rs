//! The two ways to give a program its input.

use std::fs::File;
use std::io::{self, Seek, Write};

/// A nameless file that holds `input`. Online judges give a file too, and some programs count on
/// that: they ask for its size, or map it into memory.
pub(super) fn file(input: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// Calls `run` with a pipe that gives the end of `input` one line at a time, so that a program's
/// buffer cannot read ahead. Returns its result and how many lines were never read.
#[cfg(unix)]
pub(super) fn line_by_line<T>(
    input: &str,
    run: impl FnOnce(io::PipeReader) -> io::Result<T>,
) -> io::Result<(T, usize)> {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::time::Duration;

    /// Each line costs a pause, so earlier ones go in bulk.
    const SINGLE_LINES: usize = 200;
    /// An empty pipe takes this many bytes without blocking.
    const PIECE: usize = 4096;

    let lines: Vec<&str> = input.split_inclusive('\n').collect();
    let singles = &lines[lines.len().saturating_sub(SINGLE_LINES)..];
    let bulk = &input[..input.len() - singles.iter().map(|line| line.len()).sum::<usize>()];
    let parts = [bulk].into_iter().chain(singles.iter().copied());
    let pieces = parts.flat_map(|part| part.as_bytes().chunks(PIECE));

    let (reader, mut writer) = io::pipe()?;
    let (watched, has_ended) = (&reader.try_clone()?, &AtomicBool::new(false));
    let feed = move || -> io::Result<usize> {
        let mut taken = 0;
        for piece in pieces {
            writer.write_all(piece)?;
            loop {
                let was_last_look = has_ended.load(SeqCst);
                match rustix::io::ioctl_fionread(watched)? as usize {
                    0 => break,
                    left if was_last_look => return Ok(taken + piece.len().saturating_sub(left)),
                    _ => std::thread::sleep(Duration::from_micros(200)),
                }
            }
            taken += piece.len();
        }
        Ok(taken)
    };
    std::thread::scope(|scope| {
        let feeder = scope.spawn(feed);
        let result = run(reader);
        has_ended.store(true, SeqCst);
        let taken = feeder.join().map_err(|_| io::ErrorKind::BrokenPipe)??;
        let unread = input.as_bytes()[taken..].split(|&byte| byte == b'\n');
        Ok((result?, unread.filter(|line| !line.trim_ascii().is_empty()).count()))
    })
}

/// Only Unix tells how much is waiting in a pipe, so elsewhere no line counts as unread.
#[cfg(not(unix))]
pub(super) fn line_by_line<T>(
    input: &str,
    run: impl FnOnce(File) -> io::Result<T>,
) -> io::Result<(T, usize)> {
    Ok((run(file(input)?)?, 0))
}
