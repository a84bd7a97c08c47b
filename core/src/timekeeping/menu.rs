//! The menu and its questions, as text: a title, rows and a cursor. Each frontend draws them its own way.

use super::plan::Phase;
use super::timer::{Command, Timer};
use crate::settings::{Direction, Key, Table};
use crate::text::{Text, text};
use crate::time::Millis;

/// What "five more minutes" adds.
pub const EXTENSION: Millis = Millis::minutes(5);

/// A change that a frontend is asked to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Apply this to the timer.
    Timer(Command),
    /// Move a setting to its next value.
    Step(Key, Direction),
    /// List today's focuses, to be corrected.
    ShowToday,
    /// Close the window.
    Quit {
        /// Whether to put the fire out first.
        put_out: bool,
    },
}

/// One of the things that the menu can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// Actions, then settings.
    Main,
    /// Asks before skipping.
    Skip,
    /// Asks before putting the fire out.
    PutOut,
    /// Asks what becomes of the fire when its window closes.
    Quit,
    /// Has no rows: the frontend draws [`Stats`](super::stats::Stats) here.
    Stats,
}

/// A move within the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// Lowers the row's value.
    Less,
    /// Raises it.
    More,
    /// Chooses the row.
    Accept,
    /// Puts the cursor on this row, and chooses it.
    Pick(usize),
    /// Leaves.
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Open(Page, &'static str),
    Do(Request, &'static str),
    Close(&'static str),
    Endless,
    Setting(Key),
}

/// A row, ready to draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// On the left.
    pub label: &'static str,
    /// On the right. A row that has one can be adjusted.
    pub value: Text,
}

/// What choosing or adjusting a row leads to.
pub(crate) enum Outcome {
    Stay,
    Open(Page),
    Close,
    ToggleEndless,
    /// A request that leaves the menu open.
    Adjust(Request),
    /// A request that closes it.
    Finish(Request),
}

/// What the timer is doing, as far as the menu's rows depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Situation {
    Unlit,
    Focus,
    Overtime,
    Rest { can_keep_going: bool },
    Together(Phase),
}

impl Situation {
    pub fn of(timer: &Timer) -> Self {
        match timer.phase() {
            None => Self::Unlit,
            Some(phase) if timer.is_together() => Self::Together(phase),
            Some(_) if timer.overtime().is_some() => Self::Overtime,
            Some(Phase::Focus) => Self::Focus,
            Some(_) => Self::Rest { can_keep_going: timer.can_keep_going() },
        }
    }
}

/// What a frontend has for the menu to list.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    /// Its settings, in order.
    pub settings: &'static [Key],
    /// Whether it answers [`Request::ShowToday`].
    pub has_today: bool,
}

/// The open page.
#[derive(Clone, Copy, Debug)]
pub struct Menu {
    /// Which it is.
    pub page: Page,
    /// The index of the row under the cursor.
    pub cursor: usize,
    pub(crate) situation: Situation,
    pub(crate) endless: bool,
    pub(crate) offer: Offer,
}

