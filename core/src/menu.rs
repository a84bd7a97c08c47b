//! The menu and its questions, as text: a title, rows and a cursor. Each frontend draws them its own way.

use crate::app::Request;
use crate::settings::{Frontend, Key, Settings};
use crate::time::Millis;
use crate::timer::{Command, Phase};
use core::fmt::{self, Write};

/// What "five more minutes" adds.
pub const EXTENSION: Millis = Millis::minutes(5);

/// A short piece of text.
pub type Text = heapless::String<40>;

/// Formats as much as fits in a [`Text`].
pub fn text(arguments: fmt::Arguments) -> Text {
    let mut text = Text::new();
    let _ = text.write_fmt(arguments);
    text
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
    /// Has no rows: the frontend draws [`Stats`](crate::stats::Stats) here.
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

/// The open page.
#[derive(Clone, Copy, Debug)]
pub struct Menu<'a> {
    /// Which it is.
    pub page: Page,
    /// The index of the row under the cursor.
    pub cursor: usize,
    pub(crate) frontend: Frontend,
    pub(crate) phase: Option<Phase>,
    pub(crate) endless: bool,
    pub(crate) settings: &'a Settings,
}

impl Menu<'_> {
    /// Its heading.
    pub fn title(&self) -> &'static str {
        match (self.page, self.phase) {
            (Page::Main, _) => "Bonfire",
            (Page::Skip, Some(Phase::Focus)) => "Skip this focus?",
            (Page::Skip, _) => "Skip this rest?",
            (Page::PutOut, _) => "Put out the fire?",
            (Page::Quit, _) => "The timer is running",
            (Page::Stats, _) => "Statistics",
        }
    }

    fn items(&self) -> impl Iterator<Item = Item> {
        const STATS: Item = Item::Open(Page::Stats, "Statistics");
        let actions: &[Item] = match (self.page, self.phase) {
            (Page::Main, None) => &[Item::Endless, STATS],
            (Page::Main, Some(_)) => &[
                Item::Open(Page::Skip, "Skip"),
                Item::Do(Request::Timer(Command::Extend(EXTENSION)), "Five more minutes"),
                Item::Open(Page::PutOut, "Put out"),
                STATS,
            ],
            (Page::Skip, _) => &[Item::Do(Request::Timer(Command::Skip), "Yes, skip"), Item::Close("No, go on")],
            (Page::PutOut, _) => {
                &[Item::Do(Request::Timer(Command::PutOut), "Yes, put it out"), Item::Close("No, go on")]
            }
            (Page::Quit, _) => &[
                Item::Do(Request::Quit { put_out: false }, "Leave it burning"),
                Item::Do(Request::Quit { put_out: true }, "Put it out"),
                Item::Close("Stay"),
            ],
            (Page::Stats, _) => &[],
        };
        let settings = (self.page == Page::Main).then(|| Key::on(self.frontend).map(Item::Setting));
        actions.iter().copied().chain(settings.into_iter().flatten())
    }

    /// How many rows it has.
    pub fn row_count(&self) -> usize {
        self.items().count()
    }

    /// The rows to show where only `room` fit, each with its index. They keep the cursor near the middle.
    pub fn rows(&self, room: usize) -> impl Iterator<Item = (usize, Row)> {
        let first = self.cursor.saturating_sub(room / 2).min(self.row_count().saturating_sub(room));
        self.items().enumerate().skip(first).take(room).map(|(index, item)| {
            let (label, value) = match item {
                Item::Open(_, label) | Item::Do(_, label) | Item::Close(label) => (label, Text::new()),
                Item::Endless => (if self.endless { "Put out the endless fire" } else { "Endless fire" }, Text::new()),
                Item::Setting(key) => {
                    (key.setting().label, text(format_args!("{}", key.setting().kind.show(self.settings.get(key)))))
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
            (_, Some(Item::Setting(key))) => {
                Outcome::Adjust(Request::Set(key, key.setting().kind.next(self.settings.get(key), step != Move::Less)))
            }
            (Move::Less | Move::More, _) => Outcome::Stay,
            (_, Some(Item::Open(page, _))) => Outcome::Open(page),
            (_, Some(Item::Do(request, _))) => Outcome::Finish(request),
            (_, Some(Item::Close(_))) => Outcome::Close,
            (_, Some(Item::Endless)) => Outcome::ToggleEndless,
        }
    }
}
