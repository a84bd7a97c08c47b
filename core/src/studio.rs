//! Runs the app on a made-up clock, for pictures that are the same every time: `bonfire render`,
//! the launcher's art, benchmarks and tests.

use crate::num::Fx;
use crate::picture::camera::Pose;
use crate::time::{Instant, Millis};
use crate::timekeeping::alert::Listener;
use crate::timekeeping::clock::Reading;
use crate::timekeeping::plan::{Asked, Phase};
use crate::timekeeping::timer::{Command, Timer};
use crate::{App, Settings};

/// A fire forgets its past sooner than this, so only this much before a shot is simulated.
const RUN_UP: Millis = Millis(6000);
/// A phase that began longer than this before the run-up gets no banner.
const JUST_BEGUN: Millis = Millis(2500);
/// The time between the frames of the run-up.
const FRAME: Millis = Millis(20);

/// A moment to show.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// The phase, or `None` for unlit.
    pub phase: Option<Phase>,
    /// How far into it.
    pub at: Millis,
    /// How far the night has gone, from 0 to dawn at 1.
    pub day: Fx,
    /// Where the camera is.
    pub pose: Pose,
    /// For all that is random.
    pub seed: u32,
    /// The scene, its options and the lengths of the phases.
    pub settings: Settings,
}

impl Shot {
    /// Ten seconds into a focus, with the default camera and settings.
    pub const BURNING: Self = Self {
        phase: Some(Phase::Focus),
        at: Millis(10_000),
        day: Fx::ZERO,
        pose: Pose::HOME,
        seed: 1,
        settings: Settings::DEFAULT,
    };
}

/// An app, and the made-up timer that it is shown.
pub struct Studio<'a> {
    /// The app, ready to be painted.
    pub app: &'a mut App,
    settings: Settings,
    timer: Timer,
    listener: Listener,
}

impl<'a> Studio<'a> {
    /// Brings `app` to the moment of the shot.
    pub fn new(app: &'a mut App, shot: &Shot) -> Self {
        let settings = &shot.settings.timer;
        let mut timer = Timer::UNLIT;
        timer.advance(Reading::steady(Instant(0)), settings, &mut |_| {});
        if shot.phase.is_some() {
            let rounds = (shot.phase == Some(Phase::LongRest)).then_some(1);
            let _ = timer.apply(Command::Kindle(Asked { rounds, ..Asked::NOTHING }), settings, &mut |_| {});
        }
        let began = if shot.phase == Some(Phase::Focus) { Millis::ZERO } else { settings.focus };
        let moment = Millis(began.0 + shot.at.0);
        let run_up = moment.min(RUN_UP);
        app.restart(shot.seed, shot.pose);
        app.day = shot.day;
        // At dawn, the focus before a rest is the one that met the goal.
        let goal = settings.daily_goal.get();
        app.finished_today = (shot.day == 1 && goal > 0).then_some(goal.into());

        timer.advance(Reading::steady(Instant(moment.less(run_up).0.into())), settings, &mut |_| {});
        let has_just_begun = timer.latest().within(JUST_BEGUN).is_some();
        let listener = if has_just_begun { Listener::NEW } else { Listener::after(timer.latest()) };
        let mut studio = Self { app, settings: shot.settings, timer, listener };
        studio.advance(Millis::ZERO);
        (0..run_up.0 / FRAME.0).for_each(|_| studio.advance(FRAME));
        if !run_up.0.is_multiple_of(FRAME.0) {
            studio.advance(Millis(run_up.0 % FRAME.0));
        }
        studio
    }

    /// Moves on by one frame of this length.
    pub fn advance(&mut self, dt: Millis) {
        self.timer.advance(Reading::steady(self.timer.now() + dt), &self.settings.timer, &mut |_| {});
        self.app.update(&self.timer, &self.settings, self.listener.hear(self.timer.latest()));
    }
}
