//! How fast text in memory becomes a grid or a graph, on one thread.

use std::fmt::Write;

use fastrand::Rng;
use floodrun::CostRule;
use floodrun_formats::{ReadOptions, read_bytes};
use floodrun_maps::Family;

use crate::report::Report;

const SIDE: usize = 2000;
const NODES: u32 = 250_000;
const EDGES: usize = 2_000_000;
const RUNS: usize = 5;

pub fn parsing(report: &mut Report) {
    let plain = ReadOptions::new();
    let costs = ReadOptions::new().costs(CostRule::Enter);
    let map = &Family::Rand30.generate(SIDE, SIDE, 1).expect("a map of this size");
    let drawn = |wall: &'static str, floor: &'static str, gap: &'static str| {
        move || table(gap, |index| if map.open[index] { floor } else { wall })
    };
    let random = &mut Rng::with_seed(1);
    let mut row = |job, input, options: &ReadOptions, text: &mut dyn FnMut() -> String| {
        if report.wants(job, input) {
            report.figure((job, input), throughput(&text(), options), "MB/s");
        }
    };
    row("Parse map", "characters", &plain, &mut drawn("#", ".", ""));
    row("Parse map", "characters, CRLF", &plain, &mut || {
        drawn("#", ".", "")().replace('\n', "\r\n")
    });
    row("Parse map", "characters, spaced", &plain, &mut drawn("#", ".", " "));
    row("Parse map", "characters, CSV", &plain, &mut drawn("#", ".", ","));
    row("Parse map", "digits", &plain, &mut drawn("0", "1", ""));
    row("Parse map", "0 and 1, CSV", &plain, &mut drawn("0", "1", ","));
    row("Parse map", "0 and 1, JSON", &plain, &mut || {
        format!("[[{}]]", drawn("0", "1", ", ")().trim_end().replace('\n', "], ["))
    });
    row("Parse map", "whole costs", &costs, &mut || table(" ", |_| random.u32(1..1000)));
    row("Parse map", "real costs, CSV", &costs, &mut || {
        table(",", |_| f64::from(random.u32(10_000..100_000)) / 1e4)
    });
    row("Parse map", "Moving AI", &plain, &mut || {
        format!("type octile\nheight {SIDE}\nwidth {SIDE}\nmap\n{}", drawn("@", ".", "")())
    });
    let esri = format!("ncols {SIDE}\nnrows {SIDE}\nxllcorner 0\nyllcorner 0\ncellsize 1\n");
    row("Parse map", "whole costs, Esri ASCII", &costs, &mut || {
        esri.clone() + &table(" ", |_| random.u32(1..1000))
    });
    row("Parse map", "real costs, Esri ASCII", &costs, &mut || {
        esri.clone() + &table(" ", |_| f64::from(random.u32(10_000..100_000)) / 1e4)
    });

    let mut edges = |head: &str, line: fn(u32, u32, u8) -> String| {
        let lines =
            (0..EDGES).map(|_| line(random.u32(1..=NODES), random.u32(1..=NODES), random.u8(1..)));
        head.to_owned() + &lines.collect::<String>()
    };
    row("Parse graph", "edge list", &plain, &mut || edges("", |a, b, _| format!("{a}\t{b}\n")));
    row("Parse graph", "weighted edges", &plain, &mut || {
        edges("", |a, b, w| format!("{a} {b} {w}\n"))
    });
    row("Parse graph", "named edges, CSV", &plain, &mut || {
        edges("from,to,cost\n", |a, b, w| format!("town {a},town {b},{w}\n"))
    });
    row("Parse graph", "DIMACS", &plain, &mut || {
        edges(&format!("p sp {NODES} {EDGES}\n"), |a, b, w| format!("a {a} {b} {w}\n"))
    });
    row("Parse graph", "Matrix Market", &plain, &mut || {
        let head =
            format!("%%MatrixMarket matrix coordinate integer general\n{NODES} {NODES} {EDGES}\n");
        edges(&head, |a, b, w| format!("{a} {b} {w}\n"))
    });
}

fn table<T: std::fmt::Display>(gap: &str, mut cell: impl FnMut(usize) -> T) -> String {
    let mut text = String::new();
    for index in 0..SIDE * SIDE {
        let after = if (index + 1) % SIDE == 0 { "\n" } else { gap };
        write!(text, "{}{after}", cell(index)).expect("a string takes any text");
    }
    text
}

/// Building the grid or graph is timed. Copying the text, which the reader consumes, is not.
fn throughput(text: &str, options: &ReadOptions) -> f64 {
    let seconds = (0..RUNS).map(|_| {
        let bytes = text.as_bytes().to_vec();
        let started = std::time::Instant::now();
        let document = read_bytes(bytes, options).expect("the text is valid");
        let grid = document.shape().map(|_| document.grid().expect("the map is valid"));
        let seconds = started.elapsed().as_secs_f64();
        match grid {
            Some(_) => assert_eq!(document.shape(), Some((SIDE, SIDE).into())),
            None => assert!(document.to_string().contains(&format!(" {EDGES} ")), "{document}"),
        }
        seconds
    });
    text.len() as f64 / 1e6 / seconds.fold(f64::INFINITY, f64::min)
}
