//! Goes to a name's declaration, and lists its uses.

use serde_json::Value;

use super::Request;
use super::project::folder_of;
use super::protocol::Reply;
use crate::source::resolve_path;

pub fn definition(request: &Request) -> Reply {
    let Request { project, file, .. } = request;
    let index = project.index();
    let Some(occurrence) = index.at(file, request.offset()?) else {
        return included_file(request);
    };
    let declarations = index.declarations(&occurrence.name).iter();
    Ok(declarations
        .map(|declared| project.files[declared.file].location(&declared.range))
        .collect())
}

/// The top of the file that an entry of `include` names.
fn included_file(request: &Request) -> Reply {
    let Request { project, file, .. } = request;
    let scalar = file.tree().scalar_at(request.offset()?);
    let entry = scalar.filter(|scalar| {
        file.field(scalar.node)
            .is_some_and(|field| field.key == "include")
    });
    let included = entry.and_then(|entry| {
        let name = file.texts(entry.node).pop()?;
        let beside = folder_of(project.short_path(file));
        let candidates = [beside, ""]
            .into_iter()
            .filter_map(|folder| resolve_path(folder, &name));
        let mut found = candidates.filter_map(|path| {
            project
                .files
                .iter()
                .find(|other| project.short_path(other) == path)
        });
        found.next()
    });
    Ok(included.map_or(Value::Null, |included| {
        vec![included.location(&(0..0))].into()
    }))
}

pub fn references(request: &Request) -> Reply {
    let Request {
        project,
        file,
        params,
        ..
    } = request;
    let index = project.index();
    let Some(wanted) = index.at(file, request.offset()?) else {
        return Ok(Value::Null);
    };
    let includes_declarations = params["context"]["includeDeclaration"] != false;
    let mut locations = Vec::new();
    for file in &project.files {
        for occurrence in index.in_file(file) {
            if occurrence.name == wanted.name
                && (includes_declarations || occurrence.declares.is_none())
            {
                locations.push(file.location(&occurrence.range));
            }
        }
    }
    Ok(locations.into())
}
