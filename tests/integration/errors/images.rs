//! Mistakes in images, and in the files that they name.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::rejection::rejects;
use crate::common::{PNG, advent_in, folder_with};

const HEADER: &str = "world = { title = 'Test', start = 'hall' }\nrooms.hall = {}\n";

/// Checks the whole error for a world in `folder` whose one image is `file`.
#[track_caller]
fn rejects_file(folder: &Path, file: &str, problem: &str) {
    let world = format!("{HEADER}[pictures.cove]\nalt = 'A cove.'\nfile = '{file}'\n");
    std::fs::write(folder.join("test.toml"), world).unwrap();
    let run = advent_in(folder, &["test.toml"], b"");
    let carets = "^".repeat(file.len() + 2);
    assert_eq!(
        run.stderr.trim_end(),
        format!(
            "error: {problem}\n --> test.toml:5:8\n  |\n5 | file = '{file}'\n  |        {carets}"
        )
    );
    assert_eq!(run.status, Some(1));
}

fn write_png(path: &Path, bytes: u64) {
    let mut file = File::create(path).unwrap();
    file.write_all(PNG).unwrap();
    file.set_len(bytes).unwrap();
}

#[test]
fn a_file_that_is_missing_or_is_no_image() {
    let folder = folder_with(&[
        ("art/cove.png", b"<svg xmlns='http://www.w3.org/2000/svg'/>"),
        ("empty.gif", b""),
    ]);
    let folder = folder.path();
    rejects_file(
        folder,
        "bay.png",
        "cannot read `bay.png`: no such file or directory",
    );
    rejects_file(folder, "art", "cannot read `art`: it is not a regular file");
    for file in ["art/cove.png", "empty.gif", "test.toml"] {
        rejects_file(
            folder,
            file,
            &format!("`{file}` is not a PNG, JPEG, GIF or WebP image"),
        );
    }
}

#[test]
fn a_file_outside_the_folder() {
    let top = folder_with(&[("out.png", PNG), ("game/test.toml", b"")]);
    let folder = top.path().join("game");
    for file in [
        "../out.png",
        "art/../../out.png",
        "..\\out.png",
        "/out.png",
        "C:\\out.png",
    ] {
        rejects_file(
            &folder,
            file,
            &format!("`{file}` is outside the world's folder"),
        );
    }
    #[cfg(unix)]
    for (link, target, file) in [
        ("in.png", "../out.png", "in.png"),
        ("up", "..", "up/out.png"),
    ] {
        std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
        let reason = "it is a link that leads outside the world's folder";
        rejects_file(&folder, file, &format!("cannot read `{file}`: {reason}"));
    }
}

#[test]
fn an_image_that_is_too_large() {
    let folder = folder_with(&[]);
    write_png(&folder.path().join("big.png"), (8 << 20) + 1);
    rejects_file(
        folder.path(),
        "big.png",
        "`big.png` is over the limit of 8 MiB for an image",
    );
}

#[test]
fn images_that_are_too_large_together() {
    let folder = folder_with(&[]);
    let mut world = HEADER.to_string();
    for name in ["a", "b", "c", "d", "e", "f"] {
        write_png(&folder.path().join(name), 8 << 20);
        world += &format!("pictures.{name} = {{ file = '{name}', alt = '' }}\n");
    }
    std::fs::write(folder.path().join("test.toml"), world).unwrap();
    assert_eq!(
        advent_in(folder.path(), &["test.toml"], b"")
            .stderr
            .trim_end(),
        "error: the world's images are over the limit of 32 MiB in all
 --> test.toml:7:23
  |
7 | pictures.e = { file = 'e', alt = '' }
  |                       ^^^"
    );
}

#[test]
fn an_image_without_its_keys() {
    rejects(
        "pictures.cove = {}",
        r#"
error: an image needs `file`
 --> test.toml:1:17
  |
1 | pictures.cove = {}
  |                 ^^

error: an image needs `alt`
 --> test.toml:1:17
  |
1 | pictures.cove = {}
  |                 ^^
  |
  = help: say what it shows, for players who cannot see it; `alt = ""` is for mere decoration

2 errors."#,
    );
}

#[test]
fn a_rooms_picture_that_is_not_declared() {
    rejects(
        "pictures.cove = '~'\nrooms.bay.picture = 'cave'",
        r#"
error: there is no picture called `cave`
 --> test.toml:2:21
  |
2 | rooms.bay.picture = 'cave'
  |                     ^^^^^^
  |
  = help: did you mean `cove`?"#,
    );
}
