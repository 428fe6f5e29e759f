//! Making a grid of open cells and walls.

use std::sync::Arc;

use super::Board;
use super::bfs::UnitSteps;
use super::symbols;
use crate::runtime::memory;
use crate::simd::Bits;
use crate::simd::Cpu;
use crate::{Coordinates, Error, ErrorKind, Grid, Moves, Result, Shape};

impl Grid {
    /// A grid whose open cells are those where `is_open` holds, with moves [`Moves::Four`].
    ///
    /// ```
    /// let map = [[1, 1, 0], [0, 1, 1]];
    /// let grid = floodrun::Grid::from_fn((2, 3), |(row, col)| map[row][col] == 1)?;
    /// assert!(grid.is_open((1, 2)));
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::TooLarge`], before `is_open` is called.
    pub fn from_fn<C: Coordinates>(shape: C, mut is_open: impl FnMut(C) -> bool) -> Result<Self> {
        let shape = Into::<Shape>::into(shape).checked()?;
        let (mut layer, mut row, mut col) = (0, 0, 0);
        let open = Bits::from_fn(shape.len(), |_| {
            let cell = C::from_parts(layer, row, col);
            col += 1;
            if col == shape.cols() {
                (row, col) = (row + 1, 0);
                if row == shape.rows() {
                    (layer, row) = (layer + 1, 0);
                }
            }
            is_open(cell)
        })?;
        Self::from_bits(shape, Arc::new(open), Moves::Four)
    }

    /// A grid from values stored row by row. This is the fastest way to build one: a simple
    /// `is_open` runs on many cells at once.
    ///
    /// ```
    /// let grid = floodrun::Grid::from_slice((2, 3), b"..#.#.", |cell| cell != b'#')?;
    /// assert!(!grid.is_open((1, 1)));
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::TooLarge`]; [`ErrorKind::ShapeMismatch`] unless the values fill the shape.
    pub fn from_slice<T: Copy>(
        shape: impl Into<Shape>,
        cells: &[T],
        is_open: impl Fn(T) -> bool,
    ) -> Result<Self> {
        let shape = shape.into().checked()?;
        shape.expect_len(cells.len())?;
        Self::from_bits(shape, Arc::new(Bits::pack(Cpu::best(), cells, is_open)?), Moves::Four)
    }

    /// A grid drawn as text, where `#`, `X` and `x` are walls and any other character is open.
    ///
    /// ```
    /// let grid = floodrun::Grid::from_rows(["..#", ".#."])?;
    /// assert_eq!(grid.shape(), (2, 3).into());
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::ShapeMismatch`] if the rows differ in length; [`ErrorKind::InvalidOption`] if they
    /// hold only digits, which would all be open.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let (mut open, mut row_count, mut first_width) = (Vec::new(), 0, None);
        let mut is_numbers = true;
        for row in rows {
            let before = open.len();
            memory::grow(&mut open, row.as_ref().len())?;
            is_numbers &= row.as_ref().bytes().all(|byte| byte.is_ascii_digit());
            open.extend(
                row.as_ref()
                    .chars()
                    .map(|symbol| !symbols::WALLS.chars().any(|wall| wall == symbol)),
            );
            let width = open.len() - before;
            let cols = *first_width.get_or_insert(width);
            if width != cols {
                let message = format!("row {row_count} has {width} cells, but row 0 has {cols}");
                return Err(Error::new(ErrorKind::ShapeMismatch, message));
            }
            row_count += 1;
        }
        if is_numbers && !open.is_empty() {
            let message =
                "these rows are digits; say which are open with `from_slice` or `from_fn`";
            return Err(Error::new(ErrorKind::InvalidOption, message));
        }
        Self::from_slice((row_count, first_width.unwrap_or(0)), &open, |open| open)
    }

    /// The same map with other moves, each counting 1. The walls are shared, not copied.
    ///
    /// ```
    /// use floodrun::{Grid, Moves};
    ///
    /// let board = Grid::from_fn((8, 8), |_| true)?.with_moves(Moves::Knight)?;
    /// assert_eq!(board.path((0, 0), (7, 7))?.map(|route| route.length()), Some(6));
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::InvalidOption`] for [`Moves::Octile`], whose lengths are not whole numbers
    /// (call [`octile`](Self::octile)), and for offsets of the wrong dimension.
    pub fn with_moves(&self, moves: Moves) -> Result<Self> {
        if moves == Moves::Sixteen {
            let message = "moves 16 are weighted, so they count no steps; use `sixteen()`";
            return Err(Error::new(ErrorKind::InvalidOption, message));
        }
        if moves == Moves::Octile {
            let message = "octile moves are weighted, so they count no steps; use `octile()`";
            return Err(Error::new(ErrorKind::InvalidOption, message));
        }
        Self::from_bits(self.board.shape, Arc::clone(&self.board.open), moves)
    }

    pub(crate) fn from_bits(shape: Shape, open: Arc<Bits>, moves: Moves) -> Result<Self> {
        Ok(Self::new(Board::new(shape, open, moves)?, UnitSteps))
    }
}
