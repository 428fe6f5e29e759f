//! No search: it halves its way back from K.

fn seconds(n: u32, k: u32) -> u32 {
    match k {
        _ if k <= n => n - k,
        1 => 1,
        _ if k % 2 == 0 => (k - n).min(1 + seconds(n, k / 2)),
        _ => 1 + seconds(n, k - 1).min(seconds(n, k + 1)),
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<u32>().unwrap();
    println!("{}", seconds(next(), next()));
}
