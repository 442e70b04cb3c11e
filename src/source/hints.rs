//! Hints for the mistakes that beginners make in TOML and in scripts.

use toml::de::DeValue;

use crate::diagnostic::closest;
use crate::world::Direction;

pub const STATEMENTS: [&str; 16] = [
    "begin", "end", "learn", "say", "refuse", "show", "move", "give", "remove", "swap", "try",
    "run", "ask", "win", "lose", "let",
];
/// The statements that take a text.
const TEXT_STATEMENTS: [&str; 4] = ["say", "refuse", "win", "lose"];
pub const BETWEEN: &str = "list the ids of the two rooms: `between = [\"hall\", \"garden\"]`";
pub const MISUSED_IS: &str =
    "for a thing's state, write `box.open`; for its place, `box in hall`; to compare, `==`";
pub const DECLARE_A_VAR: &str = "a var is declared in [vars], with its starting value";
pub const PUT_WORLD_ABOVE: &str = "put `[world]` on a line above it";
pub const TAGS: &str = "the tags are {if …}, {first time}, {in order}, {in turn}, {one of}, {in bold}, {in italics} and {in fixed width}, and {end} closes each";
const CURLY: [char; 4] = ['“', '”', '‘', '’'];
const STRAIGHT: &str =
    "use straight quotes (\" or '), not the curly ones that word processors make";

/// For a TOML syntax error with `message`, at byte `column` of `line`.
pub fn toml_syntax(message: &str, line: &str, column: usize) -> Option<String> {
    let (key, value) = line
        .split_once('=')
        .map_or((line.trim(), ""), |(key, value)| (key.trim(), value.trim()));
    let is_header = key.starts_with('[') && value.is_empty();
    let is_near_odd_space = line
        .char_indices()
        .any(|(at, letter)| at.abs_diff(column) <= 3 && is_odd_space(letter));
    let is_boolean = ["True", "False", "TRUE", "FALSE", "yes", "no"].contains(&value)
        || message.contains("invalid boolean") && !value.contains(' ');
    let is_beyond_ascii = key.contains(|c: char| c.is_alphabetic() && !c.is_ascii());
    let hint = if message.contains("escape") || message.contains("unicode") {
        "inside \"…\" a backslash starts an escape: write it twice, or put a picture between ''' and '''"
    } else if message.contains("duplicate key") && is_header {
        return Some(repeated_header(key));
    } else if message.contains("duplicate key") {
        "this key is already set above; was a `[header]` left out in between?"
    } else if message.contains("cannot extend value of type inline table") {
        "a table in `{ }` is complete: put this inside those braces, or give each entry a header of its own"
    } else if line.trim_start().starts_with("```") {
        "this line marks a block of code in Markdown, and is no part of the world: delete it"
    } else if is_near_odd_space {
        "there is a no-break or other special space here, as web pages have: type an ordinary one"
    } else if let Some(hint) = wrong_quotes(message, line, column, value) {
        hint
    } else if is_boolean {
        "write `true` or `false`, in lower case"
    } else if is_header && key.contains(' ') {
        "an id has no spaces: join its words with `_`"
    } else if message.contains("unquoted key") && is_beyond_ascii {
        "if an id has letters other than a to z, put it in quotes: `[rooms.\"café\"]`"
    } else if value.starts_with(char::is_alphabetic) {
        return Some(format!("text goes in quotes: `{key} = \"{value}\"`"));
    } else if !line.contains('=') && line.contains(':') {
        "a key and its value are joined by `=`, not `:`"
    } else {
        return None;
    };
    Some(hint.into())
}

fn repeated_header(header: &str) -> String {
    match header.trim_matches(['[', ']']) {
        list @ ("rules" | "events") => {
            format!("every one of the {list} starts with double brackets: `[[{list}]]`")
        }
        _ => format!(
            "`{header}` already stands above: move these keys there, or give this one another id"
        ),
    }
}

