//! Mistakes in verbs and rules, and several mistakes at once.

use super::rejection::rejects;

#[test]
fn an_unknown_slot() {
    rejects(
        r#"verbs.v.patterns = "zap {thng}""#,
        r#"
error: there is no slot called `thng`
 --> test.toml:1:25
  |
1 | verbs.v.patterns = "zap {thng}"
  |                         ^^^^^^
  |
  = help: did you mean `thing`?"#,
    );
}

#[test]
fn a_slot_joined_to_a_word() {
    rejects(
        r#"verbs.v.patterns = "zap{thing}""#,
        r#"
error: a slot stands alone between spaces, as in `{thing}`
 --> test.toml:1:21
  |
1 | verbs.v.patterns = "zap{thing}"
  |                     ^^^^^^^^^^"#,
    );
}

#[test]
fn a_rule_without_on() {
    rejects(
        r#"rules = [{ say = "x" }]"#,
        r#"
error: a rule needs `on`
 --> test.toml:1:10
  |
1 | rules = [{ say = "x" }]
  |          ^^^^^^^^^^^^^
  |
  = help: say which action it is about, as in `on = "take lamp"`; what happens every turn goes in [[events]]"#,
    );
}

#[test]
fn a_rule_of_no_kind() {
    rejects(
        r#"rules = [{ on = "wait" }]"#,
        r#"
error: a rule needs `refuse`, `say`, `do`, `report`, `after` or `points`
 --> test.toml:1:10
  |
1 | rules = [{ on = "wait" }]
  |          ^^^^^^^^^^^^^^^"#,
    );
}

#[test]
fn a_rule_of_two_kinds() {
    rejects(
        r#"rules = [{ on = "wait", say = "x", after = "" }]"#,
        r#"
error: `say` and `after` cannot be used together
 --> test.toml:1:44
  |
1 | rules = [{ on = "wait", say = "x", after = "" }]
  |                                            ^^
  |
  = help: a rule is of one kind; write a second rule with the same `on`"#,
    );
}

#[test]
fn a_typed_word_for_a_verb_id() {
    rejects(
        r#"rules = [{ on = "grab", say = "x" }]"#,
        r#"
error: there is no verb called `grab`
 --> test.toml:1:18
  |
1 | rules = [{ on = "grab", say = "x" }]
  |                  ^^^^
  |
  = help: did you mean `take`? A rule names a verb by its id"#,
    );
}

#[test]
fn a_direction_for_a_verb() {
    rejects(
        r#"rules = [{ on = "north", say = "x" }]"#,
        r#"
error: there is no verb called `north`
 --> test.toml:1:18
  |
1 | rules = [{ on = "north", say = "x" }]
  |                  ^^^^^
  |
  = help: did you mean `go north`?"#,
    );
}

#[test]
fn a_joining_word_in_on() {
    rejects(
        "items.a = {}\nrules = [{ on = \"put_in a in a\", say = \"x\" }]",
        r#"
error: `put_in` has no slot for `in`
 --> test.toml:2:27
  |
2 | rules = [{ on = "put_in a in a", say = "x" }]
  |                           ^^
  |
  = help: the form is `put_in THING THING`: ids only, with no words between them"#,
    );
}

#[test]
fn a_rule_on_a_game_command() {
    rejects(
        r#"rules = [{ on = "save", say = "x" }]"#,
        r#"
error: `save` is a command about the game, and matches no rule
 --> test.toml:1:18
  |
1 | rules = [{ on = "save", say = "x" }]
  |                  ^^^^
  |
  = help: reword it in [messages], or declare the verb in [verbs] to make it the world's own"#,
    );
}

#[test]
fn once_in_a_refusal() {
    rejects(
        r#"rules = [{ on = "wait", once = true, refuse = "x" }]"#,
        r#"
error: `once` has no effect in a `refuse` rule, because a refused command changes nothing
 --> test.toml:1:32
  |
1 | rules = [{ on = "wait", once = true, refuse = "x" }]
  |                                ^^^^
  |
  = help: use `say` in place of `refuse`: it takes a turn, and is remembered"#,
    );
}

