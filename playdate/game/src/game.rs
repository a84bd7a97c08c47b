//! One update: read the controls, move the timer and the app on, draw, and send the rows that changed.

use crate::backdrop::Backdrop;
use crate::dither::{Dither, SIZE};
use crate::input::Input;
use crate::save::{Saved, Trouble};
use crate::shown::Shown;
use crate::system::{Controls, Event, MENU_ITEMS, System};
use crate::{pace, panel};
use bonfire_core::camera::Pose;
use bonfire_core::settings::{Frontend, Key};
use bonfire_core::sound::Sound;
use bonfire_core::stats::{Day, Stats};
use bonfire_core::time::{Instant, Millis};
use bonfire_core::timer::{self, Phase};
use bonfire_core::{App, Request};

/// Changes are saved once the controls have been still this long, so that a turn of the crank is one write.
const SAVE_AFTER: Millis = Millis(600);

/// The whole game. It is large: build it in a static, never on the Playdate's stack.
pub struct Game {
    app: App,
    saved: Saved,
    is_unsaved: bool,
    trouble: Option<Trouble>,
    input: Input,
    backdrop: Backdrop,
    shown: Shown,
    /// The system has drawn over the screen.
    is_overdrawn: bool,
    updated: Instant,
    touched: Instant,
    reduce_flashing: bool,
    /// What the system was last told.
    refresh_rate: u8,
    stays_awake: bool,
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}

impl Game {
    /// A game that has not been launched.
    pub const fn new() -> Self {
        Self {
            app: App::new(Frontend::Playdate, SIZE),
            saved: Saved::new(),
            is_unsaved: false,
            trouble: None,
            input: Input::new(),
            backdrop: Backdrop::new(),
            shown: Shown::new(),
            is_overdrawn: true,
            updated: Instant(0),
            touched: Instant(0),
            reduce_flashing: false,
            refresh_rate: 0,
            stays_awake: false,
        }
    }

    /// The camera, scene and menu.
    pub fn app(&self) -> &App {
        &self.app
    }

    /// The timer, the settings and the daily totals.
    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    /// Picks up where the last run left off.
    pub fn launch(&mut self, system: &mut impl System) {
        let now = system.now();
        (self.updated, self.touched) = (now, now);
        self.trouble = self.saved.load(system).err();
        self.app.restart(now.0 as u32, Pose::HOME);
        self.reduce_flashing = system.reduce_flashing();
        self.fill_menu(system);
    }

    fn fill_menu(&self, system: &mut impl System) {
        for (item, key) in MENU_ITEMS.into_iter().enumerate() {
            system.set_menu_item(item, self.saved.settings.get(key) as u8);
        }
    }

    /// Answers a system event.
    pub fn handle(&mut self, event: Event, system: &mut impl System) {
        match event {
            Event::Lock | Event::Pause | Event::Terminate | Event::LowPower => {
                system.mailbox().post(&Sound::SILENCE);
                // No event is promised on waking from a flat battery.
                self.is_overdrawn = true;
                // A running timer is saved for the time last seen, in case the clock is then set back.
                self.advance(system);
                if self.is_unsaved || self.saved.timer.deadline().is_some() {
                    self.save(system);
                }
            }
            Event::Unlock | Event::Resume => {
                (self.is_overdrawn, self.touched) = (true, system.now());
                self.reduce_flashing = system.reduce_flashing();
            }
        }
    }

    /// Runs one frame, and says whether the screen needs refreshing.
    pub fn update(&mut self, system: &mut impl System) -> bool {
        let now = self.advance(system);
        let controls = system.controls();
        let is_touched = controls != Controls::default();
        if is_touched || now < self.touched {
            self.touched = now;
        }
        // With no clock running and nothing moving, one look a second is enough.
        let is_idle = now.since(self.touched) > pace::LEFT_ALONE_AFTER && !self.stays_awake;
        if is_idle
            && !self.app.is_moving()
            && !self.is_overdrawn
            && self.updated <= now
            && now.since(self.updated) < Millis(1000)
        {
            return false;
        }
        let had_trouble = controls.pushed.0 != 0 && self.trouble.take().is_some();

        for (item, key) in MENU_ITEMS.into_iter().enumerate() {
            let chosen = system.menu_item(item).into();
            if chosen != self.saved.settings.get(key) {
                self.grant(Request::Set(key, chosen), now, system);
            }
        }
        let dt = now.since(core::mem::replace(&mut self.updated, now));
        for action in self.input.actions(controls, dt, self.app.menu()) {
            if let Some(request) = self.app.act(action) {
                self.grant(request, now, system);
                // The next action steps on from the value that this one set.
                self.show(now, system);
            }
        }
        self.show(now, system);

        let untouched = now.since(self.touched);
        if self.is_unsaved && untouched >= SAVE_AFTER {
            self.save(system);
        }
        self.tell(untouched, system);
        (self.app.is_stale() || self.is_overdrawn || had_trouble) && !self.app.has_leapt() && self.draw(now, dt, system)
    }

