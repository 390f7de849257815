//! The files that recent turns read. Asking for them all at once saves most of a turn's rounds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::path;
use crate::world::boundary::Query;
use crate::world::project::Project;
use crate::world::workspace::{listing, stat};

/// More turns than a step takes.
const KEPT_FOR: u8 = 7;

/// Each is `s`, `d` or a file's size limit, then a space and the path; with the turns that it has left.
#[derive(Default, Deserialize, Serialize)]
pub struct Habits(BTreeMap<String, u8>);

impl Habits {
    pub fn want(&self, project: &Project) {
        for (kind, path) in self.0.keys().filter_map(|key| key.split_once(' ')) {
            project.workspace.want(match kind.parse() {
                Ok(limit) => Query::File { path: path.into(), limit },
                Err(_) if kind == "s" => stat(path),
                Err(_) => listing(path),
            });
        }
    }

    pub fn learn(&mut self, project: &Project) {
        self.0.values_mut().for_each(|left| *left -= 1);
        self.0.retain(|_, left| *left > 0);
        // The project's own files may be large, and differ from step to step.
        let is_ours = |file: &str| {
            path::below(&project.plans, file).is_some() || crate::formats::light::owns(&project.relative(file))
        };
        for query in project.workspace.observed() {
            let key = match query {
                Query::File { path, limit } if is_ours(&path) => format!("{limit} {path}"),
                Query::Stat { path } => format!("s {path}"),
                Query::Dir { path } => format!("d {path}"),
                _ => continue,
            };
            self.0.insert(key, KEPT_FOR);
        }
    }
}
