//! The findings of `advent check` as diagnostics, and their fixes as code actions.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::Request;
use super::project::Project;
use super::protocol::{self, Reply};
use super::source_file::SourceFile;
use super::workspace::Workspace;
use crate::diagnostic::{Finding, limits, printable};

const ERROR: u8 = 1;
const WARNING: u8 = 2;
const INFORMATION: u8 = 3;

/// The most characters of source that the title of a fix quotes.
const LONGEST_QUOTE: usize = 40;

/// A `publishDiagnostics` for each file. A file that is no longer part of a world gets an empty one.
pub fn publish(workspace: &Workspace, uris: &[String]) -> Vec<Value> {
    let mut published = FxHashSet::default();
    let mut notifications = Vec::new();
    for uri in uris {
        let path = protocol::path_of(uri);
        if !published.insert(path.clone()) {
            continue;
        }
        let mut params = match workspace.find(&path) {
            Some((project, file)) => {
                json!({ "uri": file.uri, "diagnostics": of_file(project, file) })
            }
            None => json!({ "uri": uri, "diagnostics": [] }),
        };
        if let Some(version) = workspace.version(&path) {
            params["version"] = version.into();
        }
        notifications.push(protocol::notification(
            "textDocument/publishDiagnostics",
            params,
        ));
    }
    notifications
}

fn of_file(project: &Project, file: &SourceFile) -> Vec<Value> {
    let mut diagnostics: Vec<Value> = findings_in(project, file)
        .map(|(finding, range)| diagnostic(finding, project, file, &range))
        .collect();
    if project.is_truncated && file.path == project.main().path {
        let message = format!("only the first {} problems are shown", limits::DIAGNOSTICS);
        let range = file.range(&(0..0));
        diagnostics.push(json!({ "range": range, "severity": INFORMATION, "source": "advent", "message": message }));
    }
    diagnostics
}

/// A finding that is in none of the world's files is shown at the top of the main one.
fn findings_in<'a>(
    project: &'a Project,
    file: &'a SourceFile,
) -> impl Iterator<Item = (&'a Finding, Range<usize>)> {
    project.findings.iter().filter_map(|finding| {
        if let Some(start) = finding
            .start
            .as_ref()
            .filter(|start| start.file == file.path)
        {
            let end = finding.end.as_ref().filter(|end| end.file == start.file);
            return Some((
                finding,
                file.offset_of(start)..file.offset_of(end.unwrap_or(start)),
            ));
        }
        let is_in_no_file = || {
            finding
                .start
                .as_ref()
                .is_none_or(|start| project.file(&start.file).is_none())
        };
        (file.path == project.main().path && is_in_no_file()).then_some((finding, 0..0))
    })
}

fn diagnostic(
    finding: &Finding,
    project: &Project,
    file: &SourceFile,
    range: &Range<usize>,
) -> Value {
    let message = match &finding.hint {
        Some(hint) => format!("{}\n{hint}", finding.message),
        None => finding.message.clone(),
    };
    let mut diagnostic = json!({
        "range": file.range(range),
        "severity": if finding.warning.is_some() { WARNING } else { ERROR },
        "source": "advent",
        "message": printable(&message),
    });
    if let Some(name) = finding.warning {
        diagnostic["code"] = name.into();
    }
    if let Some((place, label)) = &finding.related
        && let Some(other) = project.file(&place.file)
    {
        let offset = other.offset_of(place);
        let location = other.location(&(offset..offset));
        diagnostic["relatedInformation"] = json!([{ "location": location, "message": label }]);
    }
    diagnostic
}

/// The fixes for the findings that touch the requested range.
pub fn code_actions(
    &Request {
        project,
        file,
        params,
        ..
    }: &Request,
) -> Reply {
    let wanted = file.requested_range(params)?;
    let actions = findings_in(project, file)
        .filter(|(_, range)| range.start <= wanted.end && wanted.start <= range.end)
        .filter_map(|(finding, range)| {
            let fix = finding.fix.as_ref()?;
            let target = project.file(&fix.start.file)?;
            let replaced = target.offset_of(&fix.start)..target.offset_of(&fix.end);
            Some(json!({
                "title": title(target.text.get(replaced.clone())?, &fix.text),
                "kind": "quickfix",
                "isPreferred": true,
                "diagnostics": [diagnostic(finding, project, file, &range)],
                "edit": { "changes": { &target.uri: [target.edit(&replaced, &fix.text)] } },
            }))
        });
    Ok(actions.collect())
}

fn title(old: &str, new: &str) -> String {
    match (quote(old), quote(new)) {
        (Some(old), None) => format!("Remove {old}"),
        (None, Some(new)) => format!("Add {new}"),
        (Some(_), Some(new)) => format!("Change to {new}"),
        (None, None) => "Correct the spacing".into(),
    }
}

/// The start of `source` on one line, unless it is blank.
fn quote(source: &str) -> Option<String> {
    let line = Vec::from_iter(source.split_whitespace()).join(" ");
    let shown = match line.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    };
    (!shown.is_empty()).then(|| printable(&shown).into())
}
