//! Where everyone should go, and how many pass through each cell on the way.
//!
//! Two trees of routes lead to safety. One holds the quickest routes, whatever the hazard does.
//! The other uses only steps that keep a cell's latest departure, so each of its routes has the
//! greatest margin. Each person follows the first if its route is in time, and else the second.

use super::Evacuation;
use super::check::invalid;
use super::site::Site;
use super::walk::Walk;
use crate::Result;
use crate::runtime::memory;
use crate::weighted::nearest::{self, Claimant};
use crate::weighted::{Entry, Filtered, NONE, Network};

impl Evacuation<'_> {
    /// For each cell, the index of the safe cell to make for when leaving at the delay: the nearest,
    /// if the way there stays ahead of the hazard, and else the end of a route with the greatest
    /// margin. It is `u32::MAX` on walls, and where no route gets through.
    ///
    /// ```
    /// // The way to the left shelter is under water after 1 s.
    /// let street = floodrun::Evacuation::new((1, 6))
    ///     .safe(&[true, false, false, false, false, true])
    ///     .arrival(&[0.0, 1.0, 10.0, 20.0, 30.0, 40.0])
    ///     .speed(1.0);
    /// assert_eq!(street.destination()?, [0, 0, 5, 5, 5, 5]);
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those listed for [`Evacuation`].
    pub fn destination(&self) -> Result<Vec<u32>> {
        let site = Site::new(self)?;
        let mut destinations = memory::filled(self.shape.len(), NONE)?;
        site.safe.ones().for_each(|cell| destinations[cell] = cell as u32);
        let mut ends = memory::collected(destinations.iter().copied())?;
        site.each_tree(|tree, follows| {
            for &cell in &tree.order {
                let cell = cell as usize;
                ends[cell] = ends[tree.next[cell] as usize];
                if follows(cell) {
                    destinations[cell] = ends[cell];
                }
            }
            Ok(())
        })?;
        Ok(destinations)
    }

    /// For each cell, the safe area that holds its [`destination`](Self::destination), numbered as in
    /// [`basin`](Self::basin). 0 is a wall, or no way out in time.
    ///
    /// ```
    /// let street = floodrun::Evacuation::new((1, 6))
    ///     .safe(&[true, false, false, false, false, true])
    ///     .arrival(&[0.0, 0.5, 9.0, 9.0, 9.0, 9.0]);
    /// assert_eq!(street.shelter()?, [1, 1, 2, 2, 2, 2]);
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those listed for [`Evacuation`].
    pub fn shelter(&self) -> Result<Vec<u32>> {
        let (areas, mut cells) = (self.basin()?, self.destination()?);
        cells.iter_mut().for_each(|end| *end = areas.get(*end as usize).copied().unwrap_or(0));
        Ok(cells)
    }

    /// How many people pass through each cell on the routes to their
    /// [`destination`](Self::destination)s, both ends included; NaN on walls. Those who have no
    /// destination are not counted.
    ///
    /// ```
    /// let street = floodrun::Evacuation::new((1, 3)).safe(&[false, false, true]);
    /// assert_eq!(street.population(&[4.0, 3.0, 1.0]).flow()?, [4.0, 7.0, 8.0]);
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those listed for [`Evacuation`]; `population` is needed.
    pub fn flow(&self) -> Result<Vec<f64>> {
        let population =
            self.population.ok_or_else(|| invalid("the flow needs the population".into()))?;
        // `max` turns NaN into nobody.
        let people = |cell: usize| population.get(cell).max(0.0);
        let site = Site::new(self)?;
        let mut flow = memory::filled(self.shape.len(), 0.0)?;
        site.safe.ones().for_each(|cell| flow[cell] = people(cell));
        site.each_tree(|tree, follows| {
            let mut passing = memory::filled(flow.len(), 0.0)?;
            for &cell in tree.order.iter().rev() {
                let cell = cell as usize;
                passing[cell] += if follows(cell) { people(cell) } else { 0.0 };
                passing[tree.next[cell] as usize] += passing[cell];
            }
            flow.iter_mut().zip(passing).for_each(|(flow, passing)| *flow += passing);
            Ok(())
        })?;
        site.blank_walls(&mut flow);
        Ok(flow)
    }
}

/// A route to safety from each cell that has one.
struct RouteTree {
    /// The next cell on the way.
    next: Vec<u32>,
    /// The cells that are not safe and have a route. Each comes after its next cell.
    order: Vec<u32>,
}

impl Site<'_> {
    /// Calls `visit` with each tree, and with whether someone who starts on a cell follows it.
    fn each_tree(
        &self,
        mut visit: impl FnMut(&RouteTree, &dyn Fn(usize) -> bool) -> Result<()>,
    ) -> Result<()> {
        let (walk, departures) =
            (Walk::backwards(self, self.plan.speed), self.departures(self.plan.speed));
        let is_in_time = |negated: f64| -negated > self.plan.delay;

        let quickest = self.tree(&walk)?;
        let mut on_quickest = memory::filled(walk.len(), f64::NEG_INFINITY)?;
        for &cell in &quickest.order {
            let next = quickest.next[cell as usize];
            let from = Entry { label: on_quickest[next as usize], place: next };
            on_quickest[cell as usize] = departures.offer(from, cell);
        }
        visit(&quickest, &|cell| is_in_time(on_quickest[cell]))?;
        if quickest.order.iter().all(|&cell| is_in_time(on_quickest[cell as usize])) {
            return Ok(());
        }
        drop(quickest);

        let latest = self.negated_departures(self.plan.speed, (-self.plan.delay).next_down())?;
        let keeps_departure = |from: u32, time: f64, to: u32| {
            let offer =
                departures.extend(Entry { label: latest[from as usize], place: from }, time, to);
            is_in_time(offer) && offer <= latest[to as usize]
        };
        let safest = self.tree(&Filtered { network: walk, allows: keeps_departure })?;
        visit(&safest, &|cell| !is_in_time(on_quickest[cell]))
    }

    /// The quickest routes along the steps of `backwards`.
    fn tree(&self, backwards: &impl Network<Label = f64>) -> Result<RouteTree> {
        let times = self.search_back(backwards, 0.0, f64::INFINITY)?;
        let entrances = self.safe.ones().filter(|&cell| self.is_entrance(cell));
        let claimants = entrances.map(|cell| Claimant { number: 0, place: cell as u32 });
        let mut next = nearest::claim_on(backwards, &times, claimants)?.parents;
        self.safe.ones().for_each(|cell| next[cell] = NONE);

        // From each cell, climb to one that is listed already, and list the way down again.
        let (mut order, mut is_listed) = (Vec::new(), memory::filled(next.len(), false)?);
        for mut cell in 0..next.len() {
            let first = order.len();
            while next[cell] != NONE && !std::mem::replace(&mut is_listed[cell], true) {
                memory::push(&mut order, cell as u32)?;
                cell = next[cell] as usize;
            }
            order[first..].reverse();
        }
        Ok(RouteTree { next, order })
    }
}
