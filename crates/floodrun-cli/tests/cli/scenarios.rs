//! `floodrun scenarios`.

use std::fs;

use crate::{floodrun, refuses};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n";
/// One scenario in this many is run; they ascend in length, so the sample has all lengths.
const SAMPLING: usize = 100;

#[test]
fn a_sample_of_every_public_benchmark_matches() {
    let Some(folder) = testkit::data("movingai") else { return };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths.filter(|path| path.extension().unwrap() == "scen").collect();
    assert_eq!(files.len(), 9);
    for path in files {
        let text = fs::read_to_string(&path).unwrap();
        let lines: Vec<_> = text.split_inclusive('\n').step_by(SAMPLING).collect();
        let map = path.with_extension("");
        let run = floodrun(&["scenarios", "--map", map.to_str().unwrap()], lines.concat());
        assert_eq!(run.stdout, format!("{0} of {0} scenarios match\n", lines.len() - 1), "{run:?}");
    }
}

#[test]
fn a_length_that_differs_is_a_finding() {
    let folder = tempfile::tempdir().unwrap();
    let scenarios = folder.path().join("any.scen");
    let lines = ["0 0 1 1 1.41", "0 0 1 1 1.43", "0 0 3 1 3"];
    let lines = lines.map(|line| format!("0\tmaps/dao/tiny.map\t4\t2\t{line}\n")).concat();
    fs::write(&scenarios, format!("version 1\n{lines}")).unwrap();
    let args = ["scenarios", scenarios.to_str().unwrap()];
    assert!(floodrun(&args, "").stderr.contains("name it with --map"));

    fs::write(folder.path().join("tiny.map"), MAP).unwrap();
    let run = floodrun(&args, "");
    let report = "line 3: 0,0 to 1,1: expected 1.43, but found 1.41421\n\
                  line 4: 0,0 to 1,3: expected 3, but there is no route\n\
                  1 of 3 scenarios match\n";
    assert_eq!((run.status, run.stdout.as_str()), (1, report));
}

#[test]
fn scenarios_for_another_map_are_bad_input() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("tiny.map");
    fs::write(&map, MAP).unwrap();
    for (line, cause) in [
        ("2 4 0 0 1 1", "for a 4 × 2 map"),
        ("4 2 0 0 9 1", "1,9 is outside"),
        ("4 2 2 0 1 1", "is a wall"),
    ] {
        let run = floodrun(&["scenarios", "--map", map.to_str().unwrap()], format!("0 m {line} 1"));
        assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
    }
    refuses("scenarios", "version 1", &["no scenario"]);
}

#[test]
fn a_length_of_zero_between_two_cells_means_no_route() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("tiny.map");
    fs::write(&map, MAP).unwrap();
    let lines = ["0 0 3 1 0", "0 0 0 0 0", "2 0 0 0 0", "0 0 1 0 0"];
    let lines = lines.map(|line| format!("0 m 4 2 {line}\n")).concat();
    let run = floodrun(&["scenarios", "--map", map.to_str().unwrap()], lines);
    let report =
        "line 4: 0,0 to 0,1: expected no route, but found 1.00000\n3 of 4 scenarios match\n";
    assert_eq!((run.status, run.stdout.as_str()), (1, report));
}
