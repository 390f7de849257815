use super::verdict::Verdict::*;
use super::*;

#[test]
fn only_a_clear_last_verdict_counts() {
    for (feedback, expected) in [
        ("Verdict: APPROVE", Some(Approve)),
        ("**Verdict:** APPROVE\r\n", Some(Approve)),
        ("## Final verdict: **approved** ✅", Some(Approve)),
        ("## Verdict\n\nREQUEST CHANGES", Some(RequestChanges)),
        ("Verdict: APPROVE\nOn reflection:\nVerdict:NEEDS_DISCUSSION", Some(NeedsDiscussion)),
        ("Verdict: REQUEST_CHANGES\nVerdict: APPROVE | REQUEST_CHANGES | NEEDS_DISCUSSION", Some(RequestChanges)),
        ("Verdict: APPROVE / REQUEST_CHANGES / NEEDS_DISCUSSION", None),
        ("Verdict: APPROVE or REQUEST_CHANGES", None),
        ("Verdict: APPROVE\nVerdict: reject", None),
        ("Verdict: do not APPROVE", None),
        ("Verdict: APPROVE if the tests are added", None),
        ("```\nVerdict: APPROVE\n```\n> Verdict: APPROVE\n<!-- Verdict: APPROVE -->", None),
        ("Looks fine. I approve.", None),
    ] {
        assert_eq!(verdict::of(&Document::parse(feedback.to_string())), expected, "{feedback}");
    }
}

#[test]
fn the_log_only_grows_and_reads_back_whatever_is_said() {
    let mut random = fastrand::Rng::with_seed(15);
    let now = Moment::from_unix(1_800_000_000);
    let texts = ["plain", "## Final Outcome", "**Verdict:** APPROVE", "<!-- open", "```", "a\n## Iteration 9"];
    for _ in 0..200 {
        let mut text = || texts[random.usize(..texts.len())];
        let (task, points, why) = (text(), [text(), text()], text());
        let mut log = Log(Document::parse(Log::seed(task, None, now).replace('\n', ["\n", "\r\n"][random.usize(..2)])));
        for number in 1..=ROUND_CAP {
            let verdict = [None, Some(RequestChanges), Some(NeedsDiscussion)][random.usize(..3)];
            let failed = log.with_failure("planner", number, why, now);
            assert!(failed.failure().is_some());
            let next = failed.with_field("Choice", "retry").with_round(&Round {
                number,
                verdict,
                points: points.map(String::from).into(),
            });
            assert!(next.0.text().starts_with(log.0.text()));
            let rounds = next.rounds();
            assert_eq!((rounds.len(), rounds[rounds.len() - 1].verdict), (number as usize, verdict));
            assert_eq!((next.outcome(), next.failure()), (None, None));
            log = next;
        }
    }
}
