//! Variables, which hold lists of words, and the parameters of definitions.

use std::collections::HashMap;

use super::Result;

pub type Values = HashMap<String, Vec<String>>;

#[derive(Default)]
pub struct Variables {
    /// Made by `set`, `save` and `capture`. They last to the end of the case.
    pub global: Values,
    /// The parameters and loop variables of the running definition.
    pub local: Values,
}

impl Variables {
    /// A word that is one variable becomes all of its words. Inside a longer word they are joined by spaces.
    pub fn expand(&self, words: &[String]) -> Result<Vec<String>> {
        let mut expanded = Vec::new();
        for word in words {
            match word.strip_prefix('$').and_then(split_name) {
                Some((name, "")) => expanded.extend_from_slice(self.get(name)?),
                _ => expanded.push(self.interpolate(word)?),
            }
        }
        Ok(expanded)
    }

    fn interpolate(&self, word: &str) -> Result<String> {
        let mut pieces = word.split('$');
        let mut text = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            match split_name(piece) {
                Some((name, rest)) => text.extend([&self.get(name)?.join(" "), rest]),
                None => text.extend(["$", piece]),
            }
        }
        Ok(text)
    }

    fn get(&self, name: &str) -> Result<&[String]> {
        Ok(self.local.get(name).or(self.global.get(name)).ok_or_else(|| format!("${name} is not set"))?)
    }
}

/// Splits what follows a `$` into a variable's name and the rest.
fn split_name(text: &str) -> Option<(&str, &str)> {
    if let Some(braced) = text.strip_prefix('{') {
        return braced.split_once('}');
    }
    let end = text.find(|it: char| !it.is_ascii_alphabetic() && it != '_').unwrap_or(text.len());
    (end > 0).then(|| text.split_at(end))
}

/// Reads `name=value` words. A name that is repeated gets a list.
pub fn named<'a>(words: impl IntoIterator<Item = &'a String>) -> Values {
    let mut values = Values::new();
    for (name, value) in words.into_iter().filter_map(|word| word.split_once('=')) {
        values.entry(name.into()).or_default().push(value.into());
    }
    values
}

/// Gives arguments to parameters, each of which is `name`, `name=default` or `name...`.
pub fn bind(parameters: &[String], arguments: &[String]) -> Result<Values> {
    let mut values = named(parameters);
    let is_named = |word: &&String| word.split_once('=').is_some_and(|(name, _)| values.contains_key(name));
    let (by_name, by_position): (Vec<_>, Vec<_>) = arguments.iter().partition(is_named);
    values.extend(named(by_name));
    let mut rest = by_position.into_iter().cloned();
    for parameter in parameters.iter().filter(|parameter| !parameter.contains('=')) {
        let words = match parameter.ends_with("...") {
            true => rest.by_ref().collect(),
            false => vec![rest.next().ok_or_else(|| format!("`{parameter}` is missing"))?],
        };
        values.insert(parameter.trim_end_matches('.').into(), words);
    }
    rest.next().map_or(Ok(values), |extra| Err(format!("`{extra}` is one argument too many").into()))
}