impl Menu {
    /// Its heading.
    pub fn title(&self) -> &'static str {
        match (self.page, self.situation) {
            (Page::Main, _) => "Bonfire",
            (Page::Skip, Situation::Focus | Situation::Overtime | Situation::Together(Phase::Focus)) => {
                "Skip this focus?"
            }
            (Page::Skip, _) => "Skip this rest?",
            (Page::PutOut, _) => "Put out the fire?",
            (Page::Quit, _) => "The timer is running",
            (Page::Stats, _) => "Statistics",
        }
    }

    fn items(&self) -> impl Iterator<Item = Item> {
        const DONE: Item = Item::Do(Request::Timer(Command::Done), "Done");
        const EXTEND: Item = Item::Do(Request::Timer(Command::Extend(EXTENSION)), "Five more minutes");
        const KEEP_GOING: Item = Item::Do(Request::Timer(Command::KeepGoing), "Keep going");
        const REST: Item = Item::Do(Request::Timer(Command::Rest(None)), "Rest");
        const SKIP: Item = Item::Open(Page::Skip, "Skip");
        const PUT_OUT: Item = Item::Open(Page::PutOut, "Put out");
        const YES_PUT_OUT: Item = Item::Do(Request::Timer(Command::PutOut), "Yes, put it out");
        const GO_ON: Item = Item::Close("No, go on");
        let actions: &[Item] = match (self.page, self.situation) {
            (Page::Main, Situation::Unlit) => &[Item::Endless, REST],
            (Page::Main, Situation::Focus) => &[SKIP, EXTEND, DONE, PUT_OUT],
            (Page::Main, Situation::Overtime) => &[DONE, EXTEND, PUT_OUT],
            (Page::Main, Situation::Rest { can_keep_going: true }) => &[KEEP_GOING, SKIP, EXTEND, PUT_OUT],
            (Page::Main, Situation::Rest { can_keep_going: false }) => &[SKIP, EXTEND, PUT_OUT],
            (Page::Main, Situation::Together(Phase::Focus)) => &[PUT_OUT, DONE],
            (Page::Main, Situation::Together(_)) => &[PUT_OUT],
            (Page::Skip, _) => &[Item::Do(Request::Timer(Command::Skip), "Yes, skip"), GO_ON],
            (Page::PutOut, Situation::Focus | Situation::Overtime | Situation::Together(Phase::Focus)) => {
                &[YES_PUT_OUT, GO_ON, Item::Do(Request::Timer(Command::Discard), "Yes, and log nothing")]
            }
            (Page::PutOut, _) => &[YES_PUT_OUT, GO_ON],
            (Page::Quit, _) => &[
                Item::Do(Request::Quit { put_out: false }, "Leave it burning"),
                Item::Do(Request::Quit { put_out: true }, "Put it out"),
                Item::Close("Stay"),
            ],
            (Page::Stats, _) => &[],
        };
        let today = self.offer.has_today.then_some(Item::Do(Request::ShowToday, "Today's focuses"));
        let records = [Item::Open(Page::Stats, "Statistics")].into_iter().chain(today);
        let others = records.chain(self.offer.settings.iter().copied().map(Item::Setting));
        actions.iter().copied().chain((self.page == Page::Main).then_some(others).into_iter().flatten())
    }

    /// How many rows it has.
    pub fn row_count(&self) -> usize {
        self.items().count()
    }

    /// The rows to show where only `room` fit, each with its index. They keep the cursor near the middle.
    pub fn rows(&self, room: usize, settings: &impl Table) -> impl Iterator<Item = (usize, Row)> {
        let first = self.cursor.saturating_sub(room / 2).min(self.row_count().saturating_sub(room));
        self.items().enumerate().skip(first).take(room).map(|(index, item)| {
            let (label, value) = match item {
                Item::Open(_, label) | Item::Do(_, label) | Item::Close(label) => (label, Text::new()),
                Item::Endless => (if self.endless { "Put out the endless fire" } else { "Endless fire" }, Text::new()),
                Item::Setting(key) => {
                    (key.label, settings.value(key.name).map(|value| text(format_args!("{value}"))).unwrap_or_default())
                }
            };
            (index, Row { label, value })
        })
    }

    /// The setting under the cursor, if there is one.
    pub fn setting(&self) -> Option<Key> {
        match self.items().nth(self.cursor)? {
            Item::Setting(key) => Some(key),
            _ => None,
        }
    }

    pub(crate) fn follow(&mut self, step: Move) -> Outcome {
        let count = self.row_count();
        match step {
            Move::Back => return Outcome::Close,
            _ if count == 0 => return if step == Move::Accept { Outcome::Close } else { Outcome::Stay },
            Move::Up => self.cursor = (self.cursor + count - 1) % count,
            Move::Down => self.cursor = (self.cursor + 1) % count,
            Move::Pick(row) => self.cursor = row.min(count - 1),
            Move::Less | Move::More | Move::Accept => {}
        }
        match (step, self.items().nth(self.cursor)) {
            (Move::Up | Move::Down, _) | (_, None) => Outcome::Stay,
            (Move::Less, Some(Item::Setting(key))) => Outcome::Adjust(Request::Step(key, Direction::Down)),
            (_, Some(Item::Setting(key))) => Outcome::Adjust(Request::Step(key, Direction::Up)),
            (Move::Less | Move::More, _) => Outcome::Stay,
            (_, Some(Item::Open(page, _))) => Outcome::Open(page),
            (_, Some(Item::Do(request, _))) => Outcome::Finish(request),
            (_, Some(Item::Close(_))) => Outcome::Close,
            (_, Some(Item::Endless)) => Outcome::ToggleEndless,
        }
    }
}
