//! The layers of `src/` import only downwards, and the code outside `formats/` is the same for every format.

#![cfg(not(target_arch = "wasm32"))]

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

/// From the bottom up.
const LAYERS: [&str; 7] = ["base", "world", "model", "formats", "knowledge", "engine", "app"];
const MOST_LINES_THAT_NAME_A_FORMAT: usize = 10;

#[test]
fn src_holds_only_the_layers() {
    for entry in fs::read_dir(source("")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(name == "lib.rs" || LAYERS.contains(&name.as_str()), "src/{name} is in no layer");
    }
}

#[test]
fn no_layer_uses_one_above_it() {
    let found: Vec<String> = LAYERS.iter().flat_map(|layer| lines_where(layer, upward_use(layer))).collect();
    assert!(found.is_empty(), "these reach into a higher layer:\n{}", found.join("\n"));
}

#[test]
fn an_upward_use_is_seen_however_it_is_written() {
    let pattern = upward_use("formats");
    for line in ["use crate::engine::Work;", "use crate::{base, app};", "super::super::app::run()", "use crate::*;"] {
        assert!(pattern.is_match(line), "{line}");
    }
    for line in ["use crate::model::Step;", "use super::approval;"] {
        assert!(!pattern.is_match(line), "{line}");
    }
}

#[test]
fn few_lines_outside_formats_name_one() {
    // `steps` and `review` are ordinary words too, so they count only as a module of `formats`.
    let name = r#"\biterative(::|;| plan"|")|"(iterative|phases)\b|\bphases::|formats::(\{.*)?\b(iterative|phases|steps|review)\b"#;
    let others = LAYERS.iter().filter(|layer| **layer != "formats");
    let found: Vec<String> = others.flat_map(|layer| lines_where(layer, Regex::new(name).unwrap())).collect();
    assert!(found.len() <= MOST_LINES_THAT_NAME_A_FORMAT, "use a capability instead:\n{}", found.join("\n"));
}

/// A glob or a list straight from the crate's root is refused too, since it could hide any layer.
fn upward_use(layer: &str) -> Regex {
    let above = LAYERS.iter().skip_while(|name| **name != layer).skip(1);
    let paths: String = above.map(|name| format!(r"|\b(crate|super)::{name}\b")).collect();
    Regex::new(&format!(r"\bcrate::[*{{]{paths}")).unwrap()
}

/// The lines of a layer's code that match, each with its place.
fn lines_where(layer: &str, pattern: Regex) -> Vec<String> {
    let mut found = Vec::new();
    for file in rust_files(&source(layer)) {
        let text = fs::read_to_string(&file).unwrap();
        let code = text.lines().zip(1..).filter(|(line, _)| !line.trim_start().starts_with("//"));
        let matches = code.filter(|(line, _)| pattern.is_match(line));
        found.extend(matches.map(|(line, number)| format!("{}:{number}: {}", file.display(), line.trim())));
    }
    found
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|it| it == "rs").then(|| path.into())),
    }
}

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name)
}
