//! What several benchmarks measure.

use std::fmt::Display;

/// The most memory that a process has held, where the system tells it.
pub fn peak_megabytes(process: impl Display) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024 / 1_000_000)
}
