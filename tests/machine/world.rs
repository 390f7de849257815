use std::collections::BTreeMap;

use plankeep::{Answer, Change, Output, Request, Response, Snapshot};

pub const ROOT: &str = "/project";

/// A project in memory, without git. A check passes if its program is `pass`.
#[derive(Clone, Default)]
pub struct World {
    pub files: BTreeMap<String, Vec<u8>>,
    pub runs: u64,
}

impl World {
    /// Fails unless the validator accepts the plan.
    pub fn validate(&mut self, plan: &str, context: &str) {
        let report = self.run(&format!("validate {plan}"));
        assert_eq!(report.code, 0, "{}{}\n{context}", report.stdout, report.stderr);
    }

    pub fn run(&mut self, line: &str) -> Output {
        self.runs += 1;
        let mut resumed = None;
        loop {
            let request = Request {
                args: line.split(' ').map(String::from).collect(),
                cwd: ROOT.into(),
                unix_seconds: 1_800_000_000 + self.runs as i64,
                seed: self.runs,
                snapshot: Snapshot::complete(
                    self.files.iter().map(|(path, bytes)| (path.clone(), bytes.clone().into())),
                ),
                resumed: resumed.take(),
                ..Request::default()
            };
            match plankeep::run(&request) {
                Response::Need { queries } => panic!("a complete snapshot left {queries:?} open"),
                Response::Done { changes, output, .. } => {
                    self.apply(changes);
                    return output;
                }
                Response::Act { changes, resume, .. } => {
                    self.apply(changes);
                    let code = Some(i32::from(!line.ends_with("pass")));
                    let tail = b"1 test ran".to_vec().into();
                    resumed = Some((resume, Answer::Checked { code, timed_out: false, tail, saw: false }));
                }
            }
        }
    }

    fn apply(&mut self, changes: Vec<Change>) {
        for change in changes {
            match change {
                Change::Write { path, bytes, .. } => drop(self.files.insert(path, bytes.to_vec())),
                Change::Append { path, bytes, .. } => self.files.entry(path).or_default().extend(&*bytes),
                Change::Remove { path } => drop(self.files.remove(&path)),
                Change::MakeDir { .. } | Change::Move { .. } => {}
            }
        }
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8_lossy(&self.files[path]).into()
    }
}

/// `PLANKEEP_SEEDS` asks for more.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("PLANKEEP_SEEDS").map_or(usual, |count| count.parse().unwrap())
}
