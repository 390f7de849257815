//! Moments, in UTC.

use time::{Date, Month, Time, UtcDateTime};

use crate::base::text::fits;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Moment(UtcDateTime);

impl Moment {
    pub fn from_unix(seconds: i64) -> Self {
        Self(UtcDateTime::from_unix_timestamp(seconds).unwrap_or(UtcDateTime::UNIX_EPOCH))
    }

    /// Reads a leading `YYYY-MM-DD` and, if one follows, a time with or without colons.
    pub fn parse(text: &str) -> Option<Self> {
        let number = |at: usize, width: usize| text.get(at..at + width)?.parse::<u16>().ok();
        let pair = |at: usize| number(at, 2).map(|value| value as u8);
        let starts = |shape: &str| text.get(..shape.len()).is_some_and(|start| fits(start, shape));
        if !starts("0000-00-00") {
            return None;
        }
        let date = Date::from_calendar_date(number(0, 4)?.into(), Month::try_from(pair(5)?).ok()?, pair(8)?).ok()?;
        let time = if starts("0000-00-00T00:00:00") {
            Time::from_hms(pair(11)?, pair(14)?, pair(17)?).ok()?
        } else if starts("0000-00-00T000000") {
            Time::from_hms(pair(11)?, pair(13)?, pair(15)?).ok()?
        } else {
            Time::MIDNIGHT
        };
        Some(Self(UtcDateTime::new(date, time)))
    }

    pub fn unix(self) -> i64 {
        self.0.unix_timestamp()
    }

    pub fn date(self) -> String {
        format!("{:04}-{:02}-{:02}", self.0.year(), u8::from(self.0.month()), self.0.day())
    }

    pub fn timestamp(self) -> String {
        format!("{}T{:02}:{:02}:{:02}Z", self.date(), self.0.hour(), self.0.minute(), self.0.second())
    }
}
