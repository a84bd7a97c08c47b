//! The whole product behind one type.
//!
//! The app shows a timer and settings, and asks for changes to them, but the frontend keeps them:
//! in a terminal they live in files that several processes share.

mod actions;
mod alerts;
mod film;
mod paint;
mod settings;

pub use actions::Action;
pub use alerts::chime_for;
pub use film::Film;
pub use settings::Settings;

use crate::num::Fx;
use crate::picture::camera::{Camera, Pose, Vantage, View};
use crate::picture::overlay::{Banner, ClockSize, Dial, Footnotes, Layout, Message};
use crate::picture::scenes::{Lap, Moment, Mood, SceneId, Scenes};
use crate::picture::screen::Size;
use crate::sound::{Sound, Strike};
use crate::text::Text;
use crate::time::{Instant, Millis};
use crate::timekeeping::alert::Alert;
use crate::timekeeping::goal::{self, Feat, Spotter};
use crate::timekeeping::menu::{Menu, Offer, Page, Situation};
use crate::timekeeping::plan::{Asked, Phase};
use crate::timekeeping::timer::Timer;

/// A longer gap between updates is a sleep or a stall. The picture carries on from where it was.
const LONGEST_FRAME: Millis = Millis(1100);
const FRAME_AFTER_GAP: Millis = Millis(20);

/// The camera, the scene, the clock and the menu. Each frame: [`update`](App::update), then [`paint`](App::paint).
pub struct App {
    /// What to ask for when kindling.
    pub asked: Asked,
    /// Burn with no deadline while the timer is unlit.
    pub endless: bool,
    /// What the menu lists.
    pub offer: Offer,
    /// The focuses finished today. A frontend with a history brings this up to date before each update.
    pub finished_today: Option<u32>,
    /// How near the day's goal is, from 0 to 1. It follows `finished_today`, unless that is `None`.
    pub day: Fx,
    spotter: Spotter,
    /// An endless fire is paused.
    is_held: bool,
    seed: u32,
    timer: Timer,
    settings: Settings,
    /// The time of the last update.
    now: Option<Instant>,
    mood: Mood,
    camera: Camera,
    size: Size,
    layout: Layout,
    /// The view as of the last update.
    view: Option<View>,
    dial: Option<Dial>,
    footnotes: Footnotes,
    banner: Option<Banner>,
    open: Option<(Page, usize)>,
    scenes: Scenes,
    /// The lap of a [`Film`] that begins at the next update.
    lap: Option<Lap>,
    stale: bool,
    sound: Sound,
}

impl App {
    /// An app that has not run yet. It is large: on the Playdate, build it in a static.
    pub const fn new(size: Size) -> Self {
        Self {
            asked: Asked::NOTHING,
            endless: false,
            finished_today: None,
            day: Fx::ZERO,
            spotter: Spotter::NEW,
            is_held: false,
            offer: Offer { settings: &[], has_today: false },
            seed: 0,
            timer: Timer::UNLIT,
            settings: Settings::DEFAULT,
            now: None,
            mood: Mood::Cold,
            camera: Camera::HOME,
            size,
            layout: Layout::bare(size),
            view: None,
            dial: None,
            footnotes: [Text::new(), Text::new()],
            banner: None,
            open: None,
            scenes: Scenes::new(),
            lap: None,
            stale: true,
            sound: Sound::SILENCE,
        }
    }

    /// Starts afresh at the next update, with this seed and the camera here.
    pub fn restart(&mut self, seed: u32, pose: Pose) {
        (self.seed, self.camera, self.now, self.banner) = (seed, Camera::at(pose), None, None);
        self.spotter = Spotter::NEW;
    }

    /// Changes the picture's size, from the next update. The memory lent after that may be new.
    pub fn resize(&mut self, size: Size) {
        (self.size, self.stale) = (size, true);
        self.scenes.forget();
    }

    /// The open page of the menu.
    pub fn menu(&self) -> Option<Menu> {
        let (page, cursor) = self.open?;
        Some(Menu { page, cursor, situation: Situation::of(&self.timer), endless: self.endless, offer: self.offer })
    }

    /// Whether the phase, or the endless fire, is paused.
    pub fn is_paused(&self) -> bool {
        self.timer.is_paused() || self.is_held
    }

    /// Where the camera is.
    pub fn pose(&self) -> Pose {
        self.camera.pose
    }

    /// The tilt and the zoom, to start the next run from.
    pub fn vantage(&self) -> Vantage {
        self.camera.vantage()
    }

    /// What the last update sounded like.
    pub fn sound(&self) -> &Sound {
        &self.sound
    }

    /// Whether a banner is up, across the foot of the scene.
    pub fn has_banner(&self) -> bool {
        self.banner.is_some()
    }

    /// Whether the picture is too small for any clock that the core can draw.
    pub fn clock_is_lost(&self) -> bool {
        self.dial.is_some() && !self.layout.has_clock()
    }

