//! A search that stops at the first goal, and costs only what it touches.

use std::collections::hash_map::{Entry, HashMap};

use foldhash::fast::FixedState;

use super::{Dijkstra, Labels, Rule};
use crate::Result;
use crate::grid::costs::Amount;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;

/// The working memory of such searches on one map.
pub(crate) struct Prober<L> {
    /// [`Amount::flipped`], so that memory fresh from the system reads as unreached.
    labels: Vec<L>,
    touched: Vec<u32>,
    dijkstra: Dijkstra,
}

struct Probe<'a, L, G> {
    labels: &'a mut [L],
    /// The cells to wipe afterwards. Once it is full, everything is wiped.
    touched: &'a mut Vec<u32>,
    is_goal: G,
    best: L,
    goal: Option<usize>,
}

impl<L: Amount, G: Fn(usize) -> bool> Labels<L> for Probe<'_, L, G> {
    #[inline(always)]
    fn stored(&mut self) -> (&mut [L], L) {
        (self.labels, L::UNREACHABLE)
    }
    #[inline(always)]
    fn get(&self, cell: usize) -> L {
        self.labels[cell].flipped()
    }
    #[inline(always)]
    fn set(&mut self, cell: usize, label: L) {
        self.labels[cell] = label.flipped();
    }
    #[inline(always)]
    fn admit(&mut self, cell: usize, label: L) -> bool {
        if self.touched.len() < self.touched.capacity() {
            self.touched.push(cell as u32);
        }
        if label < self.best && (self.is_goal)(cell) {
            (self.best, self.goal) = (label, Some(cell));
        }
        label < self.best
    }
    #[inline(always)]
    fn is_done(&self, least: L) -> bool {
        self.goal.is_some() && least >= self.best
    }
}

impl<L: Amount> Prober<L> {
    pub(crate) fn new(len: usize) -> Result<Self> {
        let mut touched = Vec::new();
        memory::grow(&mut touched, len / 16 + 1)?;
        Ok(Self { labels: memory::zeroed(len)?, touched, dijkstra: Dijkstra::default() })
    }

    /// The cells of a best route from `start`, which holds `label`, to a goal, and its label there.
    pub(crate) fn route<R: Rule<Label = L>>(
        &mut self,
        rule: &R,
        (start, label): (u32, L),
        is_goal: impl Fn(usize) -> bool,
    ) -> Result<Option<(Vec<u32>, L)>> {
        let Self { labels, touched, dijkstra } = self;
        let mut probe = Probe { labels, touched, is_goal, best: L::UNREACHABLE, goal: None };
        probe.set(start as usize, label);
        probe.admit(start as usize, label);
        let probe = dijkstra.run(rule, probe, &mut std::iter::once(start))?;
        let cells = probe.goal.map(|goal| trace(rule, &probe, start as usize, goal)).transpose()?;
        let route = cells.map(|cells| (cells, probe.best));

        if touched.len() == touched.capacity() {
            labels.fill(L::ZERO);
        } else {
            touched.iter().for_each(|&cell| labels[cell as usize] = L::ZERO);
        }
        touched.clear();
        Ok(route)
    }
}

/// Walks back from `goal` along steps that account for the labels.
fn trace<R: Rule>(
    rule: &R,
    labels: &impl Labels<R::Label>,
    start: usize,
    goal: usize,
) -> Result<Vec<u32>> {
    let (mut ticker, weight) = rule.lattice().ticker();
    let (mut route, mut at, mut came_from) = (vec![goal as u32], goal, goal);
    while at != start {
        // A lower label is progress, and so is the only way on.
        let (mut only, mut count) = (at, 0);
        for from in causes(rule, labels, at).filter(|&from| from != came_from) {
            (only, count) = (from, count + 1);
            if labels.get(from) < labels.get(at) {
                count = 1;
                break;
            }
        }
        came_from = at;
        if count == 1 {
            memory::push(&mut route, only as u32)?;
        } else {
            cross_plateau(rule, labels, start, &mut route, (&mut ticker, weight))?;
        }
        at = route[route.len() - 1] as usize;
        ticker.tick(weight)?;
    }
    route.reverse();
    Ok(route)
}

/// The cells from which a step offers `cell` no more than it holds.
#[inline(always)]
fn causes<R: Rule>(
    rule: &R,
    labels: &impl Labels<R::Label>,
    cell: usize,
) -> impl Iterator<Item = usize> {
    let after = labels.get(cell);
    rule.lattice().moves_into(cell).filter_map(move |(by, from)| {
        let before = labels.get(from);
        (before <= after && rule.step(rule.origin(from), before, by, cell) <= after).then_some(from)
    })
}

/// Free steps lead in circles, so a stretch of equal labels is crossed breadth first: this extends
/// `route` to the start, or to a cell with a lower label.
fn cross_plateau<R: Rule>(
    rule: &R,
    labels: &impl Labels<R::Label>,
    start: usize,
    route: &mut Vec<u32>,
    (ticker, weight): (&mut Ticker, usize),
) -> Result<()> {
    let entrance = route[route.len() - 1];
    let level = labels.get(entrance as usize);
    let mut towards_goal = HashMap::with_hasher(FixedState::default());
    let (mut queue, mut next) = (vec![entrance], 0);
    let mut cell = 'search: loop {
        let (cell, degree) = (queue[next], rule.lattice().moves.len());
        towards_goal.try_reserve(degree).map_err(|_| memory::refused::<u64>(queue.len()))?;
        for from in causes(rule, labels, cell as usize) {
            if let Entry::Vacant(entry) = towards_goal.entry(from as u32) {
                entry.insert(cell);
                if from == start || labels.get(from) < level {
                    break 'search from as u32;
                }
                memory::push(&mut queue, from as u32)?;
            }
        }
        next += 1;
        ticker.tick(weight)?;
    };
    let known = route.len();
    while cell != entrance {
        memory::push(route, cell)?;
        cell = towards_goal[&cell];
    }
    route[known..].reverse();
    Ok(())
}
