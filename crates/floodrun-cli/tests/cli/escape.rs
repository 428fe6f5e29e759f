use fastrand::Rng;
use floodrun::Moves;
use testkit::escape::Escape;
use testkit::grid::PlainGrid;

use crate::{floodrun, prints, refuses, run};

#[test]
fn the_time_or_kaktus_is_printed() {
    prints("escape", "3 6/D...*./.X.X../....S.", "6");
    prints("escape -", "d...*./.x.x../....s.", "6");
    prints("escape --route", "S.D", "2/0,0/0,1/0,2");
    prints("escape --route", "S#D", "KAKTUS");
    prints(
        "escape --json",
        "S.D",
        r#"{"time": 2, "route": [[0,0], [0,1], [0,2]], "margin": null}"#,
    );
    prints("escape --json", "S#D", r#"{"time": null, "route": [], "margin": null}"#);
}

#[test]
fn every_hazard_cell_spreads() {
    prints("escape", "*X.D/XX../S..*", "KAKTUS");
}

#[test]
fn a_tie_with_the_hazard_is_lost() {
    prints("escape", "S.D/X*X", "KAKTUS");
}

#[test]
fn the_hazard_never_floods_the_exit() {
    prints("escape", "S..D*", "3");
}

#[test]
fn a_cell_that_never_floods_is_safe() {
    prints("escape", "S.D", "2");
}

#[test]
fn a_flag_replaces_its_default() {
    prints("escape --from J --hazard F --to edge", "####/#JF#/#..#/#..#", "3");
    prints("escape --from J --hazard F --to edge", "####/#jf#/#..#/#..#", "3");
    prints("escape --to edge --to D", "#####/#DS../#####", "1");
    prints("escape --to edge", "#####/#DS../#####", "3");
    prints("escape --from 0,1 --hazard 0,0 --hazard 0,4", "S..D.", "2");
    prints("escape --wall W", "SWD/...", "4");
    prints("escape --from X", "X.D", "2");
    prints("escape --from 0,0 --to 0,3 --hazard 0,4", "11111", "3");
    refuses("escape --wall W", "SWD/.#.", &["<stdin>:2:2: unknown symbol '#'", "--wall '#'"]);
    refuses("escape", "S+D/.#.", &["--wall '#' --wall +"]);
    refuses("escape --hazard F", "S.D*F", &["unknown symbol '*'", "--hazard '*'"]);
}

#[test]
fn a_map_may_lack_the_named_hazard() {
    let run = run("escape --from J --hazard F --to edge", "#J.");
    assert_eq!((run.status, run.stdout.as_str()), (0, "1\n"));
    assert!(run.stderr.contains("no cell holds the hazard 'F'"), "{run:?}");
}

#[test]
fn any_moves_and_costs_are_taken() {
    prints("escape --moves 8", "S#/#D", "1");
    prints("escape --moves knight", "S##/##D", "1");
    prints("escape --moves octile", "S./.D", "1.4142135623730951");
    prints("escape --costs enter --from 0,0 --to edge", "3,1,1/1,1,1", "2");
}

#[test]
fn bad_input_says_where_and_what_to_do() {
    let unknown = "<stdin>:3:3: unknown symbol 'F'; if it is the hazard, pass --hazard F";
    refuses("escape", "2 3/S../.DF", &[unknown]);
    refuses("escape", "", &["<stdin>:1:1:", "empty"]);
    refuses("escape", "S../../..D", &["<stdin>:2:3:", "same length"]);
    refuses("escape", "2 2/S.D", &["<stdin>:1:1:", "2 × 2", "1 × 3"]);
    refuses("escape", "..D", &["no start", "'S'", "--from"]);
    refuses("escape", "S../s.D", &["<stdin>:2:1: a second start", "--from ROW,COL"]);
    refuses("escape", "S..", &["no exit", "--to edge"]);
    refuses("escape --from Q", "S.D", &["no cell holds 'Q'"]);
    refuses("escape --from 0,1", "S#D", &["<stdin>:1:2:", "0,1", "wall"]);
    refuses("escape --hazard D --to D", "S.D", &["on an exit"]);
    refuses("escape --hazard 5,5", "S.D", &["5,5", "1 × 3"]);
    refuses("escape examples/roads.csv", "", &["this is a graph"]);
    refuses("escape nowhere.txt", "", &["nowhere.txt: "]);
}

#[test]
fn every_generated_map_can_be_solved() {
    for kind in ["open", "rand10", "rand30", "blocks", "rooms", "maze"] {
        let map = run(&format!("generate {kind} --size 60x70 --seed 3 --hazards 4"), "").stdout;
        assert!(map.lines().count() == 60 && map.lines().all(|row| row.len() == 70), "{kind}");
        assert_eq!(["S", "D", "*"].map(|symbol| map.matches(symbol).count()), [1, 1, 4]);
        assert_eq!(floodrun(&["escape"], &map).status, 0);
        let length = floodrun(&["path", "--open", "*"], &map).stdout;
        assert!(length.trim().parse::<u32>().is_ok(), "{kind}: {length}");
    }
    prints("generate open --size 2x3 --bare", "", ".../...");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("map.txt");
    floodrun(&["generate", "open", "--size", "1x2", "--bare", "-o", file.to_str().unwrap()], "");
    assert_eq!(std::fs::read_to_string(file).unwrap(), "..\n");
    refuses("generate open --size 2x2 -o map.png", "", &["plain text"]);
    refuses("generate open --size 1x1", "", &["--bare"]);
    refuses("generate open --size 99999x99999", "", &["cells"]);
    refuses("generate open --size 7", "", &["ROWSxCOLS"]);
}

#[test]
fn rows_that_all_start_with_a_wall_are_a_map() {
    prints("escape --from J --hazard F --to edge", "4 4/#FFF/#JFF/#.FF/#.FF", "KAKTUS");
    prints("escape --from A --to edge", "1 3/##A", "1");
}

#[test]
fn a_number_given_as_an_open_symbol_is_refused_with_the_cause() {
    refuses("escape --open -1", "0 -1 0", &["'-1'", "--wall names the walls"]);
}

#[test]
fn random_maps_in_every_contest_alphabet_give_the_reference_answer() {
    // The floor, wall, start, hazard and exit, where a space is none; and the flags that they need.
    let alphabets = [
        (".XS*D", ""),
        (".#JF ", "--from J --hazard F --to edge"),
        (".#@* ", "--from @ --to edge"),
        (".#AM ", "--from A --hazard M --to edge"),
        (".#A B", "--from A --to B"),
        (".#0 1", "--from 0 --to 1"),
        ("10   ", "--to edge"),
        ("01   ", "--to edge --wall 1"),
    ];
    for seed in 0..640 {
        let random = &mut Rng::with_seed(seed);
        let (alphabet, flags) = alphabets[seed as usize % alphabets.len()];
        let [floor, wall, start, hazard, exit] = alphabet.as_bytes().try_into().unwrap();
        let (rows, cols) = ([1, 2, 4, 9][random.usize(..4)], random.usize(3..8));
        let (is_walled, hazards) = (random.bool(), [0, 1, 8][random.usize(..3)]);
        let mut cell = |at: usize| match random.u8(..12) {
            _ if is_walled && at.is_multiple_of(cols) => wall,
            roll if roll < hazards && hazard != b' ' => hazard,
            9.. => wall,
            _ => floor,
        };
        let mut cells: Vec<u8> = (0..rows * cols).map(&mut cell).collect();
        let mut free: Vec<_> = (0..cells.len()).filter(|at| at % cols > 0).collect();
        random.shuffle(&mut free);
        for (&at, marker) in free.iter().zip([start, exit]) {
            cells[at] = if marker == b' ' { floor } else { marker };
        }
        let holding = |symbol| (0..cells.len()).filter(|&at| cells[at] == symbol).collect();
        let open = cells.iter().map(|&cell| cell != wall).collect();
        let map = PlainGrid::new((rows, cols).into(), open, Moves::Four);
        let (exits, hazards) = (holding(exit), holding(hazard));
        let escape = Escape {
            map,
            start: free[0],
            exits,
            edge: exit == b' ',
            hazards,
            hazard_speed: 1.0,
            delay: 0.0,
        };

        let size = [format!("{rows} {cols}/"), format!("{cols} {rows}/"), String::new()];
        let lines: Vec<_> = cells.chunks(cols).map(String::from_utf8_lossy).collect();
        let text = size[random.usize(..3)].clone() + &lines.join("/");
        let from = format!("--from {},{}", free[0] / cols, free[0] % cols);
        let args = format!("escape {flags} {}", if start == b' ' { &from } else { "" });
        let expected = escape.simulate().time.map_or("KAKTUS".into(), |time| time.to_string());
        let run = run(args.trim_end(), &text);
        assert_eq!(run.stdout.trim_end(), expected, "{args} on {text}: {run:?}");
    }
}
