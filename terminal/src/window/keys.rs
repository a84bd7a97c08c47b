//! What each key does.

use bonfire_core::num::Fx;
use bonfire_core::settings::Direction;
use bonfire_core::sound::SoundSettings;
use bonfire_core::timekeeping::menu::{EXTENSION, Move, Page};
use bonfire_core::timekeeping::timer::Command;
use bonfire_core::{Action, Settings, fx};
use crossterm::event::KeyCode::{self, Backspace, Char, Down, Enter, Esc, Left, Right, Tab, Up};

pub const ZOOM_STEP: Fx = fx!(0.07);

/// The help page: keys, and what they do.
pub const HELP: &[(&str, &str)] = &[
    ("Space", "kindle, pause, resume"),
    ("e  p", "kindle; pause"),
    ("s  x", "skip; put out"),
    ("d", "done: finish this focus now"),
    ("b", "in a rest, go back and keep going"),
    (">  <", "five minutes more; fewer"),
    ("n", "label this focus"),
    ("r", "today's record"),
    ("o", "menu and settings"),
    ("arrows, hjkl, drag", "orbit and tilt"),
    ("+  -  wheel", "zoom"),
    ("f  g", "stoke; gust"),
    ("Tab", "next scene"),
    ("t  c", "turntable; clock size"),
    ("m  [  ]", "mute; volume"),
    ("?  q", "help; quit"),
];

pub fn over_fire(key: KeyCode) -> Option<Action> {
    Some(match key {
        Char(' ') => Action::Toggle,
        Char('e') => Action::Kindle,
        Char('p') => Action::Pause,
        Char('s') => Action::Open(Page::Skip),
        Char('x') => Action::Open(Page::PutOut),
        Char('>') => Action::Tell(Command::Extend(EXTENSION)),
        Char('<') => Action::Tell(Command::Shorten(EXTENSION)),
        Char('d') => Action::Tell(Command::Done),
        Char('b') => Action::Tell(Command::KeepGoing),
        Char('o') => Action::Open(Page::Main),
        Char('q') => Action::Open(Page::Quit),
        Left | Char('h') => Action::Arrow { right: -1, up: 0 },
        Right | Char('l') => Action::Arrow { right: 1, up: 0 },
        Up | Char('k') => Action::Arrow { right: 0, up: 1 },
        Down | Char('j') => Action::Arrow { right: 0, up: -1 },
        Char('+' | '=') => Action::Zoom(ZOOM_STEP),
        Char('-' | '_') => Action::Zoom(-ZOOM_STEP),
        Char('f') => Action::Stoke,
        Char('g') => Action::Gust,
        Char('m') => Action::Step(SoundSettings::SOUND, Direction::Up),
        Char('[') => Action::Step(SoundSettings::VOLUME, Direction::Down),
        Char(']') => Action::Step(SoundSettings::VOLUME, Direction::Up),
        Tab => Action::Step(Settings::SCENE, Direction::Up),
        Char('t') => Action::Step(Settings::TURNTABLE, Direction::Up),
        Char('c') => Action::Step(Settings::CLOCK, Direction::Up),
        _ => return None,
    })
}

/// The keys that choose each row of a question at once. The first of each is shown.
pub fn shortcuts(page: Page) -> &'static [&'static str] {
    match page {
        Page::Skip => &["ys", "n"],
        Page::PutOut => &["yx", "n", "d"],
        Page::Quit => &["lq", "px", "sn"],
        Page::Main | Page::Stats => &[],
    }
}

pub fn in_menu(key: KeyCode, page: Page) -> Option<Action> {
    let shortcut = shortcuts(page).iter().position(|keys| key.as_char().is_some_and(|key| keys.contains(key)));
    let step = shortcut.map(Move::Pick).or(match key {
        Up | Char('k') => Some(Move::Up),
        Down | Char('j') | Tab => Some(Move::Down),
        Left | Char('h' | '-') => Some(Move::Less),
        Right | Char('l' | '+' | '=') => Some(Move::More),
        Enter | Char(' ') => Some(Move::Accept),
        Esc | Backspace | Char('o' | 'q') => Some(Move::Back),
        _ => None,
    });
    step.map(Action::Menu)
}