/// For a `value` whose quotes are curly, or close too early or never.
fn wrong_quotes(message: &str, line: &str, column: usize, value: &str) -> Option<&'static str> {
    let before = &line[..column];
    let has_inner = |quote: char| value.starts_with(quote) && value.matches(quote).count() > 2;
    let is_curly = value.starts_with(CURLY)
        || before.matches('"').count() % 2 == 1 && value.ends_with(CURLY)
        || line.contains(CURLY) && !line.contains(['"', '\'']);
    let has_odd_apostrophe =
        before.matches('\'').count() >= 2 && line.matches('\'').count() % 2 == 1;
    let is_unclosed =
        message.contains("invalid basic string") || message.contains("invalid literal string");
    if is_curly {
        Some(STRAIGHT)
    } else if has_inner('\'') || has_odd_apostrophe {
        Some(
            "an apostrophe inside this text ends it early: start and end the text with ''' instead",
        )
    } else if has_inner('"') && !value.contains(',') {
        Some(
            "a double quote inside this text ends it early: start and end the text with ''' instead",
        )
    } else if is_unclosed {
        Some("close the quote on this line, or use ''' on both sides of text that spans lines")
    } else {
        None
    }
}

fn is_odd_space(letter: char) -> bool {
    !letter.is_ascii() && letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
}

/// For a `value` under `key` that is none of the `expected` kinds.
pub fn wrong_kind(key: &str, value: &DeValue, expected: &[&str]) -> Option<String> {
    match (value, expected) {
        (DeValue::Table(_), ["List"]) => Some(match key {
            "rules" | "events" => {
                format!("write `[[{key}]]`, with double brackets, above each one")
            }
            _ => "put `[` and `]` around it, or use double brackets in its header".into(),
        }),
        (DeValue::Array(items), ["Table"])
            if items.iter().all(|item| item.get_ref().is_table()) =>
        {
            Some(format!("the header of `{key}` takes single brackets"))
        }
        (DeValue::String(text), ["Boolean"]) if text == "true" || text == "false" => {
            Some("leave out the quotes".into())
        }
        (DeValue::String(text), ["Number"]) if text.parse::<i64>().is_ok() => {
            Some("leave out the quotes".into())
        }
        (DeValue::String(_), ["List"]) if key == "between" => Some(BETWEEN.into()),
        (DeValue::String(_), ["List"]) => Some("put `[` and `]` around it".into()),
        (DeValue::String(_), ["Table"]) if ["name", "description", "in"].contains(&key) => {
            Some("the header above needs an id, as in `[rooms.hall]`".into())
        }
        (_, ["Table"]) if key == "exits" => {
            Some("give each its direction and its room: `exits.north = \"yard\"`".into())
        }
        (DeValue::Array(_), ["Table"]) if key == "details" => {
            Some("give each its text: `details = { well = \"Dry.\", ducks = \"Wet.\" }`".into())
        }
        (DeValue::Integer(turn), ["Text"]) if key == "when" => Some(format!(
            "write a condition, in quotes: `when = \"turns == {turn}\"`"
        )),
        (DeValue::Integer(_) | DeValue::Boolean(_), ["Text"]) => Some("put it in quotes".into()),
        _ => None,
    }
}

/// For a key that is unknown here, but is what people call one of the `known` ones.
pub fn unknown_key<'a>(key: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let known: Vec<&str> = known.collect();
    if known.contains(&"exits") && Direction::parse(key).is_some() {
        return Some(format!("did you mean `exits.{key}`?"));
    }
    if known.contains(&"rooms")
        && ["id", "title", "start", "intro", "author", "include"].contains(&key)
    {
        return Some(PUT_WORLD_ABOVE.into());
    }
    if let Some((related_key, advice)) = advice_for(key)
        && known.contains(&related_key)
    {
        return Some(advice.into());
    }
    let meant = synonym_of(key).filter(|meant| known.contains(meant))?;
    Some(format!("did you mean `{meant}`?"))
}

