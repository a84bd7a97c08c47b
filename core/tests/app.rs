//! What the app does over time, seen from outside.

use bonfire_core::picture::ink::{Ink, Ramp};
use bonfire_core::picture::memory::Memory;
use bonfire_core::picture::overlay::ClockSize;
use bonfire_core::picture::scenes::SceneId;
use bonfire_core::picture::screen::{Plane, Size};
use bonfire_core::settings::Choice;
use bonfire_core::sound::{Chime, Sound, Strike, Synth};
use bonfire_core::studio::{Shot, Studio};
use bonfire_core::time::Millis;
use bonfire_core::timekeeping::alert::Listener;
use bonfire_core::timekeeping::clock::Reading;
use bonfire_core::timekeeping::menu::{Move, Page};
use bonfire_core::timekeeping::plan::Phase;
use bonfire_core::timekeeping::timer::Timer;
use bonfire_core::{Action, App, Request, Settings};

fn paint(app: &mut App, size: Size) -> Vec<Ink> {
    app.resize(size);
    let mut pixels = vec![Ink::SKY; size.width() * size.height()];
    let mut memory = Memory { row: &mut vec![0; Memory::row_len(size)], store: &mut vec![0; Memory::store_len(size)] };
    app.paint(&mut memory, &mut Plane { pixels: &mut pixels, width: size.width() });
    pixels
}

fn is_on(ramp: Ramp, ink: Ink) -> bool {
    ink.dimmed(7) == Ink::new(ramp, 0)
}

/// The share of the picture that flames cover, and their mean column as a share of its width, over some seconds.
fn flames(size: Size, frame: Millis, seconds: u32, action: Option<Action>) -> (f64, f64) {
    let (mut app, mut shot) = (Box::new(App::new(size)), Shot::BURNING);
    shot.settings.scenery = false;
    shot.settings.clock = ClockSize::Off;
    let mut studio = Studio::new(&mut app, &shot);
    action.map(|action| studio.app.act(action));
    let (mut count, mut columns, samples) = (0, 0, seconds * 5);
    for _ in 0..samples {
        (0..200 / frame.0).for_each(|_| studio.advance(frame));
        for (at, _) in paint(studio.app, size).into_iter().enumerate().filter(|&(_, ink)| is_on(Ramp::Flame, ink)) {
            (count, columns) = (count + 1, columns + at % size.width());
        }
    }
    (
        count as f64 / (size.width() * size.height()) as f64 / f64::from(samples),
        columns as f64 / count as f64 / size.width() as f64,
    )
}

#[test]
fn the_fire_is_as_large_at_any_size_and_frame_rate() {
    let usual = flames(Size::new(120, 120), Millis(20), 40, None).0;
    for (side, frame_ms) in [(48, 20), (240, 20), (120, 50), (120, 33), (120, 16)] {
        let share = flames(Size::new(side, side), Millis(frame_ms), 40, None).0 / usual;
        assert!((0.8..1.25).contains(&share), "{side} pixels, {frame_ms} ms: {share}");
    }
}

#[test]
fn a_gust_bends_the_flames_and_stoking_swells_them() {
    let measure = |action| flames(Size::new(120, 120), Millis(20), 1, action);
    assert!((measure(Some(Action::Gust)).1 - measure(None).1).abs() > 0.025);
    assert!(measure(Some(Action::Stoke)).0 > measure(None).0 * 1.2);
}

struct Trial {
    app: Box<App>,
    timer: Timer,
    settings: Settings,
    listener: Listener,
}

impl Trial {
    fn new(change: impl FnOnce(&mut Settings)) -> Self {
        let app = Box::new(App::new(Size::new(80, 48)));
        let mut trial = Self { app, timer: Timer::UNLIT, settings: Settings::DEFAULT, listener: Listener::NEW };
        change(&mut trial.settings);
        trial.pass(1, 0);
        trial
    }

    fn grant(&mut self, request: Option<Request>) {
        if let Some(Request::Timer(command)) = request {
            self.timer.apply(command, &self.settings.timer, &mut |_| {}).unwrap();
        }
    }

    fn act(&mut self, action: Action) {
        let request = self.app.act(action);
        self.grant(request);
        self.pass(1, 20);
    }

    fn pass(&mut self, frames: u32, ms: u32) {
        for _ in 0..frames {
            self.timer.advance(Reading::steady(self.timer.now() + Millis(ms)), &self.settings.timer, &mut |_| {});
            self.app.update(&self.timer, &self.settings, self.listener.hear(self.timer.latest()));
        }
    }
}

#[test]
fn paused_or_unlit_every_scene_comes_to_rest() {
    for &scene in SceneId::ALL {
        let mut trial = Trial::new(|settings| settings.scene = scene);
        for actions in [&[Action::Pause][..], &[Action::Open(Page::PutOut), Action::Menu(Move::Accept)]] {
            trial.act(if trial.timer.is_paused() { Action::Pause } else { Action::Kindle });
            trial.pass(200, 20);
            assert!(trial.app.is_moving());
            actions.iter().for_each(|&action| trial.act(action));
            trial.pass(600, 20);
            paint(&mut trial.app, Size::new(80, 48));
            trial.pass(10, 20);
            assert!(!trial.app.is_moving() && !trial.app.is_stale(), "{scene:?} after {actions:?}");
        }
    }
}

