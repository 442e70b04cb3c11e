//! The command line: starting a world, pipes, and the files that commands read and write.

mod author;
mod encodings;
mod files;
mod new;
mod overwriting;
mod piped;
mod several_worlds;
mod watch;
