//! The language server that `advent lsp` and the studio share: a function from one message to the messages that
//! answer it. It opens no file, starts no thread and reads no clock.

mod builtins;
mod completion;
mod diagnostics;
mod documentation;
mod hover;
mod index;
mod library;
mod locals;
mod navigation;
mod outline;
mod pieces;
mod positions;
mod project;
mod protocol;
mod rename;
mod repair;
mod roles;
mod schema;
mod semantic_tokens;
mod source_file;
mod toml;
mod workspace;

use serde_json::{Value, json};

use documentation::Markup;
use project::Project;
use protocol::{Error, Reply};
use source_file::SourceFile;
use workspace::Workspace;

/// The files that the editor has not opened. Paths are absolute, with `/` between their parts.
pub trait Files {
    /// The bytes of a file, or the reason that it cannot be read.
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;

    /// As [`Files::read`], for a file that the world in `folder` names. The folder ends in `/`.
    fn read_inside(&self, folder: &str, name: &str) -> Result<Vec<u8>, String> {
        self.read(&format!("{folder}{name}"))
    }

    /// The paths of the files in a folder.
    fn list(&self, folder: &str) -> Vec<String>;
}

/// One session of the Language Server Protocol.
#[derive(Default)]
pub struct LanguageServer {
    stage: Stage,
    client: Client,
    workspace: Workspace,
}

/// What the editor has said that it can do.
#[derive(Default)]
struct Client {
    hover_markup: Markup,
    completion_markup: Markup,
    nests_symbols: bool,
    watches_files: bool,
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
                let reply = self.answer(method, params, files, &mut outgoing);
                outgoing.push(protocol::response(id, reply));
            }
            (None, Some(_)) if self.stage != Stage::Running => {}
            (None, Some("initialized")) if self.client.watches_files => {
                outgoing.push(protocol::watch_files())
            }
            (None, Some(method)) => match self.take_note(method, params, files) {
                Ok(affected) => outgoing = diagnostics::publish(&self.workspace, &affected),
                Err(error) => outgoing.push(protocol::log(method, &error)),
            },
            // The response to the request to watch files needs no action.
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

    /// `outgoing` takes the notifications that go with the reply.
    fn answer(
        &mut self,
        method: &str,
        params: &Value,
        files: &dyn Files,
        outgoing: &mut Vec<Value>,
    ) -> Reply {
        match (self.stage, method) {
            (Stage::Uninitialized, "initialize") => Ok(self.initialize(&params["capabilities"])),
            (Stage::Uninitialized, _) => Err(Error::not_initialized()),
            (Stage::Running, "initialize") => Err(Error::invalid_request("already initialized")),
            (Stage::Running, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Running, "textDocument/rename") => {
                // Edits that were worked out from an older text would damage a file.
                let affected = self.workspace.catch_up(files);
                outgoing.extend(diagnostics::publish(&self.workspace, &affected));
                self.about_a_file(params, files, |request| rename::rename(request, outgoing))
            }
            (Stage::Running, _) => self.about_a_file(params, files, handler(method)?),
            (Stage::ShutDown, _) => Err(Error::invalid_request("the server has shut down")),
        }
    }

    /// A file that is no part of a world gets a null answer.
    fn about_a_file(
        &self,
        params: &Value,
        files: &dyn Files,
        handler: impl FnOnce(&Request) -> Reply,
    ) -> Reply {
        let Some((project, file)) = self.workspace.find(&protocol::document_path(params)?) else {
            return Ok(Value::Null);
        };
        handler(&Request {
            params,
            file,
            project,
            workspace: &self.workspace,
            client: &self.client,
            files,
        })
    }

    fn initialize(&mut self, capabilities: &Value) -> Value {
        let document = &capabilities["textDocument"];
        self.stage = Stage::Running;
        self.client = Client {
            hover_markup: Markup::preferred(&document["hover"]["contentFormat"]),
            completion_markup: Markup::preferred(
                &document["completion"]["completionItem"]["documentationFormat"],
            ),
            nests_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            watches_files: capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]
                == true,
        };
        json!({
            "serverInfo": { "name": "advent", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": { "openClose": true, "change": protocol::FULL_TEXT, "save": true },
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                "completionProvider": { "triggerCharacters": [".", "@", "{", "[", "\"", "'"] },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
                "documentSymbolProvider": true,
                "semanticTokensProvider": {
                    "legend": { "tokenTypes": semantic_tokens::TYPE_NAMES, "tokenModifiers": [] },
                    "range": true,
                    "full": true,
                },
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

/// A request about one file of a world.
struct Request<'a> {
    params: &'a Value,
    file: &'a SourceFile,
    project: &'a Project,
    workspace: &'a Workspace,
    client: &'a Client,
    files: &'a dyn Files,
}

impl Request<'_> {
    /// The offset of the cursor.
    fn offset(&self) -> Result<usize, Error> {
        self.file.offset(self.params, "position")
    }
}

fn handler(method: &str) -> Result<fn(&Request) -> Reply, Error> {
    Ok(match method {
        "textDocument/codeAction" => diagnostics::code_actions,
        "textDocument/completion" => completion::complete,
        "textDocument/hover" => hover::hover,
        "textDocument/definition" => navigation::definition,
        "textDocument/references" => navigation::references,
        "textDocument/prepareRename" => rename::prepare,
        "textDocument/documentSymbol" => outline::symbols,
        "textDocument/semanticTokens/full" => semantic_tokens::full,
        "textDocument/semanticTokens/range" => semantic_tokens::in_range,
        _ => return Err(Error::unknown_method(method)),
    })
}
