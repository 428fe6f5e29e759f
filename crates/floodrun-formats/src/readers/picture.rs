//! PNG, BMP, GIF, JPEG and Netpbm: light is floor and dark is wall.

use std::io::Cursor;

use floodrun::{Grid, Shape};
use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

use super::Context;
use super::binary::{declared, too_short, zeroed};
use crate::model::{Content, Raster, Samples};
use crate::{Error, Result};

const DEFAULT_THRESHOLD: u8 = 127;

pub(crate) fn read(bytes: &[u8], context: &Context) -> Result<Content> {
    let options = context.options;
    if options.band.is_some_and(|band| band != 1) {
        return Err(Error::option("--band is for GeoTIFF; a picture is read as its grey"));
    }
    let (shape, greys) = shades(bytes, grey_on_white)?;
    if options.costs.is_some() || !options.walls.is_empty() {
        if let Some(flag) = options.picture_flag() {
            let message = format!("{flag} does not go with --costs or --wall, which use the greys");
            return Err(Error::option(message));
        }
        return Ok(Content::Raster(Raster::new(shape, Samples::U8(greys), None)));
    }
    let (threshold, invert) = (options.threshold.unwrap_or(DEFAULT_THRESHOLD), options.invert);
    Ok(Content::Mask(Grid::from_slice(shape, &greys, |grey| (grey > threshold) != invert)?))
}

/// The luma of ITU-R BT.601, as Pillow and OpenCV have it.
#[inline]
fn grey_on_white([red, green, blue, alpha]: [u8; 4]) -> u8 {
    let luma = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue);
    let alpha = u32::from(alpha);
    ((luma * alpha + 255_000 * (255 - alpha) + 127_500) / 255_000) as u8
}

/// Netpbm's and BMP's signatures are ordinary letters, so what follows them must fit too.
pub(crate) fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => ImageFormat::Png,
        [0xff, 0xd8, 0xff, ..] => ImageFormat::Jpeg,
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => ImageFormat::Gif,
        [b'B', b'M', rest @ ..] if rest.get(13..16) == Some(&[0; 3]) && rest[12] >= 12 => {
            ImageFormat::Bmp
        }
        [b'P', b'1'..=b'6', rest @ ..] if has_netpbm_size(rest) => ImageFormat::Pnm,
        _ => return None,
    })
}

fn has_netpbm_size(header: &[u8]) -> bool {
    let mut words = (header.split(|&byte| byte == b'\n' || byte == b'\r'))
        .flat_map(|line| line.split(|&byte| byte == b'#').take(1))
        .flat_map(|line| line.split(u8::is_ascii_whitespace))
        .filter(|word| !word.is_empty());
    header.first().is_some_and(u8::is_ascii_whitespace)
        && (0..2).all(|_| words.next().is_some_and(|word| word.iter().all(u8::is_ascii_digit)))
}

/// One byte for each pixel, made by `shade` from its red, green, blue and alpha. The picture is
/// turned as its Exif data asks, so that rows and columns are those that a viewer shows.
pub(super) fn shades(bytes: &[u8], shade: impl Fn([u8; 4]) -> u8) -> Result<(Shape, Vec<u8>)> {
    let format = format_of(bytes).ok_or_else(|| {
        Error::invalid(
            "this is no PNG, BMP, GIF, JPEG, PGM or PBM picture, or its start is corrupt",
        )
    })?;
    let Pixels { shape, mut data, channels, orientation } =
        if format == ImageFormat::Jpeg { jpeg(bytes)? } else { lossless(bytes, format)? };
    match channels {
        1 => reduce(&mut data, |[grey]| shade([grey, grey, grey, 255])),
        2 => reduce(&mut data, |[grey, alpha]| shade([grey, grey, grey, alpha])),
        3 => reduce(&mut data, |[red, green, blue]| shade([red, green, blue, 255])),
        _ => reduce(&mut data, shade),
    }
    let stored = GrayImage::from_raw(shape.cols() as u32, shape.rows() as u32, data);
    let mut picture = DynamicImage::from(stored.ok_or_else(|| corrupt("pixels are missing"))?);
    picture.apply_orientation(orientation);
    Ok(((picture.height() as usize, picture.width() as usize).into(), picture.into_bytes()))
}

