//! Findings and decisions: numbered, indexed and formatted.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::markdown::{Line, inert, inline_text, links};
use crate::base::text::{Loose, clip, cut, one_line, split_number};
use crate::formats::Location;
use crate::formats::iterative::findings::is_hint;
use crate::formats::iterative::{DECISIONS, FINDINGS, FINDINGS_DIR, decisions, findings};
use crate::formats::shared::DecisionId;
use crate::model::{Applied, Decision, Finding, Pivot, State, Totals};
use crate::world::error::{Result, refused};

/// Gives out names that no file under findings/ has.
struct Names {
    taken: BTreeSet<String>,
    /// How many copies of each stem have been tried.
    tried: BTreeMap<String, usize>,
}

impl Names {
    fn of(location: &Location) -> Result<Self> {
        let taken: BTreeSet<_> = location.markdown_in(FINDINGS_DIR)?.iter().map(|name| name.to_lowercase()).collect();
        Ok(Self { taken, tried: BTreeMap::new() })
    }

    /// The first free one of `stem`, `stem<joiner>2`, …
    fn take(&mut self, stem: &str, joiner: &str) -> String {
        let copy = self.tried.entry(stem.into()).or_default();
        loop {
            *copy += 1;
            let name = if *copy == 1 { format!("{stem}.md") } else { format!("{stem}{joiner}{copy}.md") };
            if self.taken.insert(name.clone()) {
                return format!("{FINDINGS_DIR}/{name}");
            }
        }
    }
}

fn slug(title: &str) -> String {
    let lower = title.to_lowercase();
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug = cut(&words.join("-"), 50).trim_end_matches('-').to_string();
    // Windows keeps short names such as `con` and `com1` for devices.
    let is_device =
        ["con", "prn", "aux", "nul", "com", "lpt"].contains(&slug.trim_end_matches(|c: char| c.is_ascii_digit()));
    if slug.is_empty() || is_device || slug.contains("-iter-") {
        format!("finding-{slug}").trim_end_matches('-').into()
    } else {
        slug
    }
}

pub fn add_findings(location: &Location, new: &[Finding]) -> Result<Applied> {
    let index = location.read_or_seed(FINDINGS)?;
    let indexed = findings::indexed(&index);
    let (mut count, mut names) = (indexed.len(), Names::of(location)?);
    // Each line of the index without its link's target, and its number.
    let mut numbers = BTreeMap::new();
    for (position, line) in indexed.iter().enumerate().rev() {
        let parts = line.text.split_once("](").and_then(|(start, rest)| Some((start, rest.split_once(") — ")?.1)));
        numbers.extend(parts.map(|(start, gist)| (format!("{start}] {gist}"), position + 1)));
    }
    let (mut lines, mut constraints, mut topics) = (Vec::new(), Vec::new(), Vec::new());
    let mut applied = Applied::default();
    for finding in new {
        let (title, text) = (inline_text(finding.title), inert(finding.text.trim()));
        let label = title.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
        let gist = inline_text(&clip(&one_line(finding.text), 200));
        let number = *numbers.entry(format!("- [{label}] {gist}")).or_insert(count + 1);
        if number <= count && finding.text.len() <= 200 {
            applied = Applied { id: Some(number.to_string()), is_repeat: true, ..Applied::default() };
            continue;
        }
        let file = names.take(&slug(finding.title), "-");
        let constraint = finding.class.map(|class| format!("- {class}: {title} — {gist}"));
        let topic = format!(
            "# {title}\n\n## Summary\n{gist}\n\n## Key Findings\n{text}\n\n## Constraints\n{}\n\n\
             ## Code Patterns\nNone noted.\n\n## Risks & Unknowns\nNone noted.\n",
            constraint.as_deref().unwrap_or("None noted."),
        );
        count += 1;
        applied = Applied { id: Some(count.to_string()), file: Some(location.path(&file)), ..Applied::default() };
        lines.push(format!("- [{label}]({file}) — {gist}"));
        constraints.extend(constraint);

        location.want(&[&file]);
        topics.push((file, topic + finding.stamp));
    }
    for (file, topic) in topics {
        location.write(&file, topic.into_bytes())?;
    }
    location.edit(FINDINGS, |_, edit| {
        for (section, lines) in [(findings::INDEX, lines), (findings::CONSTRAINTS, constraints)] {
            if !lines.is_empty() {
                edit.add_to(section, &lines.join("\n"), is_hint);
            }
        }
    })?;
    Ok(applied)
}

