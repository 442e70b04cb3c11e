//! Mistakes in sets, queries, functions and the values that a var allows.

use super::rejection::rejects;

#[test]
fn a_misspelt_kind() {
    rejects(
        r#"kinds.gem = {}
items.ruby.kind = "gem"
scripts.s = 'for g in gems { give g }'"#,
        "
error: there is no kind called `gems`
 --> test.toml:3:23
  |
3 | scripts.s = 'for g in gems { give g }'
  |                       ^^^^
  |
  = help: did you mean `gem`?",
    );
}

#[test]
fn a_holder_in_place_of_its_contents() {
    rejects(
        "scripts.s = 'for x in hall { give x }'",
        "
error: expected a set, found `hall`
 --> test.toml:1:23
  |
1 | scripts.s = 'for x in hall { give x }'
  |                       ^^^^
  |
  = help: for what it holds, write `contents(hall)`",
    );
}

#[test]
fn a_number_in_place_of_a_set() {
    rejects(
        "scripts.s = 'for n in 3 { say n }'",
        "
error: expected a set, found `3`
 --> test.toml:1:23
  |
1 | scripts.s = 'for n in 3 { say n }'
  |                       ^
  |
  = help: a set is a kind, a list in `[` and `]`, or one such as `things` or `contents(box)`",
    );
}

#[test]
fn a_set_in_place_of_a_value() {
    rejects(
        "scripts.s = 'say things'",
        "
error: `things` is a set, but one value is needed here
 --> test.toml:1:18
  |
1 | scripts.s = 'say things'
  |                  ^^^^^^
  |
  = help: a set follows `is`, or `in`: `noun is SET`, `for x in SET { … }`, `count(x in SET)`",
    );
}

#[test]
fn a_set_as_an_argument() {
    rejects(
        "scripts.s = 'say count(contents(hall))'",
        "
error: `contents` is a set, but a value is needed here
 --> test.toml:1:24
  |
1 | scripts.s = 'say count(contents(hall))'
  |                        ^^^^^^^^
  |
  = help: a set follows `is`, or `in`: `noun is SET`, `for x in SET { … }`, `count(x in SET)`",
    );
}

#[test]
fn a_list_kept_in_a_variable() {
    rejects(
        "scripts.s = 'let s = [1, 2]'",
        "
error: expected one value, found a list
 --> test.toml:1:22
  |
1 | scripts.s = 'let s = [1, 2]'
  |                      ^^^^^^
  |
  = help: a set follows `is`, or `in`: `noun is SET`, `for x in SET { … }`, `count(x in SET)`",
    );
}

#[test]
fn a_set_of_another_type() {
    rejects(
        "[[events]]
when = 'turns is rooms'",
        "
error: expected a set in which each is a number, found one in which each is a thing or room
 --> test.toml:2:18
  |
2 | when = 'turns is rooms'
  |                  ^^^^^",
    );
}

#[test]
fn in_for_is_with_a_list() {
    rejects(
        "items = { a = {}, b = {} }
[[events]]
when = 'noun in [a, b]'",
        r#"
error: `in` means "held by", which cannot be meant here
 --> test.toml:3:9
  |
3 | when = 'noun in [a, b]'
  |         ^^^^^^^^^^^^^^
  |
  = help: to ask whether it is one of these, write `noun is [a, b]`"#,
    );
}

#[test]
fn in_for_is_with_a_kind() {
    rejects(
        r#"kinds.gem = {}
items.ruby.kind = "gem"
[[events]]
when = 'noun in gem'"#,
        r#"
error: `in` means "held by", which cannot be meant here
 --> test.toml:4:9
  |
4 | when = 'noun in gem'
  |         ^^^^^^^^^^^
  |
  = help: to ask whether it is one of these, write `noun is gem`"#,
    );
}

#[test]
fn in_for_is_with_a_region() {
    rejects(
        r#"kinds.cave = {}
rooms.pit.kind = "cave"
[[events]]
when = 'here in cave'"#,
        r#"
error: `in` means "held by", which cannot be meant here
 --> test.toml:4:9
  |
4 | when = 'here in cave'
  |         ^^^^^^^^^^^^
  |
  = help: to ask whether it is one of these, write `here is cave`"#,
    );
}

#[test]
fn in_for_is_with_verbs() {
    rejects(
        "[[events]]
when = 'verb in [take, drop]'",
        r#"
error: `in` means "held by", which cannot be meant here
 --> test.toml:2:9
  |
2 | when = 'verb in [take, drop]'
  |         ^^^^^^^^^^^^^^^^^^^^
  |
  = help: to ask whether it is one of these, write `verb is [take, drop]`"#,
    );
}

#[test]
fn a_huge_range() {
    rejects(
        "scripts.s = 'for n in 1 to 9000000000000 { say n }'",
        "
error: this range is over the limit of 1,000,000 numbers
 --> test.toml:1:23
  |
1 | scripts.s = 'for n in 1 to 9000000000000 { say n }'
  |                       ^^^^^^^^^^^^^^^^^^",
    );
}

