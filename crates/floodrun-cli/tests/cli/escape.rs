use crate::{floodrun, prints, refuses, run};

#[test]
fn the_time_or_kaktus_is_printed() {
    prints("escape", "3 6/D...*./.X.X../....S.", "6");
    prints("escape -", "d...*./.x.x../....s.", "6");
    prints("escape --route", "S.D", "2/0,0/0,1/0,2");
    prints("escape --route", "S#D", "KAKTUS");
    prints("escape --json", "S.D", r#"{"time": 2, "route": [[0,0], [0,1], [0,2]]}"#);
    prints("escape --json", "S#D", r#"{"time": null, "route": []}"#);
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
    refuses("escape --hazard F", "S.D*F", &["unknown symbol '*'", "--hazard '*'"]);
}

#[test]
fn a_map_may_lack_the_named_hazard() {
    let run = run("escape --from J --hazard F --to edge", "#J.");
    assert_eq!((run.status, run.stdout.as_str()), (0, "1\n"));
    assert!(run.stderr.contains("no cell holds the hazard 'F'"), "{run:?}");
}

#[test]
fn other_unit_moves_are_taken_and_weighted_ones_refused() {
    prints("escape --moves 8", "S#/#D", "1");
    prints("escape --moves knight", "S##/##D", "1");
    refuses("escape --moves octile", "S.D", &["--moves octile"]);
    refuses("escape --costs enter", "111", &["--costs"]);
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
