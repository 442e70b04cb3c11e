//! The pieces of a reply, for the page to lay out.

use serde_json::{Value, json};

use crate::engine::{BoardView, Output, Square};

pub fn piece(output: &Output) -> Value {
    match output {
        Output::Text(text) => json!({ "kind": "text", "text": text }),
        Output::Heading(text) => json!({ "kind": "heading", "text": text }),
        Output::Picture(text) => json!({ "kind": "picture", "text": text }),
        Output::Board(view) => board(view),
        Output::Gap => json!({ "kind": "gap" }),
    }
}

pub fn board(view: &BoardView) -> Value {
    let square = |square: &Square| {
        json!([
            square.glyph,
            square
                .colour
                .map(|colour| format!("{colour:?}").to_lowercase())
        ])
    };
    let rows = view
        .squares
        .chunks(view.columns.max(1))
        .map(|row| row.iter().map(square).collect::<Value>());
    json!({
        "kind": "board",
        "rows": rows.collect::<Value>(),
        "grid": view.grid,
        "player": view.player,
        "caption": view.caption,
    })
}
