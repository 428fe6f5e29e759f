//! Grids whose cells have costs: choosing the search from the weights, and checking for overflow.

mod amount;
mod build;
mod dial;
pub(crate) mod dijkstra;
mod equal;
mod lattice;
mod retrace;
mod table;

use std::any::Any;
use std::sync::Arc;

pub(crate) use amount::Amount;
pub use build::CostRule;
use dijkstra::{Claims, Prober, Rule, Square};
use equal::EqualSteps;
pub(crate) use lattice::{Lattice, Move};
use table::{Cells, Table};

use super::bfs::UnitSteps;
use super::{Board, Terrain};
use crate::query::Seeds;
use crate::results::{Trail, Tree};
use crate::runtime::memory;
use crate::runtime::scratch::ScratchPool;
use crate::simd::Cpu;
use crate::{Algorithm, Cell, Error, ErrorKind, Explanation, Moves, Query, Result, Route};

/// What a grid made from costs can tell about them.
pub(crate) trait CostView<W> {
    fn cost(&self, cell: usize) -> W;
    fn rule(&self) -> CostRule;
    fn cell_size(&self) -> f64;
    fn resized(&self, board: &Board, cell_size: f64) -> Arc<dyn Terrain<W>>;
}

pub(super) struct Costs<W> {
    table: Arc<Table<W>>,
    rule: CostRule,
    cell_size: f64,
    lattice: Lattice,
    /// The share of the cell left in the cost of a step.
    share: f64,
    /// The shortest move and the longest.
    lengths: (f64, f64),
    cpu: Cpu,
    probers: ScratchPool<Prober<W>>,
}

impl<W: Amount> Costs<W> {
    /// Every open cell of `board` costs 1 to enter.
    pub(super) fn ones(board: &Board) -> Self {
        Self::new(board, Arc::new(Table::ones(Arc::clone(&board.open))), CostRule::Enter, 1.0)
    }

    fn new(board: &Board, table: Arc<Table<W>>, rule: CostRule, cell_size: f64) -> Self {
        let mut lattice = Lattice::new(board);
        if rule == CostRule::Mean || board.moves == Moves::Octile {
            lattice = lattice.measured(|step| (step.squared_length() as f64).sqrt() * cell_size);
        }
        let lengths = || lattice.moves.iter().map(|step| step.length);
        let lengths =
            (lengths().reduce(f64::min).unwrap_or(1.0), lengths().reduce(f64::max).unwrap_or(1.0));
        let share = if rule == CostRule::Mean { 0.5 } else { 0.0 };
        let probers = ScratchPool::default();
        Self { table, rule, cell_size, lattice, share, lengths, cpu: Cpu::best(), probers }
    }

    /// No step costs less than the first, or more than the second.
    fn step_range(&self) -> (W, W) {
        let step = |cost, length| W::step(cost, cost, self.share, length);
        (step(self.table.least, self.lengths.0), step(self.table.most, self.lengths.1))
    }

    fn equal_steps(&self, board: &Board) -> Option<EqualSteps<W>> {
        let (least, most) = self.step_range();
        (least == most && least > W::ZERO && board.moves != Moves::Octile)
            .then_some(EqualSteps(least))
    }

    /// The costs, if every step costs the small whole number on the cell that it enters.
    fn small_steps(&self) -> Option<&[u8]> {
        let Cells::Bytes(bytes, _) = &self.table.cells else { return None };
        let small = self.table.most < W::from_whole(dial::RING as u64);
        (small && self.rule == CostRule::Enter && self.lengths == (1.0, 1.0)).then_some(bytes)
    }

    /// False proves that no route from a source at `start` is too long for `W`.
    fn may_overflow(&self, start: W) -> bool {
        let longest = self.step_range().1.to_f64() * self.lattice.shape.len() as f64;
        2.0 * (start.to_f64() + longest) >= W::UNREACHABLE.to_f64()
    }

    fn spread(&self, sources: &Seeds<W>) -> Result<Vec<W>> {
        if let Some(costs) = self.small_steps()
            && start_together(sources)
            && !self.lattice.is_line()
        {
            return dial::distances(&self.lattice, costs, sources);
        }
        let mut labels = memory::filled(self.lattice.shape.len(), W::UNREACHABLE)?;
        let mut seeds = memory::reserved(sources.seeds.len())?;
        for seed in sources.seeds.iter().filter(|seed| seed.start <= sources.limit) {
            let label = &mut labels[seed.index as usize];
            if *label == W::UNREACHABLE {
                seeds.push(seed.index);
            }
            if seed.start < *label {
                *label = seed.start;
            }
        }
        dijkstra::spread(self, &mut labels, sources.limit, &mut seeds.into_iter())?;

        // A sum that overflows improves nothing, so it leaves an open cell unreached beside a
        // reached one. Under a limit, that cell is simply beyond it.
        if sources.limit == W::UNREACHABLE
            && sources.seeds.iter().any(|seed| self.may_overflow(seed.start))
            && let Some(cell) = (0..labels.len()).find(|&cell| {
                labels[cell] == W::UNREACHABLE
                    && self.table.open.get(cell)
                    && self.lattice.moves_into(cell).any(|(_, from)| labels[from] < W::UNREACHABLE)
            })
        {
            return Err(overflow::<W>(self.lattice.shape.cell_at(cell)));
        }
        Ok(labels)
    }

