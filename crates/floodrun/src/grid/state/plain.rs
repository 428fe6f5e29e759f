//! Breadth-first search over every state.

use std::collections::HashMap;

use super::Abilities;
use crate::grid::Board;
use crate::{Cell, Moves, Result, Route, Search};

pub(super) fn path(
    board: &Board,
    start: Cell,
    goals: &[Cell],
    abilities: &Abilities,
) -> Result<Option<Route<Cell>>> {
    board.locate_open(start, "the start")?;
    goals.iter().try_for_each(|&goal| board.locate(goal, "goal").map(drop))?;
    let (mut keys, mut doors) = (HashMap::<Cell, u64>::new(), HashMap::<Cell, u64>::new());
    for (bit, kind) in abilities.kinds.iter().enumerate() {
        for (cells, masks, role) in
            [(&kind.keys, &mut keys, "key"), (&kind.doors, &mut doors, "door")]
        {
            for &cell in cells {
                board.locate_open(cell, role)?;
                *masks.entry(cell).or_default() |= 1 << (bit % 64);
            }
        }
    }
    let leaps = Moves::Knight.offsets(board.shape)?;
    let mask = |masks: &HashMap<Cell, u64>, cell| masks.get(&cell).copied().unwrap_or(0);
    let next = |&(cell, breaks, jumps, held): &(Cell, u32, u32, u64)| {
        let steps = board.offsets.iter().map(|&s| (s, 0)).chain(leaps.iter().map(|&s| (s, 1)));
        let states = steps.filter_map(|(step, jump)| {
            let to = cell.moved(step).filter(|&to| mask(&doors, to) & !held == 0)?;
            let wall = !board.open.get(board.shape.index_of(to)?);
            let (breaks, jumps) = (breaks.checked_sub(wall.into())?, jumps.checked_sub(jump)?);
            Some((to, breaks, jumps, held | mask(&keys, to)))
        });
        states.collect::<Vec<_>>()
    };
    let first = (start, abilities.breaks, abilities.jumps, mask(&keys, start));
    let search = Search::new().memory_budget(abilities.budget.limit());
    let route = search.run(first, next, |state| goals.contains(&state.0))?;
    Ok(route.map(|r| Route::new(r.length(), r.places().iter().map(|state| state.0).collect())))
}
