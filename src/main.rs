// Turns, loading and proofs all make many small allocations.
// mimalloc is written in C, so other systems keep their own allocator and need no C compiler for it.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    advent::run_command_line()
}
