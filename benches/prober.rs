//! The two commands that a host asks of its prober. It stands in for `camkit`, whose viewer takes minutes to build.

use std::io;
use std::path::Path;

fn main() -> io::Result<()> {
    match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [verb, library] if verb == "probe" => camkit::probe_here(Path::new(library)),
        [verb, library] if verb == "host-kit" => {
            #[cfg(windows)]
            let channel = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
            #[cfg(unix)]
            let channel = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
            camkit::host_kit(Path::new(library), channel.into())
        }
        _ => Err(io::Error::other("usage: prober <probe | host-kit> LIBRARY")),
    }
}
