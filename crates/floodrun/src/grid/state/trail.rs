//! Where every kept state stood and which one it came from, for walking the route back.

use crate::budget::Budget;
use crate::results::NONE;
use crate::{Error, ErrorKind, Result, memory};

/// Blocks grow to this many steps and no further, so that the last wastes little of the budget.
const LARGEST_BLOCK: usize = 1 << 21;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) slot: u32,
    /// The number of the step before, or `NONE`.
    pub(super) parent: u32,
}

/// Steps numbered from 0, kept in blocks so that growing copies nothing.
#[derive(Default)]
pub(super) struct Trail {
    full: Vec<Vec<Step>>,
    last: Vec<Step>,
    len: usize,
}

impl Trail {
    /// Adds the steps, and returns the number of the first.
    #[inline(always)]
    pub(super) fn extend(
        &mut self,
        steps: impl ExactSizeIterator<Item = Step>,
        budget: &mut Budget,
    ) -> Result<u32> {
        if self.last.capacity() - self.last.len() < steps.len() {
            self.begin_block(steps.len(), budget)?;
        }
        let first = self.len as u32;
        self.len += steps.len();
        self.last.extend(steps);
        Ok(first)
    }

    #[cold]
    fn begin_block(&mut self, least: usize, budget: &mut Budget) -> Result<()> {
        let wanted = (self.len * 7).clamp(1 << 9, LARGEST_BLOCK);
        let capacity = wanted.min(budget.share::<Step>()).max(least);
        if self.len.saturating_add(capacity) >= NONE as usize {
            let message = format!("the search has more than the limit of {NONE} states");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        budget.spend(capacity, size_of::<Step>())?;
        self.full.push(std::mem::replace(&mut self.last, memory::reserved(capacity)?));
        Ok(())
    }

    /// The slots from `last` back to the first step.
    pub(super) fn back_from(&self, last: Step) -> impl Iterator<Item = u32> {
        let (mut block, mut first) = (&self.last, self.len - self.last.len());
        let mut earlier = self.full.iter().rev();
        let parent = move |step: &Step| {
            let number = (step.parent != NONE).then_some(step.parent as usize)?;
            while number < first {
                block = earlier.next()?;
                first -= block.len();
            }
            Some(block[number - first])
        };
        std::iter::successors(Some(last), parent).map(|step| step.slot)
    }
}
