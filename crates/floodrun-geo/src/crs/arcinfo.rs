//! ArcInfo's `.prj`: one `Keyword value` a line. Older Esri ASCII grids come with it.

use super::{Definition, wkt};

/// Understands UTM and geographic coordinates on the three common datums.
pub(super) fn read(text: &str) -> Definition {
    let text = text.to_ascii_lowercase();
    let value = |keyword: &str| {
        text.lines().find_map(|line| {
            let mut words = line.split_whitespace();
            (words.next()? == keyword).then(|| words.next())?
        })
    };
    let code = || {
        let shift = |keyword| value(keyword).map_or(Some(0.0), |word| word.parse::<f64>().ok());
        let (geographic, utm, last_zone) = match value("datum")? {
            "wgs84" => (4326, 32600, 60),
            "nad83" => (4269, 26900, 23),
            "nad27" => (4267, 26700, 22),
            _ => return None,
        };
        match (value("projection")?, value("units")?, shift("xshift")?, shift("yshift")?) {
            ("geographic", "dd", 0.0, 0.0) => Some(geographic),
            ("utm", "meters", 0.0, 0.0) => {
                let zone: u32 = value("zone")?.parse().ok()?;
                (1..=last_zone).contains(&zone).then(|| utm + zone)
            }
            _ => None,
        }
    };
    code().and_then(wkt::registered).unwrap_or_default()
}
