//! A look at a TIFF's directories before the `tiff` crate's, which takes memory for as many values
//! as a tag declares.

use std::collections::HashSet;

use crate::{Error, Result};

/// After the first; overviews and masks count.
pub(super) const MOST_IMAGES: usize = 65_535;

/// The tags that the crate reads unasked lie below this one.
const FIRST_PRIVATE_TAG: u64 = 32768;

/// An error if a tag declares more values than the file has bytes. Other faults are the crate's.
pub(super) fn check(file: &[u8]) -> Result<()> {
    let number = |at: usize, size: usize| {
        let bytes = file.get(at..at.checked_add(size)?)?.iter();
        let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        Some(if file.starts_with(b"MM") {
            bytes.fold(0, append)
        } else {
            bytes.rev().fold(0, append)
        })
    };
    // The sizes of an offset, and of a directory's length: BigTIFF's are larger.
    let (word, head) = if number(2, 2) == Some(43) { (8, 8) } else { (4, 2) };
    // Directories that do not overlap have fewer entries in all than the file has bytes.
    let (mut link, mut entries_left, mut seen) = (word, file.len(), HashSet::new());
    for _ in 0..=MOST_IMAGES {
        let Some(start @ 1..) = number(link, word).and_then(|at| usize::try_from(at).ok()) else {
            break;
        };
        let Some(entries) = number(start, head).filter(|_| seen.insert(start)) else { break };
        link = start + head;
        for _ in 0..entries {
            let Some((tag, count)) = number(link, 2).zip(number(link + 4, word)) else { break };
            entries_left =
                entries_left.checked_sub(1).ok_or_else(|| broken("its pages overlap"))?;
            // The crate skips too little of such an entry, and misreads all that follow.
            if word == 8 && !matches!(number(link + 2, 2), Some(1..=13 | 16..=18)) {
                return Err(broken(format!("tag {tag} has no known type")));
            }
            if tag < FIRST_PRIVATE_TAG && count > file.len() as u64 {
                return Err(too_many_values(tag as u16, count));
            }
            link += 4 + 2 * word;
        }
    }
    Ok(())
}

pub(super) fn broken(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the TIFF is truncated or corrupt: {cause}"))
}

pub(super) fn too_many_values(tag: u16, count: u64) -> Error {
    broken(format!("tag {tag} declares {count} values"))
}
