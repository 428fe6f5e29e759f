//! The resident memory that a job adds at its peak, as Linux counts it.

/// `None` where it cannot be measured.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub fn extra_bytes(job: impl FnOnce()) -> Option<usize> {
    fn peak() -> Option<usize> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(line.trim().trim_end_matches(" kB").parse::<usize>().ok()? * 1024)
    }
    // Freed memory that the allocator still holds would hide what the job takes.
    // SAFETY: `malloc_trim` only releases memory that is free.
    unsafe { libc::malloc_trim(0) };
    // Writing 5 resets the peak to the present size.
    std::fs::write("/proc/self/clear_refs", "5").ok()?;
    let before = peak()?;
    job();
    Some(peak()?.saturating_sub(before))
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn extra_bytes(_: impl FnOnce()) -> Option<usize> {
    None
}
