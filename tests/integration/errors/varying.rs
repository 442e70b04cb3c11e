//! Mistakes in varying and styled text.

use super::rejection::rejects;

#[test]
fn a_sequence_with_no_end() {
    rejects(
        "items.a.text = '{in order}a{or}b'",
        "
error: this `{in order}` has no `{end}`
 --> test.toml:1:18
  |
1 | items.a.text = '{in order}a{or}b'
  |                  ^^^^^^^^
  |
  = help: add `{end}` where it stops",
    );
}

#[test]
fn a_style_with_no_end() {
    rejects(
        "items.a.text = '{in bold}a'",
        "
error: this `{in bold}` has no `{end}`
 --> test.toml:1:18
  |
1 | items.a.text = '{in bold}a'
  |                  ^^^^^^^
  |
  = help: add `{end}` where it stops",
    );
}

#[test]
fn a_stray_or() {
    rejects(
        "items.a.text = 'a{or}b'",
        "
error: this `{or}` has no `{in order}`, `{in turn}` or `{one of}` to belong to
 --> test.toml:1:19
  |
1 | items.a.text = 'a{or}b'
  |                   ^^
  |
  = help: the tags are {if …}, {first time}, {in order}, {in turn}, {one of}, {in bold}, {in italics} and {in fixed width}, and {end} closes each",
    );
}

#[test]
fn or_in_place_of_else() {
    rejects(
        "items.a.text = '{first time}a{or}b{end}'",
        "
error: this `{or}` has no `{in order}`, `{in turn}` or `{one of}` to belong to
 --> test.toml:1:31
  |
1 | items.a.text = '{first time}a{or}b{end}'
  |                               ^^
  |
  = help: the parts of `{first time}` are divided by `{else}`",
    );
}

#[test]
fn else_in_place_of_or() {
    rejects(
        "items.a.text = '{in turn}a{else}b{end}'",
        "
error: this tag has no `{if}` to belong to
 --> test.toml:1:28
  |
1 | items.a.text = '{in turn}a{else}b{end}'
  |                            ^^^^
  |
  = help: the parts of `{in turn}` are divided by `{or}`",
    );
}

#[test]
fn or_inside_a_style() {
    rejects(
        "items.a.text = '{one of}{in bold}a{or}b{end}{end}'",
        "
error: this `{or}` has no `{in order}`, `{in turn}` or `{one of}` to belong to
 --> test.toml:1:36
  |
1 | items.a.text = '{one of}{in bold}a{or}b{end}{end}'
  |                                    ^^
  |
  = help: first close `{in bold}` with `{end}`",
    );
}

#[test]
fn a_second_else() {
    rejects(
        "items.a.text = '{first time}a{else}b{else}c{end}'",
        "
error: this `{first time}` has had its `{else}` already
 --> test.toml:1:38
  |
1 | items.a.text = '{first time}a{else}b{else}c{end}'
  |                                      ^^^^",
    );
}

#[test]
fn parts_divided_by_bars() {
    rejects(
        "items.a.text = '{one of}a|b{end}'",
        "
error: this `{one of}` has only one part
 --> test.toml:1:18
  |
1 | items.a.text = '{one of}a|b{end}'
  |                  ^^^^^^
  |
  = help: put `{or}` between its parts",
    );
}

#[test]
fn a_misspelt_tag() {
    rejects(
        "items.a.text = '{in italic}a{end}'",
        "
error: expected a value, found `italic`
 --> test.toml:1:21
  |
1 | items.a.text = '{in italic}a{end}'
  |                     ^^^^^^
  |
  = help: the tags are {if …}, {first time}, {in order}, {in turn}, {one of}, {in bold}, {in italics} and {in fixed width}, and {end} closes each",
    );
}

