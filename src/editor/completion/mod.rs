//! Offers what can be typed at the cursor.
//!
//! A placeholder word is put at the cursor, and the file is parsed again. Then there is always a key or a piece there,
//! and its place says what may stand in it.

mod items;
mod keys;
mod values;

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde_json::json;

use super::Request;
use super::protocol::Reply;
use super::source_file::SourceFile;
use items::Item;

const PLACEHOLDER: &str = "zzz";

/// The file with the placeholder in it.
struct Draft<'a> {
    request: &'a Request<'a>,
    file: SourceFile,
    cursor: usize,
}

/// What can replace a range of the draft.
type Offer = (Range<usize>, Vec<Item>);

pub fn complete(request: &Request) -> Reply {
    let cursor = request.offset()?;
    let file = request.file.with_insertion(cursor, PLACEHOLDER);
    let draft = Draft {
        request,
        file,
        cursor,
    };
    let (range, mut items) = keys::offer(&draft)
        .or_else(|| values::offer(&draft))
        .unwrap_or_default();
    let mut labels = FxHashSet::default();
    items.retain(|item| labels.insert(item.label.clone()));
    let items = items.into_iter().enumerate().map(|(rank, item)| {
        let replaced = item.replaces.as_ref().unwrap_or(&range);
        let replaced = replaced.start..replaced.end - PLACEHOLDER.len();
        let mut completion = json!({
            "label": item.label,
            "kind": item.kind as u8,
            "detail": item.detail,
            "sortText": format!("{rank:05}"),
            "textEdit": request.file.edit(&replaced, &item.text),
        });
        if item.replaces.is_some() {
            completion["filterText"] = format!(
                "{}{}",
                &draft.file.text[replaced.start..range.start],
                item.label
            )
            .into();
        }
        if !item.documentation.is_empty() {
            completion["documentation"] =
                item.documentation.content(request.client.completion_markup);
        }
        completion
    });
    Ok(items.collect())
}

impl Draft<'_> {
    fn holds_placeholder(&self, range: &Range<usize>) -> bool {
        range.start <= self.cursor && self.cursor + PLACEHOLDER.len() <= range.end
    }
}
