fn main() -> std::process::ExitCode {
    advent::run_command_line()
}
