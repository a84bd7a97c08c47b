//! The window: the fire, live in a terminal.

mod controls;
mod detect;
mod inbox;
mod keys;
mod panel;
mod tty;
mod words;

pub use detect::look_from_environment;
pub use tty::wait_for_hangup;

use crate::audio::{Recordings, Speaker};
use crate::cli::{Overrides, WindowArgs};
use crate::commands::stats::Summary;
use crate::commands::{require_good_settings, status};
use crate::display::{Display, Look, Style};
use crate::keeper::{self, Keeper};
use anyhow::{Result, ensure};
use bonfire_core::camera::Pose;
use bonfire_core::settings::{Frontend, Key, Settings};
use bonfire_core::time::Countdown;
use bonfire_core::timer::{ALERT_GRACE, Command, Phase, Timer};
use bonfire_core::{App, Request};
use inbox::{Inbox, Message};
use std::io::{IsTerminal, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tty::Tty;

const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
const NOTICE_LASTS: Duration = Duration::from_secs(8);
const WHISPER_LASTS: Duration = Duration::from_millis(1500);
/// The longest sleep. Even an unlit timer changes in the end: its rounds start again.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);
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
    ensure!(
        std::io::stdout().is_terminal(),
        "the output is not a terminal: try `bonfire status` for text, or `bonfire render` for a picture"
    );
    let keeper = Keeper::open()?;
    require_good_settings(&keeper)?;
    let inbox = Inbox::open(&keeper.paths)?;
    let mut window = Window::open(arguments, keeper)?;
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
    fn open(arguments: &WindowArgs, keeper: Keeper) -> Result<Self> {
        let recordings = Arc::new(Recordings::load(&arguments.sound.over(&keeper.config.sources))?);
        let tty = Tty::take()?;
        let best_look = detect::best_look();
        let display = Display::new(1, 1, Style::new(&keeper.config.settings, Look::Ascii));
        let mut app = Box::new(App::new(Frontend::Terminal, display.picture.size));
        app.restart(arguments.picture.seed().unwrap_or(keeper::now().0 as u32), Pose::HOME);
        (app.asked, app.endless) = (arguments.cycle.asked(), arguments.endless);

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
        let has_length = arguments.cycle.length.is_some();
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
            if let Ok(message) = inbox.messages.recv_timeout(due.saturating_duration_since(Instant::now())) {
                self.receive(message)?;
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

    fn frame_time(&self) -> Duration {
        let settings = self.settings();
        let limit = if self.has_focus { Key::Fps } else { Key::UnfocusedFps };
        Duration::from_secs(1) / settings.get(Key::Fps).min(settings.get(limit))
    }

    /// When something will next change by itself.
    fn next_frame(&self, last: Instant) -> Instant {
        let now = Instant::now();
        let moving = (self.app.is_moving() || self.app.is_stale()).then(|| last + self.frame_time());
        let unsent = (!self.tty.pending.is_empty()).then_some(now);
        let ticking = status::until_next_second(self.keeper.timer()).map(|wait| now + wait);
        // At a decent frame rate, the clock ticks on a frame that was coming anyway.
        let ticking = ticking.filter(|_| moving.is_none() || self.frame_time() > Duration::from_millis(50));
        let notice_ends = self.notice.as_ref().map(|notice| notice.1);
        [moving, unsent, ticking, notice_ends].into_iter().flatten().min().unwrap_or(now + LONGEST_SLEEP)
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
                if !changed
                    .as_ref()
                    .is_err_and(|error| error.downcast_ref() == Some(&bonfire_core::timer::Refusal::AlreadyBurning))
                {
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

    /// Moves the timer and the fire on to the present.
    fn step(&mut self) {
        let ticked = self.keeper.tick();
        let now = self.attempt(ticked).unwrap_or_else(keeper::now);
        if let Some(warning) = std::mem::take(&mut self.keeper.warnings).pop() {
            self.say(&warning);
        }
        self.notice.take_if(|notice| notice.1 <= Instant::now());

        let (settings, timer) = (self.settings(), *self.keeper.timer());
        let style = Style::new(&settings, self.best_look);
        // A frame that is half sent must be finished first.
        if (self.is_garbled || style != self.display.style) && self.tty.pending.is_empty() {
            let (columns, rows) = Tty::size();
            self.display = Display::new(columns, rows, style);
            self.app.resize(self.display.picture.size);
            self.title.clear();
            self.is_garbled = true;
        }

        let before = std::mem::replace(&mut self.shown, timer);
        let ran_out = before.deadline().is_some_and(|end| end <= now && now.since(end) <= ALERT_GRACE)
            && before.began() != timer.began();
        self.owes_bell |= ran_out;
        self.rest_is_over = (self.rest_is_over || ran_out) && timer.phase().is_none();
        if let Some(request) = self.app.update(now, &timer, &settings) {
            self.grant(request);
        }
        self.speaker.iter().for_each(|speaker| speaker.post(self.app.sound()));
        if let Some(complaint) = self.speaker.as_ref().and_then(|speaker| speaker.complaints.try_recv().ok()) {
            self.say(&complaint);
        }
    }

    /// Makes one frame's bytes, if anything has changed.
    fn draw(&mut self) {
        let (writings, title) = (self.writings(), self.wanted_title());
        let has_new_words = self.display.write(writings);
        let out = &mut self.tty.pending;
        out.extend(BEGIN_FRAME);
        if std::mem::take(&mut self.is_garbled) {
            out.extend(b"\x1b[m");
        }
        if self.app.is_stale() || has_new_words {
            self.display.picture.paint(&mut self.app);
            self.display.encode(out);
        }
        if title != self.title {
            out.extend(format!("\x1b]2;{title}\x1b\\").bytes());
            self.title = title;
        }
        if std::mem::take(&mut self.owes_bell) {
            out.push(b'\x07');
        }
        if out.len() == BEGIN_FRAME.len() { out.clear() } else { out.extend(END_FRAME) }
    }
}
