//! What a command has worked out of its plan, and asks for many times.

use std::cell::RefCell;

use crate::world::error::Result;
use crate::world::workspace::Workspace;

/// A value that holds until the command next writes a file.
pub struct UntilWrite<T>(RefCell<Option<(usize, T)>>);

impl<T> Default for UntilWrite<T> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<T: Clone> UntilWrite<T> {
    pub fn get(&self, workspace: &Workspace, work_out: impl FnOnce() -> Result<T>) -> Result<T> {
        let writes = workspace.writes();
        if let Some((_, value)) = self.0.borrow().as_ref().filter(|(then, _)| *then == writes) {
            return Ok(value.clone());
        }
        let value = work_out()?;
        self.0.replace(Some((writes, value.clone())));
        Ok(value)
    }
}
