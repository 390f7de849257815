//! Why a command stopped before its reply.

use serde::Serialize;

use crate::world::boundary::{Action, Resume};

pub type Result<T> = std::result::Result<T, Stop>;

#[derive(Debug)]
pub enum Stop {
    /// It touched something not yet known; the workspace has the list.
    Need,
    /// It waits for an effect.
    Act(Box<(Action, Resume)>),
    Fail(Box<Error>),
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    /// The command or edit that resolves it.
    pub hint: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum ErrorKind {
    Usage,
    NoPlan,
    Unreadable,
    Refused,
}

impl ErrorKind {
    pub fn stop(self, message: impl Into<String>, hint: impl Into<String>) -> Stop {
        Stop::Fail(Box::new(Error { kind: self, message: message.into(), hint: hint.into() }))
    }
}

pub fn usage(message: impl Into<String>, hint: impl Into<String>) -> Stop {
    ErrorKind::Usage.stop(message, hint)
}

pub fn refused(message: impl Into<String>, hint: impl Into<String>) -> Stop {
    ErrorKind::Refused.stop(message, hint)
}

/// Turns a failure into a value, and still stops for what is not yet known.
pub fn tolerate<T>(result: Result<T>) -> Result<std::result::Result<T, Box<Error>>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(Stop::Fail(error)) => Ok(Err(error)),
        Err(other) => Err(other),
    }
}
