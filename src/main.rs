//! The `nonomino` program.

fn main() -> std::process::ExitCode {
    nonomino::run()
}