/// For a key that people expect: the real key that does its job, and how to use that.
fn advice_for(key: &str) -> Option<(&'static str, &'static str)> {
    match key {
        "closed" | "shut" => Some(("openable", "write `openable = true`, and it starts closed")),
        "unlocked" => Some(("locked", "it starts unlocked unless `locked = true`")),
        "lit" | "off" => Some((
            "switchable",
            "write `switchable = true`, and it starts off unless `on = true`",
        )),
        "takeable" | "takable" | "portable" | "movable" => {
            Some(("fixed", "a thing can be taken unless `fixed = true`"))
        }
        "turn" | "turns" | "every" => Some((
            "when",
            "write a condition: `when = \"turns == 5\"`, or `\"turns % 5 == 0\"` for every fifth",
        )),
        "parts" => Some((
            "part_of",
            "declare each part as an item that names its whole: `arm = { part_of = \"robot\" }`",
        )),
        "rules" => Some((
            "kind",
            "a rule stands by itself under `[[rules]]`, and its `on` can name a thing or a kind",
        )),
        "win" | "lose" => Some((
            "do",
            "an ending is a statement of a script: `do = 'win \"Well done.\"'`, or `lose`",
        )),
        _ => None,
    }
}

/// The real key for which `key` is another word.
pub fn synonym_of(key: &str) -> Option<&'static str> {
    let meant = match key {
        "score" => "points",
        "location" | "room" | "at" | "where" => "in",
        "synonyms" | "aliases" | "keywords" => "words",
        "if" | "condition" => "when",
        "script" | "then" | "effect" | "effects" => "do",
        "text" | "message" | "print" => "say",
        "objects" | "things" => "items",
        "characters" | "people" => "npcs",
        "variables" | "flags" => "vars",
        "regions" | "classes" | "types" => "kinds",
        "region" | "class" | "type" | "is" | "extends" => "kind",
        "game" => "world",
        _ => return None,
    };
    Some(meant)
}

/// For a script or template that stops making sense between `before` and `rest`.
pub fn script_syntax(before: &str, rest: &str, is_template: bool) -> Option<String> {
    let rest = rest.trim_start_matches(' ');
    let line = last_statement(before);
    let first_word = line.split(' ').next().unwrap_or_default();
    let hint = if let Some(hint) = foreign_operator(before, rest) {
        hint
    } else if rest.starts_with(CURLY) {
        STRAIGHT
    } else if is_template && line.starts_with("if ") && rest.starts_with(':') {
        "the text goes after the brace: `{if lit}It glows.{end}`"
    } else if is_template && is_near_tag(before, rest) {
        TAGS
    } else if let Some(hint) = foreign_set_syntax(line, rest) {
        hint
    } else if is_template {
        "braces hold an expression; for a brace itself, write `{{` or `}}`"
    } else if rest.is_empty() && before.matches('{').count() > before.matches('}').count() {
        "close each `{` with a `}`"
    } else if rest.starts_with(['"', '\'']) && TEXT_STATEMENTS.contains(&line) {
        "close this text with a matching quote, and each `{` inside it with `}`"
    } else if TEXT_STATEMENTS.contains(&first_word) && !line.contains(['"', '\'']) {
        return Some(format!(
            "text goes in double quotes, and the script around it in single ones: `'{first_word} \"Hello.\"'`"
        ));
    } else if rest.starts_with("then") || rest.starts_with(':') {
        "the body of an `if` goes in braces: `if x { say \"Yes.\" }`"
    } else if rest.starts_with("is ") {
        MISUSED_IS
    } else if rest.starts_with(',') && !line.contains('(') {
        "put `;` or a new line between statements"
    } else if first_word == "give" && line.contains(' ') && rest.starts_with(char::is_alphabetic) {
        "`give` takes one id, and gives it to the player: `give brass_key`; to anyone else, `move brass_key to cook`"
    } else {
        return None;
    };
    Some(hint.into())
}

