//! Connected regions of a graph, by union-find.
//!
//! Most edges of a dense graph lie in one giant region and join nothing new.
//! So, as in Afforest (Sutton, Ben-Nun and Barak, 2018), that region is found first, here by a flood
//! that skips most of its edges, and only the nodes outside it read their lists.

use super::{Direction, Links, bfs};
use crate::Result;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;
use crate::union_find::{number_sets, union};
use crate::weighted::{NONE, Seed, Seeds};

/// Each node's label, and each region's size.
pub(super) fn label(links: &Links) -> Result<(Vec<u32>, Vec<u32>)> {
    let mut labels = match &links.hubs {
        Some(hubs) => join_around(links, hubs.busiest)?,
        None => join_all(links)?,
    };
    let count = number_sets(&mut labels, 0);
    // Most nodes tend to share one label. Counted one by one, each would wait for the last.
    let common =
        labels.get(links.hubs.as_ref().map_or(labels.len() / 2, |hubs| hubs.busiest as usize));
    let mut sizes = memory::filled(count, 0)?;
    if let Some(&common) = common {
        for run in labels.chunks(16) {
            if run.iter().fold(0, |differs, label| differs | (label ^ common)) == 0 {
                sizes[common as usize - 1] += run.len() as u32;
            } else {
                run.iter().for_each(|&label| sizes[label as usize - 1] += 1);
            }
        }
    }
    Ok((labels, sizes))
}

#[inline(never)]
fn join_all(links: &Links) -> Result<Vec<u32>> {
    let (node_count, outgoing) = (links.node_count(), links.outgoing());
    let mut parents = memory::reserved(node_count)?;
    let mut ticker = Ticker::new(node_count + outgoing.targets.len());
    if links.direction() == Direction::Directed {
        parents.extend(0..node_count as u32);
        for (neighbours, node) in outgoing.lists().zip(0..) {
            neighbours.iter().for_each(|&neighbour| union(&mut parents, node, neighbour));
            ticker.tick(1 + neighbours.len())?;
        }
        return Ok(parents);
    }
    // Each edge is taken at its higher end, so a node is still alone when its turn comes.
    for (neighbours, node) in outgoing.lists().zip(0..) {
        let mut lower = neighbours.iter().copied().filter(|&neighbour| neighbour < node);
        parents.push(lower.next().map_or(node, |first| parents[first as usize]));
        lower.for_each(|neighbour| union(&mut parents, node, neighbour));
        ticker.tick(1 + neighbours.len())?;
    }
    Ok(parents)
}

fn join_around(links: &Links, centre: u32) -> Result<Vec<u32>> {
    let source = Seeds { seeds: vec![Seed { index: centre, start: 0 }], limit: NONE };
    let mut parents = bfs::search::<false>(links, &source)?.distances;
    let first = parents.iter().position(|&distance| distance != NONE).unwrap_or(0) as u32;
    let outgoing = links.outgoing();
    // No arc leads out of the flood, so every edge not within it starts at a node outside.
    let mut outside = memory::zeroed::<u32>(parents.len() + 1)?;
    let mut outside_count = 0;
    for (parent, node) in parents.iter_mut().zip(0..) {
        let is_outside = *parent == NONE;
        *parent = std::hint::select_unpredictable(is_outside, node, first);
        outside[outside_count] = node;
        outside_count += usize::from(is_outside & !outgoing.arcs(node).is_empty());
    }
    let mut ticker = Ticker::new(outgoing.targets.len());
    for &node in &outside[..outside_count] {
        let neighbours = outgoing.neighbours(node);
        neighbours.iter().for_each(|&neighbour| union(&mut parents, node, neighbour));
        ticker.tick(neighbours.len())?;
    }
    Ok(parents)
}
