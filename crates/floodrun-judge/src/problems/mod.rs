//! The problems, one file a family. To add one, write a function that returns it, and list it.

mod breaks;
mod escape;
mod graphs;
mod jumps;
mod keys;
mod knight;
mod mazes;
mod number_line;
mod regions;
mod tomatoes;
mod weighted;

use crate::Problem;

pub(crate) const ALL: &[fn() -> Problem] = &[
    escape::flood,
    escape::fire,
    escape::fires,
    escape::monsters,
    mazes::maze,
    mazes::labyrinth,
    regions::estates,
    regions::pictures,
    regions::islands,
    regions::rooms,
    tomatoes::tray,
    tomatoes::crate_of_trays,
    breaks::one_wall,
    breaks::many_walls,
    keys::keys,
    jumps::jumps,
    knight::knight,
    breaks::fewest_walls,
    number_line::chase,
    number_line::free_doubling,
    number_line::with_route,
    graphs::at_distance,
    graphs::components,
    weighted::positive,
    weighted::negative,
];
