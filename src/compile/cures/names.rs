//! Unknown names: typos, and what a thing is called where its id is wanted.

use crate::diagnostic::{Diagnostic, Fix, Problem, Sources, Span, closest};
use crate::source::{Documents, Text, hints};
use crate::world::words::phrase;

const WORDS_FOR_THE_PLAYER: [&str; 7] =
    ["inventory", "me", "you", "self", "hand", "hands", "carried"];

/// Tells the id of what has been called by its name, and gives an edit for that and for each typo.
pub fn cure(diagnostics: &mut [Diagnostic], documents: &Documents, sources: &Sources) {
    for diagnostic in diagnostics.iter_mut().filter(|found| found.fix.is_none()) {
        let (Problem::Unknown { name, .. } | Problem::UnknownKey(name)) = &diagnostic.problem
        else {
            continue;
        };
        let is_a_key = matches!(diagnostic.problem, Problem::UnknownKey(_));
        let suggested = diagnostic.hint.as_deref().and_then(suggested_word);
        let is_a_typo = suggested.is_some_and(|word| is_a_slip_for(&name.replace(' ', "_"), word));
        let is_a_synonym = is_a_key && hints::synonym_of(name) == suggested;
        let mut cure = suggested
            .filter(|_| is_a_typo || is_a_synonym)
            .map(String::from);
        if let Some(id) = id_of_name(name, documents).filter(|_| !is_a_key && cure.is_none()) {
            diagnostic.hint = Some(format!(
                "that is what the player reads; here, write its id, `{id}`"
            ));
            cure = Some(id.into());
        }
        let is_a_holder = matches!(
            diagnostic.problem,
            Problem::Unknown {
                kind: "room or holder",
                ..
            }
        );
        if is_a_holder && cure.is_none() && WORDS_FOR_THE_PLAYER.contains(&&*phrase(name)) {
            diagnostic.hint = Some("for what the player carries, write `\"player\"`".into());
            cure = Some("player".into());
        }
        let start = sources.text(diagnostic.span).find(name.as_str());
        if let (Some(text), Some(start)) = (cure, start) {
            let span = Span::new(diagnostic.span.start, start..start + name.len());
            diagnostic.fix = Some(Fix { span, text }.into());
        }
    }
}

/// The word in a hint that [`did_you_mean`](crate::diagnostic::did_you_mean) has made.
fn suggested_word(hint: &str) -> Option<&str> {
    hint.strip_prefix("did you mean `")?.strip_suffix("`?")
}

/// "unlocked" is near to "locked", but is no slip for it.
fn is_a_slip_for(written: &str, word: &str) -> bool {
    let is_alike =
        strsim::osa_distance(written, word) < 2 || written.chars().next() == word.chars().next();
    is_alike && closest(written, [word]).is_some()
}

/// The id of the only room or thing that has this `name`, or has it among its `words`.
pub fn id_of_name<'d>(name: &str, documents: &'d Documents) -> Option<&'d str> {
    let bare = |name: &str| {
        let name = phrase(name);
        name.strip_prefix("the ").unwrap_or(&name).to_string()
    };
    let wanted = bare(name);
    let mut ids = Vec::new();
    let mut note = |id: &'d Text, name: &Option<Text>, words: &[Text]| {
        if name.iter().chain(words).any(|own| bare(own) == wanted) && phrase(id) != wanted {
            ids.push(id.as_str());
        }
    };
    for file in &documents.world {
        file.rooms
            .iter()
            .for_each(|(id, room)| note(id, &room.name, &room.words));
        let items = file
            .items
            .iter()
            .chain(file.doors.iter())
            .map(|(id, item)| (id, &item.thing));
        for (id, thing) in items.chain(file.npcs.iter().map(|(id, npc)| (id, &npc.thing))) {
            note(id, &thing.name, &thing.words);
        }
    }
    match ids[..] {
        [id] => Some(id),
        _ => None,
    }
}
