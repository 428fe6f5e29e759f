//! Esri ASCII, Moving AI, Netpbm and ROS, whose files can be written out here.

use std::fs;

use floodrun_formats::{ReadOptions, read, read_bytes, read_scenarios};

use crate::{check, check_all, costs, options, sketch};

const ESRI: &str = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\n";

fn esri(rest: &str) -> String {
    format!("{ESRI}{rest}")
}

#[test]
fn an_esri_grid_is_the_same_however_it_was_saved() {
    check_all(
        &costs(),
        "1.5 2 #/4 5 6",
        &[
            &esri("1.5 2 -9999\n4 5 6\n"),
            &esri("NODATA_value -1\n1.5 2\n-1.000 4 5\n\n6"),
            &esri("nodata_value nan\n1,5\t2\tnan\r\n4\t5\t6\r\n"),
            &esri("NODATA_value -3.40282e+38\n1.5 2 -3.4028234664e+38\n4 5 6e0\n"),
            &format!(
                "Friction, 2024\n\n{}",
                esri("1,5 2 -9999\n4 5 6\n").to_uppercase().replace(' ', ";")
            ),
        ],
    );
    check(&costs(), &[(esri("9007199254740993 2 3 4 5 6"), "9007199254740993 2 3/4 5 6")]);
}

#[test]
fn an_esri_grid_is_placed_by_its_corner_or_its_centre() {
    let transform =
        |text: String| read_bytes(text, &options()).unwrap().georef().unwrap().transform();
    let text = esri("1 1 1 1 1 1");
    assert_eq!(transform(text.clone()), [100.0, 10.0, 0.0, 220.0, 0.0, -10.0]);
    assert_eq!(transform(text.replace("corner", "center")), [95.0, 10.0, 0.0, 215.0, 0.0, -10.0]);
    assert_eq!(
        transform(text.replace("cellsize", "dy 4\ndx")),
        [100.0, 10.0, 0.0, 208.0, 0.0, -4.0]
    );
}

#[test]
fn an_esri_grid_must_hold_what_it_declares() {
    check(
        &costs(),
        &[
            (esri("10 20 30\n40 50\n"), "!declares 2 × 3 = 6 numbers, but the file ends after 5"),
            (esri("1 2 3\n4 5 6\n7\n"), "!f:8:1: more follows"),
            (esri("1 2 3\n4 5x 6\n"), "!f:7:3: '5x' is not a number"),
            (esri("1 2 3").replace("nrows 2", "nrows 700000000"), "!truncated"),
            (esri("1 2 3").replace("nrows 2", "nrows 1e30"), "!the limit is"),
            (esri("1 2 3 4 5 6").replace("size 10", "size 0"), "!cellsize above 0"),
        ],
    );
}

#[test]
fn in_a_moving_ai_map_ground_and_swamp_are_open() {
    let map = |rows: &str| format!("type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n{rows}");
    check(
        &options(),
        &[
            (map(".GS@\r\nOTW.\r\n"), "...#/###."),
            (map("....\n"), "!the file ends after 1 rows"),
            (map("....\n...\n"), "!f:6:1: the width is 4"),
            (map("....\n....\n....\n"), "!f:7:1: the height is 2"),
            (map("....\n.é..\n"), "!f:6:2: unknown terrain 'é'"),
            (map("....\n").replace("height 2", "height 500000000"), "!truncated"),
        ],
    );
}

#[test]
fn a_scenario_gives_x_before_y() {
    let scenarios =
        read_scenarios("version 1.0\n\n7 my maps/a.map 4 3 0 1 3 2 3,41\n", "f").unwrap();
    let [only] = &scenarios[..] else { panic!("{scenarios:?}") };
    assert_eq!((only.line(), only.map(), only.length()), (3, "my maps/a.map", 3.41));
    assert_eq!(only.shape(), (3, 4).into());
    assert_eq!([only.start(), only.goal()], [(1, 0), (2, 3)]);
    let error = read_scenarios("version 1\n7 a.map 4 3 0 1\n", "f").unwrap_err().to_string();
    assert!(error.starts_with("f:2:1: a scenario has 9 fields"), "{error}");
}

#[test]
fn netpbm_text_is_a_picture_but_nodes_named_like_it_are_not() {
    check(
        &options(),
        &[
            ("P1\n# ink is 1\n3 2\n010\n001\n", ".#./..#"),
            ("P2 3 1 15\n7 8 15\n", "#.."),
            ("P1 P2\nP2 P3\n", "P1-P2 P2-P3"),
            ("P5 40000 40000 255\n...", "!truncated"),
        ],
    );
}

#[test]
fn ros_space_is_free_up_to_its_threshold() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map.pgm"), "P2 6 1 255\n0 20 51 203 204 255\n").unwrap();
    let load = |settings: &str| {
        let path = folder.path().join("map.yaml");
        fs::write(&path, format!("image: /robot/map.pgm\nresolution: 0.5\n{settings}")).unwrap();
        read(path, &ReadOptions::new()).map_err(|error| error.to_string())
    };
    let cells = |settings| sketch(&load(settings).unwrap()).unwrap();
    assert_eq!(cells("free_thresh: 0.2 # at or below\nnegate: 0"), "####..");
    assert_eq!(cells("free_thresh: 0.2\nnegate: true"), "...###");
    assert_eq!(cells("free_thresh: 0.2\nmode: raw"), "..####");
    let placed = load("free_thresh: 0.2\norigin:\n  - -10\n  - 3\n  - 0.0\n").unwrap();
    assert_eq!(placed.georef().unwrap().centre((0, 1)), (-9.25, 3.25));
    assert!(load("negate: 0").unwrap_err().contains("'free_thresh'"));
    assert!(load("free_thresh: 25").unwrap_err().contains(":3:1: free_thresh is '25'"));
}
