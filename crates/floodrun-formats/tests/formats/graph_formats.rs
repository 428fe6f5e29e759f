use crate::{check, check_all, options};

#[test]
fn dimacs_reads_with_or_without_its_p_line() {
    let texts = [
        "c roads\np sp 3 2\nc arcs\na 1 2 7\na 2 3 0\n",
        "a 1 2 7\na 2 3 0",
        "Road graph\r\n\r\nP SP 3 2\r\nA\t1\t2\t7 \r\n A 2 3 0\r\n",
    ];
    check_all(&options(), "1>2:7 2>3:0", &texts);
    check(
        &options(),
        &[
            ("p sp 3 1\na 0 1 2.5", "0>1:2.5 2"),
            ("p sp 3 1\na 1 2 -4", "1>2:-4 3"),
            ("p edge 3 2\ne 1 2\ne 3 2", "1-2 2-3"),
            ("a 1 2\nb 1 3", "1-a:2 1-b:3"),
        ],
    );
    check(&options().unweighted(true), &[("p sp 2 1\na 1 2 9", "1>2")]);
}

#[test]
fn dimacs_that_does_not_hold_what_it_declares_is_refused() {
    check(
        &options(),
        &[
            ("p sp 3 4000000000000\na 1 2 7", "!f:1:1: the p line declares 4000000000000 edges"),
            ("p sp 2000000000 1\na 1 2 7", "!declares 2000000000 nodes"),
            ("p sp 3 1\na 1 4 7", "!f:2:1: node 4 is beyond"),
            ("p sp 3 1\na 0 3 7", "!both 0 and 3"),
            ("p sp 3 2\na 1 2 7\na 2 3", "!f:3:6: expected a weight"),
            ("p sp 3 1\na 1 2", "!f:2:6: expected a weight"),
            ("p sp 3 1\na 1 x 7", "!f:2:5: expected a node's number"),
            ("p max 3 1\na 1 2 7", "!'max' problem"),
        ],
    );
}

#[test]
fn matrix_market_entries_are_edges() {
    let file = |kind: &str, rest: &str| format!("%%MatrixMarket matrix {kind}\n% note\n\n{rest}");
    let cases = [
        (file("coordinate pattern symmetric", "3 3 1\n2 1"), "1-2 3"),
        (file("coordinate real general", "2 2 2\n2 1 0\n1 2 -.5"), "1>2:-0.5 2>1:0"),
        (file("Coordinate Integer Skew-Symmetric", "2 2 1\n2 1 3"), "1>2:-3 2>1:3"),
        (file("coordinate unsigned-integer general", "2 2 1\n2 1 3"), "2>1:3"),
        (file("coordinate complex general", "1 1 0"), "!complex"),
        (file("array real general", "1 1\n5"), "!dense"),
        (file("coordinate pattern general", "2 3 1\n1 1"), "!f:4:1: a graph's matrix is square"),
        (file("coordinate pattern general", "2 2 9\n1 2"), "!declares 9 entries"),
        (file("coordinate pattern general", "2 2 1\n1 3"), "!f:5:3: 3 is outside 1 to 2"),
        (file("coordinate pattern general", "2 2 1\n1 2 5"), "!expected the end of the line"),
        (file("coordinate pattern general", ""), "!ends before"),
    ];
    check(&options(), &cases);
    check(&options().directed(true), &[(&cases[0].0, "1>2 2>1 3")]);
}
