use std::fmt;

/// Why georeferencing cannot be used, and what mends it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeoError(pub(crate) String);

impl fmt::Display for GeoError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for GeoError {}
