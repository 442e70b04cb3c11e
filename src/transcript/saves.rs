//! Saves that a transcript brings with it, each in a comment: `% save NAME JSON`.

use super::Exchange;

impl Exchange {
    /// Makes the save `json` available under `name`, from this exchange on.
    #[cfg(feature = "cli")]
    pub fn provide_save(&mut self, name: &str, json: &str) {
        // JSON has no line break inside a string, so the layout between its values can simply go.
        let one_line: String = json.lines().map(str::trim).collect();
        self.comments.push(format!("save {name} {one_line}"));
    }

    /// The names and texts of the saves that this exchange provides.
    pub fn provided_saves(&self) -> impl Iterator<Item = (&str, &str)> {
        let saves = self
            .comments
            .iter()
            .filter_map(|comment| comment.strip_prefix("save ")?.split_once(' '));
        saves.filter(|(_, json)| json.starts_with('{'))
    }
}
