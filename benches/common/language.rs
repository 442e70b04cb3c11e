//! Worlds that use one part of the language on a large scale.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// To add to a world: in a room of their own, `scale` times 50 kinds nested 20 deep, 1,000 copies and 500 rules on kinds.
pub fn kinds(scale: usize) -> String {
    const DEPTH: usize = 20;
    let count = 50 * scale;
    let mut text = String::from("[rooms.vault]\n");
    for kind in 0..count {
        text += &format!("[kinds.kind{kind}]\nwords = \"sort{kind}\"\nprops.mark{kind} = 0\n");
        if kind % DEPTH > 0 {
            text += &format!("kind = \"kind{}\"\n", kind - 1);
        }
        text +=
            &format!("[items.relic{kind}]\nkind = \"kind{kind}\"\nin = \"vault\"\ncopies = 20\n");
        for rule in 0..10 {
            let verb = ["take", "examine", "drop"][rule % 3];
            text += &format!(
                "[[rules]]\non = \"{verb} kind{kind}\"\nwhen = \"noun.mark{kind} == {rule}\"\nsay = \"It hums.\"\n"
            );
        }
    }
    text
}

/// A world of one room, with someone who has `count` topics.
pub fn topics(count: usize) -> String {
    let topic =
        |number| format!("  {{ words = \"matter{number}\", say = \"Answer {number}.\" }},\n");
    format!(
        "[world]\ntitle = \"Talk\"\nstart = \"hall\"\n[rooms.hall]\n[npcs.sage]\nin = \"hall\"\ntopics = [\n{}]\n",
        (0..count).map(topic).collect::<String>()
    )
}

/// To add to a grid of so many `rooms`: NPCs who each walk for ever among four of them, which are spread over the grid.
pub fn errands(npcs: usize, rooms: usize) -> String {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut text = String::new();
    for npc in 0..npcs {
        let [start, stops @ ..] = [(); 5].map(|()| chance.random_range(0..rooms));
        let steps = stops
            .map(|room| format!("{{ go = \"room{room}\" }}"))
            .join(", ");
        text += &format!(
            "[npcs.porter{npc}]\nin = \"room{start}\"\nschedule_repeats = true\nschedule = [{steps}]\n"
        );
    }
    text
}
