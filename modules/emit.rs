#[cfg(target_arch = "wasm32")]
plankeep::export_run!(plankeep::parts::emit);
