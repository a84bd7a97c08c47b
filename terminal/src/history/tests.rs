use super::*;
use crate::calendar::LocalTime;
use crate::store::history_file::encode;
use bonfire_core::time::Instant;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const NOW: Instant = Instant(1_800_000_000_000);

/// A kind of change, and two numbers that say to what and by how much.
type Step = (u8, u8, u8);

fn steps() -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec((0..7_u8, 0..8_u8, 0..8_u8), 0..30)
}

/// There are few of these, so that focuses often land where others have been.
fn start(hours_ago: u8) -> LocalTime {
    LocalTime { moment: Instant(NOW.0 - i64::from(hours_ago) * 3_600_000), offset: jiff::tz::Offset::UTC }
}

fn timed() -> Vec<Line> {
    let focus = |start: LocalTime| {
        let id = start.moment.into();
        Entry { id, start, focused_s: 300, away_s: 1200, finished: false, reached_end: true, label: None }
    };
    [1, 3, 5].map(|hours_ago| Line::Focus(focus(start(hours_ago)), None)).into()
}

/// Makes a change if it is allowed, and says whether it added a line. Kind 6 is an undo.
fn take(lines: &mut Vec<Line>, (kind, which, amount): Step) -> bool {
    let stamp = lines.iter().filter_map(Line::stamp).max().unwrap_or_default().next(NOW);
    let editor = Editor::new(lines.clone(), stamp, NOW);
    let target = entries(lines.clone()).get(usize::from(which)).map_or(Target::Last, |entry| Target::Id(entry.id));
    let length = Correction { focused_s: Some(u32::from(amount) * 600), ..Correction::default() };
    let plan = match kind {
        0 => editor.add(Some(start(which)), length),
        1 => editor.correct(target, |_| Ok(length)),
        2 => editor.correct(target, |_| Ok(Correction { start: Some(start(amount)), ..Correction::default() })),
        3 => editor.relabel(target, "é".repeat(amount.into())),
        4 => editor.count_away(target),
        5 => editor.remove(target),
        _ => editor.undo(),
    };
    let (added, changes) = plan.unwrap_or_default();
    assert_eq!(added.len(), changes.len());
    lines.extend(added);
    !changes.is_empty()
}

fn log_of(files: &[&[Line]]) -> Vec<Entry> {
    let bytes: Vec<u8> = files.iter().flat_map(|lines| encode(lines).unwrap()).collect();
    entries(scan(&bytes[..]).unwrap().0)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn edits_followed_by_as_many_undos_change_nothing(earlier in steps(), edits in steps()) {
        let mut lines = timed();
        for step in earlier {
            take(&mut lines, step);
        }
        let mut logs = Vec::new();
        for step in edits.into_iter().filter(|step| step.0 != 6) {
            let before = log_of(&[&lines]);
            if take(&mut lines, step) {
                prop_assert_ne!(&log_of(&[&lines]), &before);
                logs.push(before);
            }
        }
        while let Some(before) = logs.pop() {
            prop_assert!(take(&mut lines, (6, 0, 0)));
            prop_assert_eq!(log_of(&[&lines]), before);
        }
    }

    #[test]
    fn two_histories_join_to_the_same_log_in_either_order(here in steps(), there in steps()) {
        let [here, there] = [here, there].map(|steps| {
            let mut lines = timed();
            for step in steps {
                take(&mut lines, step);
            }
            lines
        });
        let joined = log_of(&[&here, &there]);
        prop_assert_eq!(&log_of(&[&there, &here]), &joined);
        prop_assert_eq!(&log_of(&[&there, &here, &there]), &joined);
    }
}
