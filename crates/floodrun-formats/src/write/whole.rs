//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file that takes its name only once it is complete.
///
/// Writes are buffered, and go to a draft beside the destination. [`commit`](Self::commit) renames
/// it into place; if it is dropped instead, whatever was there before is left untouched. On Linux
/// the draft has no name until then, so a process that is killed leaves nothing behind.
/// A link is followed, and a file that is replaced keeps its permissions. A device or a pipe cannot
/// be replaced, so it is written to directly.
#[derive(Debug)]
#[doc(hidden)]
pub struct WholeFile {
    file: BufWriter<File>,
    draft: Draft,
    destination: PathBuf,
}

#[derive(Debug)]
enum Draft {
    /// The destination itself is written.
    None,
    Unnamed,
    Hidden(TempPath),
}

impl WholeFile {
    /// Starts the file.
    ///
    /// # Errors
    /// If its folder is missing or closed to us, or `path` is a folder or a read-only file.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        const BUFFER: usize = 1 << 16;
        let path = path.as_ref();
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            let file = BufWriter::with_capacity(BUFFER, File::create(path)?);
            return Ok(Self { file, draft: Draft::None, destination: path.to_owned() });
        }
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let (file, draft) = match unnamed::create(folder_of(&destination)) {
            Some(file) => (file, Draft::Unnamed),
            None => {
                // Opened by hand, since a temporary file's permissions would hide it from others.
                let (file, name) = hidden_beside(&destination, |name| File::create_new(name))?;
                (file, Draft::Hidden(name))
            }
        };
        if let Some(existing) = existing {
            // Some file systems have no permissions to set, which is no reason to fail.
            let _ = file.set_permissions(existing.permissions());
        }
        Ok(Self { file: BufWriter::with_capacity(BUFFER, file), draft, destination })
    }

    /// Puts the finished file in place.
    ///
    /// # Errors
    /// If the last writes or the renaming fail. The destination is then as it was.
    pub fn commit(self) -> io::Result<()> {
        let file = self.file.into_inner().map_err(io::IntoInnerError::into_error)?;
        if !matches!(self.draft, Draft::None) {
            file.sync_data()?;
        }
        let name = match self.draft {
            Draft::None => return Ok(()),
            Draft::Hidden(name) => name,
            // A link cannot replace a file, but a renaming can.
            Draft::Unnamed => {
                hidden_beside(&self.destination, |name| unnamed::link(&file, name))?.1
            }
        };
        drop(file);
        name.persist(&self.destination).map_err(|failure| failure.error)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Calls `make` with a free hidden name in the folder of `path`.
fn hidden_beside<T>(
    path: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    let mut names = tempfile::Builder::new();
    Ok(names.prefix(".floodrun-").suffix(".part").make_in(folder_of(path), make)?.into_parts())
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    use super::{File, Path, io};

    /// `None` where the file system has no such files, or there is no `/proc` to link one from.
    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from(0o666)).ok()?);
        Path::new(&handle(&file)).exists().then_some(file)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io};

    pub(super) fn create(_: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

impl Write for WholeFile {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for WholeFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}
