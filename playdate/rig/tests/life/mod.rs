//! Weeks of a seeded life with a Playdate, checked against a [`Model`] of what really happened.
//!
//! The build under test runs beside the linked one, which can be looked inside, and must match it at every frame.

mod model;

use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_core::time::{Instant, Millis};
use bonfire_core::timekeeping::alert::Alert;
use bonfire_playdate::save::{FILE, decode};
use bonfire_playdate::{Buttons, EPOCH_S, Event};
use bonfire_rig::{Build, Fault, Linked, Rig, StandIn};
use model::{Bell, FOCUS_MS, Fire, MINUTE, Model, REST_MS};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
/// A shorter gap is not time away.
const AWAY_MS: u64 = 2 * MINUTE;

#[derive(Clone, Copy, Debug)]
enum Step {
    PressA,
    PutOut,
    Work(u64),
    Menu(u64),
    Lock(u64),
    Quit(u64),
    /// Looks for a question, and says yes or no.
    Answer(bool),
    ClockForward(u64),
    /// It is corrected a minute later, unless the fire is unlit.
    ClockBack(u64),
    /// The file call this many from now fails.
    Glitch(u32),
    /// Power fails this many file calls into the next save, at the deadline or now, and stays off this long.
    PowerCut(u32, bool, u64),
}

fn step() -> impl Strategy<Value = Step> {
    let gap = || prop_oneof![2 => 0..AWAY_MS - 1000, 6 => AWAY_MS..31 * MINUTE, 1 => HOUR..5 * DAY];
    prop_oneof![
        7 => Just(Step::PressA),
        1 => Just(Step::PutOut),
        7 => (0..26 * MINUTE).prop_map(Step::Work),
        1 => (0..20 * MINUTE).prop_map(Step::Menu),
        4 => gap().prop_map(Step::Lock),
        2 => gap().prop_map(Step::Quit),
        3 => any::<bool>().prop_map(Step::Answer),
        1 => (AWAY_MS + 1000..DAY).prop_map(Step::ClockForward),
        1 => (1000..3 * HOUR).prop_map(Step::ClockBack),
        3 => (0..40u32).prop_map(Step::Glitch),
        2 => (0..12u32, any::<bool>(), AWAY_MS..DAY).prop_map(|(calls, at_end, ms)| Step::PowerCut(calls, at_end, ms)),
    ]
}

struct Life<'a, B> {
    start: &'a dyn Fn(StandIn) -> Result<B>,
    tested: Rig<B>,
    host: Rig<Linked>,
    model: Model,
    bells: usize,
}

fn instant(clock_ms: u64) -> Instant {
    Instant(EPOCH_S * 1000 + clock_ms as i64)
}

