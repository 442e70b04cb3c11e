//! Checks that the real binary turns a world down, and in just what words.

use crate::common::advent_in;

/// `source` gets a `[world]` and a hall below it, unless it has a `[world]` of its own.
#[track_caller]
pub fn rejects(source: &str, message: &str) {
    let header = "\n[world]\ntitle = \"Test\"\nstart = \"hall\"\n[rooms.hall]\n";
    rejects_exactly(
        &format!(
            "{source}{}",
            if source.contains("[world]") {
                ""
            } else {
                header
            }
        ),
        message,
    );
}

#[track_caller]
pub fn rejects_exactly(source: &str, message: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("test.toml"), source).unwrap();
    let run = advent_in(folder.path(), &["test.toml"], b"");
    assert!(
        run.stderr.trim() == message.trim(),
        "expected:{message}\n\nfound:\n{}",
        run.stderr
    );
    assert_eq!((run.status, run.stdout.as_str()), (Some(1), ""));
}
