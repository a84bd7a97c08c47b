//! Weeks of use, with sleeps, reboots, clock changes, kills and failing file calls, against what really happened.

mod listeners;
mod machine;
mod truth;

use super::duty::{Duty, SAVE_EVERY};
use crate::history;
use crate::hooks::Occasion;
use crate::keeper::Keeper;
use crate::store::config::Config;
use bonfire_core::time::Instant;
use bonfire_core::timekeeping::alert::Listener;
use bonfire_core::timekeeping::clock::Reading;
use bonfire_core::timekeeping::plan::Asked;
use bonfire_core::timekeeping::timer::Command;
use listeners::{Checker, Tally, WATCHER, WINDOW, check_alert};
use machine::{Process, World};
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::cell::RefCell;
use std::rc::Rc;
use strum::VariantNames;
use truth::{Act, Truth};

const DAY_S: u64 = 86_400;
/// The processes wake at least this often.
const NAP_S: u64 = SAVE_EVERY.0 as u64 / 1000;

struct Simulation {
    world: Rc<RefCell<World>>,
    truth: Truth,
    tally: Tally,
    watcher: Option<Duty<Process>>,
    window: Option<(Keeper<Process>, Listener)>,
    /// A process has been killed, and none has run since to see that there is a watcher.
    is_unattended: bool,
    lived_s: u64,
    /// Seconds awake since the state was last written, and the count of writes then.
    unwritten: (u64, u64),
    /// The focus that a sleep fell in which has not been written down.
    unseen_sleep: Option<usize>,
    /// The same for a reboot.
    unseen_reboot: Option<usize>,
    has_unseen_gap: bool,
    /// It was set back during this cycle, so that setting it forward would be a correction.
    is_clock_behind: bool,
}

