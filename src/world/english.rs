//! What is guessed of an English name, where its world does not declare an `article`, a `plural` or `proper`.

use super::words::fold;

/// Plurals of whole words.
const IRREGULAR: [(&str, &str); 22] = [
    ("cactus", "cacti"),
    ("deer", "deer"),
    ("die", "dice"),
    ("domino", "dominoes"),
    ("echo", "echoes"),
    ("foot", "feet"),
    ("fungus", "fungi"),
    ("goose", "geese"),
    ("hero", "heroes"),
    ("louse", "lice"),
    ("mango", "mangoes"),
    ("moose", "moose"),
    ("mosquito", "mosquitoes"),
    ("ox", "oxen"),
    ("person", "people"),
    ("potato", "potatoes"),
    ("quiz", "quizzes"),
    ("salmon", "salmon"),
    ("tomato", "tomatoes"),
    ("torpedo", "torpedoes"),
    ("trout", "trout"),
    ("volcano", "volcanoes"),
];

/// Plurals of endings, so that "penknife" and "werewolf" follow "knife" and "wolf". The first that fits is used.
const ENDINGS: [(&str, &str); 31] = [
    ("human", "humans"),
    ("ottoman", "ottomans"),
    ("roman", "romans"),
    ("german", "germans"),
    ("shaman", "shamans"),
    ("talisman", "talismans"),
    ("man", "men"),
    ("child", "children"),
    ("mouse", "mice"),
    ("tooth", "teeth"),
    ("sheep", "sheep"),
    ("fish", "fish"),
    ("craft", "craft"),
    ("knife", "knives"),
    ("life", "lives"),
    ("wife", "wives"),
    ("alf", "alves"),
    ("elf", "elves"),
    ("wolf", "wolves"),
    ("eaf", "eaves"),
    ("loaf", "loaves"),
    ("hoof", "hooves"),
    ("scarf", "scarves"),
    ("thief", "thieves"),
    ("stomach", "stomachs"),
    ("monarch", "monarchs"),
    ("ch", "ches"),
    ("sh", "shes"),
    ("s", "ses"),
    ("x", "xes"),
    ("z", "zes"),
];

/// `name` in the plural. In "loaf of bread" that is the first word's.
pub fn plural(name: &str) -> String {
    let (head, tail) = name.split_at(name.find(" of ").unwrap_or(name.len()));
    let word = head.rsplit([' ', '-']).next().unwrap_or(head);
    let lower = word.to_ascii_lowercase();
    let irregular = IRREGULAR.iter().find(|(one, _)| lower == *one);
    let rule = irregular.or_else(|| ENDINGS.iter().find(|(one, _)| lower.ends_with(one)));
    if let Some((one, many)) = rule {
        // The first letter of the ending is the same in both, and keeps its case.
        let kept = head.len() - one.len() + 1;
        return format!("{}{}{tail}", &head[..kept], &many[1..]);
    }
    match head.strip_suffix('y') {
        Some(stem) if !stem.ends_with(is_vowel) => format!("{stem}ies{tail}"),
        _ => format!("{head}s{tail}"),
    }
}

/// Whether a word has the form of a plural, as "ducks" has, and "moss", "cactus" and "iris" have not.
pub fn looks_plural(word: &str) -> bool {
    word.ends_with('s') && !["ss", "us", "is"].iter().any(|end| word.ends_with(end))
}

/// Whether a name brings its own article, as "The Evening Star" and "your coat" do.
pub fn starts_with_determiner(name: &str) -> bool {
    let determiners = [
        "the", "a", "an", "some", "my", "your", "his", "her", "their",
    ];
    name.split_once(' ').is_some_and(|(first, _)| {
        determiners
            .iter()
            .any(|own| first.eq_ignore_ascii_case(own))
    })
}

/// The "Nora" of "Nora's hat", and the "Mr Moss" of "Mr Moss' hat".
pub fn owner(name: &str) -> Option<&str> {
    let (owner, rest) = name.split_once(['\'', '’'])?;
    (rest.starts_with("s ") || rest.starts_with(' ')).then_some(owner)
}

/// Whether a name takes "an".
pub fn starts_with_vowel_sound(name: &str) -> bool {
    let mut words = name.split(|letter: char| !letter.is_alphanumeric());
    let first = words.find(|word| !word.is_empty()).unwrap_or_default();
    let word = fold(first);
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
    match word.as_bytes() {
        [b'0'..=b'9', ..] => is_number_with_vowel_sound(&word),
        _ if is_spelt_out(first, &word) => {
            word.starts_with(|letter| "aefhilmnorsx".contains(letter))
        }
        [b'h', ..] => starts_with_any(&["hour", "honest", "hono", "heir"]),
        [b'e', ..] => !starts_with_any(&["eu", "ewe"]),
        [b'o', ..] => !["one", "once", "ouija"].contains(&&*word),
        // In "unit" it sounds as "you", but not where "un" means "not".
        [b'u', b'n', ..] => {
            !starts_with_any(&["uni", "unanim"])
                || starts_with_any(&["unid", "unim", "unin", "unir"])
        }
        [b'u', _, third, ..] => !is_vowel(char::from(*third)) || starts_with_any(&["up"]),
        _ => word.starts_with(is_vowel),
    }
}

fn is_vowel(letter: char) -> bool {
    "aeiou".contains(letter)
}

/// Eight, eighty, eleven and eighteen thousand all do. "1800" is read as eighteen hundred.
fn is_number_with_vowel_sound(word: &str) -> bool {
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    let is_in_the_teens = word.starts_with("11") || word.starts_with("18");
    word.starts_with('8') || is_in_the_teens && (digits % 3 == 2 || digits == 4)
}

/// Whether a word is said letter by letter, as the "X" of "X-ray", "USB" and "mp3" are, and "NASA" and "Mrs" are not.
fn is_spelt_out(written: &str, folded: &str) -> bool {
    let letters = folded.trim_end_matches(|letter: char| letter.is_ascii_digit());
    if letters.len() == 1 || ["usb", "ufo", "led", "sos", "suv", "hdmi"].contains(&letters) {
        return true;
    }
    if written.contains(char::is_lowercase) {
        let is_an_abbreviation = written.starts_with(char::is_uppercase);
        return !is_an_abbreviation
            && !letters.contains(|letter| is_vowel(letter) || letter == 'y');
    }
    // Capitals are read as a word if a vowel follows the first letter, or if there are many.
    let can_be_said = letters.chars().nth(1).is_some_and(is_vowel) || letters.len() > 3;
    !can_be_said || !letters.contains(is_vowel)
}
