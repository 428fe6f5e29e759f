//! Listing the offers of a large bucket, on all threads.
//!
//! Listing only reads the labels, so threads can share it. Their lists are joined in order, and the
//! outcome is the same however many threads there are.

use super::network::GraphNetwork;
use crate::runtime::parallel;
use crate::weighted::{BATCH, Entry, Labels, Network, Offers};
use crate::{Distance, Result};

/// The arcs that one task lists.
const ARCS_A_TASK: usize = 1 << 15;
/// Fewer tasks than this are done about as soon as another thread can wake.
const WORTH_THREADS: usize = 2;
const TASKS_A_THREAD: usize = 4;

/// A stand-in for [`Network::list_offers`], for a search of a whole graph.
pub(super) struct Batches<'a, L> {
    network: GraphNetwork<'a, L>,
    lists: Vec<Offers<L>>,
}

impl<'a, L: Distance> Batches<'a, L> {
    pub(super) fn new(network: GraphNetwork<'a, L>) -> Self {
        Self { network, lists: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn list_offers(
        &mut self,
        waiting: &[Entry<L>],
        labels: &Labels<L>,
        offers: &mut Offers<L>,
    ) -> Result<usize> {
        match self.first_task(waiting) {
            (count, ..ARCS_A_TASK) if count <= BATCH => {
                self.network.list_offers(waiting, labels, offers)
            }
            _ => self.list_many(waiting, labels, offers),
        }
    }

    /// How many of `waiting` fill a task, and how many arcs they have.
    #[inline(always)]
    fn first_task(&self, waiting: &[Entry<L>]) -> (usize, usize) {
        let (mut count, mut arcs) = (0, 0);
        while count < waiting.len() && arcs < ARCS_A_TASK {
            (count, arcs) = (count + 1, arcs + self.network.degree(waiting[count].place));
        }
        (count, arcs)
    }

    #[inline(never)]
    fn list_many(
        &mut self,
        waiting: &[Entry<L>],
        labels: &Labels<L>,
        offers: &mut Offers<L>,
    ) -> Result<usize> {
        let (mut tasks, mut rest, mut threads) = (Vec::new(), waiting, 1);
        while !rest.is_empty() && tasks.len() < (threads * TASKS_A_THREAD).max(WORTH_THREADS + 1) {
            let (count, _) = self.first_task(rest);
            tasks.push(&rest[..count]);
            rest = &rest[count..];
            threads = parallel::threads(tasks.len() > WORTH_THREADS);
        }
        self.lists.resize_with(self.lists.len().max(tasks.len()), Offers::default);
        let (network, task_count) = (&self.network, tasks.len());
        let list = |(task, list)| list_task(network, task, labels, list);
        let listed = parallel::map(threads, tasks.into_iter().zip(&mut self.lists), list);
        listed.into_iter().collect::<Result<()>>()?;
        self.lists[..task_count].iter().try_for_each(|list| offers.extend(list))?;
        Ok(waiting.len() - rest.len())
    }
}

#[inline(never)]
fn list_task<L: Distance>(
    network: &GraphNetwork<L>,
    mut task: &[Entry<L>],
    labels: &Labels<L>,
    offers: &mut Offers<L>,
) -> Result<()> {
    offers.clear();
    while !task.is_empty() {
        // The labels of a large graph lie far apart in memory, so they are read in a pass of their own.
        let first = offers.as_slices().1.len();
        let list_all = |offers: &mut Offers<L>, entry| offers.list(network, entry, |_, _| true);
        task = &task[offers.list_batch(network, task, labels, list_all)?..];
        offers.keep_improving(first, labels);
    }
    Ok(())
}
