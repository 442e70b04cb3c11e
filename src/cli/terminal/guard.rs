//! Sets the terminal up for play, and puts it back as it was on every way out: a return, a signal or a panic.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::{cursor, execute, terminal};
#[cfg(unix)]
use rustix::stdio::stdin;
#[cfg(unix)]
use rustix::termios::{
    self, InputModes, LocalModes, OptionalActions, QueueSelector, SpecialCodeIndex, Termios,
};

/// The terminal as it was before play.
struct Original {
    #[cfg(unix)]
    modes: Termios,
    on_full_screen: AtomicBool,
}

impl Original {
    fn leave_full_screen(&self) {
        if self.on_full_screen.swap(false, Ordering::SeqCst) {
            execute!(
                io::stdout(),
                terminal::EndSynchronizedUpdate,
                crossterm::style::ResetColor,
                terminal::LeaveAlternateScreen,
                cursor::Show
            )
            .unwrap_or_default();
        }
    }

    /// Input that is still unread was meant for the game, so it is dropped and not left to the shell.
    fn restore(&self) {
        self.leave_full_screen();
        terminal::disable_raw_mode().unwrap_or_default();
        #[cfg(unix)]
        {
            rustix::io::ioctl_fionbio(stdin(), false).unwrap_or_default();
            termios::tcflush(stdin(), QueueSelector::IFlush).unwrap_or_default();
            termios::tcsetattr(stdin(), OptionalActions::Now, &self.modes).unwrap_or_default();
        }
    }

    /// As `restore`, for when the line editor may not get to tidy up after itself.
    fn rescue(&self) {
        let was_on_full_screen = self.on_full_screen.load(Ordering::SeqCst);
        execute!(io::stdout(), crossterm::event::DisableBracketedPaste).unwrap_or_default();
        self.restore();
        if !was_on_full_screen {
            writeln!(io::stdout()).unwrap_or_default();
        }
    }
}

pub struct Guard(Arc<Original>);

impl Guard {
    pub fn new() -> io::Result<Guard> {
        let original = Arc::new(Original {
            #[cfg(unix)]
            modes: termios::tcgetattr(stdin())?,
            on_full_screen: AtomicBool::new(false),
        });
        let on_panic = original.clone();
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            on_panic.rescue();
            report(panic);
        }));
        #[cfg(unix)]
        watch_signals(original.clone())?;
        #[cfg(unix)]
        hold_input(original.modes.clone())?;
        Ok(Guard(original))
    }

    pub fn enter_full_screen(&self) -> io::Result<()> {
        self.0.on_full_screen.store(true, Ordering::SeqCst);
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)
    }

    pub fn leave_full_screen(&self) {
        self.0.leave_full_screen();
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.0.restore();
    }
}

/// Has the terminal hold what is typed between prompts just as it was typed. Otherwise it would echo that into the
/// reply, edit it, cut it short, and turn CRLF into two line breaks. Windows does these only while a line is read.
#[cfg(unix)]
fn hold_input(mut modes: Termios) -> io::Result<()> {
    modes.local_modes -= LocalModes::ECHO | LocalModes::ICANON | LocalModes::IEXTEN;
    modes.input_modes -= InputModes::ICRNL;
    modes.special_codes[SpecialCodeIndex::VMIN] = 1;
    modes.special_codes[SpecialCodeIndex::VTIME] = 0;
    Ok(termios::tcsetattr(stdin(), OptionalActions::Now, &modes)?)
}

#[cfg(unix)]
fn watch_signals(original: Arc<Original>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // Held to the end, so that no frame is drawn after the screen has been put back.
            let _output = io::stdout().lock();
            original.rescue();
            signal_hook::low_level::emulate_default_handler(signal).unwrap_or_default();
        }
    });
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    const IS_CHILD: &str = "ADVENT_TEST_PANIC";

    /// Runs itself again on a pseudo-terminal, and panics there with the guard never dropped.
    #[test]
    fn a_panic_restores_the_terminal_before_it_is_reported() {
        if std::env::var_os(IS_CHILD).is_some() {
            let guard = std::mem::ManuallyDrop::new(super::Guard::new().unwrap());
            crossterm::terminal::enable_raw_mode().unwrap();
            guard.enter_full_screen().unwrap();
            println!("on the full screen");
            panic!("on purpose");
        }
        let pty = native_pty_system()
            .openpty(PtySize {
                rows: 200,
                ..PtySize::default()
            })
            .unwrap();
        let modes = pty.master.get_termios().unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_restores_the_terminal", "--nocapture"]);
        command.env(IS_CHILD, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        pty.master
            .try_clone_reader()
            .unwrap()
            .read_to_end(&mut output)
            .unwrap();
        assert!(!child.wait().unwrap().success());

        let mut terminal = vt100::Parser::new(200.try_into().unwrap(), 80.try_into().unwrap(), 0);
        terminal.process(&output);
        let (screen, text) = (terminal.screen(), terminal.screen().contents());
        assert!(String::from_utf8_lossy(&output).contains("on the full screen"));
        assert!(
            text.contains("on purpose") && !text.contains("on the full screen"),
            "{text}"
        );
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(pty.master.get_termios().unwrap(), modes);
    }
}
