//! The table that declares a picture, and the reading of the image files that it names.

use std::sync::Arc;

use imagesize::ImageType;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::files::resolve;
use super::{Documents, Located, ReadFile, Text};
use crate::diagnostic::{Problem, Report, Span, limits};

/// Text art, or a table for an image.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Picture {
    Text(Text),
    Table(Located<ImageTable>),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct ImageTable {
    /// A PNG, JPEG, GIF or WebP file inside the world's folder. It is found in the same way as an included file, and
    /// its first bytes tell its type.
    ///
    /// Example: `file = "art/cove.png"`
    pub file: Option<Text>,
    /// Plain words, with no tags, that stand for the image at a terminal, in pipes and transcripts, and for a screen
    /// reader. Use `""` if it is only decoration.
    ///
    /// Example: `alt = "A cove at dusk."`
    pub alt: Option<Text>,
    /// What [`read_images`] found in the file.
    #[serde(skip)]
    pub contents: ImageFile,
}

#[derive(Clone, Debug, Default)]
pub struct ImageFile {
    pub media_type: &'static str,
    pub bytes: Arc<[u8]>,
}

/// The media type of a file with these contents, if it is an image that a world can show.
pub fn image_type(bytes: &[u8]) -> Option<&'static str> {
    match imagesize::image_type(bytes).ok()? {
        ImageType::Png => Some("image/png"),
        ImageType::Jpeg => Some("image/jpeg"),
        ImageType::Gif => Some("image/gif"),
        ImageType::Webp => Some("image/webp"),
        _ => None,
    }
}

/// Fills in the `contents` of each image. It stops once the files that it has read are past their limit.
pub fn read_images(documents: &mut Documents, read: ReadFile, report: &mut Report) {
    let mut reader = ImageReader {
        read,
        files: FxHashMap::default(),
        total_bytes: 0,
    };
    for document in &mut documents.world {
        for (_, picture) in &mut document.pictures.0 {
            let Picture::Table(Located { value: image, .. }) = picture else {
                continue;
            };
            let Some(path) = image
                .file
                .as_ref()
                .filter(|path| path.span != Span::STAND_IN)
            else {
                continue;
            };
            match reader.find(path, &document.folder) {
                Ok(contents) => image.contents = contents,
                Err(problem) => report.add(problem.at(path.span)),
            }
            if reader.total_bytes > limits::ALL_IMAGE_BYTES || report.is_full() {
                return;
            }
        }
    }
}

struct ImageReader<'a> {
    read: ReadFile<'a>,
    /// The images so far, by their path within the world's folder. Pictures that name one file share its bytes.
    files: FxHashMap<String, ImageFile>,
    total_bytes: usize,
}

impl ImageReader<'_> {
    /// Reads an image from `beside` the file that names it, or else from the top of the world's folder.
    fn find(&mut self, path: &str, beside: &str) -> Result<ImageFile, Problem> {
        let mut problem = Problem::OutsideFolder(path.into());
        let candidates = [resolve(beside, path), resolve("", path)];
        for name in candidates.into_iter().flatten() {
            if let Some(file) = self.files.get(&name) {
                return Ok(file.clone());
            }
            match (self.read)(&name) {
                Ok(bytes) => {
                    let file = self.check(path, bytes)?;
                    self.files.insert(name, file.clone());
                    return Ok(file);
                }
                Err(reason) => {
                    let name = path.into();
                    problem = Problem::Unreadable { name, reason };
                }
            }
        }
        Err(problem)
    }

    fn check(&mut self, path: &str, bytes: Vec<u8>) -> Result<ImageFile, Problem> {
        self.total_bytes += bytes.len();
        let media_type = image_type(&bytes).ok_or_else(|| Problem::NotAnImage(path.into()))?;
        if bytes.len() > limits::IMAGE_BYTES {
            return Err(Problem::ImageTooLarge(path.into()));
        }
        if self.total_bytes > limits::ALL_IMAGE_BYTES {
            return Err(Problem::ImagesTooLarge);
        }
        let bytes = bytes.into();
        Ok(ImageFile { media_type, bytes })
    }
}
