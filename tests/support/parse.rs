//! Turns the text of case files into cases and definitions.

use std::collections::HashMap;
use std::iter::Peekable;
use std::sync::Arc;

use super::Result;

const SHARED: &str = "base/shared.txt";
const TAGS: [&str; 2] = ["posix", "in-memory"];
const ESCAPES: [(&str, &str); 5] =
    [(r"\n", "\n"), (r"\r", "\r"), (r"\0", "\0"), (r"\e", "\x1b"), (r"\uFEFF", "\u{FEFF}")];

pub struct Case {
    pub name: String,
    tags: Vec<String>,
    /// The `name=value` words of this variant.
    pub(super) settings: Vec<String>,
    pub(super) steps: Vec<Step>,
    pub(super) scope: Arc<Scope>,
}

impl Case {
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|it| it == tag)
    }
}

/// What the cases of one file can use: the file's own definitions and the shared ones.
#[derive(Clone)]
pub(super) struct Scope {
    pub definitions: HashMap<String, Step>,
    /// The `set` steps outside any case.
    pub constants: Vec<Step>,
    pub read: fn(&str) -> String,
}

/// A line, and the lines indented under it.
#[derive(Clone)]
pub(super) struct Step {
    /// The file and the line number.
    pub place: String,
    pub source: String,
    pub words: Vec<String>,
    pub children: Vec<Step>,
}

/// `names` lists the cases' folder, and `read` gives the text of a file in it.
pub fn load(mut names: Vec<String>, read: fn(&str) -> String) -> Result<Vec<Case>> {
    let mut shared = Scope { definitions: HashMap::new(), constants: Vec::new(), read };
    read_file(SHARED, &mut shared)?;
    names.sort();
    let mut cases = Vec::new();
    for topic in names.iter().filter_map(|name| name.strip_suffix(".txt")) {
        let mut scope = shared.clone();
        let headers = read_file(&format!("{topic}.txt"), &mut scope)?;
        let scope = Arc::new(scope);
        for header in headers {
            cases.extend(variants(topic, header, &scope)?);
        }
    }
    Ok(cases)
}

/// Adds the file's definitions to `scope`, and returns its cases.
fn read_file(name: &str, scope: &mut Scope) -> Result<Vec<Step>> {
    let mut cases = Vec::new();
    for step in nest(&mut lines(name, &(scope.read)(name))?.into_iter().peekable(), 0) {
        match (step.words[0].as_str(), step.words.get(1)) {
            ("case", _) if !step.children.is_empty() => cases.push(step),
            ("set", _) => scope.constants.push(step),
            ("define" | "fixture", Some(name)) if !scope.definitions.contains_key(name) => {
                scope.definitions.insert(name.clone(), step);
            }
            _ => return Err(format!("{}: expected a case with steps, a new definition or `set`", step.place).into()),
        }
    }
    Ok(cases)
}

fn variants(topic: &str, header: Step, scope: &Arc<Scope>) -> Result<Vec<Case>> {
    let (mut tags, mut variants, mut steps) = (Vec::new(), Vec::new(), Vec::new());
    for step in header.children {
        match step.words[0].as_str() {
            "tags" => tags.extend_from_slice(&step.words[1..]),
            "variant" => variants.push(step.words[1..].to_vec()),
            _ => steps.push(step),
        }
    }
    if let Some(tag) = tags.iter().find(|tag| !TAGS.contains(&tag.as_str())) {
        return Err(format!("{}: unknown tag `{tag}`", header.place).into());
    }
    if variants.is_empty() {
        variants.push(Vec::new());
    }
    let title = header.source.trim_start_matches("case ");
    let case = |settings: Vec<String>| {
        let suffix = if settings.is_empty() { String::new() } else { format!(" [{}]", settings.join(" ")) };
        let name = format!("{topic}::{title}{suffix}");
        Case { name, tags: tags.clone(), settings, steps: steps.clone(), scope: scope.clone() }
    };
    Ok(variants.into_iter().map(case).collect())
}

/// Each step with its indent. A block of `|` lines becomes the last word of the step above it.
fn lines(name: &str, text: &str) -> Result<Vec<(usize, Step)>> {
    let mut steps = Vec::new();
    let mut lines = text.lines().zip(1..).peekable();
    while let Some((line, number)) = lines.next() {
        let place = format!("tests/cases/{name}:{number}");
        let mut source = line.trim().to_string();
        if source.is_empty() || source.starts_with('#') {
            continue;
        }
        while let Some(start) = source.strip_suffix('\\') {
            source = format!("{start}{}", lines.next().map_or("", |(line, _)| line.trim()));
        }
        // A title is prose, whose quotes need not pair.
        let words = if line.starts_with("case ") { Some(vec!["case".into()]) } else { shlex::split(&source) };
        let words = words.filter(|words| !words.is_empty()).ok_or_else(|| format!("{place}: unclosed quote"))?;
        let unescape = |word: String| ESCAPES.iter().fold(word, |word, (from, to)| word.replace(from, to));
        let mut words: Vec<String> = words.into_iter().map(unescape).collect();
        let mut block = String::new();
        while let Some((line, _)) = lines.next_if(|(line, _)| line.trim_start().starts_with('|')) {
            let text = &line.trim_start()[1..];
            block.extend([text.strip_prefix(' ').unwrap_or(text), "\n"]);
        }
        words.extend((!block.is_empty()).then_some(block));
        steps.push((line.len() - line.trim_start().len(), Step { place, source, words, children: Vec::new() }));
    }
    Ok(steps)
}

fn nest(lines: &mut Peekable<impl Iterator<Item = (usize, Step)>>, min_indent: usize) -> Vec<Step> {
    let mut steps = Vec::new();
    while let Some((indent, step)) = lines.next_if(|(indent, _)| *indent >= min_indent) {
        steps.push(Step { children: nest(lines, indent + 1), ..step });
    }
    steps
}
