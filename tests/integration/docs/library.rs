//! Makes `docs/library.md` from `worlds/library/`. `ADVENT_BLESS=1` rewrites the page when it is stale.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Value;

const VERBS: &str = "# The library

Every world starts with these verbs, messages and words. They are TOML in [`worlds/library/`](../worlds/library),
from which `ADVENT_BLESS=1 cargo test docs::` makes this page.

## Verbs

A [rule](format.md#rules) names a verb by its id, and the player types one of its [patterns](format.md#verbsid).

| Kind | Meaning |
|---|---|
| action | It has a stock action, at least for some things. |
| refusal | It only refuses, until a rule with `say` or `do` gives it a meaning. |
| core | The library's rules for it stay, even if a world gives it a `default`. |
| game | A command about the game. A world that gives it a rule or a `default` makes it an ordinary verb. |

Only a world with a `[clock]` has `time`, `wait_for` and `wait_until`, and only one with `[subjects]` has `notes`.

| Id | Kind | Patterns | [Second readings](format.md#verbsid) |
|---|---|---|---|
";

const MESSAGES: &str = "
## Messages

A world replaces one by giving [text](scripts.md#messages) under its name in `[messages]`. One that is
marked with † needs a table, as in `{ replaces = true, say = \"…\" }`.
";

const WORDS: &str = "
## Words

A world replaces a list by giving another under its name in `[words]`. In an order, `yourself` is the NPC.
`filler` is dropped from either end of a
command. `numbers` count from zero, and `ordinals` from first. A direction's first word is the one that is printed.
An article or a word for `of` that ends in an apostrophe, as `l'` does, is joined to its noun. The lists from `my` to
`hint` help to make out [a line that fits no pattern](players.md#when-a-command-is-not-quite-right).

| List | Words |
|---|---|
";

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    verbs: toml::Table,
    rules: Vec<toml::Table>,
    messages: toml::Table,
    words: toml::Table,
}

fn top(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The library's files, by name.
fn library() -> BTreeMap<String, File> {
    let paths = fs::read_dir(top("worlds/library"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let load = |path: PathBuf| {
        let file = toml::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
        (
            path.file_stem().unwrap().to_string_lossy().into_owned(),
            file,
        )
    };
    paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "toml"))
        .map(load)
        .collect()
}

/// A text, or each of a list of them.
fn texts(value: Option<&Value>) -> Vec<&str> {
    match value {
        Some(Value::Array(list)) => list.iter().filter_map(Value::as_str).collect(),
        other => other.and_then(Value::as_str).into_iter().collect(),
    }
}

/// Texts as code, for one cell of a table.
fn cell(value: Option<&Value>) -> String {
    let code = |text: &str| {
        format!(
            "`{}`",
            text.trim_matches('\n')
                .replace('\n', " ")
                .replace('|', "\\|")
        )
    };
    texts(value)
        .into_iter()
        .filter(|text| !text.is_empty())
        .map(code)
        .collect::<Vec<_>>()
        .join(", ")
}

fn is_about_the_game(id: &str, library: &BTreeMap<String, File>) -> bool {
    library["game"].verbs.contains_key(id)
        || library["clock"]
            .verbs
            .get(id)
            .is_some_and(|verb| verb.get("job").is_some())
}

fn verbs(library: &BTreeMap<String, File>) -> String {
    let rules = library
        .values()
        .flat_map(|file| &file.rules)
        .filter(|rule| {
            !rule.contains_key("refuse") && rule.get("by").and_then(Value::as_str) != Some("npcs")
        });
    let acted: Vec<&str> = rules
        .flat_map(|rule| texts(rule.get("on")))
        .filter_map(|on| on.split(' ').next())
        .collect();
    let row = |(id, verb): (&String, &Value)| {
        let kind = match () {
            () if is_about_the_game(id, library) => "game",
            () if acted.contains(&id.as_str()) => "action",
            () => "refusal",
        };
        let mark = if verb.get("core").is_some() {
            ", core"
        } else {
            ""
        };
        format!(
            "| `{id}` | {kind}{mark} | {} | {} |\n",
            cell(verb.get("patterns")),
            cell(verb.get("second_readings"))
        )
    };
    let by_id: BTreeMap<_, _> = library.values().flat_map(|file| &file.verbs).collect();
    by_id.into_iter().map(row).collect()
}

fn messages((name, file): (&String, &File)) -> String {
    let first = include_str!("../../../worlds/library/first_messages.txt");
    let row = |(id, message): (&String, &Value)| {
        let mark = if first.split_whitespace().any(|name| name == id) {
            ""
        } else {
            " †"
        };
        format!(
            "| `{id}`{mark} | {} | {} |\n",
            cell(message.get("takes")),
            cell(message.get("say").or(Some(message)))
        )
    };
    let rows: String = file.messages.iter().map(row).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("\n### `{name}.toml`\n\n| Name | Parameters | Text |\n|---|---|---|\n{rows}")
    }
}

fn page() -> String {
    let library = library();
    let messages: String = library.iter().map(messages).collect();
    let lists = library.values().flat_map(|file| &file.words);
    let words: String = lists
        .map(|(name, list)| format!("| `{name}` | {} |\n", cell(Some(list))))
        .collect();
    [VERBS, &verbs(&library), MESSAGES, &messages, WORDS, &words].concat()
}

#[test]
fn the_library_page_is_fresh() {
    let (path, page) = (top("docs/library.md"), page());
    if std::env::var_os("ADVENT_BLESS").is_some_and(|value| value == "1") {
        fs::write(&path, &page).unwrap();
    }
    let is_fresh = fs::read_to_string(&path).is_ok_and(|text| text.replace("\r\n", "\n") == page);
    assert!(
        is_fresh,
        "docs/library.md is stale: run `ADVENT_BLESS=1 cargo test docs::`"
    );
}
