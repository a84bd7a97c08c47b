use super::*;
use crate::settings::Settings;

const KINDLE: Command = Command::Kindle(Asked::NOTHING);

/// A timer, a clock in minutes, and all that has ended.
struct Desk {
    timer: Timer,
    plan: Plan,
    minute: i64,
    ended: Vec<Ended>,
}

fn at(minute: i64) -> Instant {
    Instant(1_800_000_000_000 + minute * 60_000)
}

impl Desk {
    fn kindled() -> Self {
        let mut desk = Self { timer: Timer::UNLIT, plan: Settings::DEFAULT.plan(), minute: 0, ended: Vec::new() };
        desk.tell(KINDLE).unwrap();
        desk
    }

    fn note(&mut self, events: Events) {
        self.ended.extend(
            events.iter().filter_map(|event| if let Event::Ended(ended) = event { Some(*ended) } else { None }),
        );
    }

    fn wait(&mut self, minutes: i64) -> (Option<Phase>, u32) {
        self.minute += minutes;
        let events = self.timer.advance(at(self.minute), self.plan);
        self.note(events);
        (self.timer.phase(), self.timer.left().0 / 60_000)
    }

    fn tell(&mut self, command: Command) -> Result<(), Refusal> {
        self.wait(0);
        self.timer.apply(command, at(self.minute), self.plan).map(|events| self.note(events))
    }
}

#[test]
fn every_fourth_focus_earns_the_long_rest() {
    let mut desk = Desk::kindled();
    for round in (1..=4).cycle().take(9) {
        assert_eq!(desk.timer.round(desk.plan), round);
        assert_eq!(desk.wait(25), if round == 4 { (Some(Phase::LongRest), 15) } else { (Some(Phase::Rest), 5) });
        assert_eq!(desk.wait(15), (None, 0));
        desk.tell(KINDLE).unwrap();
    }
}

#[test]
fn a_sleep_across_the_deadline_rests_from_the_deadline() {
    let mut desk = Desk::kindled();
    assert_eq!(desk.wait(27), (Some(Phase::Rest), 3));
    assert_eq!(
        desk.ended,
        [Ended { phase: Phase::Focus, began: at(0), at: at(25), spent: Millis::minutes(25), finished: true }]
    );
    assert_eq!([26, 27].map(|minute| desk.ended[0].deserves_alert(at(minute))), [true, false]);
}

#[test]
fn overnight_completes_one_focus_and_the_morning_is_round_one() {
    let mut desk = Desk::kindled();
    assert_eq!(desk.wait(10 * 60), (None, 0));
    desk.wait(1);
    assert_eq!(
        desk.ended.iter().map(|ended| (ended.phase, ended.at)).collect::<Vec<_>>(),
        [(Phase::Focus, at(25)), (Phase::Rest, at(30))]
    );
    assert_eq!(desk.timer.round(desk.plan), 1);
}

#[test]
fn a_paused_phase_is_still_there_in_the_morning() {
    let mut desk = Desk::kindled();
    desk.wait(10);
    desk.tell(Command::Pause).unwrap();
    assert_eq!(desk.wait(14 * 60), (Some(Phase::Focus), 15));
    desk.tell(Command::Resume).unwrap();
    assert_eq!(desk.wait(14), (Some(Phase::Focus), 1));
}

#[test]
fn setting_the_clock_back_keeps_the_time_left() {
    let mut desk = Desk::kindled();
    desk.wait(10);
    assert_eq!([desk.wait(-3), desk.wait(-100_000), desk.wait(14)].map(|now| now.1), [15, 15, 1]);
}

#[test]
fn an_abandoned_focus_counts_its_time_less_pauses_and_no_round() {
    for (command, next) in [(Command::Skip, Some(Phase::Rest)), (Command::PutOut, None)] {
        let mut desk = Desk::kindled();
        for (minutes, command) in [(4, Command::Pause), (60, Command::Resume), (3, command)] {
            desk.wait(minutes);
            desk.tell(command).unwrap();
        }
        assert_eq!((desk.ended[0].spent, desk.ended[0].finished), (Millis::minutes(7), false));
        assert_eq!((desk.timer.phase(), desk.timer.done()), (next, 0));
    }
}

#[test]
fn a_new_length_applies_from_the_next_phase() {
    let mut desk = Desk::kindled();
    (desk.plan.focus, desk.plan.rest) = (Millis::minutes(50), Millis::minutes(10));
    assert_eq!(desk.wait(25), (Some(Phase::Rest), 10));
}

#[test]
fn what_was_asked_beats_the_plan_for_one_cycle() {
    let mut desk = Desk::kindled();
    desk.tell(Command::PutOut).unwrap();
    let asked = Asked { focus: Some(Millis::minutes(3)), rest: Some(Millis::minutes(2)), ..Asked::NOTHING };
    desk.tell(Command::Kindle(asked)).unwrap();
    assert_eq!(desk.wait(3), (Some(Phase::Rest), 2));
    desk.tell(KINDLE).unwrap();
    assert_eq!([desk.wait(0), desk.wait(25)].map(|now| now.1), [25, 5]);
}

#[test]
fn refusals_change_nothing() {
    let mut desk = Desk::kindled();
    let before = desk.timer;
    assert_eq!(desk.tell(KINDLE), Err(Refusal::AlreadyBurning));
    assert_eq!(desk.tell(Command::Extend(Millis::minutes(24 * 60))), Err(Refusal::TooLong));
    assert_eq!(desk.timer, before);
    desk.wait(30);
    assert_eq!(desk.tell(Command::Pause), Err(Refusal::Unlit));
}

#[test]
fn an_extension_slows_progress_without_setting_it_back() {
    let mut desk = Desk::kindled();
    desk.wait(20);
    desk.tell(Command::Extend(Millis::minutes(5))).unwrap();
    let percent = |desk: &Desk| (desk.timer.progress() * 100).round().to_num::<i32>();
    assert_eq!(percent(&desk), 80);
    desk.wait(5);
    assert_eq!(percent(&desk), 90);
}
