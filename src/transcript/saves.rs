//! Saves that a transcript brings with it, each in a comment: `% save NAME JSON`.

use super::exchange::Exchange;

/// JSON has no line break inside a string, so the layout between its values can simply go, and so can a byte-order mark.
pub fn on_one_line(json: &str) -> String {
    let json = json.trim_start_matches('\u{feff}');
    json.lines().map(str::trim).collect()
}

impl Exchange {
    /// Makes the save `json` available under `name`, from this exchange on.
    pub fn provide_save(&mut self, name: &str, json: &str) {
        self.comments
            .push(format!("save {name} {}", on_one_line(json)));
    }

    /// The names and texts of the saves that this exchange provides.
    #[cfg(feature = "tools")]
    pub fn provided_saves(&self) -> impl Iterator<Item = (&str, &str)> {
        let saves = self
            .comments
            .iter()
            .filter_map(|comment| comment.strip_prefix("save ")?.split_once(' '));
        saves.filter(|(_, json)| json.starts_with('{'))
    }
}
