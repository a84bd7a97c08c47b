//! The window: the fire, live in a terminal.

mod controls;
mod decoder;
mod detect;
mod frame;
mod inbox;
mod job;
mod keyboard;
mod keys;
mod panel;
mod tty;
mod words;

pub use detect::look_from_environment;
pub use tty::wait_for_hangup;

use crate::audio::{Recordings, Speaker};
use crate::cli::{Overrides, WindowArgs};
use crate::commands::require_good_settings;
use crate::commands::stats::Summary;
use crate::display::{Display, Look, Style};
use crate::keeper::{self, Keeper};
use anyhow::{Result, ensure};
use bonfire_core::camera::Pose;
use bonfire_core::settings::{Frontend, Key, Settings};
use bonfire_core::time::Countdown;
use bonfire_core::timer::{Asked, Command, Phase, Refusal, Timer};
use bonfire_core::{App, Request};
use inbox::{Inbox, Message};
use std::io::{IsTerminal, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tty::Tty;

const NOTICE_LASTS: Duration = Duration::from_secs(8);
const WHISPER_LASTS: Duration = Duration::from_millis(1500);
/// The longest that a slow terminal can keep a key waiting.
const LONGEST_WRITE: Duration = Duration::from_millis(20);

/// A panel that only the terminal has.
enum Overlay {
    Help,
    Label(String),
}

struct Window {
    keeper: Keeper,
    app: Box<App>,
    /// Flags, and changes that could not be saved.
    overrides: Overrides,
    /// What this window's next focus is for.
    label: Option<String>,
    overlay: Option<Overlay>,
    /// The statistics, while their page is open.
    summary: Option<Summary>,
    notice: Option<(String, Instant)>,
    dragged_from: Option<[u16; 2]>,
    has_focus: bool,
    is_closing: bool,

    recordings: Arc<Recordings>,
    /// None while suspended, so that the chimes fall to others.
    speaker: Option<Speaker>,

    tty: Tty,
    best_look: Look,
    display: Display,
    /// The terminal may show anything, so the next frame starts from nothing.
    is_garbled: bool,
    title: String,
    /// The timer at the last frame.
    shown: Timer,
    owes_bell: bool,
    /// The last phase was a rest that ran out, which the title says until the next begins.
    rest_is_over: bool,
}

pub fn run(arguments: &WindowArgs) -> Result<()> {
    let asked = arguments.cycle.asked()?;
    ensure!(
        std::io::stdout().is_terminal(),
        "the output is not a terminal: try `bonfire status` for text, or `bonfire render` for a picture"
    );
    let keeper = Keeper::open()?;
    require_good_settings(&keeper)?;
    let inbox = Inbox::open(&keeper.paths)?;
    let mut window = Window::open(arguments, asked, keeper)?;
    inbox.listen_to_keyboard();
    window.run(&inbox)?;

    let timer = *window.keeper.timer();
    let last_notice = window.notice.take().filter(|_| window.is_closing && timer.phase().is_some());
    drop(window);
    last_notice.inspect(|(notice, _)| crate::warn(notice));
    if timer.deadline().is_some() {
        let left = Countdown(timer.left());
        let _ = writeln!(
            std::io::stdout(),
            "The timer runs on, with {left} left. `bonfire` shows it; `bonfire stop` puts it out."
        );
    }
    Ok(())
}

impl Window {
    fn open(arguments: &WindowArgs, asked: Asked, keeper: Keeper) -> Result<Self> {
        let recordings = Arc::new(Recordings::load(&arguments.sound.over(&keeper.config.sources))?);
        let mut tty = Tty::take()?;
        let best_look = detect::best_look(&mut tty);
        let display = Display::new(1, 1, Style::new(&keeper.config.settings, Look::Ascii));
        let mut app = Box::new(App::new(Frontend::Terminal, display.picture.size));
        app.restart(arguments.picture.seed().unwrap_or(keeper::now().0 as u32), Pose::HOME);
        (app.asked, app.endless) = (asked, arguments.endless);

        let (shown, label) = (*keeper.timer(), arguments.cycle.label.clone());
        let mut window = Self {
            keeper,
            app,
            overrides: arguments.overrides(),
            label,
            overlay: None,
            summary: None,
            notice: None,
            dragged_from: None,
            has_focus: true,
            is_closing: false,
            recordings,
            speaker: None,
            tty,
            best_look,
            display,
            is_garbled: true,
            title: String::new(),
            shown,
            owes_bell: false,
            rest_is_over: false,
        };
        window.open_speaker();
        let has_length = asked.focus.is_some();
        match shown.phase() {
            Some(_) if arguments.endless => window.say("The timer is running, so this is its fire. x puts it out."),
            Some(Phase::Focus) if has_length || window.label.is_some() => {
                window.say("Joined the focus that was under way; yours is next. x puts it out.")
            }
            Some(Phase::Focus) => {}
            _ if has_length || (arguments.lit && !arguments.endless) => {
                window.grant(Request::Timer(Command::Kindle(window.app.asked)))
            }
            _ => {}
        }
        Ok(window)
    }

    fn run(&mut self, inbox: &Inbox) -> Result<()> {
        let (mut due, mut last) = (Instant::now(), Instant::now());
        while !self.is_closing {
            if let Some(message) = inbox.wait_until(due) {
                self.receive(message)?;
                while let Some(message) = inbox.take().filter(|_| !self.is_closing) {
                    self.receive(message)?;
                }
                // A change is shown at the next frame: no later, and no sooner either.
                due = due.min(last + self.frame_time().min(LONGEST_WRITE));
                if Instant::now() < due {
                    continue;
                }
            }
            // Frames keep to their beat, unless they have fallen well behind it.
            last = if due.elapsed() < self.frame_time() { due } else { Instant::now() };
            self.step();
            if self.tty.pending.is_empty() {
                self.draw();
            }
            if self.tty.send(LONGEST_WRITE).is_err() {
                // The terminal has gone.
                break;
            }
            due = self.next_frame(last);
        }
        Ok(())
    }

    fn receive(&mut self, message: Message) -> Result<()> {
        match message {
            Message::Input(event) => return self.control(event),
            Message::FilesChanged => {
                let before = self.keeper.config.clone();
                let reloaded = self.keeper.reload();
                self.notice.take_if(|_| !before.mistakes.is_empty() && self.keeper.config.mistakes.is_empty());
                self.attempt(reloaded);
                if before.audio_command != self.keeper.config.audio_command {
                    self.open_speaker();
                }
                if let Some(mistake) =
                    self.keeper.config.mistakes.iter().find(|mistake| !before.mistakes.contains(mistake))
                {
                    self.say(&mistake.clone());
                }
            }
            Message::TrueColour => self.best_look = Look::Colour,
            Message::Resized => self.is_garbled = true,
            Message::Suspend => self.suspend()?,
            Message::Continued => {
                self.tty.retake()?;
                self.is_garbled = true;
            }
            Message::Quit => (self.is_closing, self.notice) = (true, None),
        }
        Ok(())
    }

    fn suspend(&mut self) -> Result<()> {
        self.is_garbled = true;
        self.speaker = None;
        self.tty.suspend()?;
        self.open_speaker();
        Ok(())
    }

    fn open_speaker(&mut self) {
        self.speaker =
            Some(Speaker::open(&self.keeper.paths, self.keeper.config.audio_command.clone(), self.recordings.clone()));
    }

    fn settings(&self) -> Settings {
        let mut settings = self.keeper.config.settings;
        self.overrides.iter().for_each(|&(key, value)| settings.set(key, value));
        settings
    }

    fn say(&mut self, notice: &str) {
        self.notice = Some((notice.to_owned(), Instant::now() + NOTICE_LASTS));
    }

    /// A brief word, which does not push aside a real notice.
    fn whisper(&mut self, words: &str) {
        let until = Instant::now() + WHISPER_LASTS;
        if self.notice.as_ref().is_none_or(|notice| notice.1 <= until) {
            self.notice = Some((words.to_owned(), until));
        }
    }

    fn attempt<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.inspect_err(|error| self.say(&format!("{error:#}"))).ok()
    }

    /// Makes a change that the app asked for.
    fn grant(&mut self, request: Request) {
        match request {
            Request::Timer(command) => {
                self.notice = None;
                let changed = self.keeper.change(Some(command), self.label.as_deref());
                // Kindling what burns already needs no telling off.
                if !changed.as_ref().is_err_and(|error| error.downcast_ref() == Some(&Refusal::AlreadyBurning)) {
                    self.attempt(changed);
                }
            }
            Request::Set(key, value) => {
                self.overrides.retain(|flag| flag.0 != key);
                let asked = &mut self.app.asked;
                match key {
                    Key::Focus => asked.focus = None,
                    Key::Rest => asked.rest = None,
                    Key::LongRest => asked.long_rest = None,
                    Key::Rounds => asked.rounds = None,
                    _ => {}
                }
                let saved = self.keeper.set(key, value);
                if self.attempt(saved).is_none() {
                    self.overrides.push((key, value));
                }
            }
            Request::Quit { put_out } => {
                self.notice = None;
                if put_out {
                    self.grant(Request::Timer(Command::PutOut));
                }
                self.is_closing = true;
            }
        }
    }
}
