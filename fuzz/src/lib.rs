//! What the fuzz targets share. See docs/testing.md for how to run them.

pub mod maps;
pub mod reading;

/// Small enough that a size which a file merely declares is refused at once. An allocation that
/// cannot fail then aborts, which is a finding.
#[global_allocator]
static MEMORY: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, 48 << 20);
