//! The costs of a grid's cells: a byte each while they are small whole numbers.

use std::sync::Arc;

use super::Amount;
use super::dijkstra::{Layer, cheap_cost, prefetch_around};
use crate::runtime::memory;
use crate::runtime::watch::Ticker;
use crate::simd::{Bits, Cpu};
use crate::{Error, ErrorKind, Result, Shape};

/// A wall among bytes.
pub(super) const WALL: u8 = u8::MAX;

pub(super) enum Cells<W> {
    /// Every open cell costs 1.
    Ones,
    /// The bytes, and what each stands for.
    Bytes(Vec<u8>, Box<[W; 256]>),
    /// Walls are `UNREACHABLE`.
    Wide(Vec<W>),
}

pub(super) struct Table<W> {
    pub(super) cells: Cells<W>,
    pub(super) open: Arc<Bits>,
    /// Of the open cells; `UNREACHABLE` and 0 if there is none.
    pub(super) least: W,
    pub(super) most: W,
    /// See [`cheap_cost`].
    pub(super) cheap: f64,
}

/// Writes the next costs into a buffer, and says how many there were.
pub(super) type Supply<'a, W> = &'a mut dyn FnMut(&mut [W]) -> usize;

impl<W: Amount> Table<W> {
    pub(super) fn ones(open: Arc<Bits>) -> Self {
        Self { cells: Cells::Ones, open, least: W::ONE, most: W::ONE, cheap: 1.0 }
    }

    /// Takes as many costs as `shape` has cells.
    pub(super) fn read(cpu: Cpu, shape: Shape, supply: Supply<W>) -> Result<Self> {
        let mut reader = Reader {
            shape,
            bytes: memory::reserved(shape.len())?,
            wide: Vec::new(),
            least: W::UNREACHABLE,
            most: W::ZERO,
        };
        let (mut buffer, mut count) = ([W::ZERO; 1024], 0);
        let mut ticker = Ticker::new(shape.len());
        while count < shape.len() {
            let chunk = &mut buffer[..(shape.len() - count).min(1024)];
            let supplied = supply(chunk);
            if supplied < chunk.len() {
                shape.expect_len(count + supplied)?;
            }
            cpu.run(
                #[inline(always)]
                |_| reader.take(chunk, count),
            )?;
            count += supplied;
            ticker.tick(supplied)?;
        }
        // Counted only so far, since the supply may have no end.
        match supply(&mut buffer) {
            extra @ ..1024 => shape.expect_len(count + extra)?,
            _ => {
                let message = format!("a {shape} map needs {count} values, but there are more");
                return Err(Error::new(ErrorKind::ShapeMismatch, message));
            }
        }

        let Reader { bytes, wide, least, most, .. } = reader;
        let (open, cells) = if wide.is_empty() {
            let meanings = Box::new(std::array::from_fn(|byte| widen(byte as u8)));
            (Bits::pack(cpu, &bytes, |byte| byte != WALL)?, Cells::Bytes(bytes, meanings))
        } else {
            (Bits::pack(cpu, &wide, |cost| cost != W::UNREACHABLE)?, Cells::Wide(wide))
        };
        let mut table = Self { cells, open: Arc::new(open), least, most, cheap: 1.0 };
        let finite = |cost: W| if cost == W::UNREACHABLE { f64::NAN } else { cost.to_f64() };
        table.cheap = cheap_cost(count, |cell| finite(table.get(cell)));
        Ok(table)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, cell: usize, cols: usize) {
        match &self.cells {
            Cells::Ones => {}
            Cells::Bytes(bytes, _) => prefetch_around(bytes, cell, cols),
            Cells::Wide(costs) => prefetch_around(costs, cell, cols),
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: usize) -> W {
        match &self.cells {
            Cells::Ones => [W::UNREACHABLE, W::ONE][usize::from(self.open.get(cell))],
            Cells::Bytes(bytes, meanings) => meanings[usize::from(bytes[cell])],
            Cells::Wide(costs) => costs[cell],
        }
    }
}

impl Table<f64> {
    pub(super) fn layer(&self) -> Layer<'_> {
        match &self.cells {
            Cells::Ones => Layer::Open(&self.open),
            Cells::Bytes(bytes, meanings) => Layer::Coded(bytes, meanings),
            Cells::Wide(costs) => Layer::Double(costs),
        }
    }
}

#[inline(always)]
fn widen<W: Amount>(byte: u8) -> W {
    if byte == WALL { W::UNREACHABLE } else { W::from_whole(byte.into()) }
}

/// Fills `bytes` until a cost does not fit one, and `wide` from then on.
struct Reader<W> {
    shape: Shape,
    bytes: Vec<u8>,
    wide: Vec<W>,
    least: W,
    most: W,
}

impl<W: Amount> Reader<W> {
    #[inline(always)]
    fn take(&mut self, chunk: &mut [W], first: usize) -> Result<()> {
        // Costs that are not negative sort as their bits do, and integer minima vectorise.
        let bits = |cost: W| bytemuck::cast::<W, i64>(cost);
        let (mut least, mut most) = (bits(self.least), bits(self.most));
        for cost in chunk.iter_mut() {
            let open = *cost < W::UNREACHABLE;
            let unsigned = if *cost == W::ZERO { W::ZERO } else { *cost };
            *cost = if open { unsigned } else { W::UNREACHABLE };
            least = least.min(bits(*cost));
            most = most.max(if open { bits(unsigned) } else { 0 });
        }
        if least < 0 {
            return Err(self.negative(chunk, first));
        }
        (self.least, self.most) = (bytemuck::cast(least), bytemuck::cast(most));

        if self.wide.is_empty() {
            let narrow = |cost: W| if cost == W::UNREACHABLE { WALL } else { cost.low_byte() };
            if self.most < W::from_whole(WALL.into())
                && chunk
                    .iter()
                    .fold(true, |whole, &cost| whole & (widen::<W>(narrow(cost)) == cost))
            {
                self.bytes.extend(chunk.iter().map(|&cost| narrow(cost)));
                return Ok(());
            }
            self.wide = memory::reserved(self.shape.len())?;
            self.wide.extend(std::mem::take(&mut self.bytes).into_iter().map(widen::<W>));
        }
        self.wide.extend_from_slice(chunk);
        Ok(())
    }

    #[cold]
    fn negative(&self, chunk: &[W], first: usize) -> Error {
        let at = chunk.iter().position(|&cost| cost < W::ZERO).unwrap_or(0);
        let (cell, cost) = (self.shape.cell_at(first + at), chunk[at]);
        let message = format!("cell {cell} has the negative cost {cost}; a cost is 0 or more");
        Error::new(ErrorKind::InvalidWeight, message).at_cell(cell)
    }
}
