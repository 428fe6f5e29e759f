//! Bellman-Ford with a queue, keeping the tree of its routes (Tarjan's subtree disassembly, 1981).
//!
//! When a node improves, all below it in the tree are sure to improve too, so they are taken out,
//! and not scanned until they have. If the node that brought the improvement is among them, the arc
//! closes a negative cycle: it is found the moment it forms, not after n rounds.

use std::collections::VecDeque;

use super::Summand;
use crate::graph::adjacency::View;
use crate::graph::overflow;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;
use crate::weighted::{NONE, Seed, trace};
use crate::{Error, ErrorKind, Result};

/// All zeros for a node that is not reached, so that untouched memory serves.
#[derive(Clone, Copy)]
struct Node<S> {
    sum: S,
    /// 1 more than the parent, which for a source is the root: the place after the last node.
    parent: u32,
    /// 0 for a node outside the tree, and for the root.
    depth: u32,
    /// The tree in preorder, as a ring: a node's descendants follow it, and are deeper.
    previous: u32,
    next: u32,
}

// SAFETY: every field is valid as zeros.
#[allow(unsafe_code)]
unsafe impl<S: bytemuck::Zeroable> bytemuck::Zeroable for Node<S> {}

pub(super) struct RouteTree<'a, D: Summand> {
    arcs: View<'a>,
    weights: &'a [D],
    nodes: Vec<Node<D::Sum>>,
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
    /// The nodes that were offered a sum beyond the range of floats.
    offered_too_much: Vec<u32>,
}

impl<'a, D: Summand> RouteTree<'a, D> {
    /// The shortest routes from `seeds`, or the error for a negative cycle.
    pub(super) fn grow(arcs: View<'a>, weights: &'a [D], seeds: &[Seed<D>]) -> Result<Self> {
        let root = arcs.node_count();
        let mut tree = Self {
            arcs,
            weights,
            nodes: memory::zeroed(root + 1)?,
            queue: memory::reserved(root)?.into(),
            is_queued: memory::zeroed(root)?,
            offered_too_much: Vec::new(),
        };
        (tree.nodes[root].previous, tree.nodes[root].next) = (root as u32, root as u32);
        for seed in seeds {
            let sum = seed.start.alone();
            if tree.sum(seed.index).is_none_or(|known| D::is_less(sum, known)) {
                tree.improve(seed.index, sum, root as u32)?;
            }
        }
        let mut ticker = Ticker::new(4 * (root + weights.len()));
        while let Some(node) = tree.queue.pop_front() {
            tree.is_queued[node as usize] = false;
            if tree.nodes[node as usize].depth > 0 {
                ticker.tick(1 + arcs.arcs(node).len())?;
                tree.scan(node)?;
            }
        }
        Ok(tree)
    }

    pub(super) fn node_count(&self) -> usize {
        self.arcs.node_count()
    }

    #[inline(always)]
    pub(super) fn sum(&self, node: u32) -> Option<D::Sum> {
        let Node { sum, parent, .. } = self.nodes[node as usize];
        (parent != 0).then_some(sum)
    }

    /// The parent of a node that is reached; `NONE` for a source.
    pub(super) fn parent(&self, node: u32) -> u32 {
        let parent = self.nodes[node as usize].parent - 1;
        if parent as usize == self.node_count() { NONE } else { parent }
    }

    /// The nodes that a route reaches, but none within the range of floats.
    pub(super) fn out_of_range(&self) -> impl Iterator<Item = u32> {
        self.offered_too_much.iter().copied().filter(|&node| self.sum(node).is_none())
    }

    #[inline(always)]
    fn scan(&mut self, from: u32) -> Result<()> {
        let (span, base) = (self.arcs.arcs(from), self.nodes[from as usize].sum);
        for (&to, weight) in self.arcs.targets[span.clone()].iter().zip(&self.weights[span]) {
            let Some(sum) = weight.added_to(base) else {
                memory::grow(&mut self.offered_too_much, 1)?;
                self.offered_too_much.push(to);
                continue;
            };
            let known = &self.nodes[to as usize];
            // Rounding can swallow the gain that a node was taken out to wait for.
            let is_owed = !D::IS_INTEGER && known.depth == 0 && known.parent == from + 1;
            if known.parent == 0 || D::is_less(sum, known.sum) || is_owed {
                self.improve(to, sum, from)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn improve(&mut self, node: u32, sum: D::Sum, parent: u32) -> Result<()> {
        if !D::IS_INTEGER && D::narrowed(sum).is_err() {
            return Err(overflow::<D>(node));
        }
        let nodes = &mut self.nodes[..];
        let Node { depth, previous, next: first_below, .. } = nodes[node as usize];
        if depth > 0 {
            let (mut after, mut closes_cycle) = (first_below, node == parent);
            while nodes[after as usize].depth > depth {
                closes_cycle |= after == parent;
                after = nodes[after as usize].next;
            }
            if closes_cycle {
                return self.check_cycle(node, parent);
            }
            let mut below = first_below;
            while below != after {
                nodes[below as usize].depth = 0;
                below = nodes[below as usize].next;
            }
            nodes[previous as usize].next = after;
            nodes[after as usize].previous = previous;
        }
        let Node { depth, next, .. } = nodes[parent as usize];
        nodes[node as usize] =
            Node { sum, parent: parent + 1, depth: depth + 1, previous: parent, next };
        nodes[parent as usize].next = node;
        nodes[next as usize].previous = node;
        if !std::mem::replace(&mut self.is_queued[node as usize], true) {
            self.queue.push_back(node);
        }
        Ok(())
    }

    /// The error for the cycle down the tree from `top` to `bottom` and back, unless it only
    /// seemed negative by rounding.
    #[cold]
    fn check_cycle(&self, top: u32, bottom: u32) -> Result<()> {
        let cycle =
            trace::by_parents(bottom, |node| if node == top { NONE } else { self.parent(node) })?;
        let mut cycle = memory::collected(cycle.into_iter().map(|node| node as usize))?;
        let cheapest = |(&from, &to): (&usize, &usize)| {
            let arcs =
                self.arcs.arcs(from as u32).filter(|&arc| self.arcs.targets[arc] == to as u32);
            arcs.map(|arc| self.weights[arc]).reduce(|a, b| if b < a { b } else { a })
        };
        if !D::total_is_negative(
            cycle.iter().zip(cycle.iter().cycle().skip(1)).filter_map(cheapest),
        ) {
            return Ok(());
        }
        let lowest = (0..cycle.len()).min_by_key(|&at| cycle[at]).unwrap_or(0);
        cycle.rotate_left(lowest);
        const SHOWN: usize = 10;
        let shown: String = cycle.iter().take(SHOWN).map(|node| format!("{node} → ")).collect();
        let skipped = if cycle.len() > SHOWN { "… → " } else { "" };
        let message = format!(
            "the negative cycle {shown}{skipped}{} can be reached, so no route past it is shortest",
            cycle[0]
        );
        Err(Error::new(ErrorKind::NegativeCycle, message).with_cycle(cycle))
    }
}
