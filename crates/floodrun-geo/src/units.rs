//! Units of length, as files spell them.

pub(crate) const FOOT: f64 = 0.3048;
pub(crate) const US_SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// The metres in a unit such as `m`, `Feet`, `US survey foot` or `cm above NAVD88`.
pub fn metres_per(unit: &str) -> Option<f64> {
    let unit = unit.to_lowercase().replace("meter", "metre");
    let words: Vec<_> = unit.split(|symbol: char| !symbol.is_alphabetic()).collect();
    let is_survey = words.iter().any(|word| ["us", "survey"].contains(word));
    words.iter().find_map(|word| match word.strip_suffix('s').unwrap_or(word) {
        "m" | "metre" | "mètre" | "metro" => Some(1.0),
        "dm" | "decimetre" => Some(0.1),
        "cm" | "centimetre" => Some(0.01),
        "mm" | "millimetre" => Some(0.001),
        "km" | "kilometre" => Some(1000.0),
        "ftu" | "usft" | "usfeet" | "usfoot" => Some(US_SURVEY_FOOT),
        "ft" | "foot" | "feet" => Some(if is_survey { US_SURVEY_FOOT } else { FOOT }),
        "inch" | "inche" => Some(FOOT / 12.0),
        "yd" | "yard" => Some(FOOT * 3.0),
        "fathom" => Some(FOOT * 6.0),
        _ => None,
    })
}

/// Only the letters and digits, in lower case, for comparing names.
pub(crate) fn squeezed(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

#[test]
fn a_unit_is_known_by_any_of_its_spellings() {
    for (spellings, metres) in [
        (&["m", "Meters", "metre", "m above NAVD88"][..], Some(1.0)),
        (&["ft", "FEET", "international foot"], Some(FOOT)),
        (&["US survey foot", "Foot_US", "ftUS", "us-ft", "U.S. Survey Feet"], Some(US_SURVEY_FOOT)),
        (&["", "NO", "degC"], None),
    ] {
        spellings.iter().for_each(|unit| assert_eq!(metres_per(unit), metres, "{unit}"));
    }
}
