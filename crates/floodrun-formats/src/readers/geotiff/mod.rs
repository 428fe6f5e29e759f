//! GeoTIFF and plain TIFF: one band of the first image, as numbers.
//!
//! The `tiff` crate reads the tags. The pixels are unpacked here, because its decoder serves
//! pictures: it refuses palettes and sparse files, inverts some greys, and needs C for Zstandard.

mod chunks;
mod counts;
mod layout;
mod tags;

use floodrun_geo::GeoKeys;
use layout::Layout;
use tags::Tags;
use tiff::tags::Tag;

use super::Context;
use super::binary::{is_rounded_nodata, zeroed};
use crate::error::quoted;
use crate::model::{Content, Raster, Samples};
use crate::{Error, Georef, Result};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

pub(crate) fn read(bytes: &[u8], context: &mut Context) -> Result<Content> {
    let options = context.options;
    if options.threshold.is_some() || options.invert {
        let message =
            "a TIFF is read as numbers, so --threshold and --invert do not apply; use --wall";
        return Err(Error::option(message));
    }
    let mut tags = Tags::new(bytes)?;
    let layout = Layout::new(&mut tags)?;
    let band = options.band.unwrap_or(1);
    if !(1..=layout.bands).contains(&band) {
        let message =
            format!("there is no band {band}: the file has {}, counted from 1", layout.bands);
        return Err(Error::option(message));
    }
    let alpha = tags.alpha_band(layout.bands)?.filter(|&alpha| alpha != band - 1);
    if layout.bands > 1 + usize::from(alpha.is_some()) && options.band.is_none() {
        context.note(format!("band 1 of {} was read; --band picks another", layout.bands));
    }
    let nodata = nodata(&mut tags)?;
    let mut raster = Raster::new(layout.shape, layout.band(bytes, band - 1, nodata)?, nodata);
    if let (Samples::F32(values), Some(nodata)) = (&mut raster.samples, nodata) {
        let rounded = values.iter_mut().filter(|value| is_rounded_nodata((**value).into(), nodata));
        rounded.for_each(|value| *value = f32::NAN);
    }
    context.georef = georef(&mut tags, context)?;
    if let Some((scale, offset)) = scaling(&mut tags, band - 1)? {
        context
            .note(format!("values are scaled by {scale} and offset by {offset}, as the file asks"));
        raster = remapped(&raster, |_, value| value * scale + offset)?;
    }
    let opacity = match alpha {
        Some(alpha) => Some(layout.band(bytes, alpha, None)?),
        None if tags.seek_mask(layout.shape)? => {
            Some(Layout::new(&mut tags)?.band(bytes, 0, None)?)
        }
        None => None,
    };
    if let Some(opacity) = opacity.map(|opacity| Raster::new(layout.shape, opacity, None)) {
        raster = remapped(
            &raster,
            |index, value| if opacity.value(index) == 0.0 { f64::NAN } else { value },
        )?;
    }
    Ok(Content::Raster(raster))
}

fn remapped(raster: &Raster, change: impl Fn(usize, f64) -> f64) -> Result<Raster> {
    let mut values = zeroed(raster.shape.len())?;
    for (index, value) in values.iter_mut().enumerate() {
        *value = change(index, raster.value(index));
    }
    Ok(Raster::new(raster.shape, Samples::F64(values), None))
}

fn nodata(tags: &mut Tags) -> Result<Option<f64>> {
    let text = String::from_utf8_lossy(tags.text(Tag::GdalNodata)?.trim_ascii()).replace(',', ".");
    match text.parse() {
        Ok(nodata) => Ok(Some(nodata)),
        Err(_) if text.is_empty() || text.to_lowercase().contains("nan") => Ok(None),
        Err(_) => Err(Error::invalid(format!("its nodata value {} is no number", quoted(&text)))),
    }
}

/// GDAL's `<Item name="SCALE" sample="0" role="scale">0.1</Item>`, and the same for an offset.
fn scaling(tags: &mut Tags, band: usize) -> Result<Option<(f64, f64)>> {
    let metadata = String::from_utf8_lossy(&tags.text(GDAL_METADATA)?).into_owned();
    let item = |role: &str| {
        let (_, rest) = metadata.split_once(&format!(r#"sample="{band}" role="{role}">"#))?;
        rest.split('<').next()?.trim().parse().ok()
    };
    let scaling = (item("scale").unwrap_or(1.0), item("offset").unwrap_or(0.0));
    Ok((scaling != (1.0, 0.0)).then_some(scaling))
}

fn georef(tags: &mut Tags, context: &mut Context) -> Result<Option<Georef>> {
    let scale = tags.doubles(Tag::ModelPixelScaleTag)?;
    let ties = tags.doubles(Tag::ModelTiepointTag)?;
    let matrix = tags.doubles(Tag::ModelTransformationTag)?;
    let mut t = match (&scale[..], &ties[..], &matrix[..]) {
        (&[width, height, ..], &[col, row, _, x, y, ..], _) if width != 0.0 && height != 0.0 => {
            // As GDAL does, since the programs that write a negative height mean north-up by it.
            let height = height.abs();
            [x - col * width, width, 0.0, y + row * height, 0.0, -height]
        }
        (_, _, &[a, b, _, x, c, d, _, y, ..]) => [x, a, b, y, c, d],
        _ => {
            if ties.len() > 6 {
                context.note("its control points were ignored; `gdalwarp` turns them into a grid");
            }
            return Ok(None);
        }
    };
    let keys = GeoKeys {
        directory: tags.integers(Tag::GeoKeyDirectoryTag)?,
        doubles: tags.doubles(Tag::GeoDoubleParamsTag)?,
        text: tags.text(Tag::GeoAsciiParamsTag)?,
    };
    if keys.ties_centres() {
        t[0] -= (t[1] + t[2]) / 2.0;
        t[3] -= (t[4] + t[5]) / 2.0;
    }
    Ok(Some(Georef::new(t, keys.crs())?))
}