/// Whether the mistake is in a tag that starts as one of those for varying text and styles does.
fn is_near_tag(before: &str, rest: &str) -> bool {
    let tag = before.rsplit('{').next().unwrap_or_default().to_string() + rest;
    ["in ", "one ", "first ", "at ", "end ", "/"]
        .iter()
        .any(|word| tag.starts_with(word))
}

/// For a loop, a query or a test of a kind as another language has it. The mistake is between `line` and `rest`.
fn foreign_set_syntax(line: &str, rest: &str) -> Option<&'static str> {
    let hint = if line.ends_with(" is a") || line.ends_with(" is an") {
        "leave out the article: `noun is candle`"
    } else if line.ends_with('.') && rest.starts_with('.') {
        "a range is written with `to`: `n in 1 to 3`"
    } else if line.starts_with("for ") && rest.starts_with("if ") {
        "a loop's condition follows `where`: `for x in things where x.light { … }`"
    } else if line.contains('(') && rest.starts_with("for ") {
        "a query names each member first: `sum(x in things, x.damage)`"
    } else {
        return None;
    };
    Some(hint)
}

/// For an operator of another language, at the start of `rest`.
fn foreign_operator(before: &str, rest: &str) -> Option<&'static str> {
    let hint = if rest.starts_with('&') {
        "write `and`"
    } else if rest.starts_with('|') {
        "write `or`"
    } else if rest.starts_with('!') {
        "write `not`"
    } else if rest.starts_with('=') && before.ends_with("==") {
        "to compare, write `==`"
    } else if rest.starts_with("==") {
        "to set a value, write a single `=`"
    } else if rest.starts_with('=') {
        "to compare, write `==`; a single `=` sets a value"
    } else if rest.starts_with("++") || rest.starts_with('+') && before.ends_with('+') {
        "to add one, write `+= 1`"
    } else {
        return None;
    };
    Some(hint)
}

/// The statement that is under way at the end of `before`.
fn last_statement(before: &str) -> &str {
    before
        .rsplit(['\n', ';', '{'])
        .next()
        .unwrap_or_default()
        .trim()
}

/// For a condition that goes on in words.
pub fn words_in_a_condition(rest: &str) -> Option<String> {
    let hint = "a condition is written as in `has(lamp)`, `box.open`, `key in hall` or `score >= 3`, with `and`, `or` and `not`";
    rest.trim_start()
        .starts_with(char::is_alphabetic)
        .then(|| hint.into())
}

/// For a statement that starts with a word that is none, and stops making sense between `before` and `rest`.
pub fn unknown_statement(before: &str, rest: &str) -> Option<String> {
    let (line, rest) = (last_statement(before), rest.trim_start_matches(' '));
    let statement = if line.is_empty() { rest } else { line };
    let word = statement.split(|c: char| !c.is_alphanumeric()).next()?;
    match word {
        "while" => {
            return Some("there are no loops but `for`; an event can repeat each turn".into());
        }
        "print" | "echo" => return Some("did you mean `say`?".into()),
        "set" => return Some("leave out `set`: `x = 1`".into()),
        _ if STATEMENTS.contains(&word) => return None,
        _ => {}
    }
    if word.len() > 2
        && let Some(found) = closest(word, STATEMENTS)
    {
        return Some(format!("did you mean `{found}`?"));
    }
    let is_prose =
        before.trim() == word && word.starts_with(char::is_uppercase) && !rest.contains('=');
    if is_prose {
        return Some("this is a script; to show text, write `'say \"…\"'`".into());
    }
    let is_a_verb =
        line == word && rest.starts_with(|next: char| next.is_alphanumeric() || next == '"');
    is_a_verb.then(|| {
        "a script can `say`, `move`, `give`, `remove`, `try`, `win` or `lose`, or set a value, as in `box.open = true`".into()
    })
}