/// Adds a correction beside the finding with this number, title or file name. The original stays.
pub fn correct_finding(location: &Location, which: &str, finding: &Finding) -> Result<Applied> {
    let index = location.read_or_seed(FINDINGS)?;
    let indexed = findings::indexed(&index);
    let is_named = |line: &Line| {
        let names = |link: &crate::base::markdown::Link| {
            link.label.eq_ignore_ascii_case(which)
                || crate::base::path::split_name(&link.target).0 == crate::base::path::split_name(which).0
        };
        links(line.text).first().is_some_and(names)
    };
    let by_number = split_number(which)
        .filter(|(_, rest)| rest.is_empty())
        .and_then(|(number, _)| (number as usize).checked_sub(1));
    let position = by_number.filter(|position| *position < indexed.len()).or_else(|| indexed.iter().position(is_named));
    let position = position.ok_or_else(|| {
        refused(
            format!("no finding is \"{which}\""),
            format!("Give its title, or its number from 1 to {}.", indexed.len()),
        )
    })?;

    let link = links(indexed[position].text).into_iter().next();
    let tag = format!("[CORRECTED iter-{}]", location.iteration()?);
    let text = inline_text(&format!("{}: {}", finding.title, finding.text));
    let original = link.as_ref().map_or(String::new(), |link| format!(" ({})", inline_text(&link.label)));
    location.edit(FINDINGS, |_, edit| {
        edit.add_to(findings::CORRECTIONS, &format!("- {tag} Finding {}{original}: {text}", position + 1), is_hint);
        finding.class.inspect(|class| {
            edit.add_to(findings::CONSTRAINTS, &format!("- {class}: {text}"), is_hint);
        });
    })?;
    let file = link.and_then(|link| findings::linked_file(&link.target));
    let file = file.filter(|file| {
        crate::base::path::below(&location.dir, &crate::base::path::resolve(&location.dir, file)).is_some()
    });
    if let Some(file) = file.filter(|file| file.ends_with(".md"))
        && let Some(topic) = location.read(&file)?
    {
        location
            .write(&file, topic.edit().add_to(findings::CORRECTIONS, &format!("- {tag} {text}"), is_hint).apply())?;
    }
    Ok(Applied { id: Some((position + 1).to_string()), ..Applied::default() })
}

/// Records that the system atlas is wrong.
pub fn contradict_atlas(location: &Location, finding: &Finding) -> Result<()> {
    let line = format!(
        "- [CONTRADICTED iter-{}] {}",
        location.iteration()?,
        inline_text(&format!("{}: {}", finding.title, finding.text))
    );
    location.edit(FINDINGS, |_, edit| {
        edit.add_to(findings::CORRECTIONS, &line, is_hint);
    })
}

pub fn add_review(location: &Location, verdict: &str, finding: &Finding) -> Result<Applied> {
    let iteration = location.iteration()?;
    let file = Names::of(location)?.take(&format!("review-iter-{iteration}"), "-pass");
    let (blind, concerns): (Vec<&str>, Vec<&str>) =
        finding.text.lines().partition(|line| line.trim_start_matches(['-', ' ']).begins("blind spot"));
    let text = format!(
        "# Adversarial Review — Iteration {iteration}\n{}\n\n## Concerns\n{}\n\n## Blind Spots\n{}\n\n## Verdict\n{verdict}\n",
        inline_text(finding.title),
        inert(if concerns.is_empty() { "(none)".into() } else { concerns.join("\n") }.trim()),
        inert(&if blind.is_empty() { "(none)".into() } else { blind.join("\n") }),
    );
    location.write(&file, text.into_bytes())?;
    Ok(Applied { file: Some(location.path(&file)), ..Applied::default() })
}

