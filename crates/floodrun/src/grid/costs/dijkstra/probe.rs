//! A search that stops at the first goal, and costs only what it touches.

use std::collections::hash_map::{Entry, HashMap};

use super::{Dijkstra, Labels, Rule};
use crate::grid::costs::Amount;
use crate::watch::Ticker;
use crate::{Result, memory};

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

    /// The cells of a best route from `start`, which holds `label`, to a goal, with their labels.
    pub(crate) fn route<R: Rule<Label = L>>(
        &mut self,
        rule: &R,
        (start, label): (u32, L),
        is_goal: impl Fn(usize) -> bool,
    ) -> Result<Option<Vec<(usize, L)>>> {
        let Self { labels, touched, dijkstra } = self;
        let mut probe = Probe { labels, touched, is_goal, best: L::UNREACHABLE, goal: None };
        probe.set(start as usize, label);
        probe.admit(start as usize, label);
        let probe = dijkstra.run(rule, probe, &mut std::iter::once(start))?;
        let route = probe.goal.map(|goal| trace(rule, &probe, start as usize, goal)).transpose()?;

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
) -> Result<Vec<(usize, R::Label)>> {
    let causes = |cell: usize| {
        let moves = rule.lattice().moves_into(cell);
        moves.filter_map(move |(by, from)| {
            let (before, after) = (labels.get(from), labels.get(cell));
            (before <= after && rule.step(rule.origin(from), before, by, cell) <= after)
                .then_some(from)
        })
    };
    let lower_cause = |cell: usize| causes(cell).find(|&from| labels.get(from) < labels.get(cell));

    let mut ticker = Ticker::new(rule.lattice().shape.len());
    let (mut route, mut at) = (vec![(goal, labels.get(goal))], goal);
    while at != start {
        let level = labels.get(at);
        ticker.tick(1)?;
        if let Some(from) = lower_cause(at) {
            memory::grow(&mut route, 1)?;
            route.push((from, labels.get(from)));
            at = from;
            continue;
        }
        // Free steps lead in circles, so a stretch of equal labels is crossed breadth first.
        let (mut towards_goal, mut queue, mut next) = (HashMap::from([(at, at)]), vec![at], 0);
        while queue[next] != start && lower_cause(queue[next]).is_none() {
            let (cell, degree) = (queue[next], rule.lattice().moves.len());
            memory::grow(&mut queue, degree)?;
            towards_goal.try_reserve(degree).map_err(|_| memory::refused::<u128>(queue.len()))?;
            for from in causes(cell) {
                if let Entry::Vacant(entry) = towards_goal.entry(from) {
                    entry.insert(cell);
                    queue.push(from);
                }
            }
            next += 1;
            ticker.tick(degree)?;
        }
        let (known, mut cell) = (route.len(), queue[next]);
        while cell != at {
            memory::grow(&mut route, 1)?;
            route.push((cell, level));
            cell = towards_goal[&cell];
        }
        route[known..].reverse();
        at = queue[next];
    }
    route.reverse();
    Ok(route)
}
