//! The text of a `.prj` file, and the GeoTIFF keys that are made from it.
#![no_main]

use floodrun_fuzz as _;
use floodrun_geo::{Crs, GeoKeys, Georef, ground_cell_size};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let crs = Crs::from_text(text);
    assert_eq!(crs.to_text().as_deref(), Some(text.trim()));
    if let Some(written) = GeoKeys::describing(&crs).crs().and_then(|crs| crs.to_text()) {
        assert!(!Crs::from_text(&written).to_string().is_empty());
    }
    let georef = Georef::new([0.01, 0.0, 10.0, 0.0, -0.01, 45.0], Some(crs)).expect("a plain grid");
    drop(ground_cell_size(&georef, (3, 3), "fuzzed"));
});
