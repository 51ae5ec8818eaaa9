//! What ties the handle of a target, a camera or a type to the host that gave it.

/// Bits of one host's own, which are mixed into its handles. Another host's handle then reads as noise, and so as stale.
#[derive(Clone, Copy)]
pub struct Stamp(u64);

impl Stamp {
    /// The low half of a plain handle is an index, which never gets this high. So a stamped one is never 0.
    const NEVER_PLAIN: u64 = 1 << 31;

    /// Scrambles a host's number, as SplitMix64 does.
    pub fn of(host: u64) -> Self {
        let mut bits = host.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self((bits ^ bits >> 31) | Self::NEVER_PLAIN)
    }

    pub fn add_to(self, plain: u64) -> u64 {
        plain ^ self.0
    }

    pub fn remove_from(self, stamped: u64) -> u64 {
        stamped ^ self.0
    }
}
