//! Random small worlds that mix every kind of thing that the solver must follow.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Each is a part of a world. `@` stands for any room, `?` for a condition, `!` for a statement, and so `≠` for `!=`.
const PARTS: [&str; 24] = [
    "[doors.gate]\nbetween = ['r0', 'r1']\nlocked = true\nkey = 'key'",
    "[doors.hatch]\nbetween = ['r1', 'r2']",
    "[items.bag]\nin = '@'\ncontainer = true\nopenable = true",
    "[items.chest]\nin = '@'\ncontainer = true\nfixed = true\nlocked = true\nkey = 'key'",
    "[items.lamp]\nin = '@'\nlight = true\nswitchable = true",
    "[items.torch]\nin = 'player'\nlight = true\nswitchable = true\nprops.fuel = { start = 2, min = 0, max = 2 }\n[[events]]\nwhen = 'torch.on'\ndo = 'torch.fuel -= 1; if torch.fuel == 0 { torch.on = false }'\n[[rules]]\non = 'switch_on torch'\nwhen = 'torch.fuel == 0'\nrefuse = 'No.'",
    "[items.cake]\nin = '@'\nedible = true\nheals = 1\n[[rules]]\non = 'eat cake'\nafter = '!'",
    "[items.hat]\nin = '@'\nwearable = true\n[[rules]]\non = 'wait'\nwhen = 'hat.worn'\ndo = '!'",
    "[items.coin]\ncounts = { @ = 2 }\nmax = 2\n[[rules]]\non = 'pray'\nwhen = 'count(coin) >= 2'\ndo = 'remove 2 coin; !'",
    "[items.cart]\nin = '@'\nvehicle = true\nfixed = true",
    "[items.lever]\nin = '@'\nfixed = true\n[[rules]]\non = 'pull lever'\nwhen = '?'\ndo = '!'",
    "[items.dial]\nin = '@'\nfixed = true\n[[rules]]\non = 'set dial 7'\ndo = '!'\n[[rules]]\non = 'set dial'\nonce = true\ndo = '!'",
    "[[rules]]\non = 'say \"open up\"'\nwhen = '?'\ndo = '!'",
    "[npcs.clerk]\nin = '@'\ntopics = [{ words = 'help', once = true, when = '?', do = '!' }]\n[[rules]]\non = 'give * clerk'\ndo = 'move noun to clerk; !'",
    "[npcs.guard]\nin = 'r0'\nwander.route = ['r0', 'r1']\n[[rules]]\non = 'take gem'\nwhen = 'sees(guard)'\ndo = '!'",
    "[npcs.cat]\nin = '@'\nwander = { rooms = [], chance = 50 }\n[[events]]\nwhen = 'cat in here and ?'\nonce = true\ndo = '!'",
    "[npcs.ogre]\nin = '@'\nhealth = 2\ndamage = 1\non_defeat = '!'",
    "[questions.deal]\ninsist = true\nchoices = [{ words = 'yes', do = '!' }, { words = 'no', when = '?', do = '!' }]\n[[rules]]\non = 'think'\nonce = true\ndo = 'ask deal'",
    "[questions.riddle]\nchoices = [{ words = 'egg', do = '!' }]\n[[events]]\nwhen = '?'\nonce = true\ndo = 'ask riddle'",
    "[[events]]\nwhen = '?'\ndo = 'level += 1; if level == 3 { ! }'",
    "[[rules]]\non = 'jump'\ndo = 'if chance(50) { ! } else if random(1, 2) == 1 { ! }'",
    "[[events]]\nwhen = 'verb == drop and ?'\ndo = '!'",
    "[[events]]\nwhen = 'verb ≠ wait and (verb == examine or noun == key) and ?'\ndo = '!'",
    "[npcs.dog]\nin = '@'\nwander = { follow = true, when = 'verb ≠ wait and ?' }\n[[rules]]\non = 'pet dog'\nwhen = 'here == @'\ndo = '!'",
];

const CONDITIONS: [&str; 12] = [
    "true",
    "true",
    "flag",
    "not flag",
    "has(key)",
    "has(gem)",
    "not has(gem)",
    "level >= 2",
    "here == @",
    "key in @",
    "visited(@)",
    "sees(gem)",
];

const STATEMENTS: [&str; 15] = [
    "flag = true",
    "flag = true",
    "flag = not flag",
    "level += 1",
    "level -= 1",
    "give key",
    "give gem",
    "remove key",
    "move gem to @",
    "move player to @",
    "health -= 1",
    "lose \"Lost.\"",
    "win \"Won.\" as other",
    "for x in contents(player) { move x to @ }",
    "if ? { refuse \"No.\" }",
];

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    fn fill(&mut self, text: &str) -> String {
        let part = |letter| match letter {
            '@' => format!("r{}", self.below(3)),
            '?' => self.one_of(&CONDITIONS),
            '!' => self.one_of(&STATEMENTS),
            '≠' => "!=".into(),
            _ => letter.into(),
        };
        text.chars().map(part).collect()
    }

    fn one_of(&mut self, choices: &[&str]) -> String {
        let chosen = choices[self.below(choices.len())];
        self.fill(chosen)
    }
}

pub fn random(seed: u64) -> String {
    let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
    let start = dice.one_of(&["'r0'", "'r0'", "['r0', 'r1']"]);
    let limit = dice.one_of(&["", "", "carry_limit = 1", "implicit_actions = false"]);
    let mut text = format!("[world]\ntitle = 'Random'\nstart = {start}\n{limit}\n[player]\nhealth = 2\n");
    text += "[vars]\nflag = false\nlevel = { start = 0, min = 0, max = 3 }\n";
    for (room, ways) in [&[("east", 1)][..], &[("west", 0), ("east", 2)], &[("west", 1)]].into_iter().enumerate() {
        text += &format!("[rooms.r{room}]\ndark = {}\n", room > 0 && dice.below(6) == 0);
        for (way, to) in ways {
            let plain = format!("exits.{way} = 'r{to}'\n");
            text += &dice.one_of(&[
                &plain,
                &plain,
                &plain,
                &plain,
                &plain,
                &plain,
                &format!("exits.{way} = {{ to = 'r{to}', when = '?' }}\n"),
                "",
            ]);
        }
    }
    text += &dice.fill("[items.key]\nin = '@'\n[items.gem]\nin = '@'\n[[rules]]\non = 'sing'\nwhen = 'here == @ and has(gem) and ?'\ndo = 'win \"Won.\"'\n");
    let mut parts = PARTS.to_vec();
    for _ in 0..1 + dice.below(3) {
        let part = parts.swap_remove(dice.below(parts.len()));
        text += &(dice.fill(part) + "\n");
    }
    text
}
