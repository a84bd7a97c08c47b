//! A save as bytes: a header, the days, the focuses, the state and a checksum.

use super::days::{Days, MAX_DAYS};
use super::history::{Focus, History, MAX_FOCUSES};
use super::state::State;
use super::version_1;
use bonfire_core::time::Instant;
use bonfire_core::timekeeping::calendar::{Day, TimeOfDay};
use bonfire_core::timekeeping::stats::Total;
use core::fmt;
use serde::Serialize;
use serde::de::DeserializeOwned;

const MAGIC: &[u8; 4] = b"BNFR";
const VERSION: u8 = 2;
static CHECKSUM: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// No save is larger: this is room for the state, and for every day and focus at the most that its numbers can take.
pub const MAX_BYTES: usize = 4096 + MAX_DAYS * 15 + MAX_FOCUSES * 29;
/// Days or focuses in one piece of a save.
const PIECE_ROWS: usize = 150;

/// Why some bytes give no save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// They do not begin as one.
    NotASave,
    /// They fail their checks.
    Damaged,
    /// They are of this version, which is later than ours.
    Newer(u8),
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotASave => out.write_str("it is not a Bonfire save"),
            Self::Damaged => out.write_str("the save is damaged or cut short"),
            Self::Newer(version) => write!(out, "the save is of version {version}, from a newer Bonfire"),
        }
    }
}

impl core::error::Error for Unreadable {}

/// A list that has been checked, and is decoded a row at a time: it would not fit on the stack.
#[derive(Clone, Copy, Debug, Default)]
struct List<'a> {
    count: usize,
    bytes: &'a [u8],
}

impl<'a> List<'a> {
    fn take<T: DeserializeOwned>(rest: &mut &'a [u8]) -> Option<Self> {
        let (count, bytes) = postcard::take_from_bytes(rest).ok()?;
        *rest = bytes;
        for _ in 0..count {
            *rest = postcard::take_from_bytes::<T>(rest).ok()?.1;
        }
        Some(Self { count, bytes })
    }

    fn rows<T: DeserializeOwned>(mut self) -> impl Iterator<Item = T> {
        (0..self.count).map_while(move |_| {
            let (row, rest) = postcard::take_from_bytes(self.bytes).ok()?;
            self.bytes = rest;
            Some(row)
        })
    }
}

/// What a save holds.
#[derive(Clone, Copy, Debug)]
pub struct Contents<'a> {
    /// The timer and the settings.
    pub state: State,
    /// False if the timer could not be read, and an unlit one stands in for it.
    pub has_timer: bool,
    /// The checksum, if a checkpoint can go on from this save.
    pub(super) identity: Option<u32>,
    /// When its days start. The setting may have been changed since.
    pub day_starts: TimeOfDay,
    days: List<'a>,
    focuses: List<'a>,
}

impl Contents<'_> {
    /// The total of each local day, in order. It includes that day's [`Contents::focuses`].
    pub fn days(&self) -> impl Iterator<Item = (Day, Total)> {
        self.days.rows()
    }

    /// The part of each day's total that no kept focus accounts for, in order, for the days that have such a part.
    /// With [`Contents::focuses`], it is the whole history. It needs more stack than a Playdate has.
    pub fn unaccounted_days(&self) -> impl Iterator<Item = (Day, Total)> + use<> {
        let mut days = Days::new();
        for (day, total) in self.days() {
            days.credit(day, total);
        }
        for focus in self.focuses() {
            days.debit(focus.day(self.day_starts), focus.total());
        }
        days.0.into_iter().filter(|(_, total)| *total != Total::default())
    }

    /// The latest focuses, in the order in which they ended. Version 1 kept none.
    pub fn focuses(&self) -> impl Iterator<Item = Focus> {
        self.focuses.rows()
    }

    /// How many those are.
    pub fn focus_count(&self) -> usize {
        self.focuses.count
    }
}

/// Reads a save of any version so far.
pub fn decode(bytes: &[u8]) -> Result<Contents<'_>, Unreadable> {
    let body = bytes.strip_prefix(MAGIC).ok_or(Unreadable::NotASave)?;
    match body.split_first() {
        Some((&version, _)) if version > VERSION => Err(Unreadable::Newer(version)),
        _ => decode_known(bytes).ok_or(Unreadable::Damaged),
    }
}