impl<B: Build> Life<'_, B> {
    fn change(&mut self, change: impl Fn(&mut StandIn)) {
        change(self.tested.system());
        change(self.host.system());
    }

    fn event(&mut self, event: Event) -> Result<()> {
        self.tested.build.event(event as u32)?;
        self.host.build.event(event as u32)
    }

    fn stay(&mut self, ms: u64) {
        self.change(|system| system.pass(ms));
        self.model.pass(ms, true);
    }

    fn leave(&mut self, ms: u64) {
        self.change(|system| system.clock_ms += ms);
        self.model.pass(ms, ms < AWAY_MS);
    }

    /// One frame, in which `meaning` is what the button does.
    fn frame(&mut self, held: Buttons, meaning: impl FnOnce(&mut Model, u64)) -> Result<()> {
        let before_ms = self.host.system().clock_ms;
        self.tested.frame(held, Angle::ZERO)?;
        self.host.frame(held, Angle::ZERO)?;
        let clock_ms = self.host.system().clock_ms;
        self.model.pass(clock_ms - before_ms, true);
        meaning(&mut self.model, clock_ms);

        let bell = self.host.build.game().alert().map(|alert| match alert {
            Alert::Kindled => Bell::Kindled,
            Alert::FocusOver => Bell::FocusOver,
            Alert::RestOver | Alert::LongRestOver => Bell::RestOver,
            other => panic!("nothing should have raised {other:?}"),
        });
        assert_eq!(bell, self.model.take_bell());
        self.bells += usize::from(bell.is_some());
        assert!(self.tested.screen == self.host.screen && self.tested.played == self.host.played);
        assert!(self.tested.system().disk.files == self.host.system().disk.files);
        Ok(())
    }

    fn look(&mut self) -> Result<()> {
        self.frame(Buttons::NONE, |_, _| {})
    }

    /// A failed call may still be to come, in the launch.
    fn relaunch(&mut self) -> Result<()> {
        let old = self.host.system();
        let mut system = old.after_power_cut();
        if let Fault::Once(step) = old.disk.fault {
            system.disk.fault = step.checked_sub(old.disk.steps).map_or(Fault::None, Fault::Once);
        }
        self.tested = Rig::launch((self.start)(system.clone())?)?;
        self.host = Rig::launch(Linked::new(system))?;
        Ok(())
    }

    /// Runs frames until the disk is quiet, as it is a moment after anything that a person does.
    fn settle(&mut self) -> Result<()> {
        loop {
            let steps = self.host.system().disk.steps;
            self.look()?;
            if self.host.system().disk.steps == steps {
                return Ok(());
            }
        }
    }

    fn answer(&mut self, counts: bool) -> Result<()> {
        while self.host.build.game().app().has_banner() {
            self.stay(1000);
            self.look()?;
        }
        let game = self.host.build.game();
        let Some(asked) = game.saved().state.timer.question().filter(|_| game.is_asking()) else { return Ok(()) };
        self.frame(if counts { Buttons::RIGHT } else { Buttons::LEFT }, |model, _| {
            let focus = model.focuses.iter_mut().find(|focus| instant(focus.began_ms) == asked.began);
            let focus = focus.expect("it asked about a focus that there was");
            if counts {
                focus.present_ms = focus.length_ms;
                focus.at_risk_ms = 0;
            }
        })
    }

    fn cut_power(&mut self, calls: u32, at_end: bool, off_ms: u64) -> Result<()> {
        if at_end && self.model.is_running() {
            self.stay(self.model.left_ms.saturating_sub(2000));
            self.settle()?;
        }
        if let (Fire::Focus, Some(focus)) = (self.model.fire, self.model.focuses.last_mut()) {
            focus.at_risk_ms += MINUTE;
        }
        self.change(|system| system.disk.fault = Fault::From(system.disk.steps + calls));
        self.stay(5000);
        self.look()?;
        self.look()?;
        self.leave(off_ms);
        self.relaunch()
    }

    fn take(&mut self, step: Step) -> Result<()> {
        match step {
            Step::PressA => self.frame(Buttons::A, Model::press_a)?,
            Step::PutOut if self.model.fire == Fire::Unlit || self.model.left_ms < 1000 => {}
            Step::PutOut => {
                for button in [Buttons::B, Buttons::DOWN, Buttons::DOWN, Buttons::DOWN, Buttons::A] {
                    self.frame(button, |_, _| {})?;
                    self.look()?;
                }
                self.frame(Buttons::A, |model, _| model.put_out())?;
            }
            Step::Work(ms) => self.stay(ms),
            Step::Menu(ms) => {
                self.event(Event::Pause)?;
                self.stay(ms);
                self.event(Event::Resume)?;
            }
            Step::Lock(ms) => {
                self.event(Event::Lock)?;
                self.leave(ms);
                self.event(Event::Unlock)?;
            }
            Step::Quit(ms) => {
                self.event(Event::Terminate)?;
                self.leave(ms);
                self.relaunch()?;
            }
            Step::Answer(counts) => self.answer(counts)?,
            Step::ClockForward(ms) => {
                self.change(|system| system.clock_ms += ms);
                // The jump comes at the end of the frame.
                self.frame(Buttons::NONE, |model, _| model.pass(ms, false))?;
            }
            Step::ClockBack(ms) => {
                self.change(|system| system.clock_ms -= ms);
                if self.model.fire != Fire::Unlit {
                    self.stay(MINUTE);
                    self.settle()?;
                    self.change(|system| system.clock_ms += ms);
                }
            }
            Step::Glitch(calls) => self.change(|system| system.disk.fault = Fault::Once(system.disk.steps + calls)),
            Step::PowerCut(calls, at_end, off_ms) => self.cut_power(calls, at_end, off_ms)?,
        }
        self.settle()
    }

    /// Holds the save that the tested build wrote against the truth.
    fn check_record(&mut self) -> Result<()> {
        let Some(bytes) = self.tested.system().disk.files.get(FILE) else { panic!("there is no save") };
        let contents = decode(bytes)?;
        let over = &self.model.focuses[..self.model.focuses.len() - usize::from(self.model.fire == Fire::Focus)];
        assert_eq!(contents.focus_count(), over.len());
        let mut focused_s = 0;
        let mut finished = 0;
        for (kept, truth) in contents.focuses().zip(over) {
            assert_eq!((kept.began, kept.reached_end), (instant(truth.began_ms), truth.reached_end));
            let credit_s = truth.present_ms.saturating_sub(truth.at_risk_ms) / 1000..=truth.present_ms / 1000;
            assert!(credit_s.contains(&u64::from(kept.focused_s)), "{kept:?} for {truth:?}");
            assert!(u64::from(kept.focused_s + kept.away_s).abs_diff(truth.length_ms / 1000) <= 1);
            focused_s += kept.focused_s;
            assert_eq!(kept.finished, kept.reached_end && u64::from(kept.focused_s) * 2000 >= FOCUS_MS);
            finished += u32::from(kept.finished);
        }
        assert_eq!(contents.days().map(|(_, total)| total.focused_s).sum::<u32>(), focused_s);
        assert_eq!(contents.days().map(|(_, total)| total.finished).sum::<u32>(), finished);
        Ok(())
    }
}

/// Lives this many steps on builds that `start` makes.
pub fn live<B: Build>(seed: u64, count: usize, start: &dyn Fn(StandIn) -> Result<B>) -> Result<()> {
    let mut system = StandIn::with_save(|saved| {
        // The model knows one kind of rest, which rings once.
        saved.state.settings.app.timer.long_rest = Millis(REST_MS as u32);
        saved.state.settings.app.timer.remind = false;
    });
    let start_ms = system.clock_ms;
    system.utc_offset_s = -5 * 3600;
    let tested = Rig::launch(start(system.clone())?)?;
    let mut life = Life { start, tested, host: Rig::launch(Linked::new(system))?, model: Model::default(), bells: 0 };
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..Config::default() });
    for index in 0..count {
        let step = step().new_tree(&mut runner).expect("no step is refused").current();
        println!("seed {seed}, step {index}: {step:?}");
        life.take(step)?;
        life.check_record()?;
    }
    assert!(life.model.focuses.len() > 15 && life.bells > 20 && life.host.system().clock_ms > start_ms + 14 * DAY);
    Ok(())
}
