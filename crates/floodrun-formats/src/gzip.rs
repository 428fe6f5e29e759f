//! Unpacks gzip within limits, since a small file can hold gigabytes.

use std::io::Read;

use crate::{Error, ErrorKind, Result, magic};

/// A file may unpack to this many bytes, or to `MOST_RATIO` times its size if that is more.
const MOST_BYTES: u64 = 4 << 30;
const MOST_RATIO: u64 = 32;
/// Text may hold about this many bytes of empty lines.
const MOST_EMPTY: usize = 16 << 20;
const CHUNK: usize = 1 << 20;

/// The bytes, unpacked if they are gzip.
pub(crate) fn unpacked(bytes: Vec<u8>) -> Result<Vec<u8>> {
    match bytes.starts_with(&[0x1f, 0x8b]) {
        true => unpack(&bytes, MOST_BYTES.max(bytes.len() as u64 * MOST_RATIO)),
        false => Ok(bytes),
    }
}

fn unpack(bytes: &[u8], limit: u64) -> Result<Vec<u8>> {
    let mut decoder = flate2::bufread::MultiGzDecoder::new(bytes);
    let (mut plain, mut empty) = (Vec::new(), 0);
    loop {
        let (start, unread) = (plain.len(), decoder.get_ref().len());
        plain.try_reserve(CHUNK)?;
        let length =
            (&mut decoder).take(CHUNK as u64).read_to_end(&mut plain).map_err(|error| {
                Error::invalid(format!("the gzip data is truncated or corrupt: {error}"))
            })?;
        // Ordinary data packs less tightly, and is spared the count.
        let is_tight = (unread - decoder.get_ref().len()) * MOST_RATIO as usize <= length;
        if is_tight && magic::format(&plain).is_none() {
            empty += empty_bytes(&plain[start..]);
        }
        let excess = match () {
            () if length == 0 => return Ok(plain),
            () if plain.len() as u64 > limit => format!("{limit} bytes"),
            () if empty > MOST_EMPTY => format!("{} MiB of empty lines", MOST_EMPTY >> 20),
            () => continue,
        };
        let message = format!("it unpacks to over {excess}; if it should, unpack it first");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
}

/// About how many bytes belong to empty lines. A line that shows anything ends in at most three.
fn empty_bytes(text: &[u8]) -> usize {
    let line_ends = memchr::memchr2_iter(b'\n', b'\r', text);
    match text.iter().filter(|&&byte| byte > b' ').count() {
        0 => text.len(),
        visible => line_ends.count().saturating_sub(3 * visible),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unpacking_stops_past_the_limit() {
        let mut packed = Vec::new();
        let mut encoder = flate2::read::GzEncoder::new(&[b'.'; 5000][..], Default::default());
        encoder.read_to_end(&mut packed).unwrap();
        assert_eq!(unpack(&packed, 5000).unwrap().len(), 5000);
        assert_eq!(unpack(&packed, 4999).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
