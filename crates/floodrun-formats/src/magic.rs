//! Tells a binary format by its first bytes.

use crate::Format;
use crate::readers::{npy, picture};

/// The first bytes of each format that is not read as text.
const MAGIC: &[(&[u8], Format)] = &[
    (npy::MAGIC, Format::Npy),
    (b"II*\0", Format::GeoTiff),
    (b"MM\0*", Format::GeoTiff),
    (b"II+\0", Format::GeoTiff),
    (b"MM\0+", Format::GeoTiff),
];

pub(crate) fn format(bytes: &[u8]) -> Option<Format> {
    let found = MAGIC.iter().find(|(magic, _)| bytes.starts_with(magic));
    found.map(|&(_, format)| format).or_else(|| picture::format_of(bytes).map(|_| Format::Picture))
}
