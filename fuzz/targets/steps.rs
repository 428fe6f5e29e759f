//! The kernels for grids where every move counts 1, against the references.
#![no_main]

use testkit::checks::steps as check;
use testkit::escape::Escape;
use testkit::state::Quest;

/// The reference visits every state, so quests are kept small.
const QUEST_CELLS: usize = 300;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((map, mut random)) = floodrun_fuzz::maps::decode(bytes) else { return };
    let (random, cells) = (&mut random, map.open.len());
    match random.u8(..6) {
        0 => check::path(random, &map),
        1 => check::field(random, &map),
        2 => assert_eq!(map.grid().regions().unwrap().labels(), map.labels()),
        3 if cells <= QUEST_CELLS => {
            let mut some = |count| (0..count).map(|_| map.random_open(random)).collect::<Vec<_>>();
            let (kinds, start) =
                ((0..bytes.len() % 4).map(|_| (some(1), some(4))).collect(), some(1));
            let quest = Quest { map, breaks: random.u32(..3), jumps: random.u32(..3), kinds };
            check::quest(&quest, start[0], &[random.usize(..cells)]);
        }
        _ => check::flood(&map.grid(), &Escape::random(random, map)),
    }
});