fn decode_known(bytes: &[u8]) -> Option<Contents<'_>> {
    let (checked, checksum) = bytes.split_last_chunk()?;
    let checksum = u32::from_le_bytes(*checksum);
    if CHECKSUM.checksum(checked) != checksum {
        return None;
    }
    match checked.strip_prefix(MAGIC)?.split_first()? {
        (1, body) => {
            let (state, mut rest) = version_1::take_state(body)?;
            let days = List::take::<(Day, Total)>(&mut rest)?;
            rest.is_empty().then_some(Contents {
                state,
                has_timer: true,
                identity: None,
                day_starts: TimeOfDay::MIDNIGHT,
                days,
                focuses: List::default(),
            })
        }
        (&VERSION, body) => {
            let (minutes, mut rest) = postcard::take_from_bytes::<u16>(body).ok()?;
            let day_starts = TimeOfDay::of(Instant(i64::from(minutes) * 60_000), 0);
            let days = List::take::<(Day, Total)>(&mut rest)?;
            let focuses = List::take::<Focus>(&mut rest)?;
            let (state, has_timer) = State::decode(rest);
            Some(Contents { state, has_timer, identity: Some(checksum), day_starts, days, focuses })
        }
        _ => None,
    }
}

/// What a file is to hold besides the state.
#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    /// A save holds the history.
    Save(&'a History),
    /// A checkpoint holds none, but names the save that it goes on from.
    Checkpoint(u32),
}

/// Makes a file in pieces that each take a small part of a frame. The history must not change meanwhile.
/// The state may, as it is in the last piece.
pub(super) struct Encoder {
    days_done: usize,
    /// None until the days are all done.
    focuses_done: Option<usize>,
    digest: crc::Digest<'static, u32>,
}

/// What [`Encoder::next_piece`] made.
pub(super) struct Piece {
    pub length: usize,
    /// The file's checksum, if this is the last.
    pub checksum: Option<u32>,
}

struct Cursor<'a> {
    out: &'a mut [u8],
    length: usize,
}

impl Cursor<'_> {
    fn put(&mut self, value: &impl Serialize) -> Option<()> {
        self.length += postcard::to_slice(value, self.out.get_mut(self.length..)?).ok()?.len();
        Some(())
    }

    /// Puts a piece's worth of rows, and says how many that was.
    fn put_rows(&mut self, rows: impl Iterator<Item = impl Serialize>) -> Option<usize> {
        rows.take(PIECE_ROWS).try_fold(0, |count, row| self.put(&row).map(|()| count + 1))
    }
}

impl Encoder {
    pub fn new() -> Self {
        Self { days_done: 0, focuses_done: None, digest: CHECKSUM.digest() }
    }

    pub fn next_piece(&mut self, scope: Scope, state: &State, out: &mut [u8]) -> Option<Piece> {
        let mut cursor = Cursor { out, length: 0 };
        let (is_last, follows) = match scope {
            Scope::Save(history) => (self.put_history(history, &mut cursor)?, None),
            Scope::Checkpoint(follows) => {
                cursor.put(&(MAGIC, VERSION, 0u16, 0usize, 0usize))?;
                (true, Some(follows))
            }
        };
        if is_last {
            cursor.length += state.encode(follows, cursor.out.get_mut(cursor.length..)?)?;
        }
        self.digest.update(cursor.out.get(..cursor.length)?);
        let checksum = is_last.then(|| self.digest.clone().finalize());
        if let Some(checksum) = checksum {
            cursor.put(&checksum.to_le_bytes())?;
        }
        Some(Piece { length: cursor.length, checksum })
    }

    /// Puts the next rows, and says whether none were left but a few, beside which the state fits in a frame.
    fn put_history(&mut self, history: &History, cursor: &mut Cursor) -> Option<bool> {
        let mut rows = 0;
        if self.focuses_done.is_none() {
            if self.days_done == 0 {
                let start = history.day_starts();
                let minutes = u16::from(start.hour()) * 60 + u16::from(start.minute());
                cursor.put(&(MAGIC, VERSION, minutes, history.days().len()))?;
            }
            rows = cursor.put_rows(history.days().iter().skip(self.days_done))?;
            self.days_done += rows;
            if rows == PIECE_ROWS {
                return Some(false);
            }
            cursor.put(&history.focus_count())?;
        }
        let done = self.focuses_done.get_or_insert(0);
        let focuses = cursor.put_rows(history.focuses().skip(*done).take(PIECE_ROWS - rows))?;
        *done += focuses;
        Some(rows + focuses < PIECE_ROWS / 2)
    }
}
