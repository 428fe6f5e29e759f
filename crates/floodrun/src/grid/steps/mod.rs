//! Searches where every move counts 1.

use std::collections::VecDeque;

use super::{Board, Terrain};
use crate::places::{Seed, Seeds};
use crate::results::{NONE, Trail, Tree};
use crate::{Algorithm, Cell, Explanation, Field, Query, Result, Route, memory};

#[derive(Default)]
pub(super) struct StepSearcher {}

/// The terrain on which every move counts 1.
pub(crate) struct UnitSteps;

impl Terrain<u32> for UnitSteps {
    fn distances(&self, board: &Board, sources: &Seeds<u32>) -> Result<Vec<u32>> {
        Ok(self.field(board, sources)?.distances)
    }

    fn field(&self, board: &Board, sources: &Seeds<u32>) -> Result<Tree<u32>> {
        let shape = board.shape;
        let mut distances = memory::filled(shape.len(), NONE)?;
        let mut nearest = memory::filled(shape.len(), NONE)?;
        let mut waiting: Vec<_> =
            sources.seeds.iter().zip(0..).map(|(s, i)| (s.start, i, s.index as usize)).collect();
        waiting.sort_unstable();
        let mut waiting = VecDeque::from(waiting);
        let mut queue: VecDeque<(u32, u32, usize)> = VecDeque::new();
        loop {
            let seed_first =
                queue.is_empty() || waiting.front().is_some_and(|seed| *seed < queue[0]);
            let next = if seed_first { waiting.pop_front() } else { queue.pop_front() };
            let Some((distance, source, index)) = next else { break };
            if distance > sources.limit || distances[index] != NONE {
                continue;
            }
            (distances[index], nearest[index]) = (distance, source);
            let cell = shape.cell_at(index);
            for to in board.offsets.iter().filter_map(|&step| shape.index_of(cell.moved(step)?)) {
                if board.open.get(to) && distances[to] == NONE {
                    queue.push_back((distance + 1, source, to));
                }
            }
        }
        let sources = sources.seeds.iter().map(|seed| seed.index).collect();
        Ok(Tree {
            distances,
            nearest,
            trail: Trail::Downhill { moves: board.offsets.clone(), sources },
        })
    }

    fn path(&self, board: &Board, start: u32, goals: &[u32]) -> Result<Option<Route<Cell>>> {
        let tree = self
            .field(board, &Seeds { seeds: vec![Seed { index: start, start: 0 }], limit: NONE })?;
        let goal = goals.iter().min_by_key(|&&goal| tree.distances[goal as usize]).copied();
        let field = Field::<Cell>::new(board.shape, tree);
        Ok(goal.and_then(|goal| field.route(board.shape.cell_at(goal as usize))))
    }

    fn explain(&self, _: &Board, _: Query) -> Explanation {
        Explanation::new(Algorithm::Bfs, "every move counts 1")
    }
}