    /// After a search that found no route: an error if there is one, too long to add up.
    fn expect_no_route(&self, board: &Board, start: u32, goals: &[u32]) -> Result<()> {
        // An octile diagonal joins only cells that sides join too.
        let moves = if board.moves == Moves::Octile { Moves::Four } else { board.moves.clone() };
        let board = Board::new(board.shape, Arc::clone(&board.open), moves)?;
        match UnitSteps.path(&board, start, goals)? {
            Some(route) => Err(overflow::<W>(route.places()[route.length() as usize])),
            None => Ok(()),
        }
    }
}

impl<W: Amount> Rule for Costs<W> {
    type Label = W;
    type Origin = W;

    #[inline(always)]
    fn lattice(&self) -> &Lattice {
        &self.lattice
    }
    fn bucket_width(&self) -> f64 {
        self.table.cheap * self.lengths.0
    }
    fn square(&self) -> Option<Square<'_>> {
        let floats: &Table<f64> = (&*self.table as &dyn Any).downcast_ref()?;
        Square::new(self.cpu, &self.lattice, floats.layer(), self.share)
    }
    #[inline(always)]
    fn prefetch(&self, cell: usize) {
        self.table.prefetch(cell, self.lattice.shape.cols());
    }
    #[inline(always)]
    fn origin(&self, cell: usize) -> W {
        self.table.get(cell)
    }
    #[inline(always)]
    fn step(&self, left: W, label: W, by: &Move, to: usize) -> W {
        label.plus(W::step(left, self.table.get(to), self.share, by.length))
    }
}

impl<W: Amount> Terrain<W> for Costs<W> {
    fn distances(&self, board: &Board, sources: &Seeds<W>) -> Result<Vec<W>> {
        match self.equal_steps(board).filter(|_| start_together(sources)) {
            Some(equal) => equal.distances(board, sources),
            None => self.spread(sources),
        }
    }

    fn field(&self, board: &Board, sources: &Seeds<W>) -> Result<Tree<W>> {
        if let Some(equal) = self.equal_steps(board).filter(|_| start_together(sources)) {
            return equal.field(board, sources);
        }
        let distances = self.spread(sources)?;
        if sources.seeds.len() == 1 && self.every_step_counts(&distances) {
            return self.lone_tree(board, distances);
        }
        let mut claims = Claims::new(self, &distances, self.table.least == W::ZERO)?;
        for (seed, number) in sources.seeds.iter().zip(0..) {
            if seed.start == distances[seed.index as usize] {
                claims.claim(seed.index, number)?;
            }
        }
        let (nearest, trail) = (claims.owners, Trail::Parents(claims.parents));
        Ok(Tree { distances, nearest, trail })
    }

    fn path(&self, board: &Board, start: u32, goals: &[u32]) -> Result<Option<Route<Cell, W>>> {
        if let Some(equal) = self.equal_steps(board) {
            return equal.path(board, start, goals);
        }
        let is_goal = |cell: usize| match goals {
            [goal] => *goal as usize == cell,
            _ => goals.binary_search(&(cell as u32)).is_ok(),
        };
        let found = self.probers.with(
            || Prober::new(board.shape.len()),
            |prober| prober.route(self, (start, W::ZERO), is_goal),
        )?;
        if found.is_none() && self.may_overflow(W::ZERO) {
            self.expect_no_route(board, start, goals)?;
        }
        let Some((cells, length)) = found else { return Ok(None) };
        let mut places = memory::reserved(cells.len())?;
        places.extend(cells.into_iter().map(|cell| board.shape.cell_at(cell as usize)));
        Ok(Some(Route::new(length, places)))
    }

    fn explain(&self, _: &Board, _: Query) -> Explanation {
        let (least, most) = self.step_range();
        if least > most {
            Explanation::new(Algorithm::Bfs, "every cell is a wall")
        } else if least == most {
            Explanation::new(Algorithm::Bfs, format!("every step costs {least}"))
        } else if self.small_steps().is_some() && most == W::ONE {
            Explanation::new(
                Algorithm::ZeroOneBfs,
                "every step costs 0 or 1, so two buckets are enough",
            )
        } else {
            let (least, most) = (self.table.least, self.table.most);
            let reason = match least == most {
                true => "the steps differ in length".into(),
                false => format!("the costs run from {least} to {most}, and none is negative"),
            };
            Explanation::new(Algorithm::Dijkstra, reason)
        }
    }

    fn costs(&self) -> Option<&dyn CostView<W>> {
        Some(self)
    }
}

impl<W: Amount> CostView<W> for Costs<W> {
    fn cost(&self, cell: usize) -> W {
        self.table.get(cell)
    }
    fn rule(&self) -> CostRule {
        self.rule
    }
    fn cell_size(&self) -> f64 {
        self.cell_size
    }
    fn resized(&self, board: &Board, cell_size: f64) -> Arc<dyn Terrain<W>> {
        Arc::new(Self::new(board, Arc::clone(&self.table), self.rule, cell_size))
    }
}

fn start_together<W: Amount>(sources: &Seeds<W>) -> bool {
    sources.seeds.iter().all(|seed| seed.start == W::ZERO)
}

#[cold]
fn overflow<W>(cell: Cell) -> Error {
    let message = format!("the distance to cell {cell} overflows {}", std::any::type_name::<W>());
    Error::new(ErrorKind::Overflow, message).at_cell(cell)
}
