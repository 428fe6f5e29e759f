//! Prints this machine's answers, one a line.

fn main() {
    let answers = (0..).map(|question| wasm_check::floodrun_answer(question));
    answers.take_while(|&answer| answer >= 0.0).for_each(|answer| println!("{answer}"));
}
