//! The documents that the editor has open, and the worlds that they belong to.

use std::collections::BTreeMap;

use super::Files;
use super::project::{Project, folder_of};
use super::protocol::{path_of, uri_of};
use super::source_file::SourceFile;
use super::toml::Tree;
use crate::source::{decode, header};

/// How many folders are searched for the main file of an included one, from its own upwards.
const FOLDERS_SEARCHED: usize = 8;

struct OpenDocument {
    uri: String,
    text: String,
    version: Option<i64>,
    /// Whether the editor says that it is part of a world, whatever it holds.
    is_a_world: bool,
}

#[derive(Default)]
pub struct Workspace {
    /// By path.
    documents: BTreeMap<String, OpenDocument>,
    /// The worlds that have a file open.
    pub projects: Vec<Project>,
}

/// The editor's text of the open documents, laid over the other files.
pub struct Overlay<'a> {
    documents: &'a BTreeMap<String, OpenDocument>,
    files: &'a dyn Files,
    /// Texts that stand in for files, by path, to try an edit out.
    pub trial: BTreeMap<String, String>,
}

impl Overlay<'_> {
    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.in_memory(path)
            .map_or_else(|| self.files.read(path), Ok)
    }

    /// Reads a file that the world in `folder` names.
    pub fn read_inside(&self, folder: &str, name: &str) -> Result<Vec<u8>, String> {
        let in_memory = self.in_memory(&format!("{folder}{name}"));
        in_memory.map_or_else(|| self.files.read_inside(folder, name), Ok)
    }

    fn in_memory(&self, path: &str) -> Option<Vec<u8>> {
        let open = || Some(&self.documents.get(path)?.text);
        Some(self.trial.get(path).or_else(open)?.clone().into())
    }

    /// An open document keeps the editor's own spelling of its URI.
    pub fn uri(&self, path: &str) -> String {
        let document = self.documents.get(path);
        document.map_or_else(|| uri_of(path), |document| document.uri.clone())
    }

    /// The world in a folder at or above `path` that includes it.
    fn world_including(&self, path: &str) -> Option<Project> {
        let folders = path.rmatch_indices('/').take(FOLDERS_SEARCHED);
        folders
            .flat_map(|(end, _)| self.files.list(&path[..end.max(1)]))
            .filter(|other| other != path && other.to_lowercase().ends_with(".toml"))
            .filter(|other| path.starts_with(folder_of(other)) && self.includes_files(other))
            .map(|main| Project::load(&main, self))
            .find(|project| project.file(path).is_some())
    }

    fn includes_files(&self, path: &str) -> bool {
        let tree = Tree::parse(&decode(self.read(path).unwrap_or_default()));
        is_main(&tree) && tree.find(&["world", "include"]).is_some()
    }
}

/// Each change gives the URIs of the files whose diagnostics it may have changed.
impl Workspace {
    pub fn open(
        &mut self,
        uri: &str,
        text: &str,
        version: Option<i64>,
        is_a_world: bool,
        files: &dyn Files,
    ) -> Vec<String> {
        let path = path_of(uri);
        let document = OpenDocument {
            uri: uri.into(),
            text: text.into(),
            version,
            is_a_world,
        };
        self.documents.insert(path.clone(), document);
        let mut affected = self.recompile(|project| project.depends_on(&path), files);
        affected.extend(self.adopt(&path, true, files));
        affected
    }

    pub fn change(
        &mut self,
        uri: &str,
        text: &str,
        version: Option<i64>,
        files: &dyn Files,
    ) -> Vec<String> {
        let path = path_of(uri);
        let Some(document) = self.documents.get_mut(&path) else {
            return Vec::new();
        };
        document.text = text.into();
        document.version = version;
        let mut affected = self.recompile(|project| project.depends_on(&path), files);
        affected.extend(self.adopt(&path, false, files));
        affected
    }

    pub fn close(&mut self, uri: &str, files: &dyn Files) -> Vec<String> {
        let path = path_of(uri);
        self.documents.remove(&path);
        self.recompile(|project| project.depends_on(&path), files)
    }

    /// Reads everything again, because files have changed outside the editor.
    pub fn reload(&mut self, files: &dyn Files) -> Vec<String> {
        let mut affected = self.recompile(|_| true, files);
        for path in Vec::from_iter(self.documents.keys().cloned()) {
            affected.extend(self.adopt(&path, true, files));
        }
        affected
    }

    /// Reloads if a file has changed outside the editor without a word from it.
    pub fn catch_up(&mut self, files: &dyn Files) -> Vec<String> {
        let overlay = self.overlay(files);
        let is_current = |file: &SourceFile| {
            overlay
                .read(&file.path)
                .is_ok_and(|bytes| file.is_written_as(bytes))
        };
        if self
            .projects
            .iter()
            .flat_map(|project| &project.files)
            .all(is_current)
        {
            return Vec::new();
        }
        self.reload(files)
    }

    pub fn find(&self, path: &str) -> Option<(&Project, &SourceFile)> {
        self.projects
            .iter()
            .find_map(|project| Some((project, project.file(path)?)))
    }

    pub fn version(&self, path: &str) -> Option<i64> {
        self.documents.get(path)?.version
    }

    pub fn overlay<'a>(&'a self, files: &'a dyn Files) -> Overlay<'a> {
        Overlay {
            documents: &self.documents,
            files,
            trial: BTreeMap::new(),
        }
    }

    /// Compiles the stale worlds again, and forgets those that have no file open.
    fn recompile(&mut self, is_stale: impl Fn(&Project) -> bool, files: &dyn Files) -> Vec<String> {
        let mut affected = Vec::new();
        let stale = Vec::from_iter(self.projects.extract_if(.., |project| is_stale(project)));
        for old in stale {
            affected.extend(uris(&old));
            if old
                .files
                .iter()
                .any(|file| self.documents.contains_key(&file.path))
            {
                let project = Project::load(&old.main().path, &self.overlay(files));
                affected.extend(self.add(project));
            }
        }
        affected
    }

    /// Finds a world for an open document that has none. One that is no part of a world is left alone.
    fn adopt(&mut self, path: &str, may_search: bool, files: &dyn Files) -> Vec<String> {
        let Some(document) = self
            .documents
            .get(path)
            .filter(|_| self.find(path).is_none())
        else {
            return Vec::new();
        };
        let overlay = self.overlay(files);
        let tree = Tree::parse(&decode(document.text.clone().into()));
        if may_search
            && !is_main(&tree)
            && let Some(project) = overlay.world_including(path)
        {
            return self.add(project);
        }
        if document.is_a_world || is_main(&tree) || tree.find(&["rooms"]).is_some() {
            let project = Project::load(path, &overlay);
            return self.add(project);
        }
        Vec::new()
    }

    /// A file that was taken for a world by itself stops being one when another includes it.
    fn add(&mut self, project: Project) -> Vec<String> {
        let mut affected = uris(&project);
        let is_absorbed = |other: &mut Project| project.file(&other.main().path).is_some();
        for absorbed in self.projects.extract_if(.., is_absorbed) {
            affected.extend(uris(&absorbed));
        }
        if self.find(&project.main().path).is_none() {
            self.projects.push(project);
        }
        affected
    }
}

fn uris(project: &Project) -> Vec<String> {
    project.files.iter().map(|file| file.uri.clone()).collect()
}

fn is_main(tree: &Tree) -> bool {
    header::MAIN_KEYS
        .iter()
        .any(|key| tree.find(&["world", key]).is_some())
}
