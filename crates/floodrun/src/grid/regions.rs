//! Connected regions of a grid.

use super::Board;
use crate::{Cell, Moves, Regions, Result, memory};

pub(super) fn label(board: &Board) -> Result<Regions<Cell>> {
    let shape = board.shape;
    let offsets = if board.moves == Moves::Octile {
        Moves::Four.offsets(shape)?
    } else {
        board.offsets.clone()
    };
    let mut labels = memory::filled(shape.len(), 0)?;
    let mut sizes = Vec::new();
    for first in 0..shape.len() {
        let (mut stack, mut size) = (vec![first], 0);
        while let Some(index) = stack.pop() {
            if board.open.get(index) && labels[index] == 0 {
                labels[index] = sizes.len() as u32 + 1;
                size += 1;
                let steps = offsets.iter().flat_map(|&step| [step, step.reversed()]);
                stack.extend(
                    steps.filter_map(|step| shape.index_of(shape.cell_at(index).moved(step)?)),
                );
            }
        }
        if size > 0 {
            sizes.push(size);
        }
    }
    Ok(Regions::new(shape, labels, sizes))
}
