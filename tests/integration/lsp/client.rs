//! An editor with its files in memory. It counts positions and applies edits by itself.

use std::collections::BTreeMap;

use advent::{Files, LanguageServer, World};
use serde_json::{Value, json};

pub const HEADER: &str = "[world]\ntitle = \"Test\"\nstart = \"hall\"\n";
pub const EVERY_NAME: &str = include_str!("../../fixtures/every_name.toml");
pub const MAIN: &str = "main.toml";
/// Marks the cursor in a test's text.
const CURSOR: char = '‸';

/// Texts by their paths within `/project/`. Every PNG file exists too.
#[derive(Clone, Default)]
pub struct Folder(pub BTreeMap<String, String>);

impl Files for Folder {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        if path.ends_with(".png") {
            return Ok(crate::common::PNG.into());
        }
        let text = path
            .strip_prefix("/project/")
            .and_then(|name| self.0.get(name));
        text.map(|text| text.clone().into())
            .ok_or("no such file".into())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let paths = self.0.keys().map(|name| format!("/project/{name}"));
        paths
            .filter(|path| path.rsplit_once('/').unwrap().0 == folder)
            .collect()
    }
}

impl Folder {
    pub fn load(&self) -> World {
        let read = |name: &str| self.read(&format!("/project/{name}"));
        World::from_files(MAIN, self.0[MAIN].clone().into(), read)
            .unwrap_or_else(|error| panic!("{error}"))
    }

    /// Applies the `changes` of some workspace edits, which were all made for the present text.
    pub fn apply(&mut self, workspace_edits: &[Value]) {
        for (name, text) in &mut self.0 {
            let edits = workspace_edits
                .iter()
                .filter_map(|edit| edit["changes"][uri(name)].as_array());
            let mut edits = Vec::from_iter(
                edits
                    .flatten()
                    .map(|edit| (range(text, &edit["range"]), &edit["newText"])),
            );
            edits.sort_by_key(|(range, _)| (range.start, range.end));
            assert!(
                edits.is_sorted_by(|one, next| one.0.end <= next.0.start),
                "edits overlap"
            );
            for (range, new) in edits.into_iter().rev() {
                text.replace_range(range, new.as_str().unwrap());
            }
        }
    }
}

pub fn uri(name: &str) -> String {
    format!("file:///project/{}", name.replace(' ', "%20"))
}

pub fn position(text: &str, offset: usize) -> Value {
    let before = &text[..offset];
    let line = before.rsplit('\n').next().unwrap();
    json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
}

pub fn range(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |position: &Value| {
        let lines = text
            .split_inclusive('\n')
            .take(position["line"].as_u64().unwrap() as usize);
        let start: usize = lines.map(str::len).sum();
        let units = text[start..]
            .encode_utf16()
            .take(position["character"].as_u64().unwrap() as usize);
        start + String::from_utf16(&Vec::from_iter(units)).unwrap().len()
    };
    offset(&range["start"])..offset(&range["end"])
}

pub struct Editor {
    pub server: LanguageServer,
    pub folder: Folder,
    /// The latest of each file, by URI.
    pub diagnostics: BTreeMap<String, Vec<Value>>,
    /// The messages that the server has asked to have shown.
    pub shown: Vec<String>,
    /// The file and the offset of the cursor.
    pub cursor: (String, usize),
}

impl Editor {
    /// An editor that has opened nothing yet.
    pub fn with_files(files: &[(&str, &str)]) -> Editor {
        let mut editor = Editor {
            server: LanguageServer::default(),
            folder: Folder::default(),
            diagnostics: BTreeMap::new(),
            shown: Vec::new(),
            cursor: (MAIN.into(), 0),
        };
        for &(name, text) in files {
            if let Some(offset) = text.find(CURSOR) {
                editor.cursor = (name.into(), offset);
            }
            editor
                .folder
                .0
                .insert(name.into(), text.replace(CURSOR, ""));
        }
        let capabilities = json!({ "textDocument": { "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } } });
        editor
            .request("initialize", json!({ "capabilities": capabilities }))
            .unwrap();
        editor
    }

    /// As the studio does, it opens only the main file.
    pub fn of_world(files: &[(&str, &str)]) -> Editor {
        let mut editor = Editor::with_files(files);
        editor.open(MAIN, "advent");
        editor
    }

    pub fn of_text(text: &str) -> Editor {
        Editor::of_world(&[(MAIN, text)])
    }

    pub fn send(&mut self, message: Value) -> Vec<Value> {
        let outgoing = self.server.handle(message, &self.folder);
        for message in &outgoing {
            let params = &message["params"];
            if message["method"] == "textDocument/publishDiagnostics" {
                let diagnostics = params["diagnostics"].as_array().unwrap().clone();
                self.diagnostics
                    .insert(params["uri"].as_str().unwrap().into(), diagnostics);
            } else if message["method"] == "window/showMessage" {
                self.shown.push(params["message"].as_str().unwrap().into());
            }
        }
        outgoing
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": format!("textDocument/{method}"), "params": params }));
    }

    /// The result, or the message of the error.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        let mut response = self
            .send(json!({ "id": 1, "method": method, "params": params }))
            .pop()
            .unwrap();
        match response["error"]["message"].as_str() {
            Some(message) => Err(message.into()),
            None => Ok(response["result"].take()),
        }
    }

    pub fn open(&mut self, name: &str, language: &str) {
        let document = json!({ "uri": uri(name), "languageId": language, "version": 1, "text": self.folder.0[name] });
        self.notify("didOpen", json!({ "textDocument": document }));
    }

    /// Tells the server of the present text of an open file.
    pub fn sync(&mut self, name: &str) {
        let changes = json!([{ "text": self.folder.0[name] }]);
        self.notify(
            "didChange",
            json!({ "textDocument": { "uri": uri(name) }, "contentChanges": changes }),
        );
    }

    /// Puts the cursor where `marked` has it, at the first place in the main file that matches.
    pub fn go_to(&mut self, marked: &str) -> &mut Editor {
        let start = self.folder.0[MAIN]
            .find(&marked.replace(CURSOR, ""))
            .unwrap();
        self.cursor = (MAIN.into(), start + marked.find(CURSOR).unwrap());
        self
    }

    /// Makes a request about the cursor, with `params` besides.
    pub fn ask(&mut self, method: &str, mut params: Value) -> Result<Value, String> {
        let (name, offset) = &self.cursor;
        let position = position(&self.folder.0[name], *offset);
        params["textDocument"] = json!({ "uri": uri(name) });
        if params["range"].is_null() {
            params["range"] = json!({ "start": position, "end": position });
        }
        params["position"] = position;
        self.request(&format!("textDocument/{method}"), params)
    }

    pub fn list(&mut self, method: &str) -> Vec<Value> {
        self.ask(method, json!({}))
            .unwrap()
            .as_array()
            .cloned()
            .unwrap_or_default()
    }

    pub fn text_at(&self, name: &str, place: &Value) -> &str {
        let text = &self.folder.0[name];
        &text[range(text, place)]
    }

    pub fn problems(&self, name: &str) -> &[Value] {
        &self.diagnostics[&uri(name)]
    }
}
