//! The language server that `advent lsp` and the studio share: a function from one message to the messages that
//! answer it. It opens no file, starts no thread and reads no clock.

mod diagnostics;
mod positions;
mod project;
mod protocol;
mod source_file;
#[expect(dead_code)]
mod toml;
mod workspace;

use serde_json::{Value, json};

use protocol::{Error, Reply};
use workspace::Workspace;

/// The files that the editor has not opened. Paths are absolute, with `/` between their parts.
pub trait Files {
    /// The bytes of a file, or the reason that it cannot be read.
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;

    /// The paths of the files in a folder.
    fn list(&self, folder: &str) -> Vec<String>;
}

/// One session of the Language Server Protocol.
#[derive(Default)]
pub struct LanguageServer {
    stage: Stage,
    workspace: Workspace,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Uninitialized,
    Running,
    ShutDown,
}

impl LanguageServer {
    /// Takes one JSON-RPC message from the editor, and gives the messages to send back.
    pub fn handle(&mut self, message: Value, files: &dyn Files) -> Vec<Value> {
        let params = &message["params"];
        let mut outgoing = Vec::new();
        match (message.get("id"), message["method"].as_str()) {
            (Some(id), Some(method)) => {
                let reply = self.answer(method, params);
                outgoing.push(protocol::response(id, reply));
            }
            (None, Some(_)) if self.stage != Stage::Running => {}
            (None, Some(method)) => match self.take_note(method, params, files) {
                Ok(affected) => outgoing = diagnostics::publish(&self.workspace, &affected),
                Err(error) => outgoing.push(protocol::log(method, &error)),
            },
            // The server makes no requests, so a response needs no action.
            (Some(_), None) if message.get("result").or(message.get("error")).is_some() => {}
            (id, None) => {
                let error = Error::invalid_request("a message needs a `method`");
                outgoing.push(protocol::response(id.unwrap_or(&Value::Null), Err(error)));
            }
        }
        outgoing
    }

    /// Whether the editor has asked the server to shut down, after which its `exit` is an orderly one.
    pub fn has_shut_down(&self) -> bool {
        self.stage == Stage::ShutDown
    }

    fn answer(&mut self, method: &str, params: &Value) -> Reply {
        match (self.stage, method) {
            (Stage::Uninitialized, "initialize") => Ok(self.initialize()),
            (Stage::Uninitialized, _) => Err(Error::not_initialized()),
            (Stage::Running, "initialize") => Err(Error::invalid_request("already initialized")),
            (Stage::Running, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Running, "textDocument/codeAction") => {
                match self.workspace.find(&protocol::document_path(params)?) {
                    Some((project, file)) => diagnostics::code_actions(project, file, params),
                    None => Ok(Value::Null),
                }
            }
            (Stage::Running, _) => Err(Error::unknown_method(method)),
            (Stage::ShutDown, _) => Err(Error::invalid_request("the server has shut down")),
        }
    }

    fn initialize(&mut self) -> Value {
        self.stage = Stage::Running;
        json!({
            "serverInfo": { "name": "advent", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": { "openClose": true, "change": protocol::FULL_TEXT, "save": true },
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            },
        })
    }

    /// Acts on a notification, and gives the URIs of the files whose diagnostics may have changed.
    fn take_note(
        &mut self,
        method: &str,
        params: &Value,
        files: &dyn Files,
    ) -> Result<Vec<String>, Error> {
        let document = &params["textDocument"];
        let uri = || protocol::text(document, "uri");
        let version = document["version"].as_i64();
        Ok(match method {
            "textDocument/didOpen" => {
                let text = protocol::text(document, "text")?;
                let is_a_world = document["languageId"] == "advent";
                self.workspace
                    .open(uri()?, text, version, is_a_world, files)
            }
            "textDocument/didChange" => {
                let text = protocol::changed_text(params)?;
                self.workspace.change(uri()?, text, version, files)
            }
            "textDocument/didClose" => self.workspace.close(uri()?, files),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.workspace.reload(files)
            }
            _ => Vec::new(),
        })
    }
}
