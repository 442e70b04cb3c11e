//! The shapes of JSON-RPC messages, and the parameters that many requests share.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use super::positions::Position;

/// The `TextDocumentSyncKind` in which each change carries the whole text.
pub const FULL_TEXT: u8 = 1;

pub type Reply = Result<Value, Error>;

/// Why a message got no answer.
pub struct Error {
    code: i32,
    message: String,
}

impl Error {
    fn new(code: i32, message: impl Into<String>) -> Error {
        let message = message.into();
        Error { code, message }
    }

    pub fn invalid_request(message: &str) -> Error {
        Error::new(-32600, message)
    }

    pub fn unknown_method(method: &str) -> Error {
        Error::new(-32601, format!("there is no method `{method}`"))
    }

    fn invalid_parameter(name: &str) -> Error {
        Error::new(-32602, format!("`{name}` is missing or malformed"))
    }

    /// A request that was understood, and is refused in these words.
    pub fn refusal(message: impl Into<String>) -> Error {
        Error::new(-32803, message)
    }

    pub fn not_initialized() -> Error {
        Error::new(-32002, "the first request must be `initialize`")
    }
}

pub fn response(id: &Value, reply: Reply) -> Value {
    match reply {
        Ok(result) => {
            // The `json!` macro would copy the result, which can be large.
            let mut response = json!({ "jsonrpc": "2.0", "id": id });
            response["result"] = result;
            response
        }
        Err(Error { code, message }) => {
            json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } })
        }
    }
}

pub fn notification(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "method": method, "params": params })
}

/// Asks the editor to report changes to the files that a world can include or show.
pub fn watch_files() -> Value {
    let registration = json!({
        "id": "files",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": { "watchers": [{ "globPattern": "**/*.{toml,png,jpg,jpeg,gif,webp}" }] },
    });
    let mut request = notification(
        "client/registerCapability",
        json!({ "registrations": [registration] }),
    );
    request["id"] = "watch".into();
    request
}

pub fn show_warning(message: &str) -> Value {
    const WARNING: u8 = 2;
    notification(
        "window/showMessage",
        json!({ "type": WARNING, "message": message }),
    )
}

/// A notification has no response, so its error goes to the editor's log.
pub fn log(method: &str, error: &Error) -> Value {
    const ERROR: u8 = 1;
    let message = format!("{method}: {}", error.message);
    notification(
        "window/logMessage",
        json!({ "type": ERROR, "message": message }),
    )
}

pub fn text<'a>(object: &'a Value, name: &str) -> Result<&'a str, Error> {
    object[name]
        .as_str()
        .ok_or_else(|| Error::invalid_parameter(name))
}

pub fn position(object: &Value, name: &str) -> Result<Position, Error> {
    let part = |part: &str| {
        let number = object[name][part].as_u64();
        let number = number.ok_or_else(|| Error::invalid_parameter(name))?;
        Ok(u32::try_from(number).unwrap_or(u32::MAX))
    };
    Ok(Position {
        line: part("line")?,
        character: part("character")?,
    })
}

/// The whole new text that a `didChange` carries.
pub fn changed_text(params: &Value) -> Result<&str, Error> {
    let last = params["contentChanges"]
        .as_array()
        .and_then(|changes| changes.last());
    match last {
        Some(change) if change["range"].is_null() => text(change, "text"),
        _ => Err(Error::invalid_parameter("contentChanges")),
    }
}

pub fn document_path(params: &Value) -> Result<String, Error> {
    text(&params["textDocument"], "uri").map(path_of)
}

/// The path of a `file:` URI. Any other URI, such as that of an unsaved file, stands for itself.
pub fn path_of(uri: &str) -> String {
    let Some(path) = uri.strip_prefix("file:") else {
        return uri.into();
    };
    // A path that keeps its two slashes starts with the name of a host.
    let local = path.strip_prefix("//").filter(|rest| rest.starts_with('/'));
    percent_decode_str(local.unwrap_or(path))
        .decode_utf8_lossy()
        .into()
}

pub fn uri_of(path: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b':')
        .remove(b'-')
        .remove(b'.')
        .remove(b'_')
        .remove(b'~');
    let scheme = if path.starts_with("//") {
        "file:"
    } else {
        "file://"
    };
    format!("{scheme}{}", utf8_percent_encode(path, ESCAPED))
}
