//! Puts the terminal back as it was on every way out: a return, a signal or a panic.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::{cursor, execute, terminal};

struct Original {
    #[cfg(unix)]
    modes: rustix::termios::Termios,
    on_full_screen: AtomicBool,
}

impl Original {
    fn restore(&self) {
        if self.on_full_screen.swap(false, Ordering::SeqCst) {
            let (end, leave) = (terminal::EndSynchronizedUpdate, terminal::LeaveAlternateScreen);
            execute!(io::stdout(), end, crossterm::style::ResetColor, leave, cursor::Show).unwrap_or_default();
            terminal::disable_raw_mode().unwrap_or_default();
        }
        #[cfg(unix)]
        rustix::termios::tcsetattr(rustix::stdio::stdin(), rustix::termios::OptionalActions::Now, &self.modes)
            .unwrap_or_default();
    }

    /// As `restore`, for when the line editor may not get to tidy up after itself.
    fn rescue(&self) {
        self.restore();
        execute!(io::stdout(), crossterm::event::DisableBracketedPaste).unwrap_or_default();
        writeln!(io::stdout()).unwrap_or_default();
    }
}

pub struct Guard(Arc<Original>);

impl Guard {
    pub fn new() -> io::Result<Guard> {
        let original = Arc::new(Original {
            #[cfg(unix)]
            modes: rustix::termios::tcgetattr(rustix::stdio::stdin())?,
            on_full_screen: AtomicBool::new(false),
        });
        let (on_panic, report) = (original.clone(), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            on_panic.rescue();
            report(panic);
        }));
        #[cfg(unix)]
        watch_signals(original.clone())?;
        Ok(Guard(original))
    }

    pub fn enter_full_screen(&self) -> io::Result<()> {
        self.0.on_full_screen.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)
    }

    pub fn leave_full_screen(&self) {
        self.0.restore();
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.0.restore();
    }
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
