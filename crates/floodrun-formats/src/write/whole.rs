//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file that takes its name only once it is complete.
///
/// Writes are buffered, and go to a hidden file beside the destination. [`commit`](Self::commit)
/// renames it into place; if it is dropped instead, whatever was there before is left untouched.
/// A link is followed, and a file that is replaced keeps its permissions. A device or a pipe cannot
/// be replaced, so it is written to directly.
///
/// ```no_run
/// use std::io::Write;
///
/// let mut file = floodrun_formats::WholeFile::create("answer.txt")?;
/// writeln!(file, "42")?;
/// file.commit()?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct WholeFile {
    file: BufWriter<File>,
    draft: Option<TempPath>,
    destination: PathBuf,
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
            return Ok(Self { file, draft: None, destination: path.to_owned() });
        }
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        // Opened by hand, since a temporary file's usual permissions would hide the result from others.
        let (file, draft) = tempfile::Builder::new()
            .prefix(".floodrun-")
            .suffix(".part")
            .make_in(destination.parent().unwrap_or(&destination), |draft| File::create_new(draft))?
            .into_parts();
        if let Some(existing) = existing {
            // Some file systems have no permissions to set, which is no reason to fail.
            let _ = file.set_permissions(existing.permissions());
        }
        Ok(Self { file: BufWriter::with_capacity(BUFFER, file), draft: Some(draft), destination })
    }

    /// Puts the finished file in place.
    ///
    /// # Errors
    /// If the last writes or the renaming fail. The destination is then as it was.
    pub fn commit(self) -> io::Result<()> {
        let file = self.file.into_inner().map_err(io::IntoInnerError::into_error)?;
        let Some(draft) = self.draft else { return Ok(()) };
        file.sync_data()?;
        drop(file);
        draft.persist(&self.destination).map_err(|failure| failure.error)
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
