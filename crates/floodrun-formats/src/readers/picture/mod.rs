//! PNG, BMP, GIF, JPEG and Netpbm: light is floor and dark is wall.

mod pixels;

use floodrun::Grid;
use pixels::{Pixels, grey_on_white};
pub(crate) use pixels::{decode, format_of};

use super::Context;
use super::sidecar::{self, Auxiliary, BandMetadata, Placement};
use crate::message::{Hint, message};
use crate::model::{Content, Raster, Samples};
use crate::{Error, ReadOptions, Result};

const DEFAULT_THRESHOLD: u8 = 127;

pub(crate) fn read(bytes: &[u8], context: &mut Context) -> Result<Content> {
    let options = context.options;
    if options.band.is_some_and(|band| band != 1) {
        return Err(Error::option(message!(
            "{} is for GeoTIFF; a picture is read as its grey",
            Hint::any("band")
        )));
    }
    if options.pages {
        return Err(Error::option(message!(
            "{} is for TIFF; a picture is one layer",
            Hint::on("pages")
        )));
    }
    let pixels = decode(bytes)?;
    if pixels::has_more_frames(bytes) {
        context.note("it is an animation, and only its first frame was read");
    }
    let Auxiliary { placement, mut band } = Auxiliary::read(1, context)?;
    if !pixels.is_grey() && (band.nodata.is_some() || band.scaling().is_some()) {
        context.note("the nodata and scale in its .aux.xml were ignored, since it is in colour");
        band = BandMetadata::default();
    }
    let is_turned = pixels.is_turned();
    let (shape, content) = match numbers_flag(options, &pixels) {
        None => floor(pixels, &band, context).map(|grid| (grid.shape(), Content::Mask(grid)))?,
        Some(flag) => {
            if let Some(other) = options.picture_option() {
                let message = message!("{} does not go with {}, which uses the greys", other, flag);
                return Err(Error::option(message));
            }
            numbers(pixels, &band, context).map(|raster| (raster.shape, Content::Raster(raster)))?
        }
    };
    context.georef = sidecar::georef(placement, Placement::default(), shape, context)?;
    if is_turned && context.georef.take().is_some() {
        context.note("its georeferencing was ignored, since its Exif data turns it");
    }
    Ok(content)
}

/// The option that makes the picture a map of numbers, if one does.
fn numbers_flag(options: &ReadOptions, pixels: &Pixels) -> Option<Hint> {
    match () {
        () if options.costs.is_some() => Some(Hint::any("costs")),
        () if !options.walls.is_empty() => Some(Hint::any("wall")),
        () => (options.full_depth && pixels.is_deep).then_some(Hint::on("full_depth")),
    }
}

fn numbers(pixels: Pixels, band: &BandMetadata, context: &mut Context) -> Result<Raster> {
    // Scaling to 255 would leave nothing of a mask.
    if context.options.full_depth || pixels.is_deep && pixels.is_mask() {
        let (shape, greys) = pixels.stored_greys()?;
        let mut values = Vec::new();
        values.try_reserve_exact(greys.len())?;
        values.extend(greys.into_iter().map(i32::from));
        let nodata = band.nodata.map(|nodata| nodata.value);
        return band.apply(Raster::new(shape, Samples::I32(values), nodata), context);
    }
    let (is_deep, absent) = (pixels.is_deep, absent(&pixels, band)?);
    let (shape, greys) = greys(pixels, context)?;
    let mut raster = Raster::new(shape, Samples::U8(greys), None);
    if let Some(absent) = absent {
        raster = raster.remapped(|index, grey| if absent[index] { f64::NAN } else { grey })?;
    }
    // A scale is for the stored numbers, which these no longer are.
    if is_deep { Ok(raster) } else { band.apply(raster, context) }
}

fn floor(pixels: Pixels, band: &BandMetadata, context: &mut Context) -> Result<Grid> {
    let ReadOptions { threshold, invert, .. } = *context.options;
    let absent = absent(&pixels, band)?;
    let (shape, mut greys, limit);
    if threshold.is_none_or(|grey| grey == 0) && pixels.is_mask() {
        if threshold.is_none() {
            context.note("it holds only 0 and 1, so 0 is taken for black and 1 for white");
        }
        let (upright, bits) = pixels.stored_greys()?;
        (shape, greys, limit) = (upright, bits.into_iter().map(|bit| bit as u8).collect(), 0);
    } else {
        (shape, greys) = self::greys(pixels, context)?;
        limit = threshold.unwrap_or(DEFAULT_THRESHOLD);
        if threshold.is_none() && greys.iter().all(|&grey| grey <= limit) {
            context.note(message!(
                "no pixel is above grey {}; {} sets another limit",
                limit,
                Hint::any("threshold")
            ));
        }
    }
    for (grey, _) in greys.iter_mut().zip(absent.unwrap_or_default()).filter(|cell| cell.1) {
        *grey = if invert { u8::MAX } else { 0 };
    }
    Ok(Grid::from_slice(shape, &greys, |grey| (grey > limit) != invert)?)
}

/// From 0 to 255.
fn greys(pixels: Pixels, context: &mut Context) -> Result<(floodrun::Shape, Vec<u8>)> {
    if pixels.is_deep {
        context.note(message!(
            "its 16-bit values were scaled to 255; {} keeps them",
            Hint::on("full_depth")
        ));
    }
    pixels.shades(|pixel| grey_on_white(pixel.map(u32::from), 255) as u8)
}

/// Which pixels hold the nodata value, if there is one.
fn absent(pixels: &Pixels, band: &BandMetadata) -> Result<Option<Vec<bool>>> {
    let Some(nodata) = band.nodata else { return Ok(None) };
    let greys = pixels.stored_greys()?.1;
    Ok(Some(greys.into_iter().map(|grey| f64::from(grey) == nodata.value).collect()))
}
