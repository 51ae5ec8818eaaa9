//! camkit for c.
