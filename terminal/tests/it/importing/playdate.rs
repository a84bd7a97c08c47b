//! A Playdate's saves add up to the same days here.

use super::{home, import};
use crate::home::Home;
use bonfire_core::time::Instant;
use bonfire_core::timekeeping::calendar::Day;
use bonfire_core::timekeeping::stats::Total;
use bonfire_playdate::save::{Focus, decode};
use std::collections::BTreeMap;

const VERSION_1: &[u8] = include_bytes!("../../../../playdate/rig/tests/fixtures/bonfire-1.save");
const VERSION_2: &[u8] = include_bytes!("../../../../playdate/rig/tests/fixtures/bonfire-2.save");

type Days = BTreeMap<Day, Total>;

fn days_in(save: &[u8]) -> Days {
    decode(save).unwrap().days().collect()
}

fn days_here(home: &Home) -> Days {
    let mut days = Days::new();
    for focus in home.log() {
        let date: jiff::civil::Date = focus["start"].as_str().unwrap()[..10].parse().unwrap();
        let day = Day((date - jiff::civil::date(1970, 1, 1)).get_days());
        let focused_s = focus["focused_s"].as_u64().unwrap() as u32;
        days.entry(day).or_default().add(Total { focused_s, finished: (focus["finished"] == true).into() });
    }
    days
}

/// A save whose focuses have all aged into their days' totals.
fn aged(days: &Days) -> Vec<u8> {
    save_of(0, days, &[])
}

fn save_of(day_starts_minutes: u16, days: &Days, focuses: &[Focus]) -> Vec<u8> {
    let mut buffer = [0; 4096];
    let contents = (b"BNFR", 2u8, day_starts_minutes, days.iter().collect::<Vec<_>>(), focuses);
    let bytes = postcard::to_slice(&contents, &mut buffer).unwrap();
    [bytes, &crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(bytes).to_le_bytes()[..]].concat()
}

#[test]
fn each_day_counts_once_whichever_saves_are_imported() {
    assert!(decode(VERSION_2).unwrap().focus_count() > 0);
    for save in [VERSION_1, VERSION_2] {
        let days = days_in(save);
        let later = aged(&days);
        for order in [[save, save, &later], [&later, save, &later]] {
            let home = home();
            for save in order {
                import(&home, save);
                assert_eq!(days_here(&home), days);
            }
        }
    }
}

#[test]
fn a_day_that_has_grown_adds_only_the_difference() {
    let home = home();
    import(&home, VERSION_1);
    let mut days = days_in(VERSION_1);
    days.last_entry().unwrap().get_mut().add(Total { focused_s: 3001, finished: 2 });
    assert!(import(&home, aged(&days)).starts_with("Added 2 focuses (50m)"));
    assert_eq!(days_here(&home), days);
}

#[test]
fn a_mounted_disk_gives_the_saves_of_both_sideload_routes() {
    let home = home();
    home.write("PLAYDATE/Data/org.bonfire-timer.bonfire/bonfire.save", VERSION_1);
    home.write("PLAYDATE/Data/user.42.org.bonfire-timer.bonfire/bonfire.save.new", VERSION_2);
    let mut days = days_in(VERSION_1);
    for (day, total) in days_in(VERSION_2) {
        days.entry(day).or_default().add(total);
    }
    for _ in 0..2 {
        home.run(&["import", "PLAYDATE"]);
        assert_eq!(days_here(&home), days);
    }
}

#[test]
fn a_focus_after_midnight_counts_once_on_a_playdate_whose_days_start_later() {
    let day = Day(20_000);
    let focus = Focus {
        began: Instant((i64::from(day.0) * 24 + 25) * 3_600_000),
        utc_offset_s: 0,
        focused_s: 1500,
        away_s: 0,
        reached_end: true,
        finished: true,
        label: None,
    };
    let days = Days::from([(day, focus.total())]);
    for starts in [4 * 60, 13 * 60] {
        let [listed, aged] = [save_of(starts, &days, &[focus]), save_of(starts, &days, &[])];
        for order in [[&listed, &aged, &listed], [&aged, &listed, &aged]] {
            let home = home();
            for save in order {
                import(&home, save);
                assert_eq!(home.log().len(), 1);
            }
        }
    }
}
