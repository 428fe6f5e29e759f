//! Naming the mistake.
//!
//! A wrong solver is a suspect if it predicts everything the program has done so far, passes as
//! well as failures. It is then put to the test on fresh inputs: some where it must fail, some
//! where it must be right, and some where the other suspects differ from it. One miss clears it.

use fastrand::Rng;

use super::bench::{Bench, Trial};
use super::{Stage, inputs};
use crate::formats::Format;
use crate::mistakes::{self, Mistake, Prediction};
use crate::task::{Cases, Input, Task};
use crate::{End, Result, Run};

/// An input that a suspect could be tested on.
struct Probe<C> {
    input: Input<C>,
    right: Run,
}

/// Probes of each kind. Every one costs a start of the program, and a stall a whole time limit.
const FAILING_PROBES: usize = 8;
const STALLING_PROBES: usize = 2;
const PASSING_PROBES: usize = 8;
const PROBES_A_RIVAL: usize = 2;

/// The sentence for the first wrong solver that stands the test. `span` is that of the input
/// which `failure` was shrunk from.
pub(super) fn name_mistake<F: Format>(
    bench: &mut Bench<F>,
    failure: &Trial<F::Case>,
    span: usize,
) -> Result<Option<String>> {
    let task = bench.task;
    let between_cases = mistakes::between_cases();
    let mut suspects: Vec<&Mistake<F::Case>> = all_mistakes(task, &between_cases).collect();
    let mut pool = None;
    bench.begin(Stage::Diagnosing, None);
    loop {
        suspects.retain(|suspect| is_suspect(bench, suspect, failure));
        let Some((&suspect, rivals)) = suspects.split_first() else { return Ok(None) };
        let pool = match &pool {
            Some(pool) => pool,
            None => pool.insert(self::pool(task, bench.options.seed, span)?),
        };
        let (probes, is_decisive) = choose_probes(task, pool, suspect, rivals);
        // Slowness has many causes. Only a stall that is foretold for certain tells them apart.
        let mut stands = is_decisive || !failure.timed_out();
        if stands {
            let probes = probes.into_iter().map(|probe| ((), pool[probe].input.clone()));
            bench.run_until(probes, |(), trial| {
                stands = predict(task, suspect, trial).allows(&trial.run);
                !stands
            })?;
        }
        let has_crashed = bench.trials().any(|trial| matches!(trial.run.end, End::Crashed(_)));
        if stands && (has_crashed || !suspect.needs_a_crash) {
            return Ok(Some(suspect.sentence.clone()));
        }
        suspects.remove(0);
    }
}

pub(super) fn all_mistakes<'a, F: Format>(
    task: &'a Task<F>,
    between_cases: &'a [Mistake<F::Case>],
) -> impl Iterator<Item = &'a Mistake<F::Case>> {
    task.mistakes.iter().chain(between_cases.iter().filter(|_| task.cases != Cases::One))
}

fn predict<F: Format>(
    task: &Task<F>,
    mistake: &Mistake<F::Case>,
    trial: &Trial<F::Case>,
) -> Prediction {
    mistake.predict(&trial.input.cases, task.size(&trial.input), &trial.expected)
}

fn is_suspect<F: Format>(
    bench: &Bench<F>,
    mistake: &Mistake<F::Case>,
    failure: &Trial<F::Case>,
) -> bool {
    let foretold = |trial| predict(bench.task, mistake, trial);
    let is_evidence = |trial| foretold(trial).explains(&trial.run, &trial.expected);

    foretold(failure).allows(&failure.run)
        && bench.trials().all(|trial| foretold(trial).allows(&trial.run))
        && bench.trials().filter(|it| it.verdict.is_some()).chain([failure]).any(is_evidence)
}

/// Inputs to choose probes from, smallest first. Solving them costs far less than one run.
fn pool<F: Format>(task: &Task<F>, seed: u64, span: usize) -> Result<Vec<Probe<F::Case>>> {
    let mut random = Rng::with_seed(!seed);
    let small = (0..240).map(|probe| 3 + probe % 8);
    let middling = (0..48).map(|probe| 12 + probe);
    let like_the_failure = std::iter::repeat_n(span + span / 2, if span > 150 { 4 } else { 12 });
    let spans = small.chain(middling).chain(like_the_failure);
    let mut inputs = inputs::edge_cases(task);
    inputs.extend(spans.map(|span| inputs::random(task, span, &mut random)));
    // On an open field and in one long corridor, slow searches differ the most.
    inputs.extend(
        task.format.hardest(48, &mut random).into_iter().map(|case| task.input(vec![case])),
    );
    inputs.sort_by(|a, b| (task.size(a), &a.text).cmp(&(task.size(b), &b.text)));
    inputs.dedup_by(|a, b| a.text == b.text);
    let probe = |input: Input<F::Case>| {
        Ok(Probe { right: Run::finished(task.answer(&input.cases)?), input })
    };
    inputs.into_iter().map(probe).collect()
}

/// Places in `pool`, the quick runs first; and whether `suspect` must fail on any of them.
fn choose_probes<F: Format>(
    task: &Task<F>,
    pool: &[Probe<F::Case>],
    suspect: &Mistake<F::Case>,
    rivals: &[&Mistake<F::Case>],
) -> (Vec<usize>, bool) {
    let foretell = |mistake: &Mistake<F::Case>, at: usize| {
        let Probe { input, right } = &pool[at];
        mistake.predict(&input.cases, task.size(input), &right.stdout)
    };
    let foretold: Vec<Prediction> = (0..pool.len()).map(|at| foretell(suspect, at)).collect();
    let (mut failing, mut stalling, mut passing) = (Vec::new(), Vec::new(), Vec::new());
    for (at, (prediction, probe)) in foretold.iter().zip(pool).enumerate() {
        match (prediction.allows(&probe.right), prediction.may_stall()) {
            (false, false) => failing.push(at),
            (false, true) => stalling.push(at),
            (true, false) if prediction.is_certain() => passing.push(at),
            (true, _) => {}
        }
    }
    let mut probes = evenly(&failing, FAILING_PROBES);
    for rival in rivals {
        let differs = |&at: &usize| {
            let run = foretell(rival, at).typical_run(&pool[at].right.stdout);
            run.end != End::TimeLimit && !foretold[at].may_stall() && !foretold[at].allows(&run)
        };
        probes.extend((0..pool.len()).filter(differs).take(PROBES_A_RIVAL));
    }
    probes.extend(evenly(&passing, PASSING_PROBES));
    probes.extend(stalling.iter().take(STALLING_PROBES));
    let mut seen = std::collections::HashSet::new();
    probes.retain(|&probe| seen.insert(probe));
    (probes, !failing.is_empty() || !stalling.is_empty())
}

/// Up to `count` of `places`, spread from the first to the last.
fn evenly(places: &[usize], count: usize) -> Vec<usize> {
    let last = places.len().saturating_sub(1);
    (0..count).filter_map(|pick| places.get(pick * last / (count - 1)).copied()).collect()
}
