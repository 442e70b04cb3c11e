//! Long flat chains are not nesting.

use super::*;

#[test]
fn a_sum_of_200000_terms() {
    play(&waiting(
        &format!(
            "say \"{{n}}\"; n = 1{}; say \"{{n}}\"",
            "+1".repeat(199_999)
        ),
        "",
    ))
    .does("wait", "0\n200000");
}

#[test]
fn long_runs_of_other_operators() {
    for (start, more) in [
        ("true", " and true"),
        ("true", " or false"),
        ("1 == 1", "*1"),
        ("\"x\" == t", "+\"\""),
    ] {
        play(&waiting(
            &format!("if {start}{} {{ say \"Yes.\" }}", more.repeat(10_000)),
            "",
        ))
        .does("wait", "Yes.");
    }
    play(&waiting(
        &format!("if {}false {{ say \"Yes.\" }}", "not ".repeat(50_001)),
        "",
    ))
    .does("wait", "Yes.");
    play(&waiting(
        &format!("say \"{{{}7}}\"", "-".repeat(50_001)),
        "",
    ))
    .does("wait", "-7");
}

#[test]
fn ten_thousand_else_ifs_in_a_script() {
    let branches = each(1..10_001, |n| {
        format!(" else if n == {n} {{ say \"{n}\" }}")
    });
    play(&waiting(
        &format!("n = 10000; if false {{ }}{branches}"),
        "",
    ))
    .does("wait", "10000");
}

#[test]
fn ten_thousand_else_ifs_in_a_text() {
    let branches = each(1..10_001, |n| format!("{{else if n == {n}}}{n}"));
    let world = format!("vars.n = 10000\nrooms.hall.description = '{{if false}}{branches}{{end}}'");
    assert_eq!(play(&world).said, "Hall\n10000");
}

#[test]
fn ten_thousand_lets() {
    let lets = each(1..10_001, |n| format!("let v{n} = v{} + v0\n", n - 1));
    play(&waiting(
        &format!("let v0 = 1\n{lets}say \"{{v10000}}\""),
        "",
    ))
    .does("wait", "10001");
}

#[test]
fn a_let_hides_an_earlier_one_until_its_block_ends() {
    let script = "let v = 1; if true { let v = 2; let v = v + 1; say \"{v}\" }; say \"{v}\"";
    play(&waiting(script, "")).does("wait", "3\n1");
    assert_refused(
        load(&waiting("if true { let inner = 1 }; n = inner", "")),
        "called `inner`",
    );
}
