//! What a page tells catalogues, search engines and previews of links about its game.

use uuid::Uuid;

use crate::diagnostic::printable;
use crate::world::Settings;

/// The namespace of the identifiers that are made from ids. Published games are known by them, so it must never change.
const NAMESPACE: Uuid = Uuid::from_u128(0x6f1c2b0e_7d54_4a39_9c68_ad7e47f1d0b3);

/// The attributes by which the Treaty of Babel's tools find a page's IFID.
const BABEL: &str =
    r#"prefix="ifiction: http://babel.ifarchive.org/protocol/iFiction/" property="ifiction:ifid""#;

pub fn meta_elements(settings: &Settings) -> String {
    let ifid = ifid(&settings.id);
    let (author, blurb) = (settings.author.as_deref(), settings.blurb.as_deref());
    let contents = [
        (BABEL, Some(ifid.as_str())),
        (r#"name="author""#, author),
        (r#"name="description""#, blurb),
        (r#"property="og:type""#, Some("website")),
        (r#"property="og:title""#, Some(settings.title.as_str())),
        (r#"property="og:description""#, blurb),
    ];
    let mut elements = Vec::new();
    for (attributes, content) in contents {
        if let Some(content) = content {
            let content = escape(content);
            elements.push(format!(r#"<meta {attributes} content="{content}">"#));
        }
    }
    elements.join("\n")
}

/// The game's identifier under the Treaty of Babel: its id if that is a UUID, and otherwise a UUID made from the id.
fn ifid(id: &str) -> String {
    // The id is as saves know it, with spaces where its hyphens were.
    Uuid::try_parse(&id.replace(' ', "-"))
        .unwrap_or_else(|_| Uuid::new_v5(&NAMESPACE, id.as_bytes()))
        .to_string()
        .to_uppercase()
}

/// A world's words as the text of an element or of an attribute.
pub fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('"', "&quot;")
}
