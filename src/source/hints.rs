//! Hints for the slips that beginners make in TOML and in scripts.

use toml::de::DeValue;

use crate::world::Direction;

pub const STATEMENTS: [&str; 12] = [
    "say", "refuse", "show", "move", "give", "remove", "try", "run", "ask", "win", "lose", "let",
];
pub const BETWEEN: &str = "list the ids of the two rooms: `between = [\"hall\", \"garden\"]`";
const CURLY: [char; 4] = ['“', '”', '‘', '’'];
const STRAIGHT: &str =
    "use straight quotes (\" or '), not the curly ones that word processors make";

/// For a TOML syntax error with `message`, at byte `column` of `line`.
pub fn toml_syntax(message: &str, line: &str, column: usize) -> Option<String> {
    let (key, value) = line
        .split_once('=')
        .map_or((line.trim(), ""), |(key, value)| (key.trim(), value.trim()));
    let quoted_in = |quote: char| value.starts_with(quote) && value.matches(quote).count() > 2;
    let is_header = key.starts_with('[') && value.is_empty();
    let hint = if message.contains("escape") || message.contains("unicode") {
        "inside \"…\" a backslash starts an escape: write it twice, or put a picture between ''' and '''"
    } else if message.contains("duplicate key") && is_header {
        return Some(match key.trim_matches(['[', ']']) {
            list @ ("rules" | "events") => {
                format!("every one of the {list} starts with double brackets: `[[{list}]]`")
            }
            _ => format!(
                "`{key}` already stands above: move these keys there, or give this one another id"
            ),
        });
    } else if message.contains("duplicate key") {
        "this key is already set above; was a `[header]` left out in between?"
    } else if line.trim_start().starts_with("```") {
        "this line marks a block of code in Markdown, and is no part of the world: delete it"
    } else if line
        .char_indices()
        .any(|(at, letter)| at.abs_diff(column) <= 3 && is_odd_space(letter))
    {
        "there is a no-break or other special space here, as web pages have: type an ordinary one"
    } else if value.starts_with(CURLY)
        || line[..column].matches('"').count() % 2 == 1 && value.ends_with(CURLY)
        || line.contains(CURLY) && !line.contains(['"', '\''])
    {
        STRAIGHT
    } else if quoted_in('\'')
        || line[..column].matches('\'').count() >= 2 && line.matches('\'').count() % 2 == 1
    {
        "an apostrophe ends text in '…': put ''' on both sides instead"
    } else if quoted_in('"') && !value.contains(',') {
        "a \" ends text in \"…\": put ''' on both sides instead"
    } else if message.contains("invalid basic string") || message.contains("invalid literal string")
    {
        "close the quote on this line, or use ''' on both sides of text that spans lines"
    } else if ["True", "False", "TRUE", "FALSE", "yes", "no"].contains(&value)
        || message.contains("invalid boolean") && !value.contains(' ')
    {
        "write `true` or `false`, in lower case"
    } else if is_header && key.contains(' ') {
        "an id has no spaces: join its words with `_`"
    } else if message.contains("unquoted key")
        && key.contains(|c: char| c.is_alphabetic() && !c.is_ascii())
    {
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
    if known.contains(&"rooms") && ["title", "start", "intro", "author", "include"].contains(&key) {
        return Some("put `[world]` on a line above it".into());
    }
    let advice = match key {
        "closed" | "shut" => Some(("openable", "write `openable = true`, and it starts closed")),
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
        "win" | "lose" => Some((
            "do",
            "an ending is a statement of a script: `do = 'win \"Well done.\"'`, or `lose`",
        )),
        _ => None,
    };
    if let Some((_, advice)) = advice.filter(|(fitting, _)| known.contains(fitting)) {
        return Some(advice.into());
    }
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
        "game" => "world",
        _ => return None,
    };
    known
        .contains(&meant)
        .then(|| format!("did you mean `{meant}`?"))
}

/// For a script or template that stops making sense between `before` and `rest`.
pub fn script_syntax(before: &str, rest: &str, is_template: bool) -> Option<String> {
    let rest = rest.trim_start_matches(' ');
    let line = before
        .rsplit(['\n', ';', '{'])
        .next()
        .unwrap_or_default()
        .trim();
    let first_word = line.split(' ').next().unwrap_or_default();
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
    } else if rest.starts_with(CURLY) {
        STRAIGHT
    } else if is_template {
        "braces hold an expression; for a brace itself, write `{{` or `}}`"
    } else if rest.is_empty() && before.matches('{').count() > before.matches('}').count() {
        "close each `{` with a `}`"
    } else if rest.starts_with(['"', '\'']) && ["say", "refuse", "win", "lose"].contains(&line) {
        "close this text with a matching quote, and each `{` inside it with `}`"
    } else if ["say", "refuse", "win", "lose"].contains(&first_word) && !line.contains(['"', '\''])
    {
        "text goes in quotes: `say \"Hello.\"`"
    } else if rest.starts_with("then") || rest.starts_with(':') {
        "the body of an `if` goes in braces: `if x { say \"Yes.\" }`"
    } else if rest.starts_with("is ") {
        "for a thing's state, write `box.open`; for its place, `box in hall`; to compare, `==`"
    } else if rest.starts_with(',') && !line.contains('(') {
        "put `;` or a new line between statements"
    } else if first_word == "give" && line.contains(' ') && rest.starts_with(char::is_alphabetic) {
        "`give` takes one id, and gives it to the player: `give brass_key`; to anyone else, `move brass_key to cook`"
    } else {
        let word = Some(line)
            .filter(|line| !line.is_empty())
            .unwrap_or(rest)
            .split(|c: char| !c.is_alphanumeric())
            .next()?;
        let is_prose =
            before.trim() == word && word.starts_with(char::is_uppercase) && !rest.contains('=');
        return match word {
            "while" => Some("there are no loops but `for`; an event can repeat each turn".into()),
            "print" | "echo" => Some("did you mean `say`?".into()),
            "set" => Some("leave out `set`: `x = 1`".into()),
            _ if STATEMENTS.contains(&word) => None,
            _ => crate::diagnostic::closest(word, STATEMENTS)
                .filter(|_| word.len() > 2)
                .map(|found| format!("did you mean `{found}`?"))
                .or_else(|| {
                    is_prose.then(|| "this is a script; to show text, write `'say \"…\"'`".into())
                }),
        };
    };
    Some(hint.into())
}
