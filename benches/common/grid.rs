//! A grid of rooms with an item in each, written for advent and for Inform 6, and a tour of it.

const HEADER: &str = "[world]\ntitle = \"Grid\"\nstart = \"room0\"\n";

#[derive(Clone, Copy)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
}

/// A command, and words that its reply has only if it succeeded.
pub struct Turn {
    pub command: String,
    pub proof: String,
}

/// One word, short enough for the Z-machine's dictionary to keep whole.
fn item(number: usize) -> String {
    let letters =
        [3, 2, 1, 0].map(|place| char::from(b'a' + (number / 26_usize.pow(place) % 26) as u8));
    format!("gem{}", String::from_iter(letters))
}

fn room_text(room: usize) -> String {
    format!("Plain walls stand around floor number {room}.")
}

fn item_text(number: usize) -> String {
    format!("It is stamped with the number {number}.")
}

impl Grid {
    pub fn rooms(self) -> usize {
        self.rows * self.columns
    }

    fn exits(self, room: usize) -> impl Iterator<Item = (&'static str, usize)> {
        let (row, column) = (room / self.columns, room % self.columns);
        let exits = [
            (row > 0).then(|| ("north", room - self.columns)),
            (row + 1 < self.rows).then_some(("south", room + self.columns)),
            (column > 0).then(|| ("west", room - 1)),
            (column + 1 < self.columns).then_some(("east", room + 1)),
        ];
        exits.into_iter().flatten()
    }

    pub fn advent(self) -> String {
        let room = |room| {
            let exits: Vec<_> = self
                .exits(room)
                .map(|(way, to)| format!("{way} = \"room{to}\""))
                .collect();
            let (text, exits, item, item_text) = (
                room_text(room),
                exits.join(", "),
                item(room),
                item_text(room),
            );
            format!(
                "\n[rooms.room{room}]\nname = \"Room {room}\"\ndescription = \"{text}\"\nexits = {{ {exits} }}\n\
                 \n[items.{item}]\nin = \"room{room}\"\ndescription = \"{item_text}\"\n"
            )
        };
        HEADER.to_string() + &(0..self.rooms()).map(room).collect::<String>()
    }

    pub fn inform(self) -> String {
        let room = |room| {
            let exits: String = self
                .exits(room)
                .map(|(way, to)| format!(", {}_to room{to}", &way[..1]))
                .collect();
            let (text, item, item_text) = (room_text(room), item(room), item_text(room));
            format!(
                "Object room{room} \"Room {room}\" with description \"{text}\"{exits} has light;\n\
                 Object -> \"{item}\" with name '{item}', description \"{item_text}\";\n"
            )
        };
        format!(
            "Constant Story \"Grid\";\nInclude \"Parser\";\nInclude \"VerbLib\";\n{}\
             [ Initialise; location = room0; lookmode = 2; ];\nInclude \"Grammar\";\n",
            (0..self.rooms()).map(room).collect::<String>()
        )
    }

    /// The room at `step` of a walk that snakes through every row, turns round, and so on for ever.
    fn room_at(self, step: usize) -> usize {
        let last = self.rooms() - 1;
        let place = last - last.abs_diff(step % (2 * last));
        let (row, along) = (place / self.columns, place % self.columns);
        row * self.columns
            + if row.is_multiple_of(2) {
                along
            } else {
                self.columns - 1 - along
            }
    }

    /// Six commands in each room of the walk, without end.
    pub fn tour(self) -> impl Iterator<Item = Turn> {
        (0..).flat_map(move |step| {
            let (room, next) = (self.room_at(step), self.room_at(step + 1));
            let (way, _) = self.exits(room).find(|&(_, to)| to == next).unwrap();
            let item = item(room);
            let turns = [
                ("look".into(), room_text(room)),
                (format!("take {item}"), "Taken.".into()),
                ("inventory".into(), format!("a {item}")),
                (format!("examine {item}"), item_text(room)),
                (format!("drop {item}"), "Dropped.".into()),
                (format!("go {way}"), room_text(next)),
            ];
            turns.map(|(command, proof)| Turn { command, proof })
        })
    }
}

/// To add to a world: `count` things in a room of their own, each with a rule on a verb of the tour.
pub fn other_rules(count: usize) -> String {
    let rule = |number: usize| {
        let verb = ["take", "examine", "drop"][number % 3];
        format!(
            "[items.relic{number}]\nin = \"vault\"\n[[rules]]\non = \"{verb} relic{number}\"\nsay = \"It hums.\"\n"
        )
    };
    format!(
        "[rooms.vault]\n{}",
        (0..count).map(rule).collect::<String>()
    )
}

/// A world of one room with `count` things in it.
pub fn heap(count: usize) -> String {
    let things: String = (0..count)
        .map(|number| format!("{}.in = \"room0\"\n", item(number)))
        .collect();
    format!("{HEADER}[rooms.room0]\n[items]\n{things}")
}