    fn advance(&mut self, system: &mut impl System) -> Instant {
        let now = system.now();
        let events = self.saved.timer.advance(now, self.saved.settings.plan());
        self.record(&events, system);
        now
    }

    fn show(&mut self, now: Instant, system: &mut impl System) {
        let mut settings = self.saved.settings;
        settings.set(Key::ReduceFlashing, self.reduce_flashing.into());
        if let Some(request) = self.app.update(now, &self.saved.timer, &settings) {
            self.grant(request, now, system);
        }
        system.mailbox().post(self.app.sound());
    }

    fn grant(&mut self, request: Request, now: Instant, system: &mut impl System) {
        match request {
            Request::Timer(command) => {
                let events = self.saved.timer.apply(command, now, self.saved.settings.plan());
                self.record(&events.unwrap_or_default(), system);
            }
            Request::Set(key, value) => {
                self.saved.settings.set(key, value);
                if let Some(item) = MENU_ITEMS.iter().position(|&item| item == key) {
                    system.set_menu_item(item, value as u8);
                }
                self.is_unsaved = true;
            }
            Request::Quit { .. } => {}
        }
    }

    /// Whatever happens to the timer is saved at once, in the same write as the totals that it adds to.
    fn record(&mut self, events: &[timer::Event], system: &mut impl System) {
        for event in events {
            if let timer::Event::Ended(ended @ timer::Ended { phase: Phase::Focus, .. }) = event {
                self.saved.credit(Day::of(ended.began, system.utc_offset_s()), ended.total());
            }
        }
        if !events.is_empty() {
            self.save(system);
        }
    }

    fn save(&mut self, system: &mut impl System) {
        self.is_unsaved = false;
        if let Err(trouble) = self.saved.store(system) {
            (self.trouble, self.is_overdrawn) = (Some(trouble), true);
        }
    }

    fn tell(&mut self, untouched: Millis, system: &mut impl System) {
        let rate = pace::refresh_rate(&self.app, &self.saved.timer, &self.saved.settings, untouched);
        // A locked device cannot ring, or show a fire.
        let stay_awake = self.saved.timer.deadline().is_some() || (self.app.endless && !self.app.is_paused());
        if rate != self.refresh_rate {
            system.set_refresh_rate(rate);
        }
        if stay_awake != self.stays_awake {
            system.set_auto_lock(!stay_awake);
        }
        (self.refresh_rate, self.stays_awake) = (rate, stay_awake);
    }

    #[inline(never)]
    fn draw(&mut self, now: Instant, dt: Millis, system: &mut impl System) -> bool {
        if self.is_overdrawn {
            self.backdrop.spoil();
        }
        self.backdrop.paint(&mut self.app, dt, system.frame());
        if self.draw_panel(now, system) {
            self.backdrop.spoil();
        }
        self.shown.send_changed_rows(core::mem::take(&mut self.is_overdrawn), system)
    }

    /// Draws whatever goes over the picture, and says whether there was anything.
    #[inline(never)]
    fn draw_panel(&self, now: Instant, system: &mut impl System) -> bool {
        if let Some(menu) = self.app.menu() {
            let today = Day::of(now, system.utc_offset_s());
            let stats = Stats { days: self.saved.days(), today, goal: self.saved.settings.get(Key::DailyGoal) };
            panel::menu(&mut Dither(system.frame()), &menu, &stats);
        } else if let Some(trouble) = self.trouble {
            panel::notice(&mut Dither(system.frame()), trouble.message());
        } else if self.saved.timer.phase().is_none() && !self.app.endless && !self.app.has_banner() {
            panel::hint(&mut Dither(system.frame()));
        } else {
            return false;
        }
        true
    }
}
