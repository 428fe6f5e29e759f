//! The fast paths against what was written, on seeded random files.

use fastrand::Rng;
use floodrun_formats::{Format, read_bytes};

use crate::{check, costs, options, sketch};

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

#[test]
fn a_map_of_characters_comes_back_cell_for_cell() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let (rows, cols) = (random.usize(1..40), [1, 2, 3, 63, 257, 700][seed as usize % 6]);
        let (gap, end) =
            (pick(random, &["", "", " ", ",", "\t"]), pick(random, &["\n", "\r\n", "\r"]));
        // The common symbols change down the map, as the census must allow for.
        let mut cell = |row: usize| match random.u32(..400) {
            0 => pick(random, &["S", "D", "*", "█"]),
            _ if row * 2 < rows => pick(random, &[".", ".", "#"]),
            _ => pick(random, &[".", "X", "X"]),
        };
        let mut map: Vec<Vec<_>> =
            (0..rows).map(|row| (0..cols).map(|_| cell(row)).collect()).collect();
        map[rows - 1][0] = ".";
        let join = |gap: &str, end: &str| {
            map.iter().map(|row| row.join(gap)).collect::<Vec<_>>().join(end)
        };
        let header = if random.bool() { format!("{rows} {cols}{end}") } else { String::new() };
        check(&options(), &[(header + &join(gap, end), &join("", "/"))]);
    }
}

#[test]
fn a_map_of_numbers_comes_back_value_for_value() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let (rows, cols, kinds) = (random.usize(1..20), random.usize(3..30), random.u32(1..=5));
        let mut cell = || match random.u32(..kinds).min(random.u32(..kinds)) {
            0 => random.u8(..=[9, 255][seed as usize % 2]).to_string(),
            1 => random.u32(..).to_string(),
            2 => "#".to_owned(),
            3 => random.u64(..1 << 53).to_string(),
            _ => (random.f64() * 100.0).to_string(),
        };
        let map: Vec<Vec<_>> = (0..rows).map(|_| (0..cols).map(|_| cell()).collect()).collect();
        let join = |gap: &str, end: &str| {
            map.iter().map(|row| row.join(gap)).collect::<Vec<_>>().join(end)
        };
        let text = match pick(random, &[" ", "   ", ",", ", ", "\t", ";", "json"]) {
            "json" => format!("[[{}]]", join(",", "],[")),
            ";" => join(";", "\r\n").replace('.', ","),
            gap => join(gap, "\n"),
        };
        check(&costs().header(false), &[(text.replace('#', "NaN"), &join(" ", "/"))]);
    }
}

#[test]
fn an_edge_list_comes_back_edge_for_edge() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let (range, gap) = (
            [5, 60, 5000, 1 << 32, 1 << 33][seed as usize % 5],
            pick(random, &[" ", "\t", ",", "  "]),
        );
        let (weighted, named) = (random.bool(), random.u8(..4) == 0);
        let (mut text, mut edges) = (String::new(), Vec::new());
        for _ in 0..random.usize(1..if named { 600 } else { 60 }) {
            let mut node = || {
                format!(
                    "{}{}",
                    if named { pick(random, &["", "", "", "n", "a-longer-name-"]) } else { "" },
                    random.u64(..range)
                )
            };
            let (from, to) = (node(), node());
            let weight =
                weighted.then(|| f64::from(random.i16(..)) / f64::from(1 + seed as u8 % 2));
            let after =
                |gap: &str| weight.map(|weight| format!("{gap}{weight}")).unwrap_or_default();
            text += &format!("{from}{gap}{to}{}\n", after(gap));
            edges.push(format!("{from}>{to}{}", after(":")));
        }
        edges.sort();
        check(&options().directed(true).header(false), &[(text, &edges.join(" "))]);
    }
}

#[test]
fn no_damage_to_a_file_makes_a_reader_panic() {
    let files = [
        "Title\n2 3\nS.#\n █D\n",
        "S, ., #\n., \"*\", D\n",
        "2 4\n1;0,5;1;1\n1;1;;1\n",
        ",0,1\n0,1,0\n1,1,1\n",
        "# Directed graph\n3 2\n1 2 5\n2 é {'weight': 6}\n",
        "x,from,to,cost\n1,\"a\"\"\n\",b,1\n2,b,c,\"2,5\"\n",
        "p sp 3 2\na 1 2 7\na 2 3 0\n",
        "%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 3\n",
        "[[[1,5]],[[0,2]],[]]",
        "[[\"S.\"],[\"#D\"]]",
        "{\"a\":[[\"b\",1]],\"b\":{\"a\":2}}",
    ];
    let mut all = vec![options(), costs(), options().places(["1"]), options().keys(true)];
    all.extend([true, false].map(|header| options().header(header)));
    let formats =
        [Format::Map, Format::Numbers, Format::Characters, Format::Edges, Format::Adjacency];
    all.extend(formats.map(|format| options().format(format)));
    let (mut random, mut read) = (Rng::with_seed(1), 0);
    for round in 0..20_000 {
        let mut text: Vec<char> = files[round % files.len()].chars().collect();
        for _ in 0..random.u8(1..5) {
            let at = random.usize(..=text.len());
            match random.u8(..4) {
                0 => drop(text.drain(at..text.len().min(at + random.usize(..9)))),
                1 if random.bool() => text.truncate(at),
                _ => text.insert(
                    at,
                    random.choice("\n\r\t ,;\"#.-019[]é".chars().collect::<Vec<_>>()).unwrap(),
                ),
            }
        }
        let (text, options) = (String::from_iter(text), &all[random.usize(..all.len())]);
        let attempt = || {
            let document = read_bytes(text.as_str(), options).ok();
            document
                .filter(|d| d.shape().is_some_and(|s| !s.is_empty()))
                .is_some_and(|d| sketch(&d).is_ok())
        };
        read += usize::from(
            std::panic::catch_unwind(attempt).unwrap_or_else(|_| panic!("{text:?} {options:?}")),
        );
    }
    assert!(read > 500, "the damage left only {read} maps readable");
}
