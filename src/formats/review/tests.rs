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
        ("Looks fine. Verdict: APPROVE", Some(Approve)),
        ("Verdict: APPROVE — no blocking issues, ready to implement.", Some(Approve)),
        ("Round 1 was REQUEST_CHANGES.\n## Round 2 verdict\n**APPROVE**\n\nNice work.", Some(Approve)),
        ("- [ ] Verdict: REQUEST_CHANGES\n- [x] Verdict: APPROVE", Some(Approve)),
        ("## Verdict\n- [x] APPROVE\n- [ ] REQUEST_CHANGES", Some(Approve)),
        ("Verdict: REQUEST_CHANGES\n\nOnce the above is fixed I will give Verdict: APPROVE", Some(RequestChanges)),
        ("- [x] Verdict: REQUEST_CHANGES\n- [ ] Verdict: APPROVE", Some(RequestChanges)),
        ("## Verdict\n- [ ] APPROVE\n- [x] REQUEST_CHANGES", Some(RequestChanges)),
        ("Verdict: APPROVE\n## Final Verdict\nREQUEST_CHANGES", Some(RequestChanges)),
        ("Verdict: APPROVE\n**Final verdict**\n❌ REQUEST_CHANGES", Some(RequestChanges)),
        ("I cannot give Verdict: APPROVE.", None),
        ("Verdict: APPROVE\nOn reflection I cannot give Verdict: APPROVE.", None),
        ("Once that is fixed I will give:\nVerdict: APPROVE", None),
        ("~~Verdict: APPROVE~~", None),
        ("Previous verdict: APPROVE", None),
        ("Verdict: APPROVE (conditional)", None),
        ("Verdict: APPROVE with changes", None),
        ("Verdict: APPROVE_WITH_CHANGES", None),
        ("Verdict: APPROVE - provided the migration is fixed", None),
        ("Verdict: APPROVE\nprovided the migration is fixed", None),
        ("Verdict: APPROVE\nDecision: REQUEST_CHANGES", None),
        ("## Verdict\n- APPROVE\n- REQUEST_CHANGES", None),
        ("- Verdict: REQUEST_CHANGES\n- Verdict: APPROVE", None),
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
