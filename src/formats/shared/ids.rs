//! Plan ids and decision ids.

use std::fmt;

use crate::base::clock::Moment;
use crate::base::text::{Loose, fits, split_digits};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlanId(String);

impl PlanId {
    pub const FORM: &str = "plan-YYYY-MM-DDTHHMMSS-XXXXXXXX";

    pub fn new(now: Moment, seed: u64) -> Self {
        let time = now.timestamp().replace([':', 'Z'], "");
        Self(format!("plan-{time}-{:08x}", fastrand::Rng::with_seed(seed).u32(..)))
    }

    pub fn is_valid(text: &str) -> bool {
        fits(text, "plan-0000-00-00T000000-xxxxxxxx") || fits(text, "plan_0000-00-00_xxxxxxxx")
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::is_valid(text).then(|| Self(text.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn date(&self) -> &str {
        &self.0[5..15]
    }

    pub fn created(&self) -> Option<Moment> {
        Moment::parse(&self.0[5..])
    }

    /// The shorter form that commit tags use.
    pub fn tag(&self) -> String {
        format!("plan-{}-{}", self.date(), &self.0[self.0.len() - 8..])
    }

    /// Orders plans of both forms by day, then by name.
    pub fn sort_key(&self) -> String {
        [self.date(), &self.0].concat()
    }
}

impl fmt::Display for PlanId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// `D-` and three or more digits, as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DecisionId<'a>(&'a str);

impl<'a> DecisionId<'a> {
    /// The id that `text` starts with, and the rest.
    pub fn split(text: &'a str) -> Option<(Self, &'a str)> {
        Self::split_in_any_case(text).filter(|_| text.starts_with('D'))
    }

    pub fn split_in_any_case(text: &'a str) -> Option<(Self, &'a str)> {
        let (digits, rest) = split_digits(text.after("D-")?);
        (digits.len() >= 3).then(|| (Self(&text[..text.len() - rest.len()]), rest))
    }

    pub fn parse(text: &'a str) -> Option<Self> {
        Self::split(text).filter(|(_, rest)| rest.is_empty()).map(|(id, _)| id)
    }

    pub fn number(self) -> u32 {
        self.0[2..].parse().unwrap_or(u32::MAX)
    }

    pub fn as_str(self) -> &'a str {
        self.0
    }

    pub fn spell(number: u32) -> String {
        format!("D-{number:03}")
    }
}

impl fmt::Display for DecisionId<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0)
    }
}
