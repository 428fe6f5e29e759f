/// A coordinate system, kept as its file stated it.
#[derive(Clone, Debug, PartialEq)]
pub struct Crs {
    wkt: Option<String>,
}

impl Crs {
    /// The EPSG code, if the file gave one.
    pub fn epsg(&self) -> Option<u32> {
        None
    }

    /// The well-known text, if the file gave it.
    pub fn wkt(&self) -> Option<&str> {
        self.wkt.as_deref()
    }
}
