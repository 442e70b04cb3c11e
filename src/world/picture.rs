//! What `[pictures]` declares.

use std::sync::Arc;

#[derive(Debug)]
pub enum Picture {
    /// Text whose layout is kept.
    Art(String),
    Image(Arc<Image>),
}

/// A picture from an image file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Image {
    /// Its id under `[pictures]`, in lower case.
    pub id: String,
    /// The words that stand for it where it cannot be shown. They are empty if it is only decoration.
    pub alt: String,
    /// `image/png`, `image/jpeg`, `image/gif` or `image/webp`.
    pub media_type: &'static str,
    /// The file's contents. Only their start has been checked.
    pub bytes: Arc<[u8]>,
}
