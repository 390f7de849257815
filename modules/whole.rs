//! Every program, and what the library, the page and the build need besides.
#![cfg(target_arch = "wasm32")]

use plankeep::wasm::{Given, Session};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn run(session: &mut Session) -> Vec<u8> {
    session.fill_in_from_host();
    session.run(plankeep::run)
}

#[wasm_bindgen]
pub fn complete(session: &mut Session) {
    session.complete();
}

#[wasm_bindgen(js_name = addFile)]
pub fn add_file(session: &mut Session, path: String, bytes: Vec<u8>) {
    session.add_file(path, bytes);
}

#[wasm_bindgen(js_name = giveInput)]
pub fn give_input(session: &mut Session, input: Given) {
    session.give_input(input);
}

#[wasm_bindgen(js_name = answerFrom)]
pub fn answer_from(session: &mut Session, position: usize, other: Session) {
    session.answer_from(position, other);
}

/// As JSON. Read at build time, so that the shim can start this process before it loads a module.
#[wasm_bindgen(js_name = validationHeadStart)]
pub fn validation_head_start() -> String {
    serde_json::to_string(&plankeep::validation_head_start("")).unwrap_throw()
}

/// As JSON, and read at build time too.
#[wasm_bindgen(js_name = planSigns)]
pub fn plan_signs() -> String {
    serde_json::to_string(&plankeep::plan_signs()).unwrap_throw()
}