impl Simulation {
    fn new(seed: u8, fault_every: u64) -> Self {
        let hooks: String = Occasion::VARIANTS.iter().map(|name| format!("{name} = 'true'\n")).collect();
        let world = World {
            random: TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]),
            now: Reading { wall: Instant(1_800_000_000_000), boot: 1, ..Reading::default() },
            config: Config::parse(&format!("long_rest = 5\nremind = false\n[hooks]\n{hooks}")),
            state: None,
            history: Vec::new(),
            is_disk_full: false,
            fault_every,
            is_watcher_wanted: false,
            writes: 0,
            faults: 0,
        };
        Self {
            world: Rc::new(world.into()),
            truth: Truth::default(),
            tally: Tally::default(),
            watcher: None,
            window: None,
            is_unattended: false,
            lived_s: 0,
            unwritten: (0, 0),
            unseen_sleep: None,
            unseen_reboot: None,
            has_unseen_gap: false,
            is_clock_behind: false,
        }
    }

    fn below(&self, limit: u64) -> u64 {
        self.world.borrow_mut().below(limit)
    }

    fn lose_watcher(&mut self) {
        self.watcher = None;
        self.is_unattended = true;
        self.tally.hooks_before_death = self.tally.hooks;
        self.tally.alerts_before_death = self.tally.alerts;
    }

    fn wake_watcher(&mut self) {
        if std::mem::take(&mut self.world.borrow_mut().is_watcher_wanted) && self.watcher.is_none() {
            self.watcher = Keeper::on(Process::new(&self.world)).ok().map(Duty::new);
            self.is_unattended = self.watcher.is_none();
        }
        let Some(duty) = &mut self.watcher else { return };
        let process = duty.keeper.machine.clone();
        let stays =
            duty.turn(&mut Checker { process: process.clone(), truth: &mut self.truth, tally: &mut self.tally });
        if process.is_dead.get() {
            self.lose_watcher();
        } else if !stays {
            self.watcher = None;
        }
    }

    fn wake_window(&mut self) {
        let Some((keeper, listener)) = &mut self.window else { return };
        if keeper.reload().is_err() {
            self.window = None;
            return;
        }
        keeper.tick();
        if keeper.machine.is_dead.get() {
            self.window = None;
        } else if let Some(alert) = listener.hear(keeper.timer().latest()) {
            check_alert(&mut self.truth, alert, WINDOW, false);
        }
    }

    /// Lets every process do what it has to at this moment, and checks that an alert that is due has been raised.
    fn settle(&mut self) {
        for _ in 0..3 {
            self.wake_window();
            self.wake_watcher();
        }
        if let Some(due) = self.truth.alert.as_ref().filter(|due| due.age_s <= 60) {
            assert!(due.raised[WATCHER] > 0 || self.is_unattended, "the watcher missed {due:?}");
            assert!(due.raised[WINDOW] > 0 || self.window.is_none(), "the window missed {due:?}");
        }
        let writes = self.world.borrow().writes;
        if writes != self.unwritten.1 {
            self.unwritten = (0, writes);
            self.unseen_sleep = None;
            self.unseen_reboot = None;
            self.has_unseen_gap = false;
        }
    }

    fn pass(&mut self, seconds: u64, is_awake: bool) {
        for _ in 0..seconds {
            self.truth.pass_second(is_awake);
        }
        self.lived_s += seconds;
        let now = &mut self.world.borrow_mut().now;
        now.wall.0 += seconds as i64 * 1000;
        now.awake_ms += if is_awake { seconds as i64 * 1000 } else { 0 };
    }

    fn stay_awake(&mut self, mut seconds: u64) {
        while seconds > 0 {
            let nap_s = seconds.min(NAP_S).min(self.truth.until_deadline_s().unwrap_or(NAP_S));
            self.pass(nap_s, true);
            self.unwritten.0 += nap_s;
            if let Some(focus) = self.unseen_sleep {
                self.truth.focuses[focus].unplaced_s += nap_s;
            }
            self.settle();
            seconds -= nap_s;
        }
    }

    fn sleep(&mut self, seconds: u64) {
        self.world.borrow_mut().now.asleep_ms += seconds as i64 * 1000;
        self.be_away(seconds);
    }

    /// By itself, this is a clock that is set forward.
    fn be_away(&mut self, seconds: u64) {
        let focus = self.truth.running_focus();
        if let Some(focus) = self.unseen_reboot {
            self.truth.focuses[focus].unsaved_s += self.unwritten.0;
        }
        self.unseen_sleep = self.unseen_sleep.or(focus);
        self.has_unseen_gap = true;
        self.pass(seconds, false);
    }

    fn reboot(&mut self, seconds_off: u64) {
        self.lose_watcher();
        self.window = None;
        let is_unsaved =
            self.truth.is_focusing() || self.unwritten.0 > self.truth.since_focus_s || self.unseen_sleep.is_some();
        self.unseen_reboot = self.truth.focuses.len().checked_sub(1).filter(|_| is_unsaved).or(self.unseen_reboot);
        self.be_away(seconds_off);
        self.unseen_sleep = None;
        let world = &mut *self.world.borrow_mut();
        world.is_watcher_wanted = false;
        world.now = Reading { boot: world.now.boot + 1, awake_ms: 0, asleep_ms: 0, ..world.now };
    }

    /// Runs a command in a process of its own, and says whether that took effect.
    fn command(&mut self, command: Command) -> bool {
        let process = Process::new(&self.world);
        let label = self.truth.focuses.len().to_string();
        let mut writes_before = None;
        if let Ok(mut keeper) = Keeper::on(process.clone()) {
            let _ = keeper.change(|state, config| {
                state.apply(command, Some(&label), config)?;
                writes_before = Some(process.world.borrow().writes);
                Ok(())
            });
        }
        self.is_unattended |= process.is_dead.get() && self.watcher.is_none();
        writes_before.is_some_and(|writes| writes != self.world.borrow().writes)
    }

    fn act(&mut self, act: Act) {
        let command = match act {
            Act::Kindle => Command::Kindle(Asked::NOTHING),
            Act::Toggle => Command::Toggle(Asked::NOTHING),
            Act::Skip => Command::Skip,
            Act::Stop => Command::PutOut,
        };
        if self.command(command) {
            self.is_clock_behind &= act != Act::Kindle;
            self.truth.act(act);
        }
    }

    /// Says to count the time away, if the question is about the last focus.
    fn confirm(&mut self) {
        let was_away =
            self.truth.focuses.last().is_some_and(|focus| focus.present_s + focus.unplaced_s < focus.length_s);
        if was_away && !self.truth.is_focusing() && self.command(Command::Answer { counts: true }) {
            self.truth.focuses.last_mut().expect("there is one").is_confirmed = true;
        }
    }

    fn set_clock_back(&mut self, seconds: u64) {
        let by_ms = seconds as i64 * 1000;
        self.world.borrow_mut().now.wall.0 -= by_ms;
        let writes = self.world.borrow().writes;
        self.stay_awake(61 + self.below(600));
        let was_seen = writes != self.world.borrow().writes;
        if was_seen && self.below(2) == 0 {
            self.is_clock_behind = true;
        } else {
            self.world.borrow_mut().now.wall.0 += by_ms;
            self.has_unseen_gap |= was_seen;
            self.is_clock_behind |= was_seen;
        }
    }

    fn open_window(&mut self) {
        if self.truth.alert.as_ref().is_none_or(|due| due.age_s > 60) {
            self.window = Keeper::on(Process::new(&self.world)).ok().map(|keeper| (keeper, Listener::NEW));
        }
    }

    fn step(&mut self) {
        let gap_s = 120 + if self.below(5) == 0 { self.below(DAY_S) } else { self.below(1500) };
        match self.below(40) {
            0..=7 => self.act(Act::Kindle),
            8..=10 => self.act(Act::Toggle),
            11 => self.act(Act::Skip),
            12 => self.act(Act::Stop),
            13..=14 => self.confirm(),
            15 if !self.is_clock_behind => self.be_away(gap_s),
            16..=18 => self.sleep(gap_s),
            19 if !(self.is_clock_behind && self.has_unseen_gap) => self.reboot(gap_s),
            20 if !self.has_unseen_gap => self.set_clock_back(gap_s),
            21 => self.lose_watcher(),
            22 => self.window = None,
            23 => self.open_window(),
            24..=26 => {
                let is_full = self.below(4) == 0;
                self.world.borrow_mut().is_disk_full = is_full;
            }
            _ => self.stay_awake(self.below(1200)),
        }
        self.settle();
        self.stay_awake(1);
    }

    fn check_history(&self) {
        let (lines, skipped) = history::scan(&self.world.borrow().history[..]).unwrap();
        assert_eq!(skipped.0, []);
        let mut entries = history::entries(lines);
        entries.sort_by_key(|entry| entry.label.as_deref().and_then(|label| label.parse::<usize>().ok()));
        assert_eq!(entries.len(), self.truth.focuses.len(), "a focus was lost or counted twice");
        for (entry, focus) in entries.iter().zip(&self.truth.focuses) {
            let spent_s = if focus.is_confirmed { focus.length_s } else { focus.present_s };
            let allowed = spent_s.saturating_sub(focus.unsaved_s)..=spent_s + focus.unplaced_s;
            assert!(allowed.contains(&u64::from(entry.focused_s)), "{entry:?} for {focus:?}");
            assert_eq!(u64::from(entry.length_s()), focus.length_s);
            assert_eq!(entry.finished, focus.reached_end && entry.focused_s >= entry.away_s);
        }
    }
}

#[test]
fn weeks_of_hard_use_leave_a_true_record_and_raise_each_alert_once() {
    for (seed, fault_every) in [(1, 0), (2, 300), (3, 60), (4, 20), (5, 8)] {
        let mut simulation = Simulation::new(seed, fault_every);
        while simulation.lived_s < 42 * DAY_S {
            simulation.step();
        }
        simulation.world.borrow_mut().fault_every = 0;
        simulation.world.borrow_mut().is_disk_full = false;
        simulation.act(Act::Stop);
        simulation.stay_awake(2);
        simulation.check_history();

        let Simulation { truth, tally, world, .. } = simulation;
        assert_eq!(tally.hooks, truth.occasions.len() as u64, "a hook was dropped");
        let exact = truth.focuses.iter().filter(|focus| focus.unsaved_s + focus.unplaced_s == 0).count();
        let (confirmed, faults) =
            (truth.focuses.iter().filter(|focus| focus.is_confirmed).count(), world.borrow().faults);
        println!("seed {seed}: {} focuses, {exact} exact, {confirmed} confirmed, {faults} faults", truth.focuses.len());
        assert!(exact > 50 && confirmed > 3 && tally.alerts > 100, "too little was tried");
    }
}
