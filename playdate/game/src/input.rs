//! Buttons and crank to actions.

use crate::system::{Buttons, Controls};
use bonfire_core::num::{Angle, Fx};
use bonfire_core::time::Millis;
use bonfire_core::timekeeping::menu::{Menu, Move, Page};
use bonfire_core::{Action, fx};

/// What a held direction does in each millisecond: about 110° of orbit, 55° of tilt and 0.75× of zoom a second.
const ORBIT_PER_MS: i32 = 20;
const TILT_PER_MS: i32 = 10;
const ZOOM_PER_MS: Fx = fx!(0.00075);
/// The first frame after a doze is long, and must not become a lurch.
const LONGEST_STEP: Millis = Millis(50);
/// In the menu, the crank clicks this often.
const DETENT: Angle = Angle::degrees(24);
/// A direction held in the menu repeats after a wait.
const REPEAT_AFTER_MS: u32 = 380;
const REPEAT_EVERY_MS: u32 = 80;

pub type Actions = heapless::Vec<Action, 16>;

pub struct Input {
    /// B went down over the fire and has been no part of a chord since, so its release opens the menu.
    b_is_tap: bool,
    /// Crank travel that has not yet made a detent.
    wound: Angle,
    held_ms: u32,
    /// The button that gave an answer, which does nothing more until it is let go.
    answered_with: Buttons,
}

impl Input {
    pub const fn new() -> Self {
        Self { b_is_tap: false, wound: Angle::ZERO, held_ms: 0, answered_with: Buttons::NONE }
    }

    /// While there is a question, left says no and right says yes. Takes such a press out of `controls`.
    pub fn take_answer(&mut self, controls: &mut Controls, is_asking: bool) -> Option<bool> {
        let is_chord = controls.held.has(Buttons::B) || controls.pushed.has(Buttons::B);
        let is_answer = is_asking && !is_chord && matches!(controls.pushed, Buttons::LEFT | Buttons::RIGHT);
        let answer = is_answer.then_some(controls.pushed == Buttons::RIGHT);
        self.answered_with.0 &= controls.held.0;
        if is_answer {
            self.answered_with = core::mem::take(&mut controls.pushed);
        }
        controls.held.0 &= !self.answered_with.0;
        answer
    }

    pub fn actions(&mut self, controls: Controls, dt: Millis, menu: Option<Menu>) -> Actions {
        let (mut actions, dt) = (Actions::new(), dt.min(LONGEST_STEP));
        // A frame never holds more than fits, short of a crank spun faster than a hand can.
        let act = |action| _ = actions.push(action);
        match menu {
            Some(menu) => self.in_menu(controls, dt, &menu, act),
            None => self.over_fire(controls, dt, act),
        }
        actions
    }

    fn over_fire(
        &mut self,
        Controls { held, pushed, released, crank }: Controls,
        dt: Millis,
        mut act: impl FnMut(Action),
    ) {
        // A quick tap can begin and end between two updates.
        let down = Buttons(held.0 | pushed.0);
        let axis = |minus, plus| (i32::from(down.has(plus)) - i32::from(down.has(minus))) * dt.0 as i32;
        let (across, up) = (axis(Buttons::LEFT, Buttons::RIGHT), axis(Buttons::DOWN, Buttons::UP));
        self.b_is_tap |= pushed.has(Buttons::B);
        self.wound = Angle::ZERO;

        if pushed.has(Buttons::A) {
            act(Action::Toggle);
        }
        if crank != Angle::ZERO {
            act(Action::Crank(crank));
        }
        if down.has(Buttons::B) {
            self.b_is_tap &= !down.has(Buttons::PAD);
            let chords = [
                (up != 0, Action::Zoom(ZOOM_PER_MS * up)),
                (pushed.has(Buttons::RIGHT), Action::Stoke),
                (pushed.has(Buttons::LEFT), Action::Gust),
            ];
            chords.into_iter().filter(|chord| chord.0).for_each(|chord| act(chord.1));
        } else {
            let moves =
                [(across, Action::Orbit(Angle(ORBIT_PER_MS * across))), (up, Action::Tilt(Angle(TILT_PER_MS * up)))];
            moves.into_iter().filter(|one| one.0 != 0).for_each(|one| act(one.1));
        }
        if released.has(Buttons::B) && core::mem::take(&mut self.b_is_tap) {
            act(Action::Open(Page::Main));
        }
    }

    fn in_menu(&mut self, controls: Controls, dt: Millis, menu: &Menu, mut act: impl FnMut(Action)) {
        let is_steady = controls.held.has(Buttons::PAD) && !controls.pushed.has(Buttons::PAD);
        self.held_ms = if is_steady { self.held_ms + dt.0 } else { 0 };
        let mut pushed = controls.pushed;
        if self.held_ms >= REPEAT_AFTER_MS {
            self.held_ms -= REPEAT_EVERY_MS;
            pushed.0 |= controls.held.0 & Buttons::PAD.0;
        }
        for (button, step) in [
            (Buttons::UP, Move::Up),
            (Buttons::DOWN, Move::Down),
            (Buttons::LEFT, Move::Less),
            (Buttons::RIGHT, Move::More),
            (Buttons::A, Move::Accept),
            (Buttons::B, Move::Back),
        ] {
            if pushed.has(button) {
                act(Action::Menu(step));
            }
        }

        // The crank sets the value under the cursor. On a row with none, it rests.
        self.wound = if menu.setting().is_some() { self.wound + controls.crank } else { Angle::ZERO };
        let clicks = self.wound.0 / DETENT.0;
        self.wound.0 %= DETENT.0;
        (0..clicks.abs().min(10)).for_each(|_| act(Action::Menu(if clicks > 0 { Move::More } else { Move::Less })));
    }
}
