//! The text cases marked `in-memory`, and the `Session` itself, compiled to wasm and run in Node.
#![cfg(target_arch = "wasm32")]

mod support;

use js_sys::Date;
use plankeep::wasm::{Given, Session};
use plankeep::{Change, Output};
use serde_json::Value;
use support::{CASES, Command, Project, Result, Tree};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test;

const ROOT: &str = "/project";

#[wasm_bindgen(module = "node:fs")]
extern "C" {
    #[wasm_bindgen(js_name = readdirSync)]
    fn names_in(dir: &str) -> Vec<String>;
    #[wasm_bindgen(js_name = readFileSync)]
    fn read_file(path: &str, encoding: &str) -> String;
}

#[wasm_bindgen_test]
fn every_case_holds() {
    let mut cases = support::load(names_in(CASES), read_case_file).unwrap();
    cases.retain(|case| case.has_tag("in-memory"));
    assert!(!cases.is_empty());
    for case in cases {
        support::run(&case, &mut InMemory::default()).unwrap_or_else(|error| panic!("{}\n{error}", case.name));
    }
}

fn read_case_file(name: &str) -> String {
    read_file(&format!("{CASES}/{name}"), "utf8")
}

/// A project with no git and no processes. Files are kept by absolute path.
#[derive(Default)]
struct InMemory(Tree);

impl Project for InMemory {
    fn root(&self) -> &str {
        ROOT
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        Ok(self.0.get(path).ok_or("no such file")?.clone())
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result {
        self.0.insert(path.into(), bytes.into());
        Ok(())
    }

    fn tree(&self, dir: &str, _with_git: bool) -> Result<Tree> {
        let prefix = format!("{dir}/");
        Ok(self
            .0
            .iter()
            .filter_map(|(path, bytes)| Some((path.strip_prefix(&prefix)?.into(), bytes.clone())))
            .collect())
    }

    fn run(&mut self, command: &Command) -> Result<Output> {
        let mut session = session(&command.program, &command.args.join("\0"), None, None);
        session.complete();
        for (path, bytes) in &self.0 {
            session.add_file(path.clone(), bytes.clone());
        }
        let (output, changes) = done(&mut session);
        for change in changes {
            match change {
                Change::Write { path, bytes, .. } => self.write(&path, &bytes)?,
                Change::Append { path, bytes, .. } => self.0.entry(path).or_default().extend(bytes.iter()),
                Change::Remove { path } => drop(self.0.remove(&path).ok_or("no such file")?),
                Change::MakeDir { .. } => {}
                Change::Move { path, to } => {
                    let moved = |file: String| file.replacen(&format!("{path}/"), &format!("{to}/"), 1);
                    self.0 =
                        std::mem::take(&mut self.0).into_iter().map(|(file, bytes)| (moved(file), bytes)).collect();
                }
            }
        }
        Ok(output)
    }
}

#[wasm_bindgen_test]
fn answers_are_kept_from_round_to_round_until_forgotten() {
    let mut session = session("bootstrap", "status", None, None);
    let first = answer_all(&mut session, |_| Given::absent());
    assert!(first.iter().flatten().any(|path| path == "/project/plans/.current_plan"), "{first:?}");
    assert_eq!(done(&mut session).0.stdout, "No active plan.\n");

    session.forget();
    let denied =
        |path: &str| if path.ends_with("_plan") { Given::unreadable("EACCES".into()) } else { Given::absent() };
    assert_eq!(answer_all(&mut session, denied), [first.concat()], "all is asked again, in one round");
    assert!(done(&mut session).0.stderr.contains("cannot read plans/.current_plan: EACCES"));
}

#[wasm_bindgen_test]
fn a_given_clock_and_seed_decide_the_id() {
    let noon = Some(Date::parse("2026-06-01T12:00:00Z"));
    let id = new_id(Some(0.25), noon);
    assert!(id.starts_with("plan-2026-06-01T120000-"), "{id}");
    assert_eq!(new_id(Some(0.25), noon), id);
    assert_ne!(new_id(Some(0.5), noon), id);
}

#[wasm_bindgen_test]
fn the_host_fills_in_the_clock_and_the_seed() {
    let today = || format!("plan-{}", &String::from(Date::new_0().to_iso_string())[..10]);
    let (before, id, after) = (today(), new_id(Some(0.25), None), today());
    assert!(id.starts_with(&before) || id.starts_with(&after), "{id}");
    assert_ne!(new_id(None, Some(0.0)), new_id(None, Some(0.0)));
}

fn session(program: &str, args: &str, seed: Option<f64>, now: Option<f64>) -> Session {
    Session::new(program, args, ROOT.into(), "", false, seed, now)
}

/// Answers until the run is done, and returns the paths asked for in each round.
fn answer_all(session: &mut Session, answer: fn(&str) -> Given) -> Vec<Vec<String>> {
    let mut rounds = Vec::new();
    loop {
        let (response, _) = respond(session);
        if text(&response, "kind") != "need" {
            return rounds;
        }
        let paths: Vec<String> = response["queries"].as_array().unwrap().iter().map(|it| text(it, "path")).collect();
        for (position, path) in paths.iter().enumerate() {
            session.answer(position, answer(path));
        }
        rounds.push(paths);
    }
}

fn new_id(seed: Option<f64>, now: Option<f64>) -> String {
    let mut session = session("bootstrap", "new\0goal", seed, now);
    session.complete();
    let pointer = done(&mut session).1.into_iter().find_map(|change| match change {
        Change::Write { path, bytes, .. } if path.ends_with("/.current_plan") => Some(bytes.to_vec()),
        _ => None,
    });
    String::from_utf8(pointer.unwrap()).unwrap()
}

/// The JSON of a round's response, and what follows it.
fn respond(session: &mut Session) -> (Value, Vec<u8>) {
    let mut bytes = session.run();
    let contents = bytes.split_off(bytes.iter().position(|byte| *byte == 0).unwrap_or(bytes.len()));
    (serde_json::from_slice(&bytes).unwrap(), contents)
}

fn done(session: &mut Session) -> (Output, Vec<Change>) {
    let (response, contents) = respond(session);
    assert_eq!(response["kind"], "done");
    let change = |change: &Value| {
        let path = text(change, "path");
        let bound = |side: usize| change["bytes"]["aside"][side].as_u64().unwrap() as usize;
        let bytes = || contents[bound(0)..bound(1)].to_vec().into();
        let optional = change["optional"] == true;
        match text(change, "kind").as_str() {
            "write" => Change::Write { path, bytes: bytes(), optional },
            "append" => Change::Append { path, bytes: bytes(), optional },
            "remove" => Change::Remove { path },
            "makeDir" => Change::MakeDir { path },
            "move" => Change::Move { path, to: text(change, "to") },
            other => panic!("unknown change {other}"),
        }
    };
    let output = &response["output"];
    let code = output["code"].as_u64().unwrap() as u8;
    let output = Output { stdout: text(output, "stdout"), stderr: text(output, "stderr"), code, value: None };
    (output, response["changes"].as_array().unwrap().iter().map(change).collect())
}

fn text(object: &Value, name: &str) -> String {
    object[name].as_str().unwrap_or_default().into()
}
