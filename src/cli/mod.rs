//! The command line, one file to a subcommand.