#[test]
fn a_style_without_in() {
    rejects(
        "items.a.text = '{bold}a{end}'",
        "
error: this `{end}` has no tag to close
 --> test.toml:1:25
  |
1 | items.a.text = '{bold}a{end}'
  |                         ^^^
  |
  = help: the tags are {if …}, {first time}, {in order}, {in turn}, {one of}, {in bold}, {in italics} and {in fixed width}, and {end} closes each",
    );
}

#[test]
fn an_end_that_names_its_tag() {
    rejects(
        "items.a.text = '{in bold}a{/bold}'",
        "
error: expected a value, found `/`
 --> test.toml:1:28
  |
1 | items.a.text = '{in bold}a{/bold}'
  |                            ^
  |
  = help: the tags are {if …}, {first time}, {in order}, {in turn}, {one of}, {in bold}, {in italics} and {in fixed width}, and {end} closes each",
    );
}

#[test]
fn in_a_name() {
    rejects(
        r#"items.a.name = "{one of}a{or}b{end}""#,
        r#"
error: a name cannot read varying text
 --> test.toml:1:18
  |
1 | items.a.name = "{one of}a{or}b{end}"
  |                  ^^^^^^^^^^^^^^^^^
  |
 ::: test.toml:1:7
  |
1 | items.a.name = "{one of}a{or}b{end}"
  |       - it is read from here
  |
  = help: varying text is only for showing to the player; here, keep a count in a var and test it with `{if}`"#,
    );
}

#[test]
fn in_a_label() {
    rejects(
        r#"npcs.a.topics = [{ words = "x", label = "{one of}a{or}b{end}", say = "No." }]"#,
        r#"
error: a label cannot read varying text
 --> test.toml:1:43
  |
1 | npcs.a.topics = [{ words = "x", label = "{one of}a{or}b{end}", say = "No." }]
  |                                           ^^^^^^^^^^^^^^^^^
  |
  = help: varying text is only for showing to the player; here, keep a count in a var and test it with `{if}`"#,
    );
}

#[test]
fn in_a_var() {
    rejects(
        r#"vars.v = ""
scripts.s = 'v = "{one of}a{or}b{end}"'
rules = [{ on = "wait", do = "run s" }]"#,
        r#"
error: a condition, a var or a value in a script cannot read varying text
 --> test.toml:2:20
  |
2 | scripts.s = 'v = "{one of}a{or}b{end}"'
  |                    ^^^^^^^^^^^^^^^^^
  |
  = help: varying text is only for showing to the player; here, keep a count in a var and test it with `{if}`"#,
    );
}

#[test]
fn read_by_a_condition() {
    rejects(
        r#"items.a.text = '{one of}a{or}b{end}'
[[events]]
when = 'a.text == "b"'"#,
        "
error: a condition cannot read varying text
 --> test.toml:1:18
  |
1 | items.a.text = '{one of}a{or}b{end}'
  |                  ^^^^^^^^^^^^^^^^^
  |
 ::: test.toml:2:1
  |
2 | [[events]]
  | ---------- it is read from here
  |
  = help: varying text is only for showing to the player; here, keep a count in a var and test it with `{if}`",
    );
}

#[test]
fn in_the_status_line() {
    rejects(
        r#"[world]
title = "Test"
start = "hall"
status = "{one of}a{or}b{end}"
[rooms.hall]"#,
        r#"
error: `status` cannot read varying text
 --> test.toml:4:12
  |
4 | status = "{one of}a{or}b{end}"
  |            ^^^^^^^^^^^^^^^^^
  |
  = help: varying text is only for showing to the player; here, keep a count in a var and test it with `{if}`"#,
    );
}

#[test]
fn in_the_prompt() {
    rejects(
        r#"[world]
title = "Test"
start = "hall"
prompt = "{one of}a{or}b{end}"
[rooms.hall]"#,
        r#"
error: `prompt` cannot read varying text
 --> test.toml:4:12
  |
4 | prompt = "{one of}a{or}b{end}"
  |            ^^^^^^^^^^^^^^^^^
  |
  = help: varying text is only for showing to the player; here, keep a count in a var and test it with `{if}`"#,
    );
}
