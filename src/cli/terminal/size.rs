//! The terminal's size.

/// The size that the terminal reports, which may be zero. Unlike `size` this never runs `tput`, so it can be polled.
pub fn reported_size() -> (u16, u16) {
    cfg_select! {
        unix => { crossterm::terminal::window_size().map_or((0, 0), |size| (size.columns, size.rows)) }
        _ => { crossterm::terminal::size().unwrap_or_default() }
    }
}

/// The terminal's columns and rows. One that reports no size is taken to be 80 by 24.
pub fn size() -> (usize, usize) {
    let (columns, rows) = crossterm::terminal::size().unwrap_or_default();
    (
        if columns == 0 { 80 } else { columns.into() },
        if rows == 0 { 24 } else { rows.into() },
    )
}