/// Labels and values. A value that starts on a new line is taken as it is.
pub type Fields = Vec<(&'static str, String)>;

/// `context` is for a decision that gives none.
pub fn fields(decision: &Decision, context: String) -> Fields {
    let Decision { choice, cost, why, parts, .. } = *decision;
    let gain = clip(one_line(choice).trim_end_matches('.'), 160);
    let mut fields = vec![
        ("Context", decision.context.map_or(context, String::from)),
        ("Decision", choice.to_string()),
        (decisions::TRADE_OFF, format!("{gain} **at the cost of** {cost}")),
        ("Reasoning", why.unwrap_or("Not stated.").into()),
    ];
    if !parts.is_empty() {
        fields
            .push((decisions::DECOMPOSITION, parts.iter().map(|part| format!("\n- {}", inline_text(part))).collect()));
    }
    fields
}

/// Appends an entry for each phase and its fields, and returns the last one's id.
pub fn add_decisions(location: &Location, new: &[(&str, Fields)]) -> Result<String> {
    let mut id = String::new();
    location.edit(DECISIONS, |log, edit| {
        let mut last = decisions::entries(log).iter().map(|entry| entry.id.number()).max().unwrap_or(0);
        let mut gap = if log.lines().next_back().is_some_and(|line| !line.raw.trim().is_empty()) { "\n" } else { "" };
        for (phase, fields) in new {
            last = last.saturating_add(1);
            id = DecisionId::spell(last);
            let mut entry = format!("{gap}## {id} | {phase} | {}", location.workspace.now().date());
            for (label, value) in fields {
                let value = if value.starts_with('\n') { value.clone() } else { format!(" {}", inline_text(value)) };
                entry += &format!("\n**{label}**:{value}");
            }
            edit.append_lines(entry);
            gap = "\n";
        }
    })?;
    Ok(id)
}

pub fn add_decision(location: &Location, decision: &Decision) -> Result<String> {
    let plan = super::read::plan(location)?;
    let (state, is_first) =
        (plan.state.unwrap_or(State::Unknown), decisions::entries(&location.read_or_seed(DECISIONS)?).is_empty());
    let (phase, context) = match (state, plan.steps.iter().find(|step| super::revise::is_current(step))) {
        (State::Explore | State::Plan, _) if is_first => ("EXPLORE → PLAN", "See findings.md.".into()),
        (State::Execute, Some(step)) => (state.name(), format!("Step {}: {}", step.id, clip(&step.title, 200))),
        // An entry whose phase is PIVOT would be taken for a second pivot.
        (State::Pivot, _) => ("PLAN", "After the pivot above.".into()),
        _ => (state.name(), "See findings.md.".into()),
    };
    add_decisions(location, &[(phase, fields(decision, context))])
}

pub fn add_pivot(location: &Location, pivot: &Pivot) -> Result<String> {
    let stated = |text: Option<&str>| text.unwrap_or("Not stated.").to_string();
    let Totals { added, removed, created, .. } = &pivot.totals;
    let mut fields = vec![
        ("Context", pivot.context.clone()),
        ("What Failed", pivot.why.into()),
        ("What Was Learned", stated(pivot.learned)),
        ("Root Cause Analysis", stated(pivot.cause)),
        (
            decisions::ASSESSMENT,
            format!("The attempt added {added} lines and {} files, and removed {removed} lines.", created.len()),
        ),
        ("Decision", format!("Give up the approach of iteration {}: {}", location.iteration()?, pivot.why)),
        (decisions::TRADE_OFF, "A fresh approach **at the cost of** the work on this one".into()),
    ];
    fields.extend(pivot.direction.map(|direction| (decisions::DIRECTION, direction.into())));
    if let Some((directions, momentum)) = pivot.momentum.clone() {
        fields.extend([("Direction History", directions), ("Momentum", momentum)]);
    }
    add_decisions(location, &[("REFLECT → PIVOT", fields)])
}
