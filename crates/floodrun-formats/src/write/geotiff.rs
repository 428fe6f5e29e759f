//! GeoTIFF: one band, in strips, with Deflate.

use std::io::{self, Seek, Write};

use flate2::{Compression, write::ZlibEncoder};
use floodrun::Shape;
use floodrun_geo::GeoKeys;
use tiff::encoder::{DirectoryEncoder, TiffEncoder, TiffKind, TiffKindBig, TiffKindStandard};
use tiff::tags::{CompressionMethod, PhotometricInterpretation, SampleFormat, Tag, Type};
use tiff::{Directory, TiffError, TiffResult};

use super::Values;
use crate::{Georef, Result};

/// Enough for Deflate to find its repeats, and little for a GIS to unpack when it wants one cell.
const STRIP_BYTES: usize = 1 << 18;
/// A classic TIFF ends at 4 GiB. This leaves room for data that Deflate makes longer.
const CLASSIC_BYTES: u64 = 3_900_000_000;

pub(super) fn write(
    out: &mut (impl Write + Seek),
    shape: Shape,
    values: Values,
    georef: Option<&Georef>,
) -> Result<()> {
    let written = if shape.len() as u64 * sample_bytes(values) as u64 <= CLASSIC_BYTES {
        write_as::<_, TiffKindStandard>(out, shape, values, georef)
    } else {
        write_as::<_, TiffKindBig>(out, shape, values, georef)
    };
    written.map_err(|error| match error {
        TiffError::IoError(error) => error.into(),
        other => io::Error::other(other).into(),
    })
}

fn sample_bytes(values: Values) -> usize {
    if values.is_int32() { 4 } else { 8 }
}

fn write_as<W: Write + Seek, K: TiffKind>(
    out: W,
    shape: Shape,
    values: Values,
    georef: Option<&Georef>,
) -> TiffResult<()> {
    let mut encoder = TiffEncoder::<W, K>::new_generic(out)?;
    let mut image = encoder.image_directory()?;
    let strip_rows = (STRIP_BYTES / sample_bytes(values) / shape.cols()).clamp(1, shape.rows());
    let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
    for start in (0..shape.len()).step_by(strip_rows * shape.cols()) {
        let mut strip = ZlibEncoder::new(Vec::new(), Compression::fast());
        values
            .write_binary(&mut strip, start..shape.len().min(start + strip_rows * shape.cols()))?;
        let mut strip = strip.finish()?;
        lengths.push(K::convert_offset(strip.len() as u64)?);
        // Whatever follows must start on an even byte.
        strip.resize(strip.len().next_multiple_of(2), 0);
        offsets.push(K::convert_offset(image.write_data(&strip[..])?)?);
    }
    let format = if values.is_int32() { SampleFormat::Int } else { SampleFormat::IEEEFP };
    image.write_tag(Tag::ImageWidth, shape.cols() as u32)?;
    image.write_tag(Tag::ImageLength, shape.rows() as u32)?;
    image.write_tag(Tag::BitsPerSample, 8 * sample_bytes(values) as u16)?;
    image.write_tag(Tag::SampleFormat, format.to_u16())?;
    image.write_tag(Tag::SamplesPerPixel, 1u16)?;
    image.write_tag(Tag::Compression, CompressionMethod::Deflate)?;
    image.write_tag(Tag::PhotometricInterpretation, PhotometricInterpretation::BlackIsZero)?;
    image.write_tag(Tag::RowsPerStrip, strip_rows as u32)?;
    image.write_tag(Tag::StripOffsets, K::convert_slice(&offsets))?;
    image.write_tag(Tag::StripByteCounts, K::convert_slice(&lengths))?;
    write_text(&mut image, Tag::GdalNodata, values.nodata().as_bytes())?;
    if let Some(georef) = georef {
        write_georef(&mut image, georef)?;
    }
    image.finish()
}

fn write_georef<W: Write + Seek, K: TiffKind>(
    image: &mut DirectoryEncoder<W, K>,
    georef: &Georef,
) -> TiffResult<()> {
    let t = georef.transform();
    if t[2] == 0.0 && t[4] == 0.0 && t[1] > 0.0 && t[5] < 0.0 {
        image.write_tag(Tag::ModelPixelScaleTag, &[t[1], -t[5], 0.0][..])?;
        image.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, t[0], t[3], 0.0][..])?;
    } else {
        let matrix =
            [[t[1], t[2], 0.0, t[0]], [t[4], t[5], 0.0, t[3]], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
        image.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
    }
    let Some(keys) = georef.crs().map(GeoKeys::describing) else { return Ok(()) };
    image.write_tag(Tag::GeoKeyDirectoryTag, &keys.directory[..])?;
    if !keys.doubles.is_empty() {
        image.write_tag(Tag::GeoDoubleParamsTag, &keys.doubles[..])?;
    }
    if !keys.text.is_empty() {
        // GDAL warns of a second zero here, so the text is padded with its own separator.
        let padding = &b"|"[keys.text.len() % 2..];
        write_text(image, Tag::GeoAsciiParamsTag, &[&keys.text, padding].concat())?;
    }
    Ok(())
}

/// Real citations hold accents, which the encoder's own strings refuse.
fn write_text<W: Write + Seek, K: TiffKind>(
    image: &mut DirectoryEncoder<W, K>,
    tag: Tag,
    text: &[u8],
) -> TiffResult<()> {
    let mut bytes = text.to_vec();
    bytes.resize((text.len() + 1).next_multiple_of(2), 0);
    let entry = image.write_entry_bytes(Type::ASCII, &bytes)?;
    image.extend_from(&Directory::from_iter([(tag, entry)]));
    Ok(())
}
