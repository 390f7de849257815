//! Small helpers for reading and writing words.

/// Matching that ignores ASCII case, since people type labels in any. In a prefix, a space stands for any gap.
pub trait Loose {
    fn after(&self, prefix: &str) -> Option<&str>;
    fn mentions(&self, needle: &str) -> bool;

    fn begins(&self, prefix: &str) -> bool {
        self.after(prefix).is_some()
    }
}

impl Loose for str {
    fn after(&self, prefix: &str) -> Option<&str> {
        let mut at = 0;
        for wanted in prefix.bytes() {
            let byte = *self.as_bytes().get(at)?;
            at += match wanted {
                b' ' => Some(self.len() - at - self[at..].trim_start().len()).filter(|gap| *gap > 0)?,
                _ => byte.eq_ignore_ascii_case(&wanted).then_some(1)?,
            };
        }
        self.get(at..)
    }

    fn mentions(&self, needle: &str) -> bool {
        self.as_bytes().windows(needle.len()).any(|window| window.eq_ignore_ascii_case(needle.as_bytes()))
    }
}

/// Whether `text` has this shape, where `0` is any digit and `x` any lower-case hex digit.
pub fn fits(text: &str, shape: &str) -> bool {
    text.len() == shape.len()
        && text.bytes().zip(shape.bytes()).all(|(byte, wanted)| match wanted {
            b'0' => byte.is_ascii_digit(),
            b'x' => is_hex(byte),
            _ => byte == wanted,
        })
}

pub fn is_hex(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'a'..=b'f')
}

pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The leading digits, and the rest.
pub fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The leading number and the rest. A number too large to hold stays large, so that no cap is dodged.
pub fn split_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = split_digits(text);
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u32::MAX), rest))
}

pub fn is_number(text: &str) -> bool {
    split_number(text).is_some_and(|(_, rest)| rest.is_empty())
}

/// Drops emphasis and code marks at both ends.
pub fn unmarked(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '*' | '_' | '`'))
}

/// At most `limit` UTF-16 units, cut between characters.
pub fn cut(text: &str, limit: usize) -> &str {
    let mut units = 0;
    let over = text.char_indices().find(|(_, c)| {
        units += c.len_utf16();
        units > limit
    });
    over.map_or(text, |(at, _)| &text[..at])
}

/// At most `limit` bytes, with a mark where something is missing.
pub fn clip(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return text.into();
    }
    let end = text.floor_char_boundary(limit.saturating_sub('…'.len_utf8()));
    // Between words, if that loses little.
    let gap = text.as_bytes()[..=end].iter().rposition(u8::is_ascii_whitespace).filter(|gap| end - gap <= limit / 5);
    format!("{}…", text[..gap.unwrap_or(end)].trim_end())
}

/// The text with the link that it starts with, as a line of an index does, reduced to its label.
pub fn unlinked(text: &str) -> String {
    let link = text.strip_prefix('[').and_then(|rest| rest.split_once("]("));
    let parts = link.and_then(|(label, rest)| Some([label, rest.split_once(')')?.1]));
    parts.filter(|[label, _]| !label.contains(']')).map_or(text.into(), |parts| parts.concat())
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The spans between pairs of backticks.
pub fn backticked(text: &str) -> impl Iterator<Item = &str> {
    let closed = text.rfind('`').map_or("", |last| &text[..=last]);
    closed.split('`').skip(1).step_by(2).filter(|span| !span.is_empty())
}

/// Fills each `{{name}}` in one pass, so that a value is never searched for more of them.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut parts = template.split("{{");
    let mut filled = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let (name, rest) = part.split_once("}}").expect("our templates close each token");
        filled.push_str(values.iter().find(|(key, _)| *key == name).expect("each token is given a value").1);
        filled.push_str(rest);
    }
    filled
}

/// One word of a command that will be pasted into a shell.
pub fn shell_word(word: &str) -> String {
    let plain = !word.is_empty() && word.chars().all(|c| is_word_char(c) || "-./:=@+,".contains(c));
    if plain { word.into() } else { shlex::try_quote(word).map_or_else(|_| "''".into(), Into::into) }
}

/// The first of `names` within two edits of `word`.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let close = |name: &&str| name.len().abs_diff(word.len()) <= 2 && strsim::levenshtein(word, name) <= 2;
    names.into_iter().find(close)
}

/// SHA-1, in hex.
pub fn digest(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()
}

/// A few of the items, and how many are left out.
pub fn some_of(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const SHOWN: usize = 8;
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(SHOWN).map(|item| clip(&one_line(item.as_ref()), 100)).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
