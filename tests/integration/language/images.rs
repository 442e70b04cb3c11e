//! Images, and the pictures of rooms.

use advent::{Event, Game, World};

use crate::common::{PNG, advent_in, files_in_page, folder_with, play};

const COVE: &str = r#"
    world = { title = "Test", start = "beach" }
    pictures.Cove = { file = "art/cove.png", alt = "A cove\n  at \u001b{dusk}." }
    pictures.border = { file = "./art/cove.png", alt = "" }
    rooms.beach = { picture = "cove", description = "Sand." }
    rules = [{ on = "jump", do = 'say "Up."; show border; show cove' }]
"#;

#[test]
fn an_image_is_an_event_and_its_type_is_told_by_its_contents() {
    let files: [(&[u8], &str); 4] = [
        (PNG, "image/png"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01", "image/jpeg"),
        (b"GIF89a\x01\0\x01\0\0\0\0", "image/gif"),
        (b"RIFF\x1a\0\0\0WEBPVP8L", "image/webp"),
    ];
    for (bytes, media_type) in files {
        let world = World::from_files("test.toml", COVE.into(), |_| Ok(bytes.into())).unwrap();
        let (_, opening) = Game::new(&world, 0);
        let [Event::Heading(_), Event::Image(image), Event::Text { .. }] = opening.events() else {
            panic!("{opening:?}");
        };
        assert_eq!(
            (&*image.id, &*image.alt, image.media_type, &*image.bytes),
            ("cove", "A cove at {dusk}.", media_type, bytes)
        );
    }
}

#[test]
fn pipes_and_transcripts_show_its_words_and_check_has_no_warning() {
    let folder = folder_with(&[("game.toml", COVE.as_bytes()), ("art/cove.png", PNG)]);
    let run = |arguments: &[&str]| advent_in(folder.path(), arguments, b"jump\n");
    assert_eq!(
        run(&["game.toml", "--record", "game.transcript"]).stdout,
        "Beach\nA cove at {dusk}.\nSand.\n\n> jump\nUp.\nA cove at {dusk}.\n\n> \n"
    );
    assert_eq!(run(&["test", "game.toml"]).status, Some(0));
    let checked = advent::tools::check("game.toml", COVE.into(), |_| Ok(PNG.into()));
    assert!(checked.findings.is_empty(), "{:?}", checked.findings);
}

#[test]
fn a_page_holds_each_file_once() {
    let folder = folder_with(&[("game.toml", COVE.as_bytes()), ("art/cove.png", PNG)]);
    let page = advent_in(folder.path(), &["export", "game.toml"], b"").stdout;
    let image = r#"<img data-file="art/cove.png" data-pictures="cove border" src="data:image/png;base64,iVBORw0KGgoAAAANSUhEUg==" alt="">"#;
    assert!(page.contains(&format!("<template id=\"images\">{image}</template>")));
    assert_eq!(
        files_in_page(&page),
        serde_json::json!([["game.toml", COVE]])
    );
}

#[test]
fn an_image_is_found_beside_the_file_that_names_it_or_else_at_the_top() {
    let main = "world = { title = 'Test', start = 'hall', include = 'part/hall.toml' }";
    let part = "rooms.hall.on_enter = 'show near; show far'
        pictures.near = { file = 'near.png', alt = 'Near.' }
        pictures.far = { file = 'far.png', alt = 'Far.' }";
    let folder = folder_with(&[
        ("game.toml", main.as_bytes()),
        ("part/hall.toml", part.as_bytes()),
        ("part/near.png", PNG),
        ("near.png", b"not this one"),
        ("far.png", PNG),
    ]);
    let run = advent_in(folder.path(), &["game.toml", "--json"], b"");
    assert_eq!(run.json_lines()[0]["text"], "Hall\nNear.\nFar.");
}

#[test]
fn a_room_takes_its_picture_from_its_kind_and_shows_it_only_when_it_is_seen() {
    play(
        r#"
        pictures = { waves = "~ ~", sun = " O" }
        kinds.shore.picture = "waves"
        rooms.hall = { kind = "shore", exits.north = "dune" }
        rooms.dune = { kind = "shore", picture = "sun", exits.north = "hut" }
        rooms.hut = { kind = "shore", picture = "", exits.north = "cave" }
        rooms.cave = { kind = "shore", dark = true }
        messages.darkness = "Dark."
        "#,
    )
    .does("look", "Hall\n~ ~")
    .does("north", "Dune\n O")
    .does("north", "Hut")
    .does("north", "Darkness\nDark.");
}

#[test]
fn a_cell_has_its_own_picture_or_else_its_boards() {
    let mut game = play(
        r#"
        pictures = { waves = "~ ~", sun = " O" }
        boards.hall = { map = "ab", picture = "waves", legend = { a.start = true, b.picture = "sun" } }
        "#,
    );
    assert!(game.said.ends_with("Hall\n~ ~"), "{}", game.said);
    assert!(game.after(&["east"]).said.ends_with("Hall\n O"));
}
