//! A Playdate's save, or all the saves on its disk.

use super::day_totals::FOCUS_LABEL;
use super::found::{Found, Offer, plain_focus};
use crate::calendar::LocalTime;
use crate::history::{Entry, Line};
use bonfire_playdate::save::{self, Contents, Focus, Unreadable};
use jiff::tz::Offset;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const FORMAT: &str = "a Playdate";
const BUNDLE: &str = include_str!("../../../assets/pdxinfo");
/// One a minute. More would only fill the history with nonsense.
const MOST_FINISHED_A_DAY: u32 = 24 * 60;

fn entry(focus: &Focus) -> Entry {
    let offset = Offset::from_seconds(focus.utc_offset_s).unwrap_or(Offset::UTC);
    let total = focus.total();
    let finished = total.finished > 0;
    let plain = plain_focus(LocalTime { moment: focus.began, offset }, total.focused_s, FOCUS_LABEL);
    Entry { away_s: focus.away_s, finished, reached_end: finished, ..plain }
}

fn take(contents: &Contents, found: &mut Found) {
    found.calendar.day_starts = contents.day_starts;
    for entry in contents.focuses().map(|focus| entry(&focus)) {
        found.record.push(Line::Focus(entry.clone(), None));
        found.offers.push(Offer { place: None, entry, has_id: true });
    }
    let unlisted = found.unlisted.get_or_insert_default();
    for (day, total) in contents.unaccounted_days() {
        if total.finished > MOST_FINISHED_A_DAY {
            found.unreadable.push(format!("{}: no day has {} focuses", crate::calendar::date_of(day), total.finished));
        } else {
            unlisted.entry(day).or_default().add(total);
        }
    }
}

/// None if the bytes are not a save at all.
pub fn read_save(bytes: &[u8]) -> Option<Result<Found, String>> {
    match save::decode(bytes) {
        Ok(contents) => {
            let mut found = Found::new(FORMAT);
            take(&contents, &mut found);
            Some(Ok(found))
        }
        Err(Unreadable::NotASave) => None,
        Err(error) => Some(Err(error.to_string())),
    }
}

fn children(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()))
}

/// The saves under a disk, its `Data` folder or the game's own. A game that was copied has a folder named for its
/// bundle, and one that was uploaded has `user.N.` before that.
fn saves(folder: &Path) -> BTreeSet<PathBuf> {
    let bundle = BUNDLE.lines().find_map(|line| line.strip_prefix("bundleID=")).unwrap_or_default();
    let games = children(folder).chain(children(&folder.join("Data")));
    let ours = games.filter(|(name, _)| name.ends_with(bundle)).map(|(_, path)| path);
    let save_of = |(name, path): (String, PathBuf)| {
        let name = name.strip_suffix(".new").unwrap_or(&name);
        let is_save = name == save::FILE || (name.starts_with("meanwhile-") && name.ends_with(".save"));
        is_save.then(|| path.with_file_name(name))
    };
    ours.chain([folder.to_owned()]).flat_map(|folder| children(&folder)).filter_map(save_of).collect()
}

pub fn read_disk(folder: &Path, bytes_of: fn(&Path) -> Result<Vec<u8>, String>) -> Result<Found, String> {
    let saves = saves(folder);
    if saves.is_empty() {
        return Err(format!("it is a folder with no {} in it, or in the game's folder under Data", save::FILE));
    }
    let mut found = Found::new(FORMAT);
    for path in saves {
        let mut take_file = |path: &Path| -> Result<(), String> {
            take(&save::decode(&bytes_of(path)?).map_err(|error| error.to_string())?, &mut found);
            Ok(())
        };
        // A whole `.new` file is the later one: the power was cut before it was renamed.
        if let Err(reason) = take_file(&path.with_extension("save.new")).or_else(|_| take_file(&path)) {
            found.unreadable.push(format!("{}: {reason}", path.display()));
        }
    }
    Ok(found)
}
