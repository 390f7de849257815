//! Findings and decisions: numbered, indexed and formatted.

use std::collections::{BTreeMap, BTreeSet};

use super::Work;
use super::model::Decision;
use crate::app::reply::say;
use crate::base::markdown::{Line, inert, inline_text, links};
use crate::base::text::{Loose, clip, cut, one_line, split_number};
use crate::formats::iterative::findings::is_hint;
use crate::formats::iterative::{DECISIONS, FINDINGS, FINDINGS_DIR, decisions, findings};
use crate::formats::shared::DecisionId;
use crate::knowledge::recall::corrections;
use crate::world::error::{Result, refused};

pub const CLASSES: [&str; 3] = ["HARD", "SOFT", "GHOST"];
pub const VERDICTS: [&str; 3] = ["READY_TO_CLOSE", "NEEDS_WORK", "NEEDS_INVESTIGATION"];

pub struct Finding<'a> {
    pub title: &'a str,
    pub text: &'a str,
    pub class: Option<&'a str>,
}

/// Gives out names that no file under findings/ has.
struct Names {
    taken: BTreeSet<String>,
    /// How many copies of each stem have been tried.
    tried: BTreeMap<String, usize>,
}

impl Names {
    fn of(work: &Work) -> Result<Self> {
        let mut taken = BTreeSet::new();
        taken.extend(work.plan.markdown_in(FINDINGS_DIR)?.iter().map(|name| name.to_lowercase()));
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

pub fn add_findings(work: &mut Work, new: &[Finding]) -> Result<()> {
    let index = work.plan.read_or_seed(FINDINGS)?;
    let indexed = findings::indexed(&index);
    let (mut count, mut names) = (indexed.len(), Names::of(work)?);
    // Each line of the index without its link's target, and its number.
    let mut numbers = BTreeMap::new();
    for (position, line) in indexed.iter().enumerate().rev() {
        let parts = line.text.split_once("](").and_then(|(start, rest)| Some((start, rest.split_once(") — ")?.1)));
        numbers.extend(parts.map(|(start, gist)| (format!("{start}] {gist}"), position + 1)));
    }
    let (mut lines, mut constraints, mut topics) = (Vec::new(), Vec::new(), Vec::new());
    for finding in new {
        let (title, text) = (inline_text(finding.title), inert(finding.text.trim()));
        let label = title.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
        let gist = inline_text(&clip(&one_line(finding.text), 200));
        let number = *numbers.entry(format!("- [{label}] {gist}")).or_insert(count + 1);
        if number <= count && finding.text.len() <= 200 {
            say!(work.reply, "That is finding {number} already.");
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
        say!(work.reply, "Finding {count} is in {file}.");
        work.reply.data["finding"] = count.into();
        lines.push(format!("- [{label}]({file}) — {gist}"));
        constraints.extend(constraint);
        // Failures wait, so that every finding's files are asked for in one round.
        work.plan.want(&[&file]);
        topics.push((file, crate::knowledge::recall::age::note(&work.project, finding.text).map(|note| topic + &note)));
    }
    for (file, topic) in topics {
        work.plan.write(&file, topic?.into_bytes())?;
    }
    work.plan.edit(FINDINGS, |_, edit| {
        for (section, lines) in [(findings::INDEX, lines), (findings::CONSTRAINTS, constraints)] {
            if !lines.is_empty() {
                edit.add_to(section, &lines.join("\n"), is_hint);
            }
        }
    })
}

/// Adds a correction beside the finding with this number, title or file name. The original stays.
pub fn correct_finding(work: &mut Work, which: &str, finding: &Finding) -> Result<()> {
    let index = work.plan.read_or_seed(FINDINGS)?;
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
    let tag = format!("[CORRECTED iter-{}]", work.iteration()?);
    let text = inline_text(&format!("{}: {}", finding.title, finding.text));
    let original = link.as_ref().map_or(String::new(), |link| format!(" ({})", inline_text(&link.label)));
    work.plan.edit(FINDINGS, |_, edit| {
        edit.add_to(findings::CORRECTIONS, &format!("- {tag} Finding {}{original}: {text}", position + 1), is_hint);
        finding.class.inspect(|class| {
            edit.add_to(findings::CONSTRAINTS, &format!("- {class}: {text}"), is_hint);
        });
    })?;
    let file = link.and_then(|link| findings::linked_file(&link.target));
    let file = file.filter(|file| {
        crate::base::path::below(&work.plan.dir, &crate::base::path::resolve(&work.plan.dir, file)).is_some()
    });
    if let Some(file) = file.filter(|file| file.ends_with(".md"))
        && let Some(topic) = work.plan.read(&file)?
    {
        work.plan
            .write(&file, topic.edit().add_to(findings::CORRECTIONS, &format!("- {tag} {text}"), is_hint).apply())?;
    }
    say!(work.reply, "Finding {} is corrected; its original text stays.", position + 1);
    Ok(())
}

/// The same where findings are a plain list: the correction is one more, which names the original.
pub fn correct_light_finding(work: &mut Work, which: &str, finding: &Finding) -> Result<()> {
    let mut name = one_line(which);
    if work.plan.format.is_light() {
        let listed = work.light()?.findings()?;
        let named = |which: &str| corrections::named_in(listed.iter().map(String::as_str), which);
        let position = named(&name).ok_or_else(|| {
            refused(format!("no finding is \"{which}\""), "Give its title, its first words or its number in the list.")
        })?;
        // A number would name another finding once one is put above it.
        let text = listed[position].trim_start_matches(['\\', '*']);
        let title = text.split([':', '—']).next().unwrap_or(text).trim_end_matches(['*', ' ']);
        let is_fit = |name: &&str| name.len() <= 200 && !name.contains("\": ") && named(name) == Some(position);
        name = [title, text].into_iter().find(is_fit).map_or(name, String::from);
    }
    let title = format!("{}{name}\": {}", corrections::LIGHT_LEAD, finding.title);
    work.model().add_finding(work, &Finding { title: &title, ..*finding })
}

/// Records that the system atlas is wrong.
pub fn contradict_atlas(work: &mut Work, finding: &Finding) -> Result<()> {
    let line = format!(
        "- [CONTRADICTED iter-{}] {}",
        work.iteration()?,
        inline_text(&format!("{}: {}", finding.title, finding.text))
    );
    work.plan.edit(FINDINGS, |_, edit| {
        edit.add_to(findings::CORRECTIONS, &line, is_hint);
    })?;
    say!(work.reply, "Recorded as contradicting plans/SYSTEM.md.");
    Ok(())
}

pub fn add_review(work: &mut Work, verdict: &str, finding: &Finding) -> Result<()> {
    let iteration = work.iteration()?;
    let file = Names::of(work)?.take(&format!("review-iter-{iteration}"), "-pass");
    let (blind, concerns): (Vec<&str>, Vec<&str>) =
        finding.text.lines().partition(|line| line.trim_start_matches(['-', ' ']).begins("blind spot"));
    let text = format!(
        "# Adversarial Review — Iteration {iteration}\n{}\n\n## Concerns\n{}\n\n## Blind Spots\n{}\n\n## Verdict\n{verdict}\n",
        inline_text(finding.title),
        inert(if concerns.is_empty() { "(none)".into() } else { concerns.join("\n") }.trim()),
        inert(&if blind.is_empty() { "(none)".into() } else { blind.join("\n") }),
    );
    work.plan.write(&file, text.into_bytes())?;
    say!(work.reply, "The review is in {file}.");
    Ok(())
}

/// The latest review of this iteration.
pub fn latest_review(work: &Work) -> Result<Option<crate::base::markdown::Document>> {
    let stem = format!("review-iter-{}", work.iteration()?);
    let pass = |name: &String| match name.strip_prefix(&stem)? {
        ".md" => Some(1),
        rest => Some(split_number(rest.strip_prefix("-pass")?)?.0),
    };
    let latest = work.plan.markdown_in(FINDINGS_DIR)?.into_iter().filter(|name| pass(name).is_some()).max_by_key(pass);
    Ok(latest.map(|name| work.plan.read(&format!("{FINDINGS_DIR}/{name}"))).transpose()?.flatten())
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
pub fn add_decisions(work: &Work, new: &[(&str, Fields)]) -> Result<String> {
    let mut id = String::new();
    work.plan.edit(DECISIONS, |log, edit| {
        let mut last = decisions::entries(log).iter().map(|entry| entry.id.number()).max().unwrap_or(0);
        let mut gap = if log.lines().next_back().is_some_and(|line| !line.raw.trim().is_empty()) { "\n" } else { "" };
        for (phase, fields) in new {
            last = last.saturating_add(1);
            id = DecisionId::spell(last);
            let mut entry = format!("{gap}## {id} | {phase} | {}", work.project.workspace.now().date());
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
