//! The keys of `[world]` that shape an exported page.

use serde_json::{Value, json};

use crate::common::{Run, advent_in, folder_with};

fn world(keys: &str) -> String {
    format!("[world]\nstart = 'beach'\n{keys}\n[rooms.beach]\n[pictures]\nfish = '><>'\n")
}

fn run(command: &str, keys: &str) -> Run {
    let folder = folder_with(&[("game.toml", world(keys).as_bytes())]);
    advent_in(folder.path(), &[command, "game.toml"], b"")
}

#[track_caller]
fn assert_page_has(keys: &str, expected: &[&str]) {
    let run = run("export", keys);
    for text in expected {
        assert!(run.stdout.contains(text), "no {text}: {}", run.stderr);
    }
}

/// Asserts what `advent check` says of `key`, which is on line 4.
#[track_caller]
fn assert_check_says(key: &str, problem: &str, hint: &str) {
    let run = run("check", &format!("title = 'Cove'\n{key}"));
    let said = run.stdout + &run.stderr;
    for text in [problem, "game.toml:4:", hint] {
        assert!(said.contains(text), "{text} is not in {said}");
    }
}

#[test]
fn an_id_that_is_a_uuid_is_the_ifid() {
    assert_page_has(
        "title = 'Cove'\nid = '1974a053-7db0-4103-93a1-767c1382c0b7'",
        &[
            r#"<meta prefix="ifiction: http://babel.ifarchive.org/protocol/iFiction/" property="ifiction:ifid" content="1974A053-7DB0-4103-93A1-767C1382C0B7">"#,
        ],
    );
}

#[test]
fn any_other_id_makes_an_ifid_that_survives_a_new_title() {
    // Python's `uuid.uuid5` gives this for "the cove" in the same namespace.
    let ifid = "6CAB4AD9-49E1-5FF8-AAA8-ADDBD3F426B8";
    assert_page_has("title = 'The Cove'", &[ifid]);
    assert_page_has("title = 'The Bay'\nid = 'The Cove'", &[ifid]);
}

#[test]
fn the_words_of_a_world_stay_text_in_the_head() {
    assert_page_has(
        "title = 'A \"Cove\"'\nauthor = 'Q & <A>'\nblurb = \"\"\"\n\"><b>\n  {{script}}\"\"\"",
        &[
            r#"<meta name="author" content="Q &amp; &lt;A>">"#,
            r#"<meta name="description" content="&quot;>&lt;b> {{script}}">"#,
            r#"<meta property="og:title" content="A &quot;Cove&quot;">"#,
            r#"<meta property="og:description" content="&quot;>&lt;b> {{script}}">"#,
        ],
    );
}

#[test]
fn the_language_sets_the_direction() {
    for (key, attributes) in [
        ("", r#"lang="en" dir="ltr""#),
        ("language = 'PT-br'", r#"lang="pt-BR" dir="ltr""#),
        ("language = 'he'", r#"lang="he" dir="rtl""#),
        ("language = 'az-Arab'", r#"lang="az-Arab" dir="rtl""#),
        ("language = 'ar-Latn'", r#"lang="ar-Latn" dir="ltr""#),
    ] {
        assert_page_has(&format!("title = 'Cove'\n{key}"), &[attributes]);
    }
}

#[test]
fn the_page_is_given_the_blurb_and_the_cover() {
    let source = world("title = 'Cove'\nblurb = 'Wet.'\ncover = 'fish'");
    let request = json!({ "load": { "files": [["game.toml", source]] } }).to_string();
    let answer: Value = serde_json::from_str(&advent::answer_page(request.as_bytes())).unwrap();
    assert_eq!(answer["ok"]["blurb"], "Wet.");
    assert_eq!(
        answer["ok"]["picture"],
        json!({ "kind": "picture", "text": "><>" })
    );
}

#[test]
fn a_page_with_one_paper_opens_in_that_scheme() {
    assert_page_has(
        "title = 'Cove'\ntheme = { font = 'mono', dark.paper = '#012' }",
        &[
            ":root{--typeface:var(--mono);--paper:light-dark(#faf6ee,#001122);",
            ";color-scheme:dark}",
        ],
    );
}

#[test]
fn a_lone_accent_is_lightened_for_the_dark_scheme() {
    let page = run("export", "title = 'Cove'\ntheme.light.accent = '#006'").stdout;
    let (_, rest) = page.split_once("--accent:light-dark(#000066,#").unwrap();
    let channel = |at: usize| u8::from_str_radix(&rest[at..at + 2], 16).unwrap();
    assert!(channel(0) > 128 && channel(4) > channel(0));
    assert_eq!(&rest[6..8], ")}");
}

#[test]
fn mistakes_are_located_and_explained() {
    for (key, problem, hint) in [
        ("cover = 'fsh'", "no picture called `fsh`", "`fish`"),
        (
            "language = 'pt_br'",
            "`pt_br` is not a language tag",
            "did you mean `pt-BR`?",
        ),
        ("language = 'English'", "is not a language tag", "BCP 47"),
        (
            "theme.font = 'Papyrus'",
            "no font called `Papyrus`",
            "serif, sans, mono",
        ),
        (
            "theme.light.ink = '123'",
            "`123` is not a colour",
            "did you mean `#123`?",
        ),
        (
            "theme.light.ink = 'red;}'",
            "is not a colour",
            "hexadecimal",
        ),
        ("theme.light.ink = '#éa1'", "is not a colour", "hexadecimal"),
        (
            "theme.light.paper = '#000'",
            "is not a light colour",
            "under `dark`",
        ),
        (
            "theme.dark.paper = '#fff'",
            "is not a dark colour",
            "under `light`",
        ),
        ("theme.dark.papr = '#000'", "unknown key `papr`", "`paper`"),
    ] {
        assert_check_says(key, problem, hint);
    }
}

#[test]
fn check_warns_of_contrast_just_under_the_least() {
    // On white, #767676 is the lightest grey that WCAG allows.
    assert_check_says(
        "theme.light = { paper = '#fff', ink = '#777' }",
        "this `ink` is hard to read: its contrast with the paper is 4.4 to 1",
        "`#767676` has on `#ffffff`",
    );
    let run = run(
        "check",
        "title = 'Cove'\ntheme.light = { paper = '#fff', ink = '#767676' }",
    );
    assert!(!format!("{run:?}").contains("hard to read"), "{run:?}");
}