/// Replaces each `N` bytes by one, in place.
fn reduce<const N: usize>(data: &mut Vec<u8>, to_one: impl Fn([u8; N]) -> u8) {
    let count = data.len() / N;
    for index in 0..count {
        data[index] = to_one(data.as_chunks().0[index]);
    }
    data.truncate(count);
}

/// A byte for each channel of each pixel.
struct Pixels {
    shape: Shape,
    data: Vec<u8>,
    channels: usize,
    orientation: Orientation,
}

fn lossless(bytes: &[u8], format: ImageFormat) -> Result<Pixels> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits(format, bytes));
    let mut decoder = reader.into_decoder().map_err(corrupt)?;
    let (cols, rows) = decoder.dimensions();
    let shape = plausible((rows as usize, cols as usize), format, bytes)?;
    let (colour, orientation) = (decoder.color_type(), decoder.orientation().map_err(corrupt)?);
    let mut data = zeroed(usize::try_from(decoder.total_bytes()).unwrap_or(usize::MAX))?;
    decoder.read_image(&mut data).map_err(corrupt)?;
    if colour.bytes_per_pixel() > colour.channel_count() {
        reduce(&mut data, |wide| (u16::from_ne_bytes(wide) >> 8) as u8);
    }
    Ok(Pixels { shape, data, channels: colour.channel_count().into(), orientation })
}

/// The decoder's own limits would refuse large maps, and let a tiny GIF's frame take gigabytes.
fn limits(format: ImageFormat, bytes: &[u8]) -> Limits {
    const WIDEST_PIXEL: usize = 8;
    let most = bytes.len().saturating_mul(WIDEST_PIXEL * pixels_in_a_byte(format, bytes));
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(most as u64);
    limits
}

/// `image` would paint the missing part of a truncated JPEG grey, so its decoder is called here.
fn jpeg(bytes: &[u8]) -> Result<Pixels> {
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(u16::MAX.into())
        .set_max_height(u16::MAX.into())
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(corrupt)?;
    let (cols, rows) = decoder.dimensions().unwrap_or_default();
    let shape = plausible((rows, cols), ImageFormat::Jpeg, bytes)?;
    if !jpeg_has_end(bytes) {
        return Err(corrupt("it has no end marker"));
    }
    let mut data = zeroed(decoder.output_buffer_size().unwrap_or_default())?;
    decoder.decode_into(&mut data).map_err(corrupt)?;
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    Ok(Pixels {
        shape,
        data,
        channels: 3,
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
    })
}

/// Steps over the leading segments, where a thumbnail may have an end of its own.
fn jpeg_has_end(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = &bytes[2..];
    while let [0xff, marker @ ..=0xfe, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::find(rest, &[0xff, 0xd9]).is_some()
}

/// The declared shape, unless no file of this length could hold so many pixels.
fn plausible(shape: (usize, usize), format: ImageFormat, bytes: &[u8]) -> Result<Shape> {
    let shape = declared(shape)?;
    if shape.len() / pixels_in_a_byte(format, bytes) > bytes.len() {
        return Err(too_short(shape, bytes.len()));
    }
    Ok(shape)
}

/// The most pixels that one byte of the file can stand for.
fn pixels_in_a_byte(format: ImageFormat, bytes: &[u8]) -> usize {
    match format {
        // Deflate packs 1,032 bytes into one at most, and a pixel may be a bit.
        ImageFormat::Png => 1032 * 8,
        // A 12-bit code stands for up to 4,096 pixels.
        ImageFormat::Gif => 2731,
        // A block of 64 pixels takes a bit at least.
        ImageFormat::Jpeg => 512,
        // With run lengths, two bytes make 255 pixels.
        ImageFormat::Bmp if matches!(bytes.get(30), Some(1 | 2)) => 128,
        _ => 8,
    }
}

fn corrupt(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the picture is truncated or corrupt: {}", cause.to_string().trim()))
}