#[test]
fn chance_in_a_refusal() {
    rejects(
        r#"rules = [{ on = "wait", when = "chance(5)", refuse = "x" }]"#,
        r#"
error: `chance` has no effect in a `refuse` rule, because a refused command changes nothing
 --> test.toml:1:33
  |
1 | rules = [{ on = "wait", when = "chance(5)", refuse = "x" }]
  |                                 ^^^^^^
  |
  = help: use `say` in place of `refuse`: it takes a turn, and is remembered"#,
    );
}

#[test]
fn darkness_by_chance() {
    rejects(
        r#"rooms.cave.dark = "chance(5)""#,
        r#"
error: `dark` cannot depend on chance
 --> test.toml:1:20
  |
1 | rooms.cave.dark = "chance(5)"
  |                    ^^^^^^
  |
  = help: set a var in an event, and test the var here"#,
    );
}

#[test]
fn a_script_that_runs_itself() {
    rejects(
        "scripts.s = 'run s'",
        "
error: `s` leads back to itself
 --> test.toml:1:18
  |
1 | scripts.s = 'run s'
  |                  ^
  |
  = help: scripts, functions and messages cannot call themselves; an event can repeat each turn",
    );
}

#[test]
fn a_message_that_says_itself() {
    rejects(
        r#"messages.taken = "{@taken}""#,
        r#"
error: `taken` leads back to itself
 --> test.toml:1:21
  |
1 | messages.taken = "{@taken}"
  |                     ^^^^^
  |
  = help: scripts, functions and messages cannot call themselves; an event can repeat each turn"#,
    );
}

#[test]
fn independent_errors_come_in_one_run() {
    rejects(
        "items.a.colr = \"red\"\nitems.b.in = \"hal\"\nscripts.s = 'x = 1'\nrules = [{ on = \"wait\" }]",
        r#"
error: unknown key `colr`
 --> test.toml:1:9
  |
1 | items.a.colr = "red"
  |         ^^^^
  |
  = help: the keys here are kind, name, words, article, proper, pronoun, description, listed, initial, copies, part_of, in, absent, plural, counts, max, glyph, colour, damage, details, known, props, text, fixed, scenery, container, supporter, enterable, vehicle, transparent, openable, open, locked, key, edible, drinkable, heals, wearable, worn, light, switchable, on

error: there is no room or holder called `hal`
 --> test.toml:2:14
  |
2 | items.b.in = "hal"
  |              ^^^^^
  |
  = help: did you mean `hall`?

error: there is no var, room or thing called `x`
 --> test.toml:3:14
  |
3 | scripts.s = 'x = 1'
  |              ^
  |
  = help: a var is declared in [vars], with its starting value

error: a rule needs `refuse`, `say`, `do`, `report`, `after` or `points`
 --> test.toml:4:10
  |
4 | rules = [{ on = "wait" }]
  |          ^^^^^^^^^^^^^^^

4 errors."#,
    );
}

#[test]
fn two_syntax_errors_come_in_one_run() {
    rejects(
        "items.a.in = hall\nitems.b.fixed = True",
        r#"
error: this text is not in straight quotes
 --> test.toml:1:14
  |
1 | items.a.in = hall
  |              ^^^^
  |
  = help: text goes in quotes: `items.a.in = "hall"`

error: this must be `true` or `false`
 --> test.toml:2:17
  |
2 | items.b.fixed = True
  |                 ^^^^
  |
  = help: write `items.b.fixed = true`

2 errors."#,
    );
}

#[test]
fn a_var_with_a_mistake_is_reported_once() {
    rejects(
        "vars.x = []\nevents = [{ when = 'x' }]",
        "
error: expected a table, true or false, a whole number, or text in quotes, found a list
 --> test.toml:1:10
  |
1 | vars.x = []
  |          ^^",
    );
}
