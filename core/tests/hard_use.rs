//! Days of random use, at random sizes. Tests are built with overflow checks, so any overflow fails them.

use bonfire_core::ink::Ink;
use bonfire_core::memory::Memory;
use bonfire_core::menu::{Move, Page};
use bonfire_core::num::{Angle, Fx};
use bonfire_core::screen::{Plane, Size};
use bonfire_core::settings::{Frontend, Key, Settings};
use bonfire_core::time::{Instant, Millis, parse_length};
use bonfire_core::timer::{Event, Events, Phase, Timer};
use bonfire_core::{Action, App, Request, camera::Pose};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

const DAY_MS: i64 = 86_400_000;

#[derive(Clone, Debug)]
enum Step {
    Act(Action),
    Frames(u8, u16),
    Jump(i64),
    Resize(usize, usize),
    Restart(u32),
}

fn action() -> impl Strategy<Value = Action> {
    let moves = [Move::Up, Move::Down, Move::Less, Move::More, Move::Accept, Move::Pick(40), Move::Back];
    prop_oneof![
        4 => select(vec![Action::Kindle, Action::Toggle, Action::Pause, Action::Extend, Action::Stoke, Action::Gust, Action::Next(Key::Scene)]),
        1 => select(Key::ALL).prop_map(Action::Next),
        1 => any::<i32>().prop_map(|angle| Action::Orbit(Angle(angle))),
        1 => any::<i32>().prop_map(|angle| Action::Crank(Angle(angle))),
        1 => any::<[[u16; 2]; 2]>().prop_map(|[from, to]| Action::Drag(from, to)),
        1 => (-20_000..20_000).prop_map(|angle| Action::Tilt(Angle(angle))),
        1 => any::<i32>().prop_map(|zoom| Action::Zoom(Fx::from_bits(zoom))),
        1 => select(vec![Page::Main, Page::Skip, Page::PutOut, Page::Stats]).prop_map(Action::Open),
        3 => select(moves.to_vec()).prop_map(Action::Menu),
    ]
}

fn step() -> impl Strategy<Value = Step> {
    let side = |limit: usize| prop_oneof![6 => 1..24usize, 10 => 1..260usize, 1 => limit - 50..=limit];
    prop_oneof![
        8 => action().prop_map(Step::Act),
        4 => (1..40u8, prop_oneof![5 => 0..60u16, 1 => 0..1200u16]).prop_map(|(count, ms)| Step::Frames(count, ms)),
        2 => prop_oneof![8 => 0..900_000i64, 1 => -DAY_MS..DAY_MS, 1 => Just(60 * DAY_MS)].prop_map(Step::Jump),
        2 => (side(Size::MAX.width()), side(Size::MAX.height())).prop_map(|(width, height)| Step::Resize(width, height)),
        1 => any::<u32>().prop_map(Step::Restart),
    ]
}

struct Desk {
    app: Box<App>,
    timer: Timer,
    settings: Settings,
    now: Instant,
    size: Size,
    store: Vec<u16>,
    /// Focuses that began and have not ended: 0 or 1, unless one is lost or counted twice.
    open_focuses: i32,
}

impl Desk {
    fn count(&mut self, events: &Events) {
        for event in events {
            match event {
                Event::Began(Phase::Focus, _) => self.open_focuses += 1,
                Event::Ended(ended) if ended.phase == Phase::Focus => self.open_focuses -= 1,
                _ => {}
            }
        }
        assert_eq!(self.open_focuses, i32::from(self.timer.phase() == Some(Phase::Focus)));
        assert!(self.timer.left() <= self.timer.length());
    }

    fn grant(&mut self, request: Option<Request>) {
        match request {
            Some(Request::Timer(command)) => {
                let events = self.timer.apply(command, self.now, self.settings.plan()).unwrap_or_default();
                self.count(&events);
            }
            Some(Request::Set(key, value)) => self.settings.set(key, value),
            _ => {}
        }
    }

    fn pass(&mut self, ms: i64) {
        self.now.0 += ms;
        let events = self.timer.advance(self.now, self.settings.plan());
        self.count(&events);
        let request = self.app.update(self.now, &self.timer, &self.settings);
        self.grant(request);
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Act(action) => {
                let request = self.app.act(action);
                self.grant(request);
            }
            Step::Frames(count, ms) => (0..count).for_each(|_| self.pass(ms.into())),
            Step::Jump(ms) => self.pass(ms),
            Step::Resize(width, height) => {
                self.size = Size::new(width, height);
                self.store = vec![0xFFFF; Memory::store_len(self.size)];
                self.app.resize(self.size);
            }
            Step::Restart(seed) => self.app.restart(seed, Pose::HOME),
        }
        self.pass(16);
        let (width, height) = (self.size.width(), self.size.height());
        let mut pixels = vec![Ink::CLEAR; width * height];
        let mut memory = Memory { row: &mut vec![0; Memory::row_len(self.size)], store: &mut self.store };
        self.app.paint(&mut memory, &mut Plane { pixels: &mut pixels, width });
        assert!(!pixels.contains(&Ink::CLEAR), "a pixel was left unpainted at {width}x{height}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn nothing_overflows_and_no_focus_is_lost_or_counted_twice(steps in vec(step(), 60)) {
        let size = Size::new(80, 48);
        let (app, store) = (Box::new(App::new(Frontend::Terminal, size)), vec![0; Memory::store_len(size)]);
        let (timer, settings, now) = (Timer::UNLIT, Settings::DEFAULT, Instant(20_000 * DAY_MS));
        let mut desk = Desk { app, timer, settings, now, size, store, open_focuses: 0 };
        steps.into_iter().for_each(|step| desk.take(step));
    }

    #[test]
    fn any_text_is_a_length_in_range_or_an_error(texts in vec("([0-9]{1,22}|[.,: +-]|h|m|min|s|d|and |é|\u{a0}){0,7}", 100)) {
        for length in texts.iter().filter_map(|text| parse_length(text).ok()) {
            prop_assert!(Millis::PHASE.contains(&length) && length.0 % 1000 == 0);
        }
    }
}
