//! Mistakes in subjects, topics and questions.

use super::rejection::rejects;

#[test]
fn a_topic_about_nothing_known() {
    rejects(
        r#"subjects.debt = {}
npcs.bob.topics = [{ about = "dept", say = "Hm." }]"#,
        r#"
error: there is no room or thing called `dept`
 --> test.toml:2:30
  |
2 | npcs.bob.topics = [{ about = "dept", say = "Hm." }]
  |                              ^^^^^^
  |
  = help: did you mean `debt`?"#,
    );
}

#[test]
fn moving_a_subject() {
    rejects(
        r#"subjects.debt = {}
scripts.s = "give debt""#,
        r#"
error: `debt` is a subject, but a thing is needed here
 --> test.toml:2:19
  |
2 | scripts.s = "give debt"
  |                   ^^^^
  |
  = help: a subject is nowhere; `learn` makes it known"#,
    );
}

#[test]
fn a_subject_in_a_rule_on_things() {
    rejects(
        r#"subjects.debt = {}
rules = [{ on = "take debt", say = "No." }]"#,
        r#"
error: `debt` is a subject, but a thing is needed here
 --> test.toml:2:23
  |
2 | rules = [{ on = "take debt", say = "No." }]
  |                       ^^^^"#,
    );
}

#[test]
fn an_unknown_question_after_then() {
    rejects(
        r#"npcs.bob.topics = [{ words = "tea", then = "more" }]"#,
        r#"
error: there is no question called `more`
 --> test.toml:1:44
  |
1 | npcs.bob.topics = [{ words = "tea", then = "more" }]
  |                                            ^^^^^^"#,
    );
}

#[test]
fn a_topic_that_leaves() {
    rejects(
        r#"npcs.bob.topics = [{ words = "tea", leaves = true }]"#,
        r#"
error: unknown key `leaves`
 --> test.toml:1:46
  |
1 | npcs.bob.topics = [{ words = "tea", leaves = true }]
  |                                              ^^^^
  |
  = help: `leaves` is for a choice of a question that `stays`"#,
    );
}

#[test]
fn each_without_a_name() {
    rejects(
        r#"questions.q.choices = [{ each = "contents(player)", say = "Hm." }]"#,
        r#"
error: `each` needs a name for each member of its set
 --> test.toml:1:33
  |
1 | questions.q.choices = [{ each = "contents(player)", say = "Hm." }]
  |                                 ^^^^^^^^^^^^^^^^^^
  |
  = help: write it like this: `each = "x in contents(player)"`"#,
    );
}

#[test]
fn a_question_in_place_without_choices() {
    rejects(
        r#"npcs.bob.topics = [{ words = "tea", then = { say = "More?" } }]"#,
        r#"
error: a question needs `choices`
 --> test.toml:1:44
  |
1 | npcs.bob.topics = [{ words = "tea", then = { say = "More?" } }]
  |                                            ^^^^^^^^^^^^^^^^^"#,
    );
}
