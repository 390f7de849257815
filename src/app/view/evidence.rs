//! The criteria as the page shows them.

use std::collections::BTreeMap;

use super::Show;
use super::model::CriterionView;
use super::plan::local_text;
use crate::base::markdown::inline_code;
use crate::base::text::some_of;
use crate::engine::{Work, evidence};
use crate::formats::Claim;
use crate::model::{Criterion, Method, State};
use crate::world::error::Result;

pub fn criteria(work: &Work, claims: &[Claim], show: Show) -> Result<Vec<CriterionView>> {
    let by_text: BTreeMap<&str, &Claim> = claims.iter().rev().map(|claim| (claim.criterion.as_str(), claim)).collect();
    let may_be_stale = work.is_offline && work.state_or_unknown()? != State::Close;
    let one = |criterion: Criterion| {
        let mut shown = CriterionView {
            number: criterion.number,
            text: show.inline(&criterion.text),
            result: criterion.verdict().name(),
            ..Default::default()
        };
        let Some(evidence) = &criterion.evidence else {
            let claim = by_text.get(criterion.text.as_str()).copied().or(claims.get(criterion.number - 1));
            if let Some((claim, passed)) = claim.and_then(|claim| Some((claim, claim.passed?))) {
                shown.result = if passed { "CLAIMED" } else { "FAIL" };
                shown.how = show.inline(if show.output { &claim.evidence } else { &claim.method });
                shown.caveat = "verification.md says so, but this machine has no record of the check.".into();
            }
            return Ok(shown);
        };
        shown.method = ["run", "observed", "waived"][evidence.method as usize];
        (shown.time, shown.flaky, shown.how) = (criterion.time.clone(), evidence.flaky, show.inline(&evidence.how));
        if evidence.method == Method::Run {
            shown.how = show.inline(&format!("{}: {}", inline_code(&evidence.how), evidence.ending));
            shown.output = local_text(work, &evidence.log, show.output)?;
        }
        if !criterion.changed.is_empty() {
            shown.caveat = format!("Changed since: {}.", some_of(&criterion.changed));
        } else if may_be_stale {
            shown.caveat = "Whether files have changed since is not known here; `plankeep view` tells.".into();
        }
        Ok(shown)
    };
    // Each is tried before any stops, so that their outputs are asked for together.
    evidence::criteria(work)?.into_iter().map(one).collect::<Vec<_>>().into_iter().collect()
}
