//! Mistakes in the TOML itself, and in the shape of its tables.

use super::rejection::rejects;

#[test]
fn an_apostrophe_inside_single_quotes() {
    rejects(
        "items.a.text = 'It's here.'",
        "
error: an apostrophe inside this text ends it early
 --> test.toml:1:20
  |
1 | items.a.text = 'It's here.'
  |                    ^
  |
  = help: write `items.a.text = '''It's here.'''`",
    );
}

#[test]
fn an_apostrophe_inside_an_inline_table() {
    rejects(
        "items.a = { text = 'It's here.' }",
        "
error: expected `,` or `}`
 --> test.toml:1:24
  |
1 | items.a = { text = 'It's here.' }
  |                        ^
  |
  = help: an apostrophe inside this text ends it early: start and end the text with ''' instead",
    );
}

#[test]
fn a_double_quote_inside_double_quotes() {
    rejects(
        r#"items.a.text = "Say "hi" now.""#,
        r#"
error: a double quote inside this text ends it early
 --> test.toml:1:22
  |
1 | items.a.text = "Say "hi" now."
  |                      ^
  |
  = help: write `items.a.text = '''Say "hi" now.'''`"#,
    );
}

#[test]
fn a_backslash_in_a_picture() {
    rejects(
        "pictures.roof = \"\"\"\n /\\_\n/  \\_\n\"\"\"",
        r#"
error: this cannot follow a backslash
 --> test.toml:2:4
  |
2 |  /\_
  |    ^
  |
  = help: inside "…" a backslash starts an escape: write it twice, or put a picture between ''' and '''"#,
    );
}

#[test]
fn curly_quotes() {
    rejects(
        "items.a.text = “Hello there.”",
        r#"
error: this text is not in straight quotes
 --> test.toml:1:16
  |
1 | items.a.text = “Hello there.”
  |                ^^^^^^^^^^^^^^
  |
  = help: use straight quotes (" or '), not the curly ones that word processors make"#,
    );
}

#[test]
fn a_curly_closing_quote() {
    rejects(
        r#"items.a.text = "Hello.”"#,
        r#"
error: this text is never closed
 --> test.toml:1:24
  |
1 | items.a.text = "Hello.”
  |                        ^
  |
  = help: use straight quotes (" or '), not the curly ones that word processors make"#,
    );
}

#[test]
fn an_unclosed_quote() {
    rejects(
        r#"items.a.text = "Hello."#,
        r#"
error: this text is never closed
 --> test.toml:1:23
  |
1 | items.a.text = "Hello.
  |                       ^
  |
  = help: close the quote on this line, or use ''' on both sides of text that spans lines"#,
    );
}

#[test]
fn text_over_two_lines() {
    rejects(
        "items.a.text = \"Hello\nthere, you.\"",
        r#"
error: this text is never closed
 --> test.toml:1:22
  |
1 | items.a.text = "Hello
  |                      ^
  |
  = help: close the quote on this line, or use ''' on both sides of text that spans lines"#,
    );
}

#[test]
fn an_unclosed_long_text() {
    rejects(
        "items.a.text = '''Hello.",
        "
error: this text is never closed
 --> test.toml:1:16
  |
1 | items.a.text = '''Hello.
  |                ^^^
  |
  = help: end it with '''",
    );
}

#[test]
fn text_without_quotes() {
    rejects(
        "items.a.in = hall",
        r#"
error: this text is not in straight quotes
 --> test.toml:1:14
  |
1 | items.a.in = hall
  |              ^^^^
  |
  = help: text goes in quotes: `items.a.in = "hall"`"#,
    );
}

#[test]
fn a_capital_true() {
    rejects(
        "items.a.fixed = True",
        "
error: this must be `true` or `false`
 --> test.toml:1:17
  |
1 | items.a.fixed = True
  |                 ^^^^
  |
  = help: write `items.a.fixed = true`",
    );
}

#[test]
fn a_colon_for_equals() {
    rejects(
        r#"title: "T""#,
        r#"
error: invalid unquoted key, expected letters, numbers, `-`, `_`
 --> test.toml:1:6
  |
1 | title: "T"
  |      ^
  |
  = help: a key and its value are joined by `=`, not `:`"#,
    );
}

#[test]
fn a_space_in_a_header() {
    rejects(
        "[rooms.big hall]",
        "
error: unclosed table, expected `]`
 --> test.toml:1:11
  |
1 | [rooms.big hall]
  |           ^
  |
  = help: an id has no spaces: join its words with `_`",
    );
}

#[test]
fn a_repeated_table() {
    rejects(
        "[items.a]\n[items.a]",
        "
error: this table is declared twice
 --> test.toml:2:8
  |
2 | [items.a]
  |        ^
  |
  = help: `[items.a]` already stands above: move these keys there, or give this one another id",
    );
}

#[test]
fn a_repeated_key() {
    rejects(
        "[items.a]\nname = \"x\"\nname = \"y\"",
        r#"
error: this key is set twice
 --> test.toml:3:1
  |
3 | name = "y"
  | ^^^^
  |
  = help: this key is already set above; was a `[header]` left out in between?"#,
    );
}

#[test]
fn single_brackets_for_rules() {
    rejects(
        "[rules]\non = \"wait\"\nsay = \"x\"",
        "
error: expected a list, found a table
 --> test.toml:1:1
  |
1 | [rules]
  | ^^^^^^^
  |
  = help: write `[[rules]]`, with double brackets, above each one",
    );
}

#[test]
fn single_brackets_for_two_rules() {
    rejects(
        "[rules]\non = \"wait\"\nsay = \"x\"\n[rules]\non = \"look\"\nsay = \"y\"",
        "
error: this table is declared twice
 --> test.toml:4:2
  |
4 | [rules]
  |  ^^^^^
  |
  = help: every one of the rules starts with double brackets: `[[rules]]`",
    );
}

#[test]
fn double_brackets_for_a_room() {
    rejects(
        "[[rooms.yard]]",
        "
error: expected a table, found a list
 --> test.toml:1:1
  |
1 | [[rooms.yard]]
  | ^^^^^^^^^^^^^^
  |
  = help: the header of `yard` takes single brackets",
    );
}

#[test]
fn a_header_without_an_id() {
    rejects(
        "[items]\nname = \"lamp\"",
        r#"
error: expected a table, found text
 --> test.toml:2:8
  |
2 | name = "lamp"
  |        ^^^^^^
  |
  = help: the header above needs an id, as in `[rooms.hall]`"#,
    );
}

#[test]
fn a_quoted_boolean() {
    rejects(
        r#"items.a.fixed = "true""#,
        r#"
error: expected true or false, found text
 --> test.toml:1:17
  |
1 | items.a.fixed = "true"
  |                 ^^^^^^
  |
  = help: leave out the quotes"#,
    );
}

#[test]
fn a_fraction() {
    rejects(
        "vars.x = 1.5",
        "
error: expected a table, true or false, a whole number, or text in quotes, found a number with a fraction
 --> test.toml:1:10
  |
1 | vars.x = 1.5
  |          ^^^",
    );
}

#[test]
fn a_number_that_is_too_large() {
    rejects(
        "vars.x = 9007199254740992",
        "
error: this number is over the limit of ±9007199254740991
 --> test.toml:1:10
  |
1 | vars.x = 9007199254740992
  |          ^^^^^^^^^^^^^^^^",
    );
}

#[test]
fn a_misspelt_key() {
    rejects(
        r#"items.a.descripton = "x""#,
        r#"
error: unknown key `descripton`
 --> test.toml:1:9
  |
1 | items.a.descripton = "x"
  |         ^^^^^^^^^^
  |
  = help: did you mean `description`?"#,
    );
}

#[test]
fn a_key_from_other_systems() {
    rejects(
        r#"items.a.location = "hall""#,
        r#"
error: unknown key `location`
 --> test.toml:1:9
  |
1 | items.a.location = "hall"
  |         ^^^^^^^^
  |
  = help: did you mean `in`?"#,
    );
}

#[test]
fn a_direction_outside_exits() {
    rejects(
        r#"rooms.yard.north = "hall""#,
        r#"
error: unknown key `north`
 --> test.toml:1:12
  |
1 | rooms.yard.north = "hall"
  |            ^^^^^
  |
  = help: did you mean `exits.north`?"#,
    );
}

#[test]
fn a_misspelt_key_is_not_also_missing() {
    rejects(
        "[world]\ntitel = \"T\"\nstart = \"hall\"\n[rooms.hall]",
        r#"
error: unknown key `titel`
 --> test.toml:2:1
  |
2 | titel = "T"
  | ^^^^^
  |
  = help: did you mean `title`?"#,
    );
}

#[test]
fn a_misspelt_table_does_not_lose_its_ids() {
    rejects(
        "[world]\ntitle = \"T\"\nstart = \"hall\"\n[room.hall]",
        "
error: unknown key `room`
 --> test.toml:4:2
  |
4 | [room.hall]
  |  ^^^^
  |
  = help: did you mean `rooms`?",
    );
}

#[test]
fn a_misspelt_kind_of_rule() {
    rejects(
        r#"rules = [{ on = "wait", refuze = "x" }]"#,
        r#"
error: unknown key `refuze`
 --> test.toml:1:25
  |
1 | rules = [{ on = "wait", refuze = "x" }]
  |                         ^^^^^^
  |
  = help: did you mean `refuse`?"#,
    );
}

#[test]
fn a_key_with_nothing_after_it() {
    rejects(
        "items.a.text =",
        "
error: this key has no value
 --> test.toml:1:15
  |
1 | items.a.text =
  |               ^",
    );
}
