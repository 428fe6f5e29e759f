//! The text of a `.prj` file, and the GeoTIFF keys that are made from it.
#![no_main]

use floodrun_fuzz as _;
use floodrun_geo::{Crs, GeoKeys, Georef, ground_cell_size, same_system};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let crs = Crs::from_text(text);
    assert_eq!(crs.to_text().as_deref(), Some(text.trim()));
    if let Some(written) = GeoKeys::describing(&crs).crs().and_then(|crs| crs.to_text()) {
        assert!(!Crs::from_text(&written).to_string().is_empty());
    }
    same_system(&crs, &Crs::from_text("EPSG:4326"), &[(10.0, 45.0)]);
    let georef = Georef::new([10.0, 0.01, 0.0, 45.0, 0.0, -0.01], Some(crs)).expect("a plain grid");
    drop(ground_cell_size(&georef, (3, 3), "fuzzed"));
});
