//! Compiles `[world]`, `[keys]` and the opening questions.

use super::checker::Checker;
use super::resolve::{self, Sort};
use crate::diagnostic::{Problem, Warning, did_you_mean};
use crate::source::{self, Documents, Header, Located, Text};
use crate::world::words::phrase;
use crate::world::{Ask, KEY_NAMES, Settings};

pub fn settings(documents: &Documents, checker: &mut Checker) -> Settings {
    for header in documents
        .world
        .iter()
        .skip(1)
        .filter_map(|document| document.world.as_ref())
    {
        check_included(header, checker);
    }
    let Some(header) = documents
        .world
        .first()
        .and_then(|document| document.world.as_ref())
    else {
        let hint =
            "begin with\n[world]\ntitle = \"My Game\"\nstart = \"hall\"\n[rooms.hall]".to_string();
        checker.report.add(
            Problem::Missing {
                owner: "a world",
                key: "a `[world]` table",
            }
            .at(documents.top)
            .hint(hint),
        );
        return Settings::default();
    };
    if let Some(format) = header.format.as_ref().filter(|format| format.value != 1) {
        let problem = match format.value {
            ..1 => Problem::OutOfRange {
                key: "format",
                bound: "1".into(),
            },
            newer => Problem::NewerFormat(newer),
        };
        checker.report.add(problem.at(format.span));
    }
    let start: &[Text] = header.start.as_ref().map_or(&[], |start| start);
    let timeless = header.on_timeout.is_some() && header.time_limit.is_none();
    for (missing, key) in [
        (header.title.is_none(), "a `title`"),
        (start.is_empty(), "a room to `start` in"),
        (timeless, "a `time_limit` for its `on_timeout`"),
    ] {
        if missing {
            checker.report.add(
                Problem::Missing {
                    owner: "[world]",
                    key,
                }
                .at(header.span),
            );
        }
    }
    let flag = |flag: &Option<Located<bool>>, unset| flag.as_ref().map_or(unset, |flag| flag.value);
    Settings {
        title: header
            .title
            .as_ref()
            .map(|title| title.value.clone())
            .unwrap_or_default(),
        id: header
            .id
            .as_ref()
            .or(header.title.as_ref())
            .map(|id| phrase(id))
            .unwrap_or_default(),
        allow: documents
            .world
            .iter()
            .filter_map(|document| document.world.as_ref())
            .flat_map(|header| header.allow.iter())
            .map(|name| allowance(name, checker))
            .collect(),
        author: header.author.as_ref().map(|author| author.value.clone()),
        start: checker.entities(start, Sort::Room),
        intro: checker.optional_text(&header.intro),
        on_start: checker.optional_script(&header.on_start),
        carry_limit: resolve::at_least(&header.carry_limit, 0, "carry_limit", checker.report),
        implicit_actions: flag(&header.implicit_actions, true),
        undo: flag(&header.undo, true),
        blank_line: flag(&header.blank_line, false),
        prompt: checker.optional_text(&header.prompt),
        status: checker.optional_text(&header.status),
        time_limit: resolve::at_least(&header.time_limit, 1, "time_limit", checker.report),
        on_timeout: header
            .on_timeout
            .as_ref()
            .map(|script| checker.script(script)),
        max_score: resolve::at_least(&header.max_score, 1, "max_score", checker.report)
            .unwrap_or(0),
    }
}

fn allowance(text: &Text, checker: &mut Checker) -> String {
    let name = Text {
        value: text.split(':').next().unwrap_or_default().trim().into(),
        span: text.span,
    };
    resolve::one_of(
        &name,
        "warning",
        &Warning::NAMES.map(|name| (name, ())),
        checker.report,
    );
    text.to_lowercase().replace(' ', "")
}

/// An included file's `[world]` can only include more files, and allow warnings.
fn check_included(header: &Header, checker: &mut Checker) {
    macro_rules! spans {
        ($($key:ident),*) => { [$((stringify!($key), header.$key.as_ref().map(|value| value.span))),*] };
    }
    let given = spans!(
        title,
        id,
        start,
        format,
        author,
        intro,
        on_start,
        carry_limit,
        implicit_actions,
        undo,
        blank_line,
        prompt,
        status,
        time_limit,
        on_timeout,
        max_score
    );
    for (key, span) in given {
        span.into_iter()
            .for_each(|span| checker.report.add(Problem::NotInMainFile(key).at(span)));
    }
}

pub fn keys(documents: &Documents, checker: &mut Checker) -> Vec<(String, String)> {
    let mut keys: Vec<(String, String)> = Vec::new();
    for (key, command) in documents
        .world
        .iter()
        .flat_map(|document| document.keys.iter())
    {
        let name = match key.as_str() {
            " " => "space".into(),
            single if single.chars().count() == 1 => single.into(),
            named => named.to_lowercase(),
        };
        if name.chars().count() != 1 && !KEY_NAMES.contains(&name.as_str()) {
            let hint = did_you_mean(key, KEY_NAMES).unwrap_or_else(|| {
                format!("a key is one character, or one of {}", KEY_NAMES.join(", "))
            });
            checker.report.add(
                Problem::Unknown {
                    kind: "key",
                    name: key.value.clone(),
                }
                .at(key.span)
                .hint(hint),
            );
        } else if !checker.report.is_full() && keys.iter().any(|(earlier, _)| *earlier == name) {
            checker
                .report
                .add(Problem::Repeated(name.clone()).at(key.span));
        }
        check_command(command, checker);
        keys.push((name, command.value.clone()));
    }
    keys
}

fn check_command(command: &Text, checker: &mut Checker) {
    let (world, folded) = (checker.world, phrase(command));
    let first = folded.split(' ').next().unwrap_or_default();
    let known = || {
        world
            .grammar
            .by_first_word
            .keys()
            .chain(world.words.directions.keys())
            .map(|word| &**word)
    };
    if !checker.report.is_full()
        && !known().any(|word| word == first)
        && first.parse::<i64>().is_err()
    {
        checker.report.add(
            Problem::Unknown {
                kind: "command",
                name: first.into(),
            }
            .at(command.span)
            .hint(did_you_mean(first, known())),
        );
    }
}

/// For each var, the question that gives it its value, if any.
pub fn asks(documents: &Documents, checker: &mut Checker) -> Vec<Option<Ask>> {
    let ask = |(_, var): &(Text, source::Var)| match var {
        source::Var::Table(table) => Some(Ask {
            question: checker.optional_text(&table.ask)?,
            has_default: table.default.is_some() || table.start.is_some(),
        }),
        _ => None,
    };
    documents
        .world
        .iter()
        .flat_map(|document| document.vars.iter())
        .map(ask)
        .collect()
}
