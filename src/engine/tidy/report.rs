//! What a sweep found, and the Markdown that a plan keeps of it.

use serde::Serialize;

use crate::base::markdown::{inline_code, inline_text};

#[derive(Serialize)]
pub struct Sweep {
    pub plan: String,
    pub categories: Vec<Category>,
}

#[derive(Serialize)]
pub struct Category {
    pub name: &'static str,
    /// Why it could not be scanned. It is then not clean, only unknown.
    pub skipped: Option<&'static str>,
    pub items: Vec<Item>,
}

#[derive(Serialize)]
pub struct Item {
    /// `introduced` by this plan, or `inherited`.
    pub origin: &'static str,
    pub file: String,
    pub line: usize,
    pub message: String,
}

const INTRODUCED: &str = "introduced";

impl Item {
    pub fn is_introduced(&self) -> bool {
        self.origin == INTRODUCED
    }
}

pub fn item(is_introduced: bool, file: String, line: usize, message: String) -> Item {
    Item { origin: if is_introduced { INTRODUCED } else { "inherited" }, file, line, message }
}

impl Sweep {
    fn items(&self, introduced: bool) -> impl Iterator<Item = &Item> {
        self.categories
            .iter()
            .flat_map(|category| &category.items)
            .filter(move |item| item.is_introduced() == introduced)
    }

    pub fn introduced(&self) -> Vec<String> {
        self.items(true).map(|item| format!("{}:{} {}", item.file, item.line, item.message)).collect()
    }

    /// As `findings/hygiene-iter-N.md`.
    pub fn markdown(&self, iteration: u32) -> String {
        let list = |introduced: bool| {
            let line = |item: &Item| {
                format!("- {} {}\n", inline_code(&format!("{}:{}", item.file, item.line)), inline_text(&item.message))
            };
            let count = self.items(introduced).count();
            let more = if count > 20 { format!("- and {} more\n", count - 20) } else { String::new() };
            if count == 0 {
                "(none)\n".into()
            } else {
                self.items(introduced).take(20).map(line).collect::<String>() + &more
            }
        };
        let skipped = self
            .categories
            .iter()
            .filter_map(|category| Some(format!("\nNot scanned: {}; {}.", category.name, category.skipped?)));
        let skipped: String = skipped.collect();
        let verdict = match self.items(true).next() {
            Some(_) => "REMEDIATE",
            None if skipped.is_empty() => "CLEAN",
            None => "INCOMPLETE",
        };
        format!(
            "# Hygiene — Iteration {iteration}\n\n## Inherited\n{}\n## Introduced\n{}\n## Verdict\n{verdict}{skipped}\n",
            list(false),
            list(true)
        )
    }
}
