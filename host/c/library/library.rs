//! `libcamkit_host`, static and shared. Linking the crate in exports its functions.

use camkit_c as _;
