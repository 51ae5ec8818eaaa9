//! camkit for bevy.
