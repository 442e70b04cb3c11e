//! Data as the text of an attribute, for `web/page/unpack.js` to read.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

pub fn pack(text: &str) -> String {
    attribute_text(&gzip(text))
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    // Writing to memory cannot fail.
    encoder
        .write_all(text.as_bytes())
        .and_then(|()| encoder.finish())
        .unwrap_or_default()
}

/// Encodes `bytes` in Z85, which adds a quarter to their size where base64 adds a third.
/// The only Z85 digit that is special in a quoted attribute is `&`, so `~` takes its place.
pub fn attribute_text(bytes: &[u8]) -> String {
    z85::encode(bytes).replace('&', "~")
}
