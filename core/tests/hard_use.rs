//! Days of random use, at random sizes. Tests are built with overflow checks, so any overflow fails them.

use bonfire_core::num::{Angle, Fx};
use bonfire_core::picture::ink::Ink;
use bonfire_core::picture::memory::Memory;
use bonfire_core::picture::screen::{Plane, Size};
use bonfire_core::settings::{Direction, Table};
use bonfire_core::time::{Instant, Millis, parse_length};
use bonfire_core::timekeeping::alert::Listener;
use bonfire_core::timekeeping::clock::Reading;
use bonfire_core::timekeeping::event::{Change, Event, Standing};
use bonfire_core::timekeeping::menu::{Move, Page};
use bonfire_core::timekeeping::plan::Phase;
use bonfire_core::timekeeping::timer::{Command, Timer};
use bonfire_core::{Action, App, Request, Settings, picture::camera::Pose};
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
    let five = Millis::minutes(5);
    let commands = [
        Command::Extend(five),
        Command::Shorten(five),
        Command::Done,
        Command::KeepGoing,
        Command::Rest(None),
        Command::Discard,
    ];
    let moves = [Move::Up, Move::Down, Move::Less, Move::More, Move::Accept, Move::Pick(40), Move::Back];
    prop_oneof![
        4 => select(vec![Action::Kindle, Action::Toggle, Action::Pause, Action::Stoke, Action::Gust, Action::Step(Settings::SCENE, Direction::Up)]),
        1 => select(Settings::keys().collect::<Vec<_>>()).prop_map(|key| Action::Step(key, Direction::Up)),
        2 => select(commands.to_vec()).prop_map(Action::Tell),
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

struct Trial {
    app: Box<App>,
    timer: Timer,
    settings: Settings,
    listener: Listener,
    /// A shared focus is joined part way through.
    has_shared: bool,
    now: Reading,
    size: Size,
    store: Vec<u16>,
    /// Focuses that began and have not ended: 0 or 1, unless one is lost or counted twice.
    open_focuses: i32,
}

impl Trial {
    fn count(&mut self, events: &[Event]) {
        self.has_shared |= self.settings.timer.together;
        for event in events {
            let Event::Phase(change, Standing { phase: Phase::Focus, length, left, .. }) = *event else { continue };
            match change {
                Change::Began(_) => self.open_focuses += 1,
                Change::Ended(_, record) => {
                    self.open_focuses -= 1;
                    let accounted = record.length().plus(left);
                    let may_differ = (left == Millis::ZERO && accounted > length) || self.has_shared;
                    assert!(accounted == length || may_differ, "time was lost or made up");
                }
                _ => {}
            }
        }
        assert_eq!(self.open_focuses, i32::from(self.timer.phase() == Some(Phase::Focus)));
    }

    fn grant(&mut self, request: Option<Request>) {
        match request {
            Some(Request::Timer(command)) => {
                let mut events = Vec::new();
                let _ = self.timer.apply(command, &self.settings.timer, &mut |event| events.push(event));
                self.count(&events);
            }
            Some(Request::Step(key, direction)) => self.settings.step(key, direction),
            _ => {}
        }
    }

    /// Lets some time pass awake, after the clock has jumped.
    fn pass(&mut self, jump_ms: i64, awake_ms: u16) {
        self.now.wall.0 += jump_ms + i64::from(awake_ms);
        self.now.awake_ms += i64::from(awake_ms);
        let mut events = Vec::new();
        self.timer.advance(self.now, &self.settings.timer, &mut |event| events.push(event));
        self.count(&events);
        self.app.update(&self.timer, &self.settings, self.listener.hear(self.timer.latest()));
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Act(action) => {
                let request = self.app.act(action);
                self.grant(request);
            }
            Step::Frames(count, ms) => (0..count).for_each(|_| self.pass(0, ms)),
            Step::Jump(ms) => self.pass(ms, 0),
            Step::Resize(width, height) => {
                self.size = Size::new(width, height);
                self.store = vec![0xFFFF; Memory::store_len(self.size)];
                self.app.resize(self.size);
            }
            Step::Restart(seed) => self.app.restart(seed, Pose::HOME),
        }
        self.pass(0, 16);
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
        let (app, store) = (Box::new(App::new(size)), vec![0; Memory::store_len(size)]);
        let (timer, settings, now) = (Timer::UNLIT, Settings::DEFAULT, Reading::steady(Instant(20_000 * DAY_MS)));
        let mut trial = Trial { app, timer, settings, listener: Listener::NEW, has_shared: false, now, size, store, open_focuses: 0 };
        trial.app.offer.settings = Settings::keys().collect::<Vec<_>>().leak();
        trial.pass(0, 0);
        steps.into_iter().for_each(|step| trial.take(step));
    }

    #[test]
    fn any_text_is_a_length_in_range_or_an_error(texts in vec("([0-9]{1,22}|[.,: +-]|h|m|min|s|d|and |é|\u{a0}){0,7}", 100)) {
        for length in texts.iter().filter_map(|text| parse_length(text).ok()) {
            prop_assert!(Millis::PHASE.contains(&length) && length.0 % 1000 == 0);
        }
    }
}