#[test]
fn a_range_with_dots() {
    rejects(
        "scripts.s = 'for n in 1..3 { say n }'",
        "
error: expected a name, found `.`
 --> test.toml:1:25
  |
1 | scripts.s = 'for n in 1..3 { say n }'
  |                         ^
  |
  = help: a range is written with `to`: `n in 1 to 3`",
    );
}

#[test]
fn a_loop_with_if_for_where() {
    rejects(
        "scripts.s = 'for x in things if x.light { give x }'",
        "
error: expected `{`, found `if`
 --> test.toml:1:30
  |
1 | scripts.s = 'for x in things if x.light { give x }'
  |                              ^^
  |
  = help: a loop's condition follows `where`: `for x in things where x.light { … }`",
    );
}

#[test]
fn a_query_that_names_its_member_last() {
    rejects(
        "scripts.s = 'say sum(x.damage for x in things)'",
        "
error: expected `)`, found `for`
 --> test.toml:1:31
  |
1 | scripts.s = 'say sum(x.damage for x in things)'
  |                               ^^^
  |
  = help: a query names each member first: `sum(x in things, x.damage)`",
    );
}

#[test]
fn a_query_that_names_no_member() {
    rejects(
        "scripts.s = 'say pick([1, 2])'",
        "
error: `pick` takes a name for each member of a set, and any condition after `where`
 --> test.toml:1:18
  |
1 | scripts.s = 'say pick([1, 2])'
  |                  ^^^^
  |
  = help: write it like this: `pick(way in [north, south])`",
    );
}

#[test]
fn a_query_with_and_for_where() {
    rejects(
        "scripts.s = 'say count(x in things and x.light)'",
        "
error: there is no var, room or thing called `x`
 --> test.toml:1:24
  |
1 | scripts.s = 'say count(x in things and x.light)'
  |                        ^

error: expected a thing or room, found true or false
 --> test.toml:1:24
  |
1 | scripts.s = 'say count(x in things and x.light)'
  |                        ^^^^^^^^^^^^^^^^^^^^^^^
  |
  = help: in a query, the condition follows `where`: `count(x in things where x.light)`

error: there is no var, room or thing called `x`
 --> test.toml:1:40
  |
1 | scripts.s = 'say count(x in things and x.light)'
  |                                        ^

3 errors.",
    );
}

#[test]
fn a_condition_after_a_comma() {
    rejects(
        "scripts.s = 'say count(x in things, x.light)'",
        "
error: `count` takes a name for each member of a set, and any condition after `where`
 --> test.toml:1:18
  |
1 | scripts.s = 'say count(x in things, x.light)'
  |                  ^^^^^
  |
  = help: write it like this: `count(x in things where x.light)`",
    );
}

#[test]
fn where_outside_a_query() {
    rejects(
        "scripts.s = 'say min(1 where dark, 2)'",
        "
error: expected `)`, found `where`
 --> test.toml:1:24
  |
1 | scripts.s = 'say min(1 where dark, 2)'
  |                        ^^^^^^^^^^
  |
  = help: `where` belongs in a loop or a query that names each member: `count(n in 1 to 9 where n % 2 == 0)`",
    );
}

#[test]
fn a_sum_of_things() {
    rejects(
        "scripts.s = 'say sum(x in things)'",
        "
error: `sum` needs a number for each member
 --> test.toml:1:18
  |
1 | scripts.s = 'say sum(x in things)'
  |                  ^^^^^^^^^^^^^^^^
  |
  = help: say what to add up, as in `sum(x in all_in(player), x.damage)`",
    );
}

#[test]
fn a_query_that_a_function_hides() {
    rejects(
        r#"functions.any = { takes = "x: boolean", value = "x" }
[[events]]
when = 'any(x in things where x.light)'"#,
        "
error: a `where` or a range needs a query
 --> test.toml:3:31
  |
3 | when = 'any(x in things where x.light)'
  |                               ^^^^^^^
  |
  = help: one of [functions] has this query's name, and hides it: rename that",
    );
}

#[test]
fn a_function_with_no_value() {
    rejects(
        "functions.f = {}",
        "
error: a function needs a `value`
 --> test.toml:1:11
  |
1 | functions.f = {}
  |           ^",
    );
}

#[test]
fn a_function_without_brackets() {
    rejects(
        r#"functions.rich.value = "score > 9"
[[events]]
when = 'rich'"#,
        "
error: `rich` is a function, but one value is needed here
 --> test.toml:3:9
  |
3 | when = 'rich'
  |         ^^^^
  |
  = help: call it with brackets: `rich()`",
    );
}

#[test]
fn a_script_called_as_a_function() {
    rejects(
        r#"scripts.ring = "say 1"
scripts.s = 'ring()'"#,
        "
error: there is no function called `ring`
 --> test.toml:2:14
  |
2 | scripts.s = 'ring()'
  |              ^^^^
  |
  = help: to call a script, write `run ring`",
    );
}

