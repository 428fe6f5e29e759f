//! Many questions on one map: `matrix`, `path --pairs` and `regions --strong`.

use crate::{Files, prints, refuses, run};

const ROADS: &str = "from,to,length/Oslo,Bergen,463/Oslo,=Lund,2/Mo i Rana,Bodø,5";

#[test]
fn a_matrix_names_its_places() {
    prints(
        "matrix --from Oslo --from Bergen --to =Lund --to Bodø",
        ROADS,
        "from,'=Lund,Bodø/Oslo,2,inf/Bergen,465,inf",
    );
    prints("matrix --directed", "a b/b c", "from,a,b,c/a,0,1,2/b,-1,0,1/c,-1,-1,0");
    prints("matrix", "S#S/...", r#"from,"0,0","0,2"/"0,0",0,4/"0,2",4,0"#);
    prints(
        "matrix --json --to D",
        "S.D",
        r#"{"sources": [[0,0]], "goals": [[0,2]], "distances": [[2]]}"#,
    );

    let files = Files::new();
    let (sources, npy) =
        (files.with("depots.txt", "Name/Mo i Rana//Bodø"), files.path("table.npy"));
    prints(
        &format!("matrix --sources {sources} -o {npy}"),
        ROADS,
        "from,Mo i Rana,Bodø/Mo i Rana,0,5/Bodø,5,0",
    );
    assert!(
        std::fs::read(npy).unwrap().ends_with(&[0.0, 5.0, 5.0, 0.0].map(f64::to_ne_bytes).concat())
    );
    refuses("matrix -o table.png", "S.S", &["table.png", ".npy"]);
}

#[test]
fn a_matrix_too_large_is_refused_at_once() {
    let chain: String = (0..40_000).map(|node| format!("{node} {}/", node + 1)).collect();
    refuses("matrix --format edges", &chain, &["40001 sources", "memory budget"]);
}

#[test]
fn pairs_are_read_as_people_save_them() {
    let files = Files::new();
    for pairs in [
        "Oslo,Bergen/Bergen,Bodø",
        "Oslo Bergen//Bergen Bodø/",
        "Trips for next week/From;To/Oslo;Bergen/;/Bergen;Bodø",
        "id,goal,start/1,Bergen,Oslo/2,Bodø,Bergen",
    ] {
        prints(&format!("path --pairs {}", files.with("pairs.csv", pairs)), ROADS, "463/inf");
    }
    for pairs in [
        "0,0,0,2/1,1,0,0",
        "0,0 0,2/1,1 0,0",
        "start,goal/\"0,0\",\"0,2\"/\"1,1\",\"0,0\"",
        "(0, 0)\t(0, 2)/(1, 1)\t(0, 0)",
    ] {
        prints(&format!("path --pairs {}", files.with("pairs.csv", pairs)), ".#./...", "4/2");
    }
    prints(
        &format!("path --json --pairs {}", files.path("pairs.csv")),
        ".#./#..",
        r#"{"lengths": [null, null]}"#,
    );
}

#[test]
fn a_bad_pair_is_named_by_its_row() {
    let files = Files::new();
    let refused = |pairs: &str, map: &str, parts: &[&str]| {
        refuses(&format!("path --pairs {}", files.with("p.csv", pairs)), map, parts)
    };
    refused("Oslo,Bergen/Oslo,Paris", ROADS, &["p.csv:2:", "unknown node 'Paris'"]);
    refused("Paris,Rome/Oslo,Bergen", ROADS, &["p.csv:1:", "unknown node 'Paris'"]);
    refused("Oslo,Bergen/Oslo", ROADS, &["p.csv:2:", "a start and a goal"]);
    refused("0,0,0,2//0,0,0,1", ".#.", &["p.csv:3:", "0,1 is on a wall"]);
    refused("0,0,0,3", ".#.", &["p.csv:1:", "outside"]);
    refused("x1,y1,x2,y2/0,0,0,0", ".#.", &["p.csv:1:", "ROW,COL"]);
    refused("", ".#.", &["p.csv"]);
}

#[test]
fn many_pairs_are_answered_on_a_prepared_map() {
    let files = Files::new();
    let pairs = files.with("pairs.txt", &"Oslo Bergen/=Lund Bergen/".repeat(600));
    let many = run(&format!("path --explain --pairs {pairs}"), ROADS);
    assert!(
        many.stdout == "463\n465\n".repeat(600) && many.stderr.contains("contraction hierarchy"),
        "{many:?}"
    );
    let signed = run(&format!("path --pairs {pairs} --directed"), &ROADS.replace("463", "-1"));
    assert_eq!(signed.stdout, "-1\ninf\n".repeat(600));
}

#[test]
fn strong_regions_follow_the_edges_direction() {
    prints("regions --directed", "a b/b a/b c", "1/3");
    prints("regions --directed --strong", "a b/b a/b c", "2/2/1");
}