#[test]
fn with_flashing_reduced_the_floor_only_brightens_and_then_holds() {
    let changes_of_light = |is_reduced: bool| {
        let mut trial = Trial::new(|settings| settings.options.reduce_flashing = is_reduced);
        trial.act(Action::Kindle);
        let floors = [Ramp::MoonFloor, Ramp::DuskFloor, Ramp::Floor, Ramp::FlareFloor];
        let light = |frame: u32| {
            (frame == 150).then(|| trial.act(Action::Stoke));
            trial.pass(1, 40);
            let pixels = paint(&mut trial.app, Size::new(80, 48));
            floors.iter().rposition(|&ramp| pixels.iter().any(|&ink| is_on(ramp, ink))).unwrap()
        };
        let mut lights: Vec<usize> = (0..250).map(light).collect();
        lights.dedup();
        lights
    };
    let steady = changes_of_light(true);
    assert!(steady.starts_with(&[0, 1, 2]) && steady.is_sorted(), "{steady:?}");
    assert!(changes_of_light(false).len() > 10);
}

#[test]
fn a_new_length_shows_at_once_on_the_unlit_clock() {
    let (mut changed, fresh) = (Trial::new(|_| {}), Trial::new(|settings| settings.timer.focus = Millis::minutes(50)));
    assert_ne!(changed.app.dial(), fresh.app.dial());
    changed.settings = fresh.settings;
    changed.pass(1, 20);
    assert_eq!(changed.app.dial(), fresh.app.dial());
}

#[test]
fn a_question_about_a_phase_closes_when_that_phase_ends() {
    let mut trial = Trial::new(|_| {});
    trial.act(Action::Kindle);
    trial.act(Action::Open(Page::Skip));
    assert_eq!(trial.app.menu().map(|menu| menu.title()), Some("Skip this focus?"));
    trial.pass(1, 1_500_000);
    trial.act(Action::Menu(Move::Accept));
    assert_eq!(trial.timer.phase(), Some(Phase::Rest));
}

#[test]
fn the_clock_shows_wherever_it_can_and_never_covers_the_fire() {
    for (width, height) in [19, 24, 40, 61, 80, 133, 400]
        .into_iter()
        .flat_map(|width| [6, 10, 24, 48, 80, 240].map(|height| (width, height)))
    {
        let size = Size::new(width, height);
        let mut app = Box::new(App::new(size));
        let pixels = paint(Studio::new(&mut app, &Shot::BURNING).app, size);
        assert!(pixels.iter().filter(|&&ink| ink == Ink::new(Ramp::Text, 7)).count() >= 30, "{size:?}");
        let mut long = Shot::BURNING;
        long.settings.timer.focus = Millis::minutes(700);
        assert!(paint(Studio::new(&mut app, &long).app, size).contains(&Ink::new(Ramp::Text, 7)), "{size:?}");
        let is_fire = |ink| [Ramp::Flame, Ramp::Bone, Ramp::Iron].iter().any(|&ramp| is_on(ramp, ink));
        let touches =
            |at: usize| [at + 1, at + width].iter().any(|&next| pixels.get(next).is_some_and(|&ink| is_fire(ink)));
        assert!(!(0..pixels.len()).any(|at| is_on(Ramp::Text, pixels[at]) && touches(at)), "{size:?}");
    }
}

#[test]
fn each_crackle_is_heard_when_its_spark_is_thrown_and_only_then() {
    let mut app = Box::new(App::new(Size::new(80, 48)));
    let (mut studio, mut synth) = (Studio::new(&mut app, &Shot::BURNING), Synth::new(1));
    let (mut frames_since_crackle, mut crackles) = (u32::MAX, 0);
    for _ in 0..3000 {
        studio.advance(Millis(20));
        // With the roar taken away, the crackles are all that is left.
        let (sound, mut samples) = (Sound { roar: 0, ..studio.app.sound().clone() }, [0; 882]);
        synth.hear(&sound);
        synth.fill(&mut samples);
        let (has_crackle, is_heard) = (!sound.strikes.is_empty(), samples.iter().any(|sample| sample.abs() > 40));
        frames_since_crackle = if has_crackle { 0 } else { frames_since_crackle.saturating_add(1) };
        crackles += sound.strikes.len();
        assert!(if has_crackle { is_heard } else { !is_heard || frames_since_crackle < 10 });
    }
    assert!(crackles > 200, "{crackles}");
}

#[test]
fn the_samples_do_not_depend_on_how_many_are_asked_for_at_a_time() {
    let samples = |at_a_time: usize| {
        let (mut synth, mut samples) = (Synth::new(1), vec![0; 5000]);
        synth.hear(&Sound {
            roar: 200,
            hiss: 90,
            volume: 80,
            strikes: [Strike::Crash, Strike::Chime(Chime::Rest)].into(),
        });
        samples.chunks_mut(at_a_time).for_each(|part| synth.fill(part));
        samples
    };
    assert!([1, 100, 256].iter().all(|&at_a_time| samples(at_a_time) == samples(5000)));
}
