//! The whole product behind one type.
//!
//! The app shows a timer and settings, and asks for changes to them, but the frontend keeps them:
//! in a terminal they live in files that several processes share.

use crate::camera::{Camera, Pose, View};
use crate::memory::Memory;
use crate::menu::{Menu, Move, Outcome, Page};
use crate::num::{Angle, Fx};
use crate::overlay::{Banner, Dial, Layout, Message, Placed, Veil};
use crate::scenes::{Cue, Moment, Mood, Scenes};
use crate::screen::{Screen, Size};
use crate::settings::{Frontend, Key, Settings};
use crate::sound::{Chime, Sound, Strike};
use crate::time::{Instant, Millis};
use crate::timer::{ALERT_GRACE, Asked, Command, Phase, Timer};

/// A longer gap between updates is a sleep or a stall. The picture carries on from where it was.
const LONGEST_FRAME: Millis = Millis(1100);
const FRAME_AFTER_GAP: Millis = Millis(20);
/// A phase that is older than this when the app starts gets no fanfare, and a longer gap means that nobody was watching.
const FRESH: Millis = Millis(2500);

/// What a person does, in terms that every frontend shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Start a focus.
    Kindle,
    /// Kindle, pause or resume: whichever applies.
    Toggle,
    /// Pause or resume.
    Pause,
    /// Five more minutes.
    Extend,
    /// Move the camera round the fire.
    Orbit(Angle),
    /// Turn the crank, which does the same unless the scene has a better use for it.
    Crank(Angle),
    /// Press or drag a pointer, from one pixel to another. A press is a drag that goes nowhere.
    Drag([u16; 2], [u16; 2]),
    /// Raise the camera.
    Tilt(Angle),
    /// Add to the magnification.
    Zoom(Fx),
    /// Feed the fire.
    Stoke,
    /// Blow on it.
    Gust,
    /// Step a setting to its next value.
    Next(Key),
    /// Step it to the value before.
    Previous(Key),
    /// Show a page of the menu. A question is only asked while there is a phase to ask about.
    Open(Page),
    /// Work the open page.
    Menu(Move),
}

/// A change that the app asks its frontend to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Apply this to the timer.
    Timer(Command),
    /// Change a setting.
    Set(Key, u32),
    /// Close the window.
    Quit {
        /// Whether to put the fire out first.
        put_out: bool,
    },
}

/// The camera, the scene, the clock and the menu. Each frame: [`update`](App::update), then [`paint`](App::paint).
pub struct App {
    /// What to ask for when kindling.
    pub asked: Asked,
    /// Burn with no deadline while the timer is unlit.
    pub endless: bool,
    /// An endless fire is paused.
    is_held: bool,
    frontend: Frontend,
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
    banner: Option<Banner>,
    open: Option<(Page, usize)>,
    scenes: Scenes,
    stale: bool,
    sound: Sound,
}

impl App {
    /// An app that has not run yet. It is large: on the Playdate, build it in a static.
    pub const fn new(frontend: Frontend, size: Size) -> Self {
        Self {
            asked: Asked::NOTHING,
            endless: false,
            is_held: false,
            frontend,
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
            banner: None,
            open: None,
            scenes: Scenes::new(),
            stale: true,
            sound: Sound::SILENCE,
        }
    }

    /// Starts afresh at the next update, with this seed and the camera here.
    pub fn restart(&mut self, seed: u32, pose: Pose) {
        (self.seed, self.camera, self.now, self.banner) = (seed, Camera::at(pose), None, None);
    }

    /// Changes the picture's size, from the next update. The memory lent after that may be new.
    pub fn resize(&mut self, size: Size) {
        (self.size, self.stale) = (size, true);
        self.scenes.forget();
    }

