//! Compiles `[world]`, `[keys]` and the opening questions.

use super::checker::Checker;
use super::resolve::{self, Sort};
use crate::diagnostic::{Problem, Warning, did_you_mean, printable};
use crate::source::{self, Documents, Header, Located, Text};
use crate::world::words::{game_id, phrase};
use crate::world::{Ask, KEY_NAMES, Settings};

pub fn settings(documents: &Documents, checker: &mut Checker) -> Settings {
    let mut headers = documents
        .world
        .iter()
        .map(|document| document.world.as_ref());
    let main = headers.next().flatten();
    for header in headers.flatten() {
        check_included(header, checker);
    }
    let Some(header) = main else {
        let hint = "begin with\n[world]\ntitle = \"My Game\"\nstart = \"hall\"\n[rooms.hall]";
        let diagnostic = Problem::missing("a world", "a `[world]` table").at(documents.top);
        checker.report.add(diagnostic.hint(hint.to_string()));
        return Settings::default();
    };
    let start: &[Text] = header.start.as_ref().map_or(&[], |start| start);
    check_main(header, start, checker);
    let flag = |flag: &Option<Located<bool>>, unset| flag.as_ref().map_or(unset, |flag| flag.value);
    let title = header.title.as_ref().map_or("", |title| title);
    Settings {
        title: title.into(),
        id: game_id(header.id.as_ref().map_or(title, |id| id)),
        allow: allowances(documents, checker),
        author: header.author.as_ref().map(|author| author.value.clone()),
        blurb: header.blurb.as_ref().and_then(blurb),
        cover: header
            .cover
            .as_ref()
            .and_then(|name| checker.names.pictures.find(name, checker.report)),
        #[cfg(feature = "tools")]
        language: super::define_page::language(header, checker.report),
        #[cfg(feature = "tools")]
        theme: super::define_page::theme(header, checker.report),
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

/// The blurb on one line, unless it is blank.
fn blurb(written: &Text) -> Option<String> {
    let text = printable(written);
    let words: Vec<&str> = text.split_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" "))
}

/// Checks the format of the main file's `[world]`, and that it has the keys that it needs.
fn check_main(header: &Located<Header>, start: &[Text], checker: &mut Checker) {
    if let Some(format) = header.format.as_ref().filter(|format| format.value != 1) {
        let problem = match format.value {
            ..1 => Problem::out_of_range("format", "1"),
            newer => Problem::NewerFormat(newer),
        };
        checker.report.add(problem.at(format.span));
    }
    let mut needs = |key| {
        checker
            .report
            .add(Problem::missing("[world]", key).at(header.span))
    };
    if header.title.is_none() {
        needs("a `title`");
    }
    if start.is_empty() {
        needs("a room to `start` in");
    }
    if header.on_timeout.is_some() && header.time_limit.is_none() {
        needs("a `time_limit` for its `on_timeout`");
    }
}

/// The warnings that the `allow` of any file names.
fn allowances(documents: &Documents, checker: &mut Checker) -> Vec<String> {
    documents
        .world
        .iter()
        .filter_map(|document| document.world.as_ref())
        .flat_map(|header| header.allow.iter())
        .map(|name| allowance(name, checker))
        .collect()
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
        blurb,
        cover,
        language,
        theme,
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
        if let Some(span) = span {
            checker.report.add(Problem::NotInMainFile(key).at(span));
        }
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
            checker
                .report
                .add(Problem::unknown("key", key).at(key.span).hint(hint));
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
            Problem::unknown("command", first)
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