    /// Moves everything on to the timer's time, and marks an alert with its banner and its chime.
    #[inline(never)]
    pub fn update(&mut self, timer: &Timer, settings: &Settings, alert: Option<Alert>) {
        let now = timer.now();
        let gap = self.now.replace(now).map(|before| now.since(before));
        let was_moving = self.is_moving();
        let dt = gap.filter(|&gap| gap <= LONGEST_FRAME && was_moving).unwrap_or(FRAME_AFTER_GAP);
        let before = core::mem::replace(&mut self.timer, *timer);
        self.stale |= was_moving || self.settings != *settings;
        let is_rearranged = gap.is_none() || self.settings != *settings;
        self.settings = *settings;
        self.endless &= timer.phase().is_none();
        self.is_held &= self.endless;

        let mood = match timer.phase() {
            None if self.endless => Mood::Burning,
            None => Mood::Cold,
            Some(Phase::Focus) => Mood::Burning,
            Some(Phase::Rest | Phase::LongRest) => Mood::Embers,
        };
        let mood_before = core::mem::replace(&mut self.mood, mood);
        let is_new_phase = (before.phase(), before.began()) != (timer.phase(), timer.began());
        let is_endless_lit = self.endless && (gap.is_none() || mood_before != mood);
        let alert = if is_endless_lit { Some(Alert::Kindled) } else { alert };
        let message = self.follow_day(alert).map(alerts::banner_for_feat).or(alert.map(alerts::banner_for));
        if is_new_phase || mood != mood_before || Situation::of(&before) != Situation::of(timer) {
            // A question about the last phase must not be answered for this one.
            self.open = self.open.and_then(|(page, _)| matches!(page, Page::Main | Page::Stats).then_some((page, 0)));
        }
        self.banner = match message {
            Some(message) => Some(Banner::new(message)),
            None => self.banner.filter(|_| !is_new_phase).and_then(|banner| banner.aged(dt)),
        };

        self.lay_out(is_rearranged);
        self.camera.step(dt.seconds(), settings.turntable);
        let moment = Moment {
            mood,
            paused: self.is_paused(),
            is_endless: self.endless,
            spent: timer.elapsed(),
            progress: timer.progress(),
            day: self.day,
            has_scenery: self.layout.has_scenery,
            lasting_seed: self.seed,
            options: settings.options,
        };
        if self.view.is_none_or(|view| (view.stage, view.pose) != (self.layout.stage, self.camera.pose)) {
            self.view = Some(View::new(self.layout.stage, self.camera.pose));
        }
        let view = self.view();
        if gap.is_none() || self.scenes.current() != settings.scene {
            let entering = if message == Some(Message::Lit) { Moment { mood: Mood::Cold, ..moment } } else { moment };
            // Each moment of a phase gets flames of its own.
            self.scenes.enter(settings.scene, self.seed.wrapping_add(moment.spent.0), &entering);
        }
        if let Some(lap) = self.lap.take() {
            self.scenes.begin_lap(lap, &moment);
        }
        if let Some(cue) = message.and_then(alerts::cue_for) {
            self.scenes.cue(cue);
        }
        self.sound = Sound { volume: settings.audio.loudness(), ..Sound::SILENCE };
        self.scenes.step(dt, &moment, &view, &mut self.sound);
        self.mix(alert);
        self.stale |= self.is_moving();
    }

    /// Moves the day on, and gives the feat that it has just seen.
    fn follow_day(&mut self, alert: Option<Alert>) -> Option<Feat> {
        if let Some(finished) = self.finished_today {
            let day = goal::share_of_day(&self.timer, &self.settings.timer, finished);
            self.stale |= core::mem::replace(&mut self.day, day) != day;
        }
        self.spotter.spot(&self.timer, &self.settings.timer, self.finished_today.unwrap_or(0), alert)
    }

    /// Applies the switches to the scene's sound, and adds the chime that goes with a banner.
    fn mix(&mut self, alert: Option<Alert>) {
        if !self.settings.audio.ambience {
            self.sound = Sound { volume: self.sound.volume, ..Sound::SILENCE };
        }
        if let Some(alert) = alert.filter(|_| self.settings.audio.chimes) {
            self.sound.strikes.truncate(self.sound.strikes.capacity() - 1);
            self.sound.strike(Strike::Chime(chime_for(alert)));
        }
    }

    /// What the clock should show. While unlit, that is the focus which kindling would start.
    fn wanted_dial(&self) -> Dial {
        let (timer, settings) = (&self.timer, &self.settings.timer);
        let is_lit = timer.phase().is_some();
        let plan = if is_lit { timer.plan(settings) } else { self.asked.or(timer.asked()).over(settings) };
        Dial {
            seconds: if is_lit { timer.shown() } else { plan.focus }.seconds_up(),
            phase: timer.phase(),
            paused: timer.is_paused(),
            is_overtime: timer.overtime().is_some(),
            is_rest_over: timer.rest_over_for().is_some(),
            done: timer.done(),
            round: timer.round(settings).min(plan.rounds),
            rounds: plan.rounds,
        }
    }

    #[inline(never)]
    fn lay_out(&mut self, is_rearranged: bool) {
        let clock = if self.endless { ClockSize::Off } else { self.settings.clock };
        let dial = (clock != ClockSize::Off).then(|| self.wanted_dial());
        if is_rearranged || self.layout.stage.size != self.size || dial.is_some() != self.dial.is_some() {
            let wants_scenery = self.settings.scenery && SceneId::FIRES.contains(&self.settings.scene);
            self.layout = Layout::new(self.size, clock, wants_scenery);
            self.stale = true;
        }
        if dial != self.dial {
            (self.dial, self.stale) = (dial, true);
        }
    }

    fn view(&self) -> View {
        self.view.unwrap_or_else(|| View::new(self.layout.stage, self.camera.pose))
    }

    /// Whether the camera is on its way somewhere.
    pub fn is_turning(&self) -> bool {
        !self.scenes.is_flat() && (!self.camera.is_still() || self.settings.turntable)
    }

    /// Whether anything but the clock will change by itself. If not, a frontend can sleep.
    pub fn is_moving(&self) -> bool {
        self.is_turning() || self.banner.is_some() || !self.scenes.is_still()
    }

    /// Whether the last update made up for much lost time. A slow frontend does well to paint at the next.
    pub fn has_caught_up(&self) -> bool {
        self.scenes.has_caught_up()
    }

    /// Whether the picture has changed since it was last painted.
    pub fn is_stale(&self) -> bool {
        self.stale
    }
}
