//! Reads files within a limit, and writes them so that neither a full disk nor a kill loses what was there.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::diagnostic::limits;

/// A temporary file's name is this and six random letters or digits.
const TEMPORARY: &str = ".advent-tmp-";
/// The same for version 0.1.0. Other programs use such names too.
const SHARED_TEMPORARY: &str = ".tmp";
const RANDOM_LETTERS: usize = 6;
/// No write takes this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);
const MOST_LINKS: usize = 40;

/// Writes a file whole or not at all: a full disk, or a kill part-way, leaves what was there.
///
/// A symbolic link is followed, the file keeps its permissions, and a read-only file is refused.
/// The temporary files that killed writes have left in the same folder are removed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    remove_abandoned(folder_of(&follow_links(path)?));
    write_without_tidying(path, bytes)
}

/// As [`write_atomically`], but it does not list the folder to look for abandoned temporary files.
pub fn write_without_tidying(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = follow_links(path)?;
    let earlier = writable_file(&path)?;
    let mut temporary = locked_temporary(folder_of(&path))?;
    if let Some(earlier) = &earlier {
        inherit_access(temporary.as_file(), earlier);
    }
    temporary.as_file_mut().write_all(bytes)?;
    sync(temporary.as_file())?;
    let mut pending = Some(temporary);
    retry_while(is_held_open, || {
        let Some(temporary) = pending.take() else {
            return Ok(());
        };
        temporary.persist(&path).map(drop).map_err(|failure| {
            pending = Some(failure.file);
            failure.error
        })
    })
}

/// Writes a file that must not exist yet. If it cannot be written whole, it is removed again.
pub fn create(path: &Path, contents: &str) -> io::Result<File> {
    fs::create_dir_all(folder_of(path))?;
    let mut file = File::create_new(path)?;
    if let Err(error) = file.write_all(contents.as_bytes()) {
        drop(file);
        fs::remove_file(path).ok();
        return Err(error);
    }
    Ok(file)
}

/// Reads a file, but only so far past the limit on source as shows that it is over.
pub fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let most = limits::SOURCE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether Windows takes a file of this name for a device, whatever its ending.
pub fn is_reserved_on_windows(stem: &str) -> bool {
    let name = stem
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end_matches(' ')
        .to_ascii_lowercase();
    match name.strip_prefix("com").or(name.strip_prefix("lpt")) {
        Some(port) => port.chars().count() == 1 && "0123456789¹²³".contains(port),
        None => ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&name.as_str()),
    }
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// The file that `path` leads to, which need not exist.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other(
        "it is a link that leads round in a circle",
    ))
}

/// The file at `path`, if there is one. A rename would replace even what may not be written, so that is refused here.
fn writable_file(path: &Path) -> io::Result<Option<Metadata>> {
    let metadata = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        found => found?,
    };
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }
    retry_while(is_held_open, || {
        File::options().write(true).open(path).map(drop)
    })?;
    Ok(Some(metadata))
}

/// A new temporary file. Its lock, which the system drops when the process dies, shows that it is in use.
fn locked_temporary(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        let temporary = tempfile::Builder::new()
            .prefix(TEMPORARY)
            .rand_bytes(RANDOM_LETTERS)
            .make_in(folder, |path| File::create_new(path))?;
        // Another process may have removed it just before it was locked. Some volumes have no locks.
        if temporary.as_file().lock().is_err() || temporary.path().exists() {
            return Ok(temporary);
        }
    }
}

/// Gives `file` the owner and permissions of the file that it replaces, where the volume and the user's rights allow.
fn inherit_access(file: &File, earlier: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(file, None, Some(earlier.gid())).ok();
        fchown(file, Some(earlier.uid()), None).ok();
    }
    file.set_permissions(earlier.permissions()).ok();
}

/// Flushes `file` to its disk, as far as the volume can.
fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that was F_FULLFSYNC. A network or FUSE volume that refuses it may still take a plain fsync.
    #[cfg(target_vendor = "apple")]
    let synced = match synced {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        other => other,
    };
    match synced {
        Err(error) if is_unsupported(&error) => Ok(()),
        other => other,
    }
}

/// Whether a volume does not offer an operation at all, rather than having failed at it.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes =
        [rustix::io::Errno::NOTSUP, rustix::io::Errno::NOTTY].map(rustix::io::Errno::raw_os_error);
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    matches!(
        error.kind(),
        ErrorKind::Unsupported | ErrorKind::InvalidInput
    ) || error
        .raw_os_error()
        .is_some_and(|code| codes.contains(&code))
}

