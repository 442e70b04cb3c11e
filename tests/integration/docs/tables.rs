//! The manual's tables. One under a line `<!-- Generated: NAME -->` is made from the source. One under
//! `<!-- Tested: NAME -->` is written by hand, and its examples are compiled.

use std::fs;
use std::ops::Range;

pub fn is_blessing() -> bool {
    std::env::var_os("ADVENT_BLESS").is_some_and(|value| value == "1")
}

fn path(page: &str) -> String {
    format!("{}/docs/{page}", env!("CARGO_MANIFEST_DIR"))
}

pub fn read_page(page: &str) -> String {
    let text = fs::read_to_string(path(page)).unwrap();
    text.replace("\r\n", "\n")
}

/// Where the table under the comment `mark` is, in the text of a page.
pub fn table_under(mark: &str, text: &str) -> Range<usize> {
    let comment = format!("<!-- {mark} -->\n\n");
    let Some(found) = text.find(&comment) else {
        panic!("the page lacks {comment}");
    };
    let start = found + comment.len();
    let end = text[start..].find("\n\n");
    start..end.map_or(text.len(), |length| start + length + 1)
}

/// The code in the last column of each row.
pub fn examples(table: &str) -> impl Iterator<Item = &str> {
    table.lines().skip(2).map(|row| {
        let cell = row
            .strip_suffix("` |")
            .and_then(|rest| rest.rsplit_once("| `"));
        cell.unwrap_or_else(|| panic!("no example in {row}")).1
    })
}

/// Checks that a page has these tables, by name. With `ADVENT_BLESS=1` it writes them instead.
pub fn assert_fresh(page: &str, tables: &[(&str, String)]) {
    let text = read_page(page);
    let mut fresh = text.clone();
    for (name, table) in tables {
        fresh.replace_range(table_under(&format!("Generated: {name}"), &fresh), table);
    }
    if fresh != text {
        assert!(
            is_blessing(),
            "docs/{page} is stale: run `ADVENT_BLESS=1 cargo test docs::`"
        );
        fs::write(path(page), fresh).unwrap();
    }
}
