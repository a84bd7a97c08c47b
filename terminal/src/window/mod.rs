//! The window: the fire, live in a terminal.

mod controls;
mod decoder;
mod detect;
mod frame;
mod inbox;
mod job;
mod keyboard;
mod keys;
mod notices;
mod panel;
mod prompt;
mod requests;
mod today;
mod tty;
mod words;

pub use detect::look_from_environment;
pub use tty::wait_for_hangup;

use crate::audio::{Recordings, Speaker};
use crate::cli::WindowArgs;
use crate::complaint::warn;
use crate::desktop::clocks;
use crate::display::{Display, Look, Style};
use crate::keeper::Keeper;
use crate::settings::{MENU, Overrides, Settings};
use crate::store::vantage;
use crate::summary::Summary;
use anyhow::{Result, ensure};
use bonfire_core::App;
use bonfire_core::time::Countdown;
use bonfire_core::timekeeping::alert::Listener;
use bonfire_core::timekeeping::menu::Offer;
use bonfire_core::timekeeping::plan::{Asked, Phase};
use bonfire_core::timekeeping::timer::Command;
use crossterm::event::Event;
use inbox::{Inbox, Message};
use notices::Notices;
use std::io::{IsTerminal, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tty::Tty;

/// The longest that a slow terminal can keep a key waiting.
const LONGEST_WRITE: Duration = Duration::from_millis(20);

/// A panel that only the terminal has.
enum Overlay {
    Help,
    Label(prompt::Prompt),
    Today(today::Today),
}

struct Window {
    keeper: Keeper,
    app: Box<App>,
    /// Flags, and changes that could not be saved.
    overrides: Overrides,
    /// The file's settings, with those in their place.
    settings: Settings,
    /// Why the last change was not saved, so that it is said once.
    why_unsaved: Option<String>,
    /// From `--label`, until a focus has been kindled with it.
    label: Option<String>,
    overlay: Option<Overlay>,
    /// The statistics, while their page is open.
    summary: Option<Summary>,
    notices: Notices,
    /// A key was pressed while the question about time away was on the screen.
    has_seen_question: bool,
    wanted_rekindling: bool,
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
    /// The second on the real clock and on ours for which the words were made, unless something has happened since.
    worded_at: Option<(i64, u32)>,
    listener: Listener,
    owes_bell: bool,
}

pub fn run(arguments: &WindowArgs) -> Result<()> {
    let asked = arguments.cycle.asked()?;
    let kindling = arguments.cycle.kindling()?;
    ensure!(
        std::io::stdout().is_terminal(),
        "the output is not a terminal: try `bonfire status` for text, or `bonfire render` for a picture"
    );
    let mut keeper = Keeper::open()?;
    keeper.require_good_settings()?;
    keeper.refresh_today();
    let inbox = Inbox::open(&keeper)?;
    let mut window = Window::open(arguments, asked, keeper)?;
    window.begin(arguments, kindling);
    inbox.listen_to_keyboard();
    let first_vantage = window.app.vantage();
    window.run(&inbox)?;

    if window.app.vantage() != first_vantage {
        let saved = vantage::save(&window.keeper.machine, window.app.vantage());
        window.attempt(saved);
    }

    if window.has_seen_question {
        // It is asked once, so leaving without an answer is a no.
        window.tell(Command::Answer { counts: false });
    }
    let timer = *window.keeper.timer();
    let unseen = window.notices.unseen().collect::<Vec<_>>().join("\n");
    drop(window);
    warn(&unseen);
    if timer.is_running() {
        let how = if timer.overtime().is_some() {
            "in overtime".into()
        } else {
            format!("with {} left", Countdown(timer.left()))
        };
        let _ =
            writeln!(std::io::stdout(), "The timer runs on, {how}. `bonfire` shows it; `bonfire stop` puts it out.");
    }
    Ok(())
}

impl Window {
    fn open(arguments: &WindowArgs, asked: Asked, keeper: Keeper) -> Result<Self> {
        let recordings = Arc::new(Recordings::load(&arguments.sound.over(&keeper.config.sources))?);
        let mut tty = Tty::take()?;
        let best_look = detect::best_look(&mut tty);
        let display = Display::new(1, 1, Style::new(&keeper.config.settings, Look::Ascii));
        let mut app = Box::new(App::new(display.picture.size));
        app.restart(arguments.picture.seed().unwrap_or(clocks::now().0 as u32), vantage::read(&keeper.machine).pose());
        app.asked = asked;
        app.endless = arguments.endless;
        app.offer = Offer { settings: MENU, has_today: true };

        let overrides = arguments.overrides();
        let mut window = Self {
            settings: overrides.over(keeper.config.settings),
            listener: keeper.state().announced,
            keeper,
            app,
            overrides,
            why_unsaved: None,
            label: arguments.cycle.label.clone(),
            overlay: None,
            summary: None,
            notices: Notices::default(),
            has_seen_question: false,
            wanted_rekindling: false,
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
            worded_at: None,
            owes_bell: false,
        };
        window.open_speaker();
        Ok(window)
    }

    /// Kindles, if the command line says to and that would throw nothing away.
    fn begin(&mut self, arguments: &WindowArgs, kindling: Command) {
        let is_for_now = arguments.cycle.is_for_now();
        let timer = self.keeper.timer();
        match timer.phase() {
            Some(_) if arguments.endless => {
                self.notices.say("The timer is running, so this is its fire. x puts it out.")
            }
            Some(_)
                if timer.is_together()
                    && self.app.asked.over(&self.settings.app.timer) == timer.plan(&self.settings.app.timer) => {}
            Some(Phase::Focus) if is_for_now || self.label.is_some() => {
                self.notices.say("Joined the focus that was under way; yours is next. x puts it out.");
            }
            Some(Phase::Focus) => {}
            _ if is_for_now || (arguments.lit && !arguments.endless) => self.tell(kindling),
            _ => {}
        }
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
        self.worded_at = None;
        match message {
            Message::Input(event) => {
                if matches!(event, Event::Key(_) | Event::Mouse(_) | Event::Paste(_)) {
                    self.give_sign();
                }
                return self.control(event);
            }
            Message::FilesChanged => {
                self.reload();
                self.refresh_today();
            }
            Message::TrueColour => self.best_look = Look::Colour,
            Message::Resized => self.is_garbled = true,
            Message::Suspend => self.suspend()?,
            Message::Continued => {
                self.tty.retake()?;
                self.is_garbled = true;
            }
            Message::Quit => self.is_closing = true,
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
        self.speaker = Some(Speaker::open(
            &self.keeper.machine,
            self.keeper.config.audio_command.clone(),
            self.recordings.clone(),
        ));
    }

    fn reload(&mut self) {
        let before = self.keeper.config.clone();
        let reloaded = self.keeper.reload();
        self.attempt(reloaded);
        self.keeper.tick();
        self.refresh_settings();
        if before.audio_command != self.keeper.config.audio_command {
            self.open_speaker();
        }
        let mistakes = &self.keeper.config.mistakes;
        for mended in before.mistakes.iter().filter(|mistake| !mistakes.contains(mistake)) {
            self.notices.withdraw(mended);
        }
        for mistake in mistakes.iter().filter(|mistake| !before.mistakes.contains(mistake)) {
            self.notices.say(mistake);
        }
    }

    fn attempt<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.inspect_err(|error| self.notices.say(format!("{error:#}"))).ok()
    }
}