    /// The open page of the menu.
    pub fn menu(&self) -> Option<Menu<'_>> {
        let (page, cursor) = self.open?;
        let (frontend, phase, endless) = (self.frontend, self.timer.phase(), self.endless);
        Some(Menu { page, cursor, frontend, phase, endless, settings: &self.settings })
    }

    /// Whether the phase, or the endless fire, is paused.
    pub fn is_paused(&self) -> bool {
        self.timer.is_paused() || self.is_held
    }

    /// Where the camera is.
    pub fn pose(&self) -> Pose {
        self.camera.pose
    }

    /// What the last update sounded like.
    pub fn sound(&self) -> &Sound {
        &self.sound
    }

    /// Whether the picture is too small for any clock that the core can draw.
    pub fn clock_is_lost(&self) -> bool {
        self.dial.is_some() && !self.layout.has_clock()
    }

    /// Carries out an action, or asks the frontend to.
    pub fn act(&mut self, action: Action) -> Option<Request> {
        let is_lit = self.timer.phase().is_some();
        match action {
            Action::Kindle => return Some(Request::Timer(Command::Kindle(self.asked))),
            Action::Toggle | Action::Pause if self.endless => self.is_held ^= true,
            Action::Pause if !is_lit => {}
            Action::Toggle | Action::Pause => return Some(Request::Timer(Command::Toggle(self.asked))),
            Action::Extend => return Some(Request::Timer(Command::Extend(crate::menu::EXTENSION))),
            Action::Orbit(yaw) => self.steer(Cue::Steer(yaw, Angle::ZERO), yaw, Angle::ZERO),
            Action::Crank(yaw) => self.steer(Cue::Crank(yaw), yaw, Angle::ZERO),
            Action::Drag(from, to) => {
                // The hearth follows the pointer: a drag across the picture is a whole turn.
                let moved = |axis: usize, whole: Angle, length: usize| {
                    Angle((i32::from(to[axis]) - i32::from(from[axis])).saturating_mul(whole.0) / length as i32)
                };
                let (yaw, pitch) =
                    (-moved(0, Angle::TURN, self.size.width()), moved(1, Angle::degrees(120), self.size.height()));
                if !self.scenes.cue(Cue::Touch(to[0], to[1])) {
                    self.steer(Cue::Steer(-yaw, pitch), yaw, pitch);
                }
            }
            Action::Tilt(pitch) => self.steer(Cue::Steer(Angle::ZERO, pitch), Angle::ZERO, pitch),
            Action::Zoom(zoom) => self.camera.nudge(Angle::ZERO, Angle::ZERO, zoom),
            Action::Stoke => _ = self.scenes.cue(Cue::Stoke),
            Action::Gust => _ = self.scenes.cue(Cue::Gust),
            Action::Next(key) | Action::Previous(key) => {
                return Some(Request::Set(
                    key,
                    key.setting().kind.next(self.settings.get(key), action == Action::Next(key)),
                ));
            }
            Action::Open(Page::Quit) if !is_lit => return Some(Request::Quit { put_out: false }),
            Action::Open(Page::Skip | Page::PutOut) if !is_lit => self.endless = false,
            Action::Open(page) => self.open = Some((page, 0)),
            Action::Menu(step) => return self.follow(step),
        }
        self.stale = true;
        None
    }

    fn steer(&mut self, cue: Cue, yaw: Angle, pitch: Angle) {
        if !self.scenes.cue(cue) {
            self.camera.nudge(yaw, pitch, Fx::ZERO);
        }
    }

    fn follow(&mut self, step: Move) -> Option<Request> {
        let mut menu = self.menu()?;
        let outcome = menu.follow(step);
        let here = Some((menu.page, menu.cursor));
        let request;
        self.endless ^= matches!(outcome, Outcome::ToggleEndless);
        (self.open, request) = match outcome {
            Outcome::Stay => (here, None),
            Outcome::Adjust(request) => (here, Some(request)),
            Outcome::Open(page) => (Some((page, 0)), None),
            Outcome::Close | Outcome::ToggleEndless => (None, None),
            Outcome::Finish(request) => (None, Some(request)),
        };
        self.stale = true;
        request
    }

    /// Moves everything on to `now`. The timer must have been advanced to `now` as well.
    pub fn update(&mut self, now: Instant, timer: &Timer, settings: &Settings) -> Option<Request> {
        let gap = self.now.replace(now).map(|before| now.since(before));
        let was_moving = self.is_moving();
        let dt = gap.filter(|&gap| gap <= LONGEST_FRAME && was_moving).unwrap_or(FRAME_AFTER_GAP);
        let before = core::mem::replace(&mut self.timer, *timer);
        self.stale |= was_moving || self.settings != *settings;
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
        let grace = if gap.is_some() { ALERT_GRACE } else { FRESH };
        let is_fresh = |moment: Option<Instant>| moment.is_some_and(|moment| now.since(moment) <= grace);
        let rest_ran_out =
            is_new_phase && before.deadline().is_some_and(|end| end <= now) && is_fresh(before.deadline());
        let message = match mood {
            Mood::Burning if self.endless && (gap.is_none() || mood_before != mood) => Some(Message::Lit),
            _ if !is_new_phase => None,
            Mood::Burning => is_fresh(timer.began()).then_some(Message::Lit),
            Mood::Embers => is_fresh(timer.began()).then_some(Message::Rest),
            Mood::Cold => rest_ran_out.then_some(Message::RestOver),
        };
        if is_new_phase || mood != mood_before {
            // A question about the last phase must not be answered for this one.
            self.open = self.open.and_then(|(page, _)| matches!(page, Page::Main | Page::Stats).then_some((page, 0)));
        }
        self.banner = match message {
            Some(message) => Some(Banner::new(message)),
            None => self.banner.filter(|_| !is_new_phase).and_then(|banner| banner.aged(dt)),
        };

        self.lay_out();
        self.camera.step(dt.seconds(), settings.is_on(Key::Turntable));
        let moment = Moment {
            mood,
            paused: self.is_paused(),
            is_endless: self.endless,
            spent: timer.length().less(timer.left()),
            progress: timer.progress(),
            lasting_seed: self.seed,
            settings: *settings,
        };
        if self.view.is_none_or(|view| (view.stage, view.pose) != (self.layout.stage, self.camera.pose)) {
            self.view = Some(View::new(self.layout.stage, self.camera.pose));
        }
        let view = self.view();
        if gap.is_none() || self.scenes.current() != settings.scene() {
            let entering = if message == Some(Message::Lit) { Moment { mood: Mood::Cold, ..moment } } else { moment };
            // Each moment of a phase gets flames of its own.
            self.scenes.enter(settings.scene(), self.seed.wrapping_add(moment.spent.0), &entering);
        }
        if message == Some(Message::Lit) {
            self.scenes.cue(Cue::Kindle);
        }
        self.sound = Sound { volume: settings.volume(), ..Sound::SILENCE };
        self.scenes.step(dt, &moment, &view, &mut self.sound);
        self.mix(message);
        self.stale |= self.is_moving();

        let is_watched = gap.is_some_and(|gap| gap < FRESH);
        (message == Some(Message::RestOver) && is_watched && settings.is_on(Key::AutoKindle))
            .then_some(Request::Timer(Command::Kindle(self.asked)))
    }

    /// Applies the switches to the scene's sound, and adds the chime that goes with a banner.
    fn mix(&mut self, message: Option<Message>) {
        if !self.settings.is_on(Key::Ambience) {
            self.sound = Sound { volume: self.sound.volume, ..Sound::SILENCE };
        }
        if let Some(message) = message.filter(|_| self.settings.is_on(Key::Chimes)) {
            self.sound.strikes.truncate(self.sound.strikes.capacity() - 1);
            self.sound.strike(Strike::Chime(match message {
                Message::Lit => Chime::Kindle,
                Message::Rest => Chime::Rest,
                Message::RestOver => Chime::RestOver,
            }));
        }
    }

    fn lay_out(&mut self) {
        let shown = self.settings.is_on(Key::Clock) && !self.endless;
        let plan =
            if self.timer.phase().is_some() { self.settings.plan() } else { self.asked.over(self.settings.plan()) };
        let dial = shown.then(|| Dial::of(&self.timer, plan));
        if self.layout.stage.size != self.size || dial.is_some() != self.dial.is_some() {
            self.layout = if shown { Layout::with_clock(self.size) } else { Layout::bare(self.size) };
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
        !self.scenes.is_flat() && (!self.camera.is_still() || self.settings.is_on(Key::Turntable))
    }

    /// Whether anything but the clock will change by itself. If not, a frontend can sleep.
    pub fn is_moving(&self) -> bool {
        self.is_turning() || self.banner.is_some() || !self.scenes.is_still()
    }

    /// Whether the last update made up for much lost time. A slow frontend does well to paint at the next.
    pub fn has_leapt(&self) -> bool {
        self.scenes.has_leapt()
    }

    /// Whether the picture has changed since it was last painted.
    pub fn is_stale(&self) -> bool {
        self.stale
    }

    /// Paints every pixel.
    pub fn paint(&mut self, memory: &mut Memory, screen: &mut impl Screen) {
        self.paint_geometry(memory, screen);
        self.paint_fire(memory.store, screen);
        self.paint_overlay(screen);
    }

    /// The first layer of [`App::paint`]: all that is solid.
    pub fn paint_geometry(&mut self, memory: &mut Memory, screen: &mut impl Screen) {
        self.scenes.paint_geometry(&self.view(), &self.veil(), memory, screen);
        self.stale = false;
    }

    /// For a frontend that keeps a copy of the first layer, in place of painting it. If only the firelight has changed
    /// since, brings the copy up to date from row `first`, as far as about this many runs of pixels go, and returns
    /// the row after. Otherwise it paints nothing.
    pub fn retouch_geometry(
        &mut self,
        first: usize,
        runs: usize,
        store: &[u16],
        copy: &mut impl Screen,
    ) -> Option<usize> {
        // The last frame before a rest must be whole, as it stays on the screen.
        let is_steady = self.banner.is_none() && self.is_moving();
        is_steady.then(|| self.scenes.retouch(&self.view(), first, runs, store, copy)).flatten()
    }

    /// The second layer: flames and particles.
    pub fn paint_fire(&self, store: &[u16], screen: &mut impl Screen) {
        self.scenes.paint_fire(&self.view(), &self.veil(), store, screen);
    }

    /// The third: the clock and the banner.
    pub fn paint_overlay(&self, screen: &mut impl Screen) {
        if let Some(dial) = &self.dial {
            dial.paint(&self.layout, &self.veil(), self.scenes.is_flat(), screen);
        }
        if let Some(banner) = self.placed_banner() {
            banner.paint(screen);
        }
    }

    /// What the clock shows, to tell when it has changed.
    pub fn dial(&self) -> Option<Dial> {
        self.dial
    }

    fn placed_banner(&self) -> Option<Placed> {
        self.banner.filter(|_| self.open.is_none()).map(|banner| banner.placed(&self.layout))
    }

    fn veil(&self) -> Veil {
        self.placed_banner().map(|banner| banner.veil()).unwrap_or_default()
    }
}
