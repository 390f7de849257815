//! Repeats each line, section and mark of each subject, and prints the commands whose time grows faster than the file.
//! An argument keeps only the subjects whose path holds it.

use std::panic::catch_unwind;
use std::process::ExitCode;
use std::time::Duration;

use cpu_time::ThreadTime;
use plankeep_fuzz::{Subject, subjects};

const COUNTS: [usize; 3] = [25, 250, 2500];
/// Ten times the input may take this many times as long, since caches fill.
const GROWTH: u32 = 20;
const NOISE: Duration = Duration::from_millis(10);
const MARKS: [&str; 20] = [
    "[",
    "](",
    "(",
    "`a` ",
    "<!--",
    "<!---->",
    "*",
    "_a ",
    "| ",
    " ",
    "1.",
    "a/",
    "→ PLAN ",
    "✅",
    "— done ",
    "D-001 ",
    "1-999 ",
    "verdict ",
    "\n",
    "\n<!---->",
];

type Pump<'a> = (String, Box<dyn Fn(usize) -> String + 'a>);

fn main() -> ExitCode {
    let wanted = std::env::args().nth(1).unwrap_or_default();
    let mut found = 0;
    for subject in subjects().iter().filter(|subject| subject.path.contains(&wanted)) {
        let Ok(sample) = str::from_utf8(subject.sample()) else { continue };
        for (name, pump) in pumps(sample) {
            let sizes = COUNTS.map(&pump);
            for command in &subject.commands {
                let outcome = catch_unwind(|| outgrows(subject, command, &sizes));
                if let Some(fault) = outcome.unwrap_or(Some("panics".into())) {
                    println!("{} | {command} | {name:.70} | {fault}", subject.path);
                    found += 1;
                }
            }
        }
    }
    ExitCode::from(u8::from(found > 0))
}

fn outgrows(subject: &Subject, command: &str, sizes: &[String]) -> Option<String> {
    let mut before = None;
    for contents in sizes {
        let (mut world, start) = (subject.with(contents.as_bytes()), ThreadTime::now());
        world.run(command);
        let after = start.elapsed();
        if let Some(before) = before.replace(after).filter(|before| after > NOISE && after > *before * GROWTH) {
            return Some(format!("{before:.0?} → {after:.0?}"));
        }
    }
    None
}

fn pumps<'a>(sample: &'a str) -> Vec<Pump<'a>> {
    let starts: Vec<usize> = [0].into_iter().chain(sample.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let headings: Vec<usize> = starts.iter().copied().filter(|at| sample[*at..].starts_with('#')).collect();
    let sections = [headings, vec![sample.len()]].concat();
    let mut units: Vec<(usize, usize)> =
        starts.windows(2).chain(sections.windows(2)).map(|at| (at[0], at[1])).collect();
    units.sort_unstable();
    units.dedup();

    let mut pumps: Vec<Pump> = Vec::new();
    for (start, end) in units.into_iter().filter(|(start, end)| end - start > 1) {
        let copies = move |count| (0..count).map(|copy| renumbered(&sample[start..end], copy + 10)).collect::<String>();
        let pump = move |count| [&sample[..end], &copies(count), &sample[end..]].concat();
        pumps.push((format!("{:?}", &sample[start..end]), Box::new(pump)));
    }
    for mark in MARKS {
        let pump = move |count: usize| sample.replace('\n', &format!(" {}\n", mark.repeat(count / 4)));
        pumps.push((format!("{mark:?} on each line"), Box::new(pump)));
    }
    pumps
}

/// `unit` with another id in place of its first number, unless that is a year.
fn renumbered(unit: &str, id: usize) -> String {
    let start = unit.find(|c: char| c.is_ascii_digit()).unwrap_or(unit.len());
    let rest = unit[start..].trim_start_matches(|c: char| c.is_ascii_digit());
    match unit.len() - start - rest.len() {
        width @ 1..=3 => format!("{}{id:0width$}{rest}", &unit[..start]),
        _ => unit.into(),
    }
}
