//! One update: read the controls, move the timer and the app on, draw, and send the rows that changed.

mod draw;
mod footnotes;
mod play;

use crate::backdrop::Backdrop;
use crate::clock::Clock;
use crate::dither::SIZE;
use crate::input::Input;
use crate::pace;
use crate::panel::Hint;
use crate::save::{Saved, Store, Trouble};
use crate::settings::{MenuValues, OFFERED};
use crate::shown::Shown;
use crate::system::{Controls, Event, System};
use crate::upkeep::RingPace;
use bonfire_core::App;
use bonfire_core::picture::camera::Vantage;
use bonfire_core::picture::memory::Memory;
use bonfire_core::sound::Sound;
use bonfire_core::time::{Instant, Millis};
use bonfire_core::timekeeping::alert::Alert;
use bonfire_core::timekeeping::clock::Reading;
use bonfire_core::timekeeping::timer::Refusal;
use draw::Strip;
use footnotes::Worded;

/// The controls are still once they have been left this long, so that a turn of the crank is one write.
const STILL_AFTER: Millis = Millis(600);

/// The whole game. It is large: build it in a static, never on the Playdate's stack.
pub struct Game {
    app: App,
    saved: Saved,
    store: Store,
    clock: Clock,
    /// The alert that the last update raised.
    alert: Option<Alert>,
    /// The trouble that the player has seen, and pressed a button on.
    dismissed: Option<Trouble>,
    /// Why a command was last refused, and when.
    refused: Option<(Refusal, Instant)>,
    strip: Option<Strip>,
    hints: &'static [Hint],
    worded: Option<Worded>,
    input: Input,
    backdrop: Backdrop,
    /// For when the system gives no memory.
    least_store: [u16; Memory::store_len(SIZE)],
    ring_pace: RingPace,
    is_filling: bool,
    shown: Shown,
    /// The system has drawn over the screen.
    is_overdrawn: bool,
    /// The strip or the hints have changed since the last frame was drawn.
    is_foot_stale: bool,
    updated: Instant,
    touched: Instant,
    /// Where the camera started, or was when that was last saved.
    vantage: Vantage,
    reduce_flashing: bool,
    /// What the system was last told.
    menu_values: Option<MenuValues>,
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
            app: App::new(SIZE),
            saved: Saved::new(),
            store: Store::new(),
            clock: Clock::new(),
            alert: None,
            dismissed: None,
            refused: None,
            strip: None,
            hints: &[],
            worded: None,
            input: Input::new(),
            backdrop: Backdrop::new(),
            least_store: [0; Memory::store_len(SIZE)],
            ring_pace: RingPace::new(),
            is_filling: false,
            shown: Shown::new(),
            is_overdrawn: true,
            is_foot_stale: false,
            updated: Instant(0),
            touched: Instant(0),
            vantage: Vantage::HOME,
            reduce_flashing: false,
            menu_values: None,
            refresh_rate: 0,
            stays_awake: false,
        }
    }

    /// The camera, scene and menu.
    pub fn app(&self) -> &App {
        &self.app
    }

    /// The timer, the settings and the history.
    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    /// The alert that the last update marked with a banner and a chime.
    pub fn alert(&self) -> Option<Alert> {
        self.alert
    }

    /// Whether the last update spent its spare time on the ring of kept views.
    pub fn is_filling(&self) -> bool {
        self.is_filling
    }

    /// The trouble that the screen tells of.
    pub fn notice(&self) -> Option<Trouble> {
        if let Some(Strip::Notice(trouble)) = self.strip { Some(trouble) } else { None }
    }

    /// The refusal that the screen explains.
    pub fn refusal(&self) -> Option<Refusal> {
        if let Some(Strip::Refusal(refusal)) = self.strip { Some(refusal) } else { None }
    }

    /// Whether the screen asks about time away.
    pub fn is_asking(&self) -> bool {
        matches!(self.strip, Some(Strip::Question(_)))
    }

    /// Picks up where the last run left off.
    pub fn launch(&mut self, system: &mut impl System) {
        self.clock = Clock::launch(system);
        let now = self.advance(false, system);
        self.updated = now.wall;
        self.touched = now.wall;
        self.store.flush(&mut self.saved, now, system);
        self.app.offer.settings = OFFERED;
        self.app.restart(now.wall.0 as u32, self.saved.vantage().pose());
        self.vantage = self.app.vantage();
        self.reduce_flashing = system.reduce_flashing();
        self.fill_menu(system);
    }

    /// Answers a system event.
    pub fn handle(&mut self, event: Event, system: &mut impl System) {
        let is_locked = event == Event::Lock || (self.clock.is_locked() && event != Event::Unlock);
        let now = self.advance(is_locked, system);
        // The system draws over the screen, and no event is promised on waking from a flat battery.
        self.is_overdrawn = true;
        self.touched = now.wall;
        match event {
            Event::Lock | Event::Pause | Event::Terminate | Event::LowPower => {
                system.mailbox().post(&Sound::SILENCE);
                // No update runs under the system menu, so there is nothing to stay awake for.
                self.stay_awake(false, system);
                self.read_menu(system);
                self.remember_vantage();
                self.store.flush(&mut self.saved, now, system);
            }
            Event::Unlock | Event::Resume => self.reduce_flashing = system.reduce_flashing(),
        }
    }

    /// Runs one frame, and says whether the screen needs refreshing.
    pub fn update(&mut self, system: &mut impl System) -> bool {
        let dt = self.step(system);
        let has_time = match dt {
            Some(dt) => self.draw(dt, system),
            None => !self.app.has_caught_up(),
        };
        let has_changed = dt.is_some() && self.shown.send_changed_rows(core::mem::take(&mut self.is_overdrawn), system);
        self.is_filling = false;
        if has_time && self.app.menu().is_none() && !self.store.has_work(&self.saved) {
            self.fill_ring(system);
        }
        has_changed
    }

    /// Does all but draw. If there is something to draw, returns the time since the last step.
    /// Apart from the drawing, so that the two do not need the stack together.
    #[inline(never)]
    fn step(&mut self, system: &mut impl System) -> Option<Millis> {
        let now = self.advance(false, system);
        let controls = system.controls();
        if controls != Controls::default() || now.wall < self.touched {
            self.touched = now.wall;
        }
        let untouched = now.wall.since(self.touched);
        self.alert = None;
        let dt = (!self.can_doze(now.wall, untouched)).then(|| self.play(controls, now.wall, system));
        let is_still = untouched >= STILL_AFTER;
        if is_still {
            self.remember_vantage();
        }
        self.store.tend(&mut self.saved, now, is_still, system);
        let dt = dt?;
        self.choose_strip();
        self.choose_hints();
        self.update_footnotes(now.wall, system.utc_offset_s());
        self.tell(untouched, system);
        let is_stale = self.app.is_stale() || self.is_overdrawn || self.is_foot_stale;
        (is_stale && !self.app.has_caught_up()).then_some(dt)
    }

    fn advance(&mut self, is_locked: bool, system: &mut impl System) -> Reading {
        let now = self.clock.read(is_locked, system);
        self.saved.advance(now, system.utc_offset_s());
        now
    }

    fn remember_vantage(&mut self) {
        let vantage = self.app.vantage();
        if core::mem::replace(&mut self.vantage, vantage) != vantage {
            self.saved.note_vantage(vantage);
        }
    }

    /// With no clock running and nothing moving, one look a second is enough.
    fn can_doze(&self, now: Instant, untouched: Millis) -> bool {
        let is_idle = untouched > pace::LEFT_ALONE_AFTER && !self.stays_awake && !self.app.is_moving();
        is_idle && !self.is_overdrawn && self.updated <= now && now.since(self.updated) < Millis(1000)
    }

    fn tell(&mut self, untouched: Millis, system: &mut impl System) {
        self.fill_menu(system);
        let rate = pace::refresh_rate(&self.app, &self.saved.state.timer, &self.saved.state.settings, untouched);
        if core::mem::replace(&mut self.refresh_rate, rate) != rate {
            system.set_refresh_rate(rate);
        }
        // A locked device cannot ring, or show a fire.
        let timer = &self.saved.state.timer;
        self.stay_awake(
            timer.is_running() || timer.is_reminding() || (self.app.endless && !self.app.is_paused()),
            system,
        );
    }

    fn stay_awake(&mut self, is_wanted: bool, system: &mut impl System) {
        if core::mem::replace(&mut self.stays_awake, is_wanted) != is_wanted {
            system.set_auto_lock(!is_wanted);
        }
    }
}
