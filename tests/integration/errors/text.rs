//! Mistakes inside text, and where the caret lands within a string.

use super::rejection::rejects;

#[test]
fn a_missing_end() {
    rejects(
        "items.a.text = '{if dark}Black.'",
        "
error: this `{if}` has no `{end}`
 --> test.toml:1:18
  |
1 | items.a.text = '{if dark}Black.'
  |                  ^^^^^^^
  |
  = help: add `{end}` where the optional text stops",
    );
}

#[test]
fn a_stray_end() {
    rejects(
        "items.a.text = 'Black.{end}'",
        "
error: this `{end}` has no tag to close
 --> test.toml:1:24
  |
1 | items.a.text = 'Black.{end}'
  |                        ^^^
  |
  = help: the tags are {if …}, {first time}, {in order}, {in turn}, {one of}, {in bold}, {in italics} and {in fixed width}, and {end} closes each",
    );
}

#[test]
fn a_second_else() {
    rejects(
        "items.a.text = '{if dark}a{else}b{else}c{end}'",
        "
error: this `{if}` has had its `{else}` already
 --> test.toml:1:35
  |
1 | items.a.text = '{if dark}a{else}b{else}c{end}'
  |                                   ^^^^",
    );
}

#[test]
fn an_unclosed_tag() {
    rejects(
        "items.a.text = 'Hello, {turns.'",
        "
error: this `{` has no `}`
 --> test.toml:1:24
  |
1 | items.a.text = 'Hello, {turns.'
  |                        ^
  |
  = help: braces hold an expression; for a brace itself, write `{{` or `}}`",
    );
}

#[test]
fn a_lone_closing_brace() {
    rejects(
        "items.a.text = 'a } b'",
        "
error: expected text, or a tag that starts with `{`, found `}`
 --> test.toml:1:19
  |
1 | items.a.text = 'a } b'
  |                   ^
  |
  = help: braces hold an expression; for a brace itself, write `{{` or `}}`",
    );
}

#[test]
fn an_empty_tag() {
    rejects(
        "items.a.text = 'a {} b'",
        "
error: expected a value, found `}`
 --> test.toml:1:20
  |
1 | items.a.text = 'a {} b'
  |                    ^
  |
  = help: braces hold an expression; for a brace itself, write `{{` or `}}`",
    );
}

#[test]
fn endif_for_end() {
    rejects(
        "items.a.text = '{if dark}Black.{endif}'",
        "
error: this `{if}` has no `{end}`
 --> test.toml:1:18
  |
1 | items.a.text = '{if dark}Black.{endif}'
  |                  ^^^^^^^
  |
  = help: write `{end}` for `{endif}`",
    );
}

#[test]
fn an_unknown_name_in_a_tag() {
    rejects(
        "items.a.text = '{trns}'",
        "
error: there is no var, room or thing called `trns`
 --> test.toml:1:18
  |
1 | items.a.text = '{trns}'
  |                  ^^^^
  |
  = help: did you mean `turns`?",
    );
}

#[test]
fn an_unknown_message_in_a_tag() {
    rejects(
        "items.a.text = '{@takn}'",
        "
error: there is no message called `takn`
 --> test.toml:1:19
  |
1 | items.a.text = '{@takn}'
  |                   ^^^^
  |
  = help: did you mean `taken`?",
    );
}

#[test]
fn an_article_before_a_number() {
    rejects(
        "items.a.text = '{the turns}'",
        "
error: expected a thing or room, found a number
 --> test.toml:1:22
  |
1 | items.a.text = '{the turns}'
  |                      ^^^^^",
    );
}

#[test]
fn after_escapes() {
    rejects(
        r#"items.a.text = "\"\u00e9\t\" {trns}""#,
        r#"
error: there is no var, room or thing called `trns`
 --> test.toml:1:31
  |
1 | items.a.text = "\"\u00e9\t\" {trns}"
  |                               ^^^^
  |
  = help: did you mean `turns`?"#,
    );
}

#[test]
fn after_wide_letters() {
    rejects(
        "items.a.text = '日本語 {trns}'",
        "
error: there is no var, room or thing called `trns`
 --> test.toml:1:22
  |
1 | items.a.text = '日本語 {trns}'
  |                         ^^^^
  |
  = help: did you mean `turns`?",
    );
}

#[test]
fn in_a_string_in_a_script() {
    rejects(
        r#"scripts.s = "say \"a\"\nsay \"{trns}\"""#,
        r#"
error: there is no var, room or thing called `trns`
 --> test.toml:1:32
  |
1 | scripts.s = "say \"a\"\nsay \"{trns}\""
  |                                ^^^^
  |
  = help: did you mean `turns`?"#,
    );
}

#[test]
fn in_a_multi_line_script() {
    rejects(
        "scripts.s = '''\nsay \"a\"\nif dark {\n  scor += 1\n}\n'''",
        "
error: there is no var, room or thing called `scor`
 --> test.toml:4:3
  |
4 |   scor += 1
  |   ^^^^
  |
  = help: did you mean `score`?",
    );
}

#[test]
fn in_multi_line_text_after_a_joined_line() {
    rejects(
        "items.a.text = \"\"\"\n  One \\\n  two\n  {trns}\n\"\"\"",
        "
error: there is no var, room or thing called `trns`
 --> test.toml:4:4
  |
4 |   {trns}
  |    ^^^^
  |
  = help: did you mean `turns`?",
    );
}

#[test]
fn brackets_nested_too_deep() {
    rejects("events = [{ when = '(((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((dark)))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))' }]", "
error: brackets are nested over the limit of 64 deep
 --> test.toml:1:85
  |
1 | events = [{ when = '(((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((dark))))))))))))))))))))))))))))))))))))))))))))...
  |                                                                                     ^");
}
