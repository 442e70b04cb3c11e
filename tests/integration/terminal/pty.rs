//! Runs the real binary in a pseudo-terminal, and reads its screen.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use tempfile::{TempDir, tempdir};
use vt100::{Cell, Color, Screen};

/// How long silence lasts before a test fails. No passing test waits for it.
const PATIENCE: Duration = Duration::from_secs(60);
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";
/// What the line editor writes as it starts on a line.
const BEGIN_LINE: &str = "\x1b[?2004h";

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    bytes: Vec<u8>,
    parser: vt100::Parser,
    modes_before: String,
    folder: Option<TempDir>,
}

/// Plays a bundled world, or the text of one, in a window of `columns` by `rows`.
pub fn open(world: &str, size: (u16, u16)) -> Terminal {
    open_with(world, size, &[])
}

pub fn open_with(world: &str, size: (u16, u16), environment: &[(&str, &str)]) -> Terminal {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("test.toml"), world).unwrap();
    let name = if world.contains('=') {
        "test.toml"
    } else {
        world
    };
    let mut terminal = Terminal::new(folder.path(), &[name], size, environment);
    terminal.folder = Some(folder);
    terminal
}

/// Plays the text of a world from a shell, which then prints what was left for it to read: `shell got <...>`.
pub fn open_from_shell(world: &str, size: (u16, u16)) -> Terminal {
    const SCRIPT: &str = r#""$0" test.toml --seed 1 --save-dir saves
        status=$?; stty -icanon -echo min 0 time 10; echo "shell got <$(cat -v)> after status $status""#;
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("test.toml"), world).unwrap();
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", SCRIPT, env!("CARGO_BIN_EXE_advent")]);
    let mut terminal = Terminal::spawn(command, folder.path(), size, &[]);
    terminal.folder = Some(folder);
    terminal
}

impl Terminal {
    pub fn new(
        folder: &Path,
        arguments: &[&str],
        size: (u16, u16),
        environment: &[(&str, &str)],
    ) -> Terminal {
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_advent"));
        command.args(arguments);
        match arguments[0] {
            "export" => {}
            "solve" => command.args(["--seed", "1"]),
            _ => command.args(["--seed", "1", "--save-dir", "saves"]),
        }
        Terminal::spawn(command, folder, size, environment)
    }

