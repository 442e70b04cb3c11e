//! The life of a session, malformed messages, and the real `advent lsp`.

use serde_json::{Value, json};

use super::client::{Editor, HEADER, MAIN, uri};
use crate::common::{advent_in, folder_with};

#[test]
fn malformed_messages_get_errors() {
    let mut editor = Editor::of_text(HEADER);
    let document = json!({ "uri": uri(MAIN) });
    let hover =
        |params: Value| json!({ "id": 1, "method": "textDocument/hover", "params": params });
    for (message, code) in [
        (json!(7), -32600),
        (json!({ "id": 1, "method": 2 }), -32600),
        (json!({ "id": 1, "method": "initialize" }), -32600),
        (json!({ "id": 1, "method": "dance" }), -32601),
        (hover(json!([])), -32602),
        (
            hover(json!({ "textDocument": document, "position": { "line": -1, "character": 0 } })),
            -32602,
        ),
    ] {
        assert_eq!(
            editor.send(message.clone())[0]["error"]["code"],
            code,
            "{message}"
        );
    }
    let far = json!({ "textDocument": document, "position": { "line": u64::MAX, "character": u64::MAX } });
    assert_eq!(editor.request("textDocument/hover", far), Ok(Value::Null));
    let change =
        json!({ "method": "textDocument/didChange", "params": { "textDocument": document } });
    assert_eq!(editor.send(change)[0]["method"], "window/logMessage");
}

#[test]
fn requests_are_refused_before_initialize_and_after_shutdown() {
    let mut editor = Editor::of_text(HEADER);
    editor.request("shutdown", Value::Null).unwrap();
    assert_eq!(
        editor.ask("hover", json!({})).unwrap_err(),
        "the server has shut down"
    );
    editor.server = Default::default();
    assert!(
        editor
            .ask("hover", json!({}))
            .unwrap_err()
            .contains("`initialize`")
    );
}

fn framed(body: impl ToString) -> String {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

#[test]
fn the_command_reads_included_files_and_outlives_unreadable_messages() {
    let folder = folder_with(&[("a part.toml", b"\xef\xbb\xbfrooms.hall.dark = 3")]);
    let path = folder.path().to_str().unwrap().replace('\\', "/");
    let uri = format!("file:///{}/main.toml", path.trim_start_matches('/'));
    let document = json!({ "uri": uri, "text": format!("{HEADER}include = 'a part.toml'") });
    let input = [
        framed(json!({ "id": 1, "method": "initialize", "params": {} })),
        framed("{ not json"),
        "Content-Length: 999999999999999\r\n".into(),
        framed(json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } })),
        framed(json!({ "id": 2, "method": "shutdown" })),
        framed(json!({ "method": "exit" })),
    ];
    let run = advent_in(
        folder.path(),
        &["lsp", "--stdio"],
        input.concat().as_bytes(),
    );
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
    let bodies = run
        .stdout
        .split("Content-Length: ")
        .skip(1)
        .map(|frame| frame.split_once("\r\n\r\n").unwrap().1);
    let messages: Vec<Value> = bodies
        .map(|body| serde_json::from_str(body).unwrap())
        .collect();
    assert_eq!(
        [&messages[1]["error"]["code"], &messages[2]["error"]["code"]],
        [-32700, -32700]
    );
    let part = &messages[4]["params"];
    assert!(part["uri"].as_str().unwrap().ends_with("/a%20part.toml"));
    assert_eq!(part["diagnostics"][0]["range"]["start"]["character"], 18);
    assert_eq!(advent_in(folder.path(), &["lsp"], b"").status, Some(1));
}
