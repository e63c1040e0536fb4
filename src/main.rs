//! The `alphametic` command.

mod cli;

/// Small puzzles and the loading of clauses are mostly allocation.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}
