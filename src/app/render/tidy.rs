//! What a sweep found, as text.

use crate::engine::tidy::{Category, Item, Sweep};

pub fn text(sweep: &Sweep) -> String {
    const SHOWN: usize = 10;
    let mut text = String::new();
    for Category { name, skipped, items } in &sweep.categories {
        let (new, old): (Vec<&Item>, Vec<&Item>) = items.iter().partition(|item| item.is_introduced());
        text += &match skipped {
            Some(why) => format!("{name}: not scanned; {why}\n"),
            None if items.is_empty() => format!("{name}: clean\n"),
            None => format!("{name}: {} introduced, {} inherited\n", new.len(), old.len()),
        };
        let shown = new.iter().take(5 * SHOWN).chain(old.iter().take(SHOWN));
        text.extend(shown.map(|item| format!("  {} {}:{} {}\n", item.origin, item.file, item.line, item.message)));
    }
    text
}
