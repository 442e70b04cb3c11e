//! Keys from the Windows console, which reports each as a virtual-key code with the text that it types.

use super::key::Key;

#[cfg(windows)]
pub fn read_key(timeout: std::time::Duration) -> std::io::Result<Option<Key>> {
    use std::time::{Duration, Instant};

    use crossterm_winapi::{Console, Handle, InputRecord};

    const POLL_INTERVAL: Duration = Duration::from_millis(10);
    /// The bits of the control-key state for the left and the right key of each kind.
    const ALT: u32 = 0b0011;
    const CTRL: u32 = 0b1100;

    let console = Console::from(Handle::current_in_handle()?);
    let deadline = Instant::now() + timeout;
    let mut text = Vec::new();
    loop {
        if console.number_of_console_input_events()? == 0 {
            if Instant::now() >= deadline {
                return Ok(None);
            }
            std::thread::sleep(POLL_INTERVAL);
        } else if let InputRecord::KeyEvent(event) = console.read_single_input_event()?
            && event.key_down
        {
            // A character outside the Basic Multilingual Plane comes as two events.
            text.push(event.u_char);
            if let Some(Ok(character)) = char::decode_utf16(text.iter().copied()).last() {
                let state = event.control_key_state;
                return Ok(Some(key(
                    event.virtual_key_code,
                    character,
                    state.has_state(CTRL),
                    state.has_state(ALT),
                )));
            }
        }
    }
}

fn key(virtual_key: u16, character: char, has_ctrl: bool, has_alt: bool) -> Key {
    // AltGr is reported as Ctrl and Alt together. It differs from them in that it types something.
    let is_alt_gr = has_ctrl && has_alt && !character.is_control();
    if is_alt_gr {
        return Key::Text(character);
    }
    if has_ctrl && !has_alt && Key::sending(character) == Key::Interrupt {
        return Key::Interrupt;
    }
    if has_ctrl || has_alt {
        return Key::Other;
    }
    match virtual_key {
        0x0c => Key::Named("centre"),
        0x21 => Key::Named("page_up"),
        0x22 => Key::Named("page_down"),
        0x23 => Key::Named("end"),
        0x24 => Key::Named("home"),
        0x25 => Key::Named("left"),
        0x26 => Key::Named("up"),
        0x27 => Key::Named("right"),
        0x28 => Key::Named("down"),
        _ => Key::sending(character),
    }
}

#[cfg(test)]
mod tests {
    use super::{Key, key};

    #[test]
    fn alt_gr_types_its_character_and_never_interrupts() {
        assert_eq!(key(b'Q'.into(), '@', true, true), Key::Text('@'));
        assert_eq!(key(b'C'.into(), 'ć', true, true), Key::Text('ć'));
        assert_eq!(key(b'D'.into(), '\0', true, true), Key::Other);
    }

    #[test]
    fn ctrl_or_alt_alone_makes_no_move() {
        assert_eq!(key(b'C'.into(), '\x03', true, false), Key::Interrupt);
        assert_eq!(key(b'X'.into(), 'x', false, true), Key::Other);
        assert_eq!(key(0x26, '\0', true, false), Key::Other);
    }

    #[test]
    fn the_keypad_works_with_num_lock_on_or_off() {
        assert_eq!(key(0x65, '5', false, false), Key::Text('5'));
        assert_eq!(key(0x0c, '\0', false, false), Key::Named("centre"));
        assert_eq!(key(0x21, '\0', false, false), Key::Named("page_up"));
        assert_eq!(key(0x0d, '\r', false, false), Key::ENTER);
    }
}
