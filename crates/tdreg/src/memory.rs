//! How the process gets its memory.

/// It takes a tenth off a short run, and asks the system for huge pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Says whether the memory that is touched from here on may come in huge pages.
///
/// They take a third off a run that fills hundreds of megabytes. But a virtual machine that lends
/// out its free memory must first get each one back whole, which can double a short run.
pub fn allow_huge_pages(#[cfg_attr(not(target_os = "linux"), expect(unused))] allowed: bool) {
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(!allowed);
}
