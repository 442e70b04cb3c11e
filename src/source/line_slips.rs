//! Mends a line that is nearly TOML. A mend counts only if the line then parses.

use toml::de::DeTable;

use super::Document;

/// What is wrong with `line`, and the line that was meant.
pub fn mend(line: &str) -> Option<(&'static str, String)> {
    let line = line.trim();
    let mends = match line.split_once('=') {
        Some((key, value)) => of_key_and_value(key.trim(), value.trim()),
        None => of_header(line),
    };
    let mut mended = mends
        .into_iter()
        .filter_map(|(problem, line)| Some((problem, line?)));
    mended.find(|(_, mended)| mended != line && DeTable::parse(mended).is_ok())
}

type Mends = Vec<(&'static str, Option<String>)>;

fn of_header(line: &str) -> Mends {
    let inside = line.trim_matches(['[', ']']).trim();
    let parts = inside
        .split_once(['.', ' ', ':', '/'])
        .filter(|(table, _)| Document::DECLARING.contains(table));
    let header = parts.map(|(table, id)| format!("[{table}.{}]", id.trim()));
    let problem = if line.starts_with('[') {
        "a full stop goes between a table and an id"
    } else {
        "a header goes in square brackets"
    };
    // An open bracket has an error of its own.
    vec![(
        problem,
        header.filter(|_| line.starts_with('[') == line.ends_with(']')),
    )]
}

fn of_key_and_value(key: &str, value: &str) -> Mends {
    let with = |value: &str| format!("{key} = {value}");
    let without_keyword = key
        .split_once(' ')
        .filter(|(word, _)| ["var", "let", "set", "const"].contains(word));
    let number = value.split_once(' ').filter(|(number, unit)| {
        number.parse::<i64>().is_ok() && unit.chars().all(char::is_alphabetic)
    });
    let bare_list = value
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .filter(|items| !items.contains(['"', '\'', '{']));
    let quoted = |items: &str| {
        let items: Vec<String> = items
            .split(',')
            .map(|item| format!("\"{}\"", item.trim()))
            .collect();
        with(&format!("[{}]", items.join(", ")))
    };
    let truth = match value {
        "True" | "TRUE" | "yes" => Some("true"),
        "False" | "FALSE" | "no" => Some("false"),
        _ => None,
    };
    // A backslash would mean something else between three single quotes, and `= "` may belong to a second key.
    let inside = |quote: char| {
        let text = value.strip_prefix(quote)?.strip_suffix(quote)?;
        let is_doubtful = text.contains('\\') || text.contains(&format!("= {quote}"));
        (text.contains(quote) && !is_doubtful).then(|| with(&format!("'''{text}'''")))
    };
    vec![
        ("this must be `true` or `false`", truth.map(with)),
        (
            "a line needs nothing at its end",
            value.strip_suffix([';', ',']).map(with),
        ),
        (
            "this full stop is outside the quotes",
            value
                .strip_suffix("\".")
                .map(|text| with(&format!("{text}.\""))),
        ),
        (
            "a key needs no word before it",
            without_keyword.map(|(_, key)| format!("{key} = {value}")),
        ),
        (
            "texts cannot be added together",
            value
                .contains("\" + \"")
                .then(|| with(&value.replace("\" + \"", ""))),
        ),
        (
            "a number needs no word after it",
            number.map(|(number, _)| with(number)),
        ),
        (
            "a list goes in square brackets",
            value
                .contains("\", \"")
                .then(|| with(&format!("[{value}]"))),
        ),
        ("each text in a list goes in quotes", bare_list.map(quoted)),
        ("a double quote inside this text ends it early", inside('"')),
        ("an apostrophe inside this text ends it early", inside('\'')),
    ]
}