/// Whether Windows refused because another program, such as a virus scanner, may have the file open.
fn is_held_open(error: &io::Error) -> bool {
    // ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

/// Repeats `attempt` for about a second, while it fails in a way that may pass.
fn retry_while(
    may_pass: fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    for pause in [5, 20, 75, 300, 600] {
        match attempt() {
            Err(error) if may_pass(&error) => std::thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
}

/// Removes the temporary files of killed writes. One that cannot be removed does no harm.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_ours = has_random_name(&name, TEMPORARY);
        if !(is_ours || has_random_name(&name, SHARED_TEMPORARY))
            || !entry.file_type().is_ok_and(|kind| kind.is_file())
        {
            continue;
        }
        let Ok(file) = File::open(entry.path()) else {
            continue;
        };
        let is_abandoned = if is_ours {
            has_no_writer(&file)
        } else {
            is_old(&file) && is_part_of_save(&file, folder)
        };
        if is_abandoned {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn has_random_name(name: &str, prefix: &str) -> bool {
    name.strip_prefix(prefix).is_some_and(|rest| {
        rest.len() == RANDOM_LETTERS && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

fn has_no_writer(file: &File) -> bool {
    match file.try_lock() {
        Ok(()) => true,
        Err(TryLockError::WouldBlock) => false,
        Err(TryLockError::Error(_)) => is_old(file),
    }
}

fn is_old(file: &File) -> bool {
    let modified = file.metadata().and_then(|metadata| metadata.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED_AFTER))
}

/// Whether `file` starts as a save does, or lies in a folder where only saves are written.
fn is_part_of_save(file: &File, folder: &Path) -> bool {
    if folder
        .parent()
        .is_some_and(|above| above.ends_with("advent/saves"))
    {
        return true;
    }
    let mut start = Vec::new();
    let is_read = file.take(64).read_to_end(&mut start).is_ok();
    start.retain(|byte| !byte.is_ascii_whitespace());
    is_read && start.starts_with(br#"{"format":1,"game":""#)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plant(path: PathBuf, contents: &str, age: Duration) -> PathBuf {
        fs::create_dir_all(folder_of(&path)).unwrap();
        fs::write(&path, contents).unwrap();
        File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .set_modified(std::time::SystemTime::now() - age)
            .unwrap();
        path
    }

    #[test]
    fn a_write_removes_what_killed_writes_left_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let save = "{\n  \"format\": 1,\n  \"game\": \"te";
        let (fresh, old) = (Duration::ZERO, 2 * ABANDONED_AFTER);
        let cases = [
            (".advent-tmp-aB3xY9", "", fresh, false),
            (".advent-tmp-my-notes", "", old, true),
            (".tmpaB3xY9", save, old, false),
            (".tmpFresh1", save, fresh, true),
            (".tmpOther1", "another program's", old, true),
            (".tmpEmpty1", "", old, true),
            (".tmpLonger1", save, old, true),
            ("advent/saves/test/.tmpEmpty1", "", old, false),
        ];
        for (name, contents, age, stays) in cases {
            let path = plant(folder.path().join(name), contents, age);
            write_atomically(&path.with_file_name("game.json"), b"{}").unwrap();
            assert_eq!(path.exists(), stays, "{name}");
        }
    }

    #[test]
    fn a_write_in_progress_keeps_its_temporary_file() {
        let folder = tempfile::tempdir().unwrap();
        let in_progress = locked_temporary(folder.path()).unwrap();
        write_atomically(&folder.path().join("game.json"), b"{}").unwrap();
        assert!(in_progress.path().exists());
    }

    #[test]
    fn writers_in_one_folder_do_not_trip_each_other() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for name in ["a", "b", "c", "d"] {
                let path = folder.path().join(name);
                scope.spawn(move || {
                    for _ in 0..50 {
                        write_atomically(&path, name.as_bytes()).unwrap();
                    }
                });
            }
        });
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
    }

    #[test]
    fn only_a_failure_that_may_pass_is_tried_again() {
        for (kind, attempts_wanted) in [(ErrorKind::ResourceBusy, 3), (ErrorKind::StorageFull, 1)] {
            let mut attempts = 0;
            let attempt = || {
                attempts += 1;
                if attempts < 3 {
                    Err(kind.into())
                } else {
                    Ok(())
                }
            };
            let result = retry_while(|error| error.kind() == ErrorKind::ResourceBusy, attempt);
            assert_eq!(
                (attempts, result.is_ok()),
                (attempts_wanted, kind == ErrorKind::ResourceBusy)
            );
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_volume_that_cannot_sync_is_no_failure_but_a_bad_disk_is() {
        let device = File::options().write(true).open("/dev/null").unwrap();
        assert!(device.sync_all().is_err());
        assert!(sync(&device).is_ok());
        for failure in [
            rustix::io::Errno::IO,
            rustix::io::Errno::NOSPC,
            rustix::io::Errno::DQUOT,
        ] {
            assert!(!is_unsupported(&failure.into()));
        }
    }

    #[test]
    fn the_names_of_devices_are_reserved() {
        for name in [
            "con", "NUL", "Aux", "prn", "com1", "LPT9", "com²", "con.old", "nul .x",
        ] {
            assert!(is_reserved_on_windows(name), "{name}");
        }
        for name in ["", "console", "com", "com10", "comb", "old.con", "null"] {
            assert!(!is_reserved_on_windows(name), "{name}");
        }
    }
}
