//! Spreads the least label until nothing changes.

use std::collections::BTreeMap;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut labels = BTreeMap::new();
    for (r, line) in text.lines().skip(1).enumerate() {
        labels.extend(line.match_indices('1').map(|(c, _)| ((r, c), (r, c))));
    }
    let mut before = BTreeMap::new();
    while before != labels {
        before = labels.clone();
        for (&(r, c), label) in &mut labels {
            let near = [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))];
            *label = near.iter().filter_map(|at| before.get(at)).fold(*label, |a, &b| a.min(b));
        }
    }
    let mut counts = BTreeMap::new();
    labels.values().for_each(|label| *counts.entry(label).or_insert(0) += 1);
    let mut sizes: Vec<u32> = counts.into_values().collect();
    sizes.sort();
    println!("{}", sizes.len());
    sizes.iter().for_each(|size| println!("{size}"));
}
