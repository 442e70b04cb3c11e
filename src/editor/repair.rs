//! Makes a half-typed file into TOML, so that the compiler can resolve the names in the rest of it.
//!
//! A broken statement is overwritten with spaces, which leaves every other offset as it was.

use toml::de::DeTable;

use super::toml::{Statement, Tree};
use crate::source::{decode, dismantle};

/// How many times statements that clash with others are looked for. Taking one out can uncover another.
const ROUNDS: usize = 4;

pub fn without_broken_statements(bytes: Vec<u8>) -> Vec<u8> {
    let text = decode(bytes);
    if error_offsets(&text).is_empty() {
        return text.into();
    }
    let statements = Tree::parse(&text).statements;
    let mut repaired = text.clone().into_bytes();
    for (index, statement) in statements.iter().enumerate() {
        if !error_offsets(&text[statement.range.clone()]).is_empty() {
            blank(&statements[index..], &mut repaired);
        }
    }
    for _ in 0..ROUNDS {
        let offsets = error_offsets(&String::from_utf8_lossy(&repaired));
        if offsets.is_empty() {
            break;
        }
        for offset in offsets {
            let after = statements.partition_point(|statement| statement.range.start <= offset);
            blank(&statements[after.saturating_sub(1)..], &mut repaired);
        }
    }
    repaired
}

fn error_offsets(text: &str) -> Vec<usize> {
    let (table, errors) = DeTable::parse_recoverable(text);
    dismantle(table.into_inner());
    errors
        .iter()
        .map(|error| error.span().map_or(0, |span| span.start))
        .collect()
}

/// Blanks the first of `statements`. The keys under a header go with it, or they would fall into the table before.
fn blank(statements: &[Statement], text: &mut [u8]) {
    let Some((first, rest)) = statements.split_first() else {
        return;
    };
    let keys = rest
        .iter()
        .take_while(|next| first.is_header && !next.is_header);
    let end = keys.last().unwrap_or(first).range.end;
    text[first.range.start..end].fill(b' ');
}