#[test]
fn a_recursive_function() {
    rejects(
        r#"functions.f.value = "f() + 1""#,
        r#"
error: `f` leads back to itself
 --> test.toml:1:22
  |
1 | functions.f.value = "f() + 1"
  |                      ^
  |
  = help: scripts, functions and messages cannot call themselves; an event can repeat each turn"#,
    );
}

#[test]
fn functions_that_call_each_other() {
    rejects(
        r#"functions.f.value = "g()"
functions.g.value = "f()""#,
        r#"
error: `f` leads back to itself
 --> test.toml:2:22
  |
2 | functions.g.value = "f()"
  |                      ^
  |
  = help: scripts, functions and messages cannot call themselves; an event can repeat each turn"#,
    );
}

#[test]
fn a_script_with_no_statements() {
    rejects(
        r#"scripts.s = { takes = "n: number" }"#,
        r#"
error: a script needs `do`
 --> test.toml:1:9
  |
1 | scripts.s = { takes = "n: number" }
  |         ^"#,
    );
}

#[test]
fn a_try_joined_to_a_condition() {
    rejects(
        "scripts.s = 'if try take noun and dark { say 1 }'",
        "
error: `take` has no slot for `dark`
 --> test.toml:1:35
  |
1 | scripts.s = 'if try take noun and dark { say 1 }'
  |                                   ^^^^
  |
  = help: a `try` is the whole condition of its `if`: put another `if` inside",
    );
}

#[test]
fn setting_a_darkness_that_is_a_condition() {
    rejects(
        r#"rooms.pit.dark = "turns > 3"
scripts.s = 'pit.dark = false'"#,
        "
error: this cannot be changed by a script
 --> test.toml:2:14
  |
2 | scripts.s = 'pit.dark = false'
  |              ^^^^^^^^
  |
  = help: its `dark` is a condition: change what that tests, or declare it as `true` or `false`",
    );
}

#[test]
fn setting_the_darkness_of_a_thing() {
    rejects(
        "items.a = {}
scripts.s = 'a.dark = false'",
        "
error: this cannot be changed by a script
 --> test.toml:2:14
  |
2 | scripts.s = 'a.dark = false'
  |              ^^^^^^
  |
  = help: only a room has a `dark`",
    );
}

#[test]
fn a_darkness_that_reads_another() {
    rejects(
        r#"rooms.pit.dark = "here.dark""#,
        r#"
error: `dark` cannot depend on a `dark` that may be a condition too
 --> test.toml:1:24
  |
1 | rooms.pit.dark = "here.dark"
  |                        ^^^^
  |
  = help: set a var in an event, and test the var here"#,
    );
}

#[test]
fn a_text_that_a_var_does_not_allow() {
    rejects(
        r#"vars.mood = { start = "calm", one_of = ["calm", "wary"] }
scripts.s = 'mood = "angry"'"#,
        r#"
error: `mood` can only be "calm" or "wary"
 --> test.toml:2:21
  |
2 | scripts.s = 'mood = "angry"'
  |                     ^^^^^^^
  |
  = help: to allow "angry", add it to `one_of`"#,
    );
}

#[test]
fn a_comparison_that_a_var_does_not_allow() {
    rejects(
        r#"vars.mood = { start = "calm", one_of = ["calm", "wary"] }
[[events]]
when = 'mood == "clam"'"#,
        r#"
error: `mood` can only be "calm" or "wary"
 --> test.toml:3:17
  |
3 | when = 'mood == "clam"'
  |                 ^^^^^^
  |
  = help: did you mean `calm`?"#,
    );
}

#[test]
fn a_text_that_could_be_anything() {
    rejects(
        r#"vars.mood = { start = "calm", one_of = ["calm", "wary"] }
scripts.s = 'mood = typed'"#,
        r#"
error: `mood` can only be "calm" or "wary"
 --> test.toml:2:21
  |
2 | scripts.s = 'mood = typed'
  |                     ^^^^^
  |
  = help: this could be any text; test it with `if`, and set one of these in each branch"#,
    );
}

#[test]
fn nothing_allowed() {
    rejects(
        r#"vars.mood = { start = "calm", one_of = [] }"#,
        r#"
error: `one_of` must be a list of 1 to 1,000 texts
 --> test.toml:1:40
  |
1 | vars.mood = { start = "calm", one_of = [] }
  |                                        ^^"#,
    );
}

#[test]
fn allowed_texts_for_a_number() {
    rejects(
        r#"vars.mood = { start = 1, one_of = ["calm"] }"#,
        r#"
error: a var with `one_of` needs text to start with
 --> test.toml:1:35
  |
1 | vars.mood = { start = 1, one_of = ["calm"] }
  |                                   ^^^^^^^^"#,
    );
}

#[test]
fn allowed_texts_for_an_answer() {
    rejects(
        r#"vars.mood = { ask = "Well?", one_of = ["calm"] }"#,
        r#"
error: `one_of` and `ask` cannot be used together
 --> test.toml:1:39
  |
1 | vars.mood = { ask = "Well?", one_of = ["calm"] }
  |                                       ^^^^^^^^"#,
    );
}
