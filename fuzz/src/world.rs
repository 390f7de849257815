//! A driver with no disk and no git, on which every check passes.

use std::collections::BTreeMap;

use bstr::ByteSlice;
use plankeep::{Action, Answer, Bytes, Change, Output, Program, Query, Request, Response, Snapshot};

pub const ROOT: &str = "/project";
pub const STDIN: &str = "/stdin";
const ROUND_LIMIT: usize = 200;

#[derive(Clone, Default)]
pub struct World {
    pub files: BTreeMap<String, Bytes>,
    /// Commands run so far, which moves the clock.
    turns: i64,
}

impl World {
    pub fn write(&mut self, path: &str, contents: impl Into<Vec<u8>>) {
        let path = if path.starts_with('/') { path.into() } else { format!("{ROOT}/{path}") };
        self.files.insert(path, contents.into().into());
    }

    /// `line` is a `plankeep` command, or a script's name and its arguments. `~` is a space inside a word.
    pub fn run(&mut self, line: &str) -> Output {
        let mut args: Vec<String> = line.split(' ').map(|word| word.replace('~', " ")).collect();
        let program = match args[0].as_str() {
            "hook" => Program::Hook,
            "bootstrap" => Program::Bootstrap,
            "validate-plan" => Program::ValidatePlan,
            "blast-radius" => Program::BlastRadius,
            "scar-scan" => Program::ScarScan,
            "compress-decisions" => Program::CompressDecisions,
            "compress-changelog" => Program::CompressChangelog,
            "page" => Program::Page,
            _ => Program::Plankeep,
        };
        if ![Program::Plankeep, Program::Hook].contains(&program) {
            args.remove(0);
        }
        self.turns += 1;
        let mut request = Request {
            program,
            args,
            cwd: ROOT.into(),
            invocation: vec!["node".into(), "/skill/scripts/plankeep.cjs".into()],
            unix_seconds: 1_800_000_000 + self.turns,
            seed: self.turns as u64,
            ..Request::default()
        };
        let mut disk = Snapshot::complete(self.files.clone());
        for _ in 0..ROUND_LIMIT {
            match plankeep::run(&request) {
                Response::Need { queries } => {
                    for query in queries {
                        let known = disk.get(&query).expect("a complete snapshot has every answer").into_owned();
                        let answer = self.answer(&query, &known).unwrap_or(known);
                        request.snapshot.insert(query, answer);
                    }
                }
                Response::Act { changes, action, resume, .. } => {
                    self.apply(changes);
                    disk = Snapshot::complete(self.files.clone());
                    request.snapshot.forget();
                    let passed =
                        Answer::Checked { code: Some(0), timed_out: false, tail: Bytes::default(), saw: false };
                    let answer = if matches!(action, Action::Check { .. }) { passed } else { Answer::Absent };
                    request.resumed = Some((resume, answer));
                }
                Response::Done { changes, output, .. } => {
                    self.apply(changes);
                    return output;
                }
            }
        }
        panic!("`{line}` does not end in {ROUND_LIMIT} rounds");
    }

    /// Where a real driver says more than a complete snapshot does.
    fn answer(&mut self, query: &Query, known: &Answer) -> Option<Answer> {
        let file = |bytes: Vec<u8>| Answer::File { bytes: bytes.into(), real: None };
        Some(match query {
            Query::Env { name: "HOME" } => Answer::Text("/home".into()),
            Query::Stdin { .. } => file(self.files.get(STDIN)?.to_vec()),
            Query::Recent { root, .. } => {
                let inside = self.files.keys().filter_map(|path| path.strip_prefix(root)?.strip_prefix('/'));
                Answer::Paths(inside.map(|name| format!("1\t{name}")).collect())
            }
            Query::Lines { path, from, to, .. } => file(lines_from_end(self.files.get(path)?, *from..*to)),
            Query::Rows { path, .. } => file(lines_from_end(self.files.get(path)?, 0..u64::MAX)),
            Query::Spans { path, spans } => {
                let bytes = self.files.get(path)?;
                let field = |(offset, length): &(u32, u32)| {
                    let rest = bytes.get(*offset as usize..).unwrap_or_default();
                    let span = rest.get(..*length as usize).unwrap_or(rest);
                    [&(span.len() as u32).to_le_bytes(), span].concat()
                };
                file(spans.iter().flat_map(field).collect())
            }
            // A file in memory counts as just changed, and would never be indexed.
            Query::Files { .. } | Query::Stamps { .. } if let Answer::File { bytes, .. } = known => {
                file(bytes.replace(f64::MAX.to_le_bytes(), 0f64.to_le_bytes()))
            }
            Query::Cache { files } => {
                self.files.extend(files.clone());
                Answer::Settled
            }
            _ => return None,
        })
    }

    fn apply(&mut self, changes: Vec<Change>) {
        for change in changes {
            match change {
                Change::Write { path, bytes, .. } => drop(self.files.insert(path, bytes)),
                Change::Append { path, bytes, .. } => self.write(&path, [&*self.files[&path], &bytes].concat()),
                Change::Remove { path } => drop(self.files.remove(&path)),
                Change::MakeDir { .. } => {}
                Change::Move { path, to } => {
                    let moved = |(file, bytes): (String, Bytes)| {
                        (file.replacen(&format!("{path}/"), &format!("{to}/"), 1), bytes)
                    };
                    self.files = std::mem::take(&mut self.files).into_iter().map(moved).collect();
                }
            }
        }
    }
}

/// Every line in the range, whatever words were sought, so that more of them reach the parser.
fn lines_from_end(bytes: &[u8], range: std::ops::Range<u64>) -> Vec<u8> {
    let (mut page, mut offset) = (Vec::new(), bytes.len());
    for line in bytes.split_inclusive(|byte| *byte == b'\n').rev() {
        offset -= line.len();
        if range.contains(&(offset as u64)) {
            page.extend([format!("{offset}\t").as_bytes(), line.trim_ascii_end(), b"\n"].concat());
        }
    }
    page
}
