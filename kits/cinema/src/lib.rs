//! The cinema kit.

camkit_api::export_kit!(|kit| kit);
