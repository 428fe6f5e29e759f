//! The choice between `1.5` and `1,5`.

/// The sign between a number's whole part and its fraction. The other one groups thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DecimalMark {
    /// `1.5`, and `1,500` for fifteen hundred.
    Point,
    /// `1,5`, and `1.500` for fifteen hundred.
    Comma,
}
