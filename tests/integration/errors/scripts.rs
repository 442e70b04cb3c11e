//! Mistakes inside scripts and conditions.

use super::rejection::rejects;

#[test]
fn one_equals_for_two() {
    rejects(
        "events = [{ when = 'turns = 1' }]",
        "
error: expected an operator such as `==` or `and`, found `=`
 --> test.toml:1:27
  |
1 | events = [{ when = 'turns = 1' }]
  |                           ^
  |
  = help: to compare, write `==`; a single `=` sets a value",
    );
}

#[test]
fn one_equals_in_an_if() {
    rejects(
        "scripts.s = 'if turns = 1 { win }'",
        "
error: expected `{`, found `=`
 --> test.toml:1:23
  |
1 | scripts.s = 'if turns = 1 { win }'
  |                       ^
  |
  = help: to compare, write `==`; a single `=` sets a value",
    );
}

#[test]
fn two_equals_for_one() {
    rejects(
        "scripts.s = 'score == 1'",
        "
error: expected `=`, `+=` or `-=`, found `==`
 --> test.toml:1:20
  |
1 | scripts.s = 'score == 1'
  |                    ^^
  |
  = help: to set a value, write a single `=`",
    );
}

#[test]
fn ampersands() {
    rejects(
        "events = [{ when = 'dark && dark' }]",
        "
error: expected an operator such as `==` or `and`, found `&&`
 --> test.toml:1:26
  |
1 | events = [{ when = 'dark && dark' }]
  |                          ^^
  |
  = help: write `and`",
    );
}

#[test]
fn bars() {
    rejects(
        "events = [{ when = 'dark || dark' }]",
        "
error: expected an operator such as `==` or `and`, found `||`
 --> test.toml:1:26
  |
1 | events = [{ when = 'dark || dark' }]
  |                          ^^
  |
  = help: write `or`",
    );
}

#[test]
fn an_exclamation_mark() {
    rejects(
        "events = [{ when = '!dark' }]",
        "
error: expected a value, found `!`
 --> test.toml:1:21
  |
1 | events = [{ when = '!dark' }]
  |                     ^
  |
  = help: write `not`",
    );
}

#[test]
fn plus_plus() {
    rejects(
        "scripts.s = 'score++'",
        "
error: expected `=`, `+=` or `-=`, found `++`
 --> test.toml:1:19
  |
1 | scripts.s = 'score++'
  |                   ^^
  |
  = help: to add one, write `+= 1`",
    );
}

#[test]
fn is_for_equals() {
    rejects(
        "events = [{ when = 'turns is 1' }]",
        "
error: expected a set, found `1`
 --> test.toml:1:30
  |
1 | events = [{ when = 'turns is 1' }]
  |                              ^
  |
  = help: for a thing's state, write `box.open`; for its place, `box in hall`; to compare, `==`",
    );
}

#[test]
fn chained_comparisons() {
    rejects(
        "events = [{ when = '1 < turns < 3' }]",
        "
error: comparisons cannot be chained
 --> test.toml:1:31
  |
1 | events = [{ when = '1 < turns < 3' }]
  |                               ^
  |
  = help: join two comparisons with `and`",
    );
}

#[test]
fn an_unclosed_bracket() {
    rejects(
        "events = [{ when = '(dark' }]",
        "
error: expected `)`, found nothing more
 --> test.toml:1:26
  |
1 | events = [{ when = '(dark' }]
  |                          ^",
    );
}

#[test]
fn an_unclosed_block() {
    rejects(
        "scripts.s = 'if dark { win'",
        "
error: expected a statement or `}`, found nothing more
 --> test.toml:1:27
  |
1 | scripts.s = 'if dark { win'
  |                           ^
  |
  = help: close each `{` with a `}`",
    );
}

#[test]
fn then_for_a_block() {
    rejects(
        "scripts.s = 'if dark then win'",
        r#"
error: expected `{`, found `then`
 --> test.toml:1:22
  |
1 | scripts.s = 'if dark then win'
  |                      ^^^^
  |
  = help: the body of an `if` goes in braces: `if x { say "Yes." }`"#,
    );
}

#[test]
fn said_text_without_quotes() {
    rejects(
        "scripts.s = 'say Hello there'",
        r#"
error: expected the end of the statement, found `there`
 --> test.toml:1:24
  |
1 | scripts.s = 'say Hello there'
  |                        ^^^^^
  |
  = help: text goes in double quotes, and the script around it in single ones: `'say "Hello."'`"#,
    );
}

#[test]
fn said_text_left_open() {
    rejects(
        r#"scripts.s = 'say "Hello'"#,
        r#"
error: expected text in a pair of quotes, found `"`
 --> test.toml:1:18
  |
1 | scripts.s = 'say "Hello'
  |                  ^
  |
  = help: close this text with a matching quote, and each `{` inside it with `}`"#,
    );
}

