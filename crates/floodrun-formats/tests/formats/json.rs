use floodrun_formats::{Format, read_bytes};

use crate::{check, costs, options};

#[test]
fn arrays_of_numbers_or_symbols_are_maps() {
    check(
        &options(),
        &[
            ("[[1,0,1],\n [1,1,0]]", ".#./..#"),
            ("[[true,false],[true,null],[true,true]]", ".#/.#/.."),
            ("{\"grid\": [[1,1],[1,0]]}", "../.#"),
            ("[\"S.#\", \"..D\"]", "S.#/..D"),
            ("[[\"S\",\".\"],[\"#\",\"D\"]]", "S./#D"),
            ("[\"101\", \"011\"]", ".#./#.."),
            ("[[1,0,1],[1,1]]", "!row 1 has 2 cells"),
            ("[\"S.#\", \"..\"]", "!row 1 has 2 cells"),
            ("[[1,0],\n[1,", "!f:2:3: the JSON stops"),
            ("[[1,0],\n[1;0]]", "!f:2:3: not valid JSON"),
            ("[]", "!empty"),
        ],
    );
    check(&costs(), &[("[[1, 2.5], [NaN, Infinity]]", "1 2.5/# #"), ("[[1,2],[3,4]]", "1 2/3 4")]);
    check(&costs(), &[("[[1, -Infinity]]", "!not valid JSON")]);
}

#[test]
fn three_levels_are_layers() {
    for text in ["[[[1,1,0]],[[0,1,1]]]", "[[\"..#\"],[\"#..\"]]"] {
        assert_eq!(read_bytes(text, &options()).unwrap().shape(), Some((2, 1, 3).into()));
        check(&options(), &[(text, "..#/#..")]);
    }
}

#[test]
fn adjacency_lists_are_directed_as_listed() {
    check(
        &options(),
        &[
            ("[[1,2],[2],[],[]]", "0>1 0>2 1>2 3"),
            ("[[1],[]]", "0>1"),
            ("[[1,2],[0,2],[0,1]]", "0>1 0>2 1>0 1>2 2>0 2>1"),
            ("[[[1,5]],[[0,0.5],[1,0]]]", "0>1:5 1>0:0.5 1>1:0"),
            ("{\"b\": [\"a\", 3], \"c\": [], \"b\": [\"d\"]}", "b>3 b>a b>d c"),
            ("{\"a\": [[\"b\", 2]]}", "a>b:2"),
            ("{\"a\": {\"b\": 2}, \"b\": {\"a\": {\"cost\": 3}}}", "a>b:2 b>a:3"),
            ("{\"a\": {\"b\": {}}}", "a>b"),
            ("[[1,7],[0]]", "!list 0 names another"),
            ("{\"a\": [\"b\", [\"c\", 1]]}", "!some edges have a weight"),
            (
                "{\"a\": {\"b\": null}}",
                "!NaN or missing; give a number, or inf for no edge; see node 'a'",
            ),
            ("{\"nodes\": [1, 2], \"edges\": [[1, 2]]}", "!lists of nodes and links"),
        ],
    );
}

#[test]
fn pairs_that_can_be_nothing_else_are_edges() {
    check(
        &options(),
        &[
            ("[[0,1],[1,2]]", "0-1 1-2"),
            ("[[\"a\",\"b\",2]]", "a-b:2"),
            ("[[0,1],[1,2],[2,0]]", "!--format adjacency|edges"),
            ("{\"edges\": [[0,1],[1,2],[2,0]]}", "0-1 0-2 1-2"),
            ("[[1],[0]]", "!--format map|adjacency"),
        ],
    );
    check(&options().format(Format::Edges), &[("[[0,1],[1,2],[2,0]]", "0-1 0-2 1-2")]);
    check(&options().places(["0"]), &[("[[1],[0]]", "0>1 1>0")]);
}
