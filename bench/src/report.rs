//! Timing, and the table of results.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Each side runs at least this often, and on until the row has taken `ROW_TIME`.
const LEAST_RUNS: usize = 3;
const ROW_TIME: Duration = Duration::from_millis(500);

struct Row {
    group: &'static str,
    job: String,
    input: String,
    peer: String,
    ours: f64,
    theirs: f64,
}

/// A measurement with no peer, such as a throughput.
struct Figure {
    job: String,
    input: String,
    value: f64,
    unit: &'static str,
}

#[derive(Default)]
pub struct Report {
    only: Option<String>,
    group: &'static str,
    rows: Vec<Row>,
    figures: Vec<Figure>,
}

impl Report {
    pub fn new(only: Option<String>) -> Self {
        Self { only, ..Self::default() }
    }

    /// Runs a group, then prints the geometric mean of each job that had several inputs.
    pub fn group(&mut self, name: &'static str, run: fn(&mut Self)) {
        println!(
            "\n{name:<28} {:<18} {:>12} {:>12}  {:>8}  peer",
            "input", "floodrun ms", "peer ms", "ratio"
        );
        let first = self.rows.len();
        self.group = name;
        run(self);
        let rows = &self.rows[first..];
        for (position, row) in rows.iter().enumerate() {
            let alike = |other: &&Row| other.job == row.job && other.peer == row.peer;
            let logs: Vec<f64> =
                rows.iter().filter(alike).map(|r| (r.theirs / r.ours).ln()).collect();
            if logs.len() > 1 && !rows[..position].iter().any(|other| alike(&other)) {
                let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
                println!("{:<28} {:<44} {mean:>8.2}×  {}", row.job, "geometric mean", row.peer);
            }
        }
    }

    /// Whether `--only` lets this row run. Ask before building a costly input.
    pub fn wants(&self, job: &str, input: &str) -> bool {
        self.only.as_ref().is_none_or(|text| format!("{job} {input}").contains(text))
    }

    /// Times `ours` and `theirs` in turn and records the best run of each, after `agree` has
    /// accepted their answers.
    pub fn compare<A, B>(
        &mut self,
        (job, input, peer): (&str, &str, &str),
        mut ours: impl FnMut() -> A,
        mut theirs: impl FnMut() -> B,
        agree: impl FnOnce(&A, &B) -> bool,
    ) {
        if !self.wants(job, input) {
            return;
        }
        assert!(agree(&ours(), &theirs()), "{job} on {input}: floodrun and {peer} disagree");
        let (mut our_best, mut their_best) = (f64::INFINITY, f64::INFINITY);
        repeat(|| {
            our_best = our_best.min(milliseconds(&mut ours));
            their_best = their_best.min(milliseconds(&mut theirs));
        });
        let ratio = their_best / our_best;
        println!("{job:<28} {input:<18} {our_best:>12.4} {their_best:>12.4} {ratio:>8.2}×  {peer}");
        let [job, input, peer] = [job, input, peer].map(String::from);
        self.rows.push(Row {
            group: self.group,
            job,
            input,
            peer,
            ours: our_best,
            theirs: their_best,
        });
    }

    /// Records a measurement that has no peer.
    pub fn figure(&mut self, (job, input): (&str, &str), value: f64, unit: &'static str) {
        println!("{job:<28} {input:<18} {value:>12.3} {unit}");
        self.figures.push(Figure { job: job.into(), input: input.into(), value, unit });
    }

    pub fn to_json(&self) -> String {
        let rows = self.rows.iter().map(|Row { group, job, input, peer, ours, theirs }| {
            serde_json::json!({
                "group": group, "job": job, "input": input, "peer": peer, "ours_ms": ours, "peer_ms": theirs,
            })
        });
        let figures = self.figures.iter().map(|Figure { job, input, value, unit }| {
            serde_json::json!({ "job": job, "input": input, "value": value, "unit": unit })
        });
        let (rows, figures): (Vec<_>, Vec<_>) = (rows.collect(), figures.collect());
        serde_json::json!({ "rows": rows, "figures": figures }).to_string()
    }
}

/// The best of several runs of `job`, in milliseconds.
pub fn best_time<A>(mut job: impl FnMut() -> A) -> f64 {
    let mut best = f64::INFINITY;
    repeat(|| best = best.min(milliseconds(&mut job)));
    best
}

fn repeat(mut round: impl FnMut()) {
    let started = Instant::now();
    let mut runs = 0;
    while runs < LEAST_RUNS || started.elapsed() < ROW_TIME {
        round();
        runs += 1;
    }
}

/// Allocating the answer is timed; freeing it is not.
fn milliseconds<A>(job: &mut impl FnMut() -> A) -> f64 {
    let started = Instant::now();
    let _answer = black_box(job());
    started.elapsed().as_secs_f64() * 1e3
}
