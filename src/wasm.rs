//! The only file that knows JavaScript.

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::{Answer, Bytes, Program, Query, Request, Response, Snapshot};

#[wasm_bindgen(typescript_custom_section)]
const ALIASES: &str = "export type Bytes = Uint8Array; export type Observed = Query; export type Resume = string;";

/// A [`Request`] as JavaScript gives it.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Start {
    program: Program,
    args: Vec<String>,
    cwd: String,
    env: Vec<(String, String)>,
    invocation: Vec<String>,
    windows: bool,
    /// Milliseconds since 1970; the clock by default.
    #[tsify(optional)]
    now: Option<f64>,
    /// Random by default.
    #[tsify(optional)]
    seed: Option<f64>,
    /// Every file there is. With these, one `run` is enough.
    #[tsify(optional)]
    files: Option<Vec<(String, Bytes)>>,
}

/// Keeps a request on this side of the boundary, so that each answer is copied in only once.
#[wasm_bindgen]
pub struct Session {
    request: Request,
    asked: Vec<Query>,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "Start")] start: JsValue) -> Result<Session, JsValue> {
        console_error_panic_hook::set_once();
        let Start { program, args, cwd, env, invocation, windows, now, seed, files } =
            serde_wasm_bindgen::from_value(start)?;
        let seed = match seed {
            Some(seed) => seed.to_bits(),
            None => getrandom::u64().map_err(|_| JsValue::from_str("there is no source of randomness; give a seed"))?,
        };
        let unix_seconds = (now.unwrap_or_else(js_sys::Date::now) / 1000.0) as i64;
        let snapshot = files.map(Snapshot::complete).unwrap_or_default();
        let request =
            Request { program, args, cwd, env, invocation, windows, unix_seconds, seed, snapshot, resumed: None };
        Ok(Self { request, asked: Vec::new() })
    }

    #[wasm_bindgen(unchecked_return_type = "Response")]
    pub fn run(&mut self) -> Result<JsValue, JsValue> {
        let response = crate::run(&self.request);
        let value = response.serialize(&serde_wasm_bindgen::Serializer::new())?;
        if let Response::Need { queries } = response {
            self.asked = queries;
        }
        Ok(value)
    }

    /// Answers the query at this position of the last `need`.
    pub fn answer(
        &mut self,
        position: usize,
        #[wasm_bindgen(unchecked_param_type = "Answer")] answer: JsValue,
    ) -> Result<(), JsValue> {
        let query = self.asked.get(position).ok_or_else(|| JsValue::from_str("no such query"))?;
        self.request.snapshot.insert(query.clone(), serde_wasm_bindgen::from_value(answer)?);
        Ok(())
    }

    /// Drops what was read, since the world has changed.
    pub fn forget(&mut self) {
        self.request.snapshot.forget();
    }

    pub fn resume(
        &mut self,
        resume: String,
        #[wasm_bindgen(unchecked_param_type = "Answer")] result: JsValue,
        now: f64,
    ) -> Result<(), JsValue> {
        self.request.resumed = Some((resume, serde_wasm_bindgen::from_value::<Answer>(result)?));
        self.request.unix_seconds = (now / 1000.0) as i64;
        self.forget();
        Ok(())
    }
}