#[test]
fn curly_quotes_in_a_script() {
    rejects(
        "scripts.s = 'say “Hello”'",
        r#"
error: expected text in a pair of quotes, found `“`
 --> test.toml:1:18
  |
1 | scripts.s = 'say “Hello”'
  |                  ^
  |
  = help: use straight quotes (" or '), not the curly ones that word processors make"#,
    );
}

#[test]
fn a_misspelt_statement() {
    rejects(
        "scripts.s = 'mvoe player to hall'",
        "
error: expected a statement, found `mvoe`
 --> test.toml:1:14
  |
1 | scripts.s = 'mvoe player to hall'
  |              ^^^^
  |
  = help: did you mean `move`?",
    );
}

#[test]
fn a_loop() {
    rejects(
        "scripts.s = 'while dark { win }'",
        "
error: expected a statement, found `while`
 --> test.toml:1:14
  |
1 | scripts.s = 'while dark { win }'
  |              ^^^^^
  |
  = help: there are no loops but `for`; an event can repeat each turn",
    );
}

#[test]
fn a_move_without_to() {
    rejects(
        "scripts.s = 'move player hall'",
        "
error: expected `to`, found nothing more
 --> test.toml:1:30
  |
1 | scripts.s = 'move player hall'
  |                              ^
  |
  = help: write `move player to hall`",
    );
}

#[test]
fn a_hyphen_in_a_name() {
    rejects(
        "items.iron_key = {}\nscripts.s = 'give iron-key'",
        "
error: there is no var, room or thing called `iron-key`
 --> test.toml:2:19
  |
2 | scripts.s = 'give iron-key'
  |                   ^^^^^^^^
  |
  = help: an id has no hyphens: `iron_key`",
    );
}

#[test]
fn an_unknown_var() {
    rejects(
        "vars.oil = 1\nevents = [{ when = 'oill > 0' }]",
        "
error: there is no var, room or thing called `oill`
 --> test.toml:2:21
  |
2 | events = [{ when = 'oill > 0' }]
  |                     ^^^^
  |
  = help: did you mean `oil`?",
    );
}

#[test]
fn an_unknown_function() {
    rejects(
        "events = [{ when = 'hass(player)' }]",
        "
error: there is no function called `hass`
 --> test.toml:1:21
  |
1 | events = [{ when = 'hass(player)' }]
  |                     ^^^^
  |
  = help: did you mean `has`?",
    );
}

#[test]
fn an_unknown_prop() {
    rejects(
        "events = [{ when = 'player.wet' }]",
        "
error: there is no prop called `wet`
 --> test.toml:1:28
  |
1 | events = [{ when = 'player.wet' }]
  |                            ^^^
  |
  = help: declare it on the thing: `props = { wet = false }`",
    );
}

#[test]
fn a_number_as_a_condition() {
    rejects(
        "events = [{ when = 'turns' }]",
        "
error: expected true or false, found a number
 --> test.toml:1:21
  |
1 | events = [{ when = 'turns' }]
  |                     ^^^^^
  |
  = help: compare it: `turns > 0`",
    );
}

#[test]
fn too_few_arguments() {
    rejects(
        "events = [{ when = 'random(1) == 1' }]",
        "
error: `random` takes a number, then a number
 --> test.toml:1:21
  |
1 | events = [{ when = 'random(1) == 1' }]
  |                     ^^^^^^",
    );
}

#[test]
fn setting_what_cannot_be_set() {
    rejects("scripts.s = 'turns = 1'", "
error: this cannot be changed by a script
 --> test.toml:1:14
  |
1 | scripts.s = 'turns = 1'
  |              ^^^^^
  |
  = help: a script can set a var, a prop, `open`, `locked`, `on`, `worn`, `fixed`, `part_of`, `dark`, `goal`, `time`, `health`, `score`, or the `count` of a counted thing");
}

#[test]
fn health_in_a_world_without() {
    rejects(
        "scripts.s = 'health += 1'",
        "
error: this world has no health
 --> test.toml:1:14
  |
1 | scripts.s = 'health += 1'
  |              ^^^^^^
  |
  = help: set `health` in [player]",
    );
}

#[test]
fn a_number_of_a_single_thing() {
    rejects(
        "items.a = {}\nscripts.s = 'give 2 a'",
        "
error: `a` is a single thing, but a counted one is needed here
 --> test.toml:2:21
  |
2 | scripts.s = 'give 2 a'
  |                     ^
  |
  = help: give it `counts = {}`, or leave out the number",
    );
}
