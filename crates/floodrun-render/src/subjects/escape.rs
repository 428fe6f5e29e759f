//! An escape: the walker and the hazard racing over the map, and the way out or why there is none.

use floodrun::{Cell, Exits, Flood, Grid, Places, Sources};

use super::path::walker_layer;
use crate::number::counted;
use crate::picture::{Ending, Ink, Key, Layer, Paint, Palette, Sample, Symbol, Times};
use crate::{Picture, Result, colour};

impl Picture {
    /// The course of [`Grid::escape`]. With `edge`, the edge of the map is an exit too.
    ///
    /// # Errors
    /// Those of the escape itself; running out of memory.
    pub fn escape(
        grid: &Grid,
        start: Cell,
        exits: &[Cell],
        edge: bool,
        hazards: &[Cell],
    ) -> Result<Self> {
        let ways_out = if edge { Exits::edge().and(exits) } else { exits.into() };
        let flood = grid.flood(start, ways_out.clone(), hazards)?;
        let ground = grid.open_cells().map(Ink::bare);
        let mut picture = Self::new("Escape", grid.shape(), Palette::new(), ground)?;
        picture.add_race(&flood, !hazards.is_empty())?;

        let mut blocked = None;
        if let Some(route) = flood.route() {
            let time = counted(route.length() as usize, "move");
            picture.caption = format!("The walker escapes in {time}.");
            picture.trace(route.places(), Sample::Line, "route");
        } else if flood.walker().get(start).is_none() {
            picture.caption = "No escape: the walker starts on the hazard.".into();
        } else {
            let why = match grid.escape(start, ways_out, None)? {
                Some(way) => picture.show_cut(grid, &flood, way.places(), &mut blocked)?,
                None => {
                    let rim = if edge { rim(grid) } else { Vec::new() };
                    let (exits, reach) = ([exits, &rim].concat(), grid.distances(start)?);
                    blocked = picture.show_walls(grid, start, &reach, &exits)?;
                    let place = blocked.map(|wall| format!(" The closest way ends at {wall}."));
                    format!("walls close off every exit.{}", place.unwrap_or_default())
                }
            };
            let cells = counted(flood.walker().iter().flatten().count(), "cell");
            let farthest = counted(picture.layers[0].times.latest as usize, "move");
            picture.caption =
                format!("No escape: {why} The walker can reach {cells}, up to {farthest} away.");
        }

        picture.mark(Symbol::Hazard, "hazard's start", hazards.iter().copied());
        picture.mark(Symbol::Goal, "exit", exits.iter().copied());
        picture.mark(Symbol::Blocked, "closed here", blocked);
        picture.mark(Symbol::Start, "start", [start]);
        if edge {
            picture.edge_is_exit = true;
            picture.keys.push(Key::new(Sample::Edge, "the edge is an exit"));
        }
        picture.key_ground(Ink::WALL, "wall");
        Ok(picture)
    }

    fn add_race(&mut self, flood: &Flood, has_hazard: bool) -> Result<()> {
        let escape_time = flood.route().map(|route| route.length());
        let times = Times::exact(self.sheet, flood.walker().as_slice().iter().copied())?;
        // One tick after the walker's last move, the hazard has closed every way.
        self.last_tick = escape_time.unwrap_or(times.latest + u32::from(has_hazard));
        let (walker, key) = walker_layer(&mut self.palette, "Walker", times, escape_time.is_some());
        self.layers.push(walker);
        self.keys.push(Key::new(key, if has_hazard { "walker first" } else { "reached" }));
        if !has_hazard {
            return Ok(());
        }

        let times = Times::exact(self.sheet, flood.hazard().as_slice().iter().copied())?;
        let ramp = self.palette.add_ramp(32, colour::between(colour::HAZARD), b"~");
        let overtaken = self.palette.add(colour::OVERTAKEN, '~');
        let mut arrivals = self.layers[0].times.ticks.iter().zip(&times.ticks);
        let overtakes = arrivals.any(|(&walker, &hazard)| walker.max(hazard) <= self.last_tick);
        self.layers.push(Layer {
            front: Some(self.palette.add(colour::HAZARD_FRONT, '~')),
            overlap: Some(overtaken),
            ending: Ending::Yields,
            ..Layer::new("Hazard", times, Paint::Ramp(ramp))
        });
        self.keys.push(Key::new(Sample::Fill(ramp.middle()), "hazard first"));
        if overtakes {
            let key = Key::new(Sample::Fill(overtaken), "hazard later");
            self.keys.push(Key { only_when_moving: true, ..key });
        }
        Ok(())
    }

    /// Marks the line along which the hazard shuts the walker in, and where it crosses `way`, the
    /// best way out with no hazard. Returns the reason in words.
    fn show_cut(
        &mut self,
        grid: &Grid,
        flood: &Flood,
        way: &[Cell],
        blocked: &mut Option<Cell>,
    ) -> Result<String> {
        let cell_if = |(index, keep): (usize, bool)| keep.then(|| grid.shape().cell_at(index));
        let reach = flood.walker().iter().map(|tick| tick.is_some());
        let reach: Places<Cell> = reach.enumerate().filter_map(cell_if).collect();
        let beyond = grid.distances(Sources::new(reach).limit(1))?;
        let cut = beyond.iter().map(|moves| moves == Some(1)).enumerate().filter_map(cell_if);
        self.mark(Symbol::Cut, "cut off", cut);
        self.trace(way, Sample::Dashes, "shortest way");

        let mut why = String::from("the hazard cuts off every exit.");
        if let Some(needed) = way.iter().position(|&cell| flood.walker().get(cell).is_none())
            && let Some(tick) = flood.hazard().get(way[needed])
        {
            let cell = *blocked.insert(way[needed]);
            let lead = match needed.saturating_sub(tick as usize) {
                0 => "just as the walker would".into(),
                ticks => format!("{} ahead of the walker", counted(ticks, "tick")),
            };
            why += &format!(" On the shortest way it takes {cell} at tick {tick}, {lead}.");
        }
        Ok(why)
    }
}

/// The cells along the edge of the map.
fn rim(grid: &Grid) -> Vec<Cell> {
    let shape = grid.shape();
    let is_outer = |at: usize, len: usize| at == 0 || at + 1 == len;
    let is_on_rim = |cell: &Cell| {
        is_outer(cell.row(), shape.rows())
            || is_outer(cell.col(), shape.cols())
            || shape.is_3d() && is_outer(cell.layer(), shape.layers())
    };
    (0..shape.len()).map(|index| shape.cell_at(index)).filter(is_on_rim).collect()
}
