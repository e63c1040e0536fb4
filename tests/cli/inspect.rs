//! `inspect` on files, in each format, and on bad input.

use crate::Shell;

#[test]
fn a_file_is_pooled_and_its_parts_add_up() {
    let shell = Shell::new();
    shell.write("p.txt", "SEND + MORE = MONEY\nAB * C = DE\n");
    let inspect = "alphametic inspect --file p.txt --samples 20 --format json";
    let sum = |options: &str, key: &str| -> u64 {
        let rows = shell.run(&format!("{inspect} {options}")).json();
        rows.iter().map(|row| row[key].as_u64().unwrap()).sum()
    };

    let pooled = shell.run(&format!("{inspect} --table strength")).json();
    assert_eq!(pooled.len(), 1);
    for key in ["clauses", "refuted", "removed", "batsat_conflicts"] {
        assert_eq!(pooled[0][key], sum("--table strength --per-puzzle", key), "{key}");
    }
    for key in ["variables", "clauses"] {
        assert_eq!(pooled[0][key], sum("--table parts", key), "{key}");
    }
}

#[test]
fn every_format_has_a_row_for_each_strategy() {
    for format in ["text", "markdown", "latex", "csv", "json"] {
        let options = format!("--engine 'sat:sum=order|binary' --samples 5 --format {format}");
        let ran = Shell::new().run(&format!("alphametic inspect TO+GO=OUT {options}"));
        assert!(
            ran.code == 0 && ran.out.contains("order") && ran.out.contains("binary"),
            "{format}"
        );
    }
}

#[test]
fn what_cannot_be_inspected_is_named() {
    let shell = Shell::new();
    shell.run("alphametic inspect A=B --engine dfs").fails(2, "only the SAT engine");
    shell.run("alphametic inspect A=B --samples 4000000000").fails(2, "too many samples");
    shell.run("alphametic inspect --file /dev/null").fails(2, "no puzzle");
    shell
        .run("alphametic inspect 'ABCD * EFG = HIJABC' --samples 1 --timeout 1e-9")
        .fails(3, "the time ran out before the formula was built");

    let ran = shell.run("alphametic inspect TO+GO=OUT --sample-timeout 1e-9");
    assert!(ran.out.contains("did not settle in time"), "{}", ran.out);
}
