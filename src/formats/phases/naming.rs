//! The ids of named plans. They stay in ASCII, since the peer's scripts accept nothing else.

const SLUG_LIMIT: usize = 40;
/// Letters with marks, after the plain letters that stand for them.
const LATIN: &str = "a:àáâãäåāăą c:çćč d:ďđð e:èéêëēėęě g:ğ i:ìíîïīı l:łľ n:ñńň o:òóôõöøōő r:ř s:śšşș t:ťț u:ùúûüūůű y:ýÿ \
                     z:źżž ss:ß ae:æ oe:œ";

pub fn is_valid(id: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
    !id.is_empty() && !id.starts_with(['.', '-']) && id.bytes().all(is_allowed)
}

/// A letter with no Latin form becomes its code point, so that different names keep different ids.
pub fn slug(name: &str) -> String {
    let mut spelled = String::new();
    for c in name[..name.floor_char_boundary(400)].to_lowercase().chars() {
        let latin = || LATIN.split(' ').find(|group| group.contains(c))?.split(':').next();
        match c {
            _ if c.is_ascii_alphanumeric() => spelled.push(c),
            '\u{300}'..='\u{36F}' => {}
            _ if !c.is_alphanumeric() => spelled.push(' '),
            _ => spelled += &latin().map_or_else(|| format!(" u{:x} ", u32::from(c)), String::from),
        }
    }
    let slug = crate::base::text::one_line(&spelled).replace(' ', "-");
    let slug = slug[..slug.len().min(SLUG_LIMIT)].trim_end_matches('-');
    if slug.is_empty() { "plan".into() } else { slug.into() }
}