    fn spawn(
        mut command: CommandBuilder,
        folder: &Path,
        (cols, rows): (u16, u16),
        environment: &[(&str, &str)],
    ) -> Terminal {
        let pty = native_pty_system()
            .openpty(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        let modes_before = format!("{:?}", pty.master.get_termios().unwrap());
        command.cwd(folder);
        command.env_remove("NO_COLOR");
        // With no size of its own, a terminal is asked about through these.
        let usual = [("TERM", "xterm"), ("COLUMNS", "80"), ("LINES", "24")];
        usual
            .iter()
            .chain(environment)
            .for_each(|(name, value)| command.env(name, value));
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                sender.send(buffer[..count].to_vec()).ok();
            }
        });
        let (cols, rows) = if cols == 0 { (80, 24) } else { (cols, rows) };
        let parser = vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0);
        let keyboard = pty.master.take_writer().unwrap();
        Terminal {
            master: pty.master,
            keyboard,
            child,
            output,
            bytes: Vec::new(),
            parser,
            modes_before,
            folder: None,
        }
    }

    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    pub fn rows(&self) -> Vec<String> {
        self.screen()
            .rows(0, u16::MAX)
            .map(|row| row.trim_end().into())
            .collect()
    }

    pub fn text(&self) -> String {
        self.rows().join("\n").trim_end().into()
    }

    /// The cell in which `text` begins.
    pub fn cell(&self, text: &str) -> &Cell {
        let rows = self.rows();
        let place = (0..)
            .zip(&rows)
            .find_map(|(row, line)| Some((row, line[..line.find(text)?].chars().count())));
        let (row, column) = place.unwrap_or_else(|| panic!("no {text:?} in\n{}", self.text()));
        self.screen().cell(row, column as u16).unwrap()
    }

    pub fn count(&self, sequence: &str) -> usize {
        String::from_utf8_lossy(&self.bytes)
            .matches(sequence)
            .count()
    }

    pub fn has_its_modes(&self) -> bool {
        format!("{:?}", self.master.get_termios().unwrap()) == self.modes_before
    }

    /// Takes in some output. False once there can be no more.
    #[track_caller]
    pub fn read(&mut self) -> bool {
        let received = self.output.recv_timeout(PATIENCE);
        assert_ne!(
            received,
            Err(RecvTimeoutError::Timeout),
            "stuck at\n{}",
            self.text()
        );
        let Ok(bytes) = received else { return false };
        self.parser.process(&bytes);
        self.bytes.extend(bytes);
        true
    }

    #[track_caller]
    pub fn until(&mut self, is_ready: impl Fn(&Terminal) -> bool) -> &mut Self {
        while !is_ready(self) {
            assert!(self.read(), "ended at\n{}", self.text());
        }
        self
    }

    /// Waits until `text` is on the screen, and no frame is half drawn.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.until(|now| now.text().contains(text) && !now.is_mid_frame())
    }

    fn is_mid_frame(&self) -> bool {
        let output = String::from_utf8_lossy(&self.bytes);
        output.rfind(BEGIN_FRAME) > output.rfind(END_FRAME)
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Pastes `text` as a terminal does for a program that has asked for bracketed paste.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(&format!("\x1b[200~{text}\x1b[201~"))
    }

    /// Holds a key down for a second, with a keyboard's usual delay and rate of repeat.
    pub fn hold(&mut self, key: &str) -> &mut Self {
        self.send(key);
        std::thread::sleep(Duration::from_millis(250));
        for _ in 0..25 {
            self.send(key);
            std::thread::sleep(Duration::from_millis(30));
        }
        self
    }

    /// Presses one key, and waits for the frame after it.
    #[track_caller]
    pub fn press(&mut self, key: &str) -> &mut Self {
        let frames = self.count(END_FRAME);
        self.send(key).until(|now| now.count(END_FRAME) > frames)
    }

    /// Waits for the cursor to stand after an empty prompt.
    #[track_caller]
    pub fn prompt(&mut self) -> &mut Self {
        self.until(|now| {
            let (row, column) = now.screen().cursor_position();
            now.screen().bracketed_paste() && column == 2 && now.rows()[usize::from(row)] == ">"
        })
    }

    /// Types a line at the prompt, and waits for the next prompt.
    #[track_caller]
    pub fn enter(&mut self, line: &str) -> &mut Self {
        let lines = self.prompt().count(BEGIN_LINE);
        self.send(line)
            .send("\r")
            .until(|now| now.count(BEGIN_LINE) > lines)
            .prompt()
    }

    #[track_caller]
    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        let frames = self.count(END_FRAME);
        self.parser
            .set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master
            .resize(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        self.until(|now| now.count(END_FRAME) > frames)
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        self
    }

    /// Waits for the game to end, and checks that it left the terminal as it found it.
    #[track_caller]
    pub fn ends(&mut self) -> ExitStatus {
        while self.read() {}
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert!(!screen.bold() && !screen.inverse() && screen.fgcolor() == Color::Default);
        assert_eq!(screen.cursor_position().1, 0);
        assert!(self.has_its_modes());
        self.child.wait().unwrap()
    }

    /// Where `glyph` is on a ruled board, as a row and a column from 0.
    pub fn square(&self, glyph: char) -> Option<(usize, usize)> {
        let rows = self.rows().into_iter().filter(|row| row.starts_with('|'));
        rows.enumerate()
            .find_map(|(row, line)| Some((row, line.find(glyph)? / 2)))
    }

    #[track_caller]
    pub fn has(&mut self, text: &str) -> &mut Self {
        assert!(
            self.text().contains(text),
            "no {text:?} in\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "{text:?} in\n{}", self.text());
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().ok();
        }
    }
}
