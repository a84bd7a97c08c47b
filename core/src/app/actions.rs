//! What a person can do, and what comes of it.

use super::App;
use crate::num::{Angle, Fx};
use crate::picture::scenes::{Cue, Steering};
use crate::settings::{Direction, Key};
use crate::timekeeping::menu::{Move, Outcome, Page, Request};
use crate::timekeeping::timer::Command;

/// What a person does, in terms that every frontend shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Start a focus.
    Kindle,
    /// Kindle, pause or resume: whichever applies.
    Toggle,
    /// Pause or resume.
    Pause,
    /// Any other command, as it is.
    Tell(Command),
    /// Move the camera round the fire.
    Orbit(Angle),
    /// Press an arrow key: whole steps of the camera, or of a scene's cursor.
    Arrow {
        /// Negative is to the left.
        right: i8,
        /// Negative is down.
        up: i8,
    },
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
    Step(Key, Direction),
    /// Show a page of the menu. A question is only asked while there is a phase to ask about.
    Open(Page),
    /// Work the open page.
    Menu(Move),
}

impl App {
    /// Carries out an action, or asks the frontend to.
    pub fn act(&mut self, action: Action) -> Option<Request> {
        let is_lit = self.timer.phase().is_some();
        match action {
            Action::Kindle => return Some(Request::Timer(Command::Kindle(self.asked))),
            Action::Toggle | Action::Pause if self.endless => self.is_held ^= true,
            Action::Pause if !is_lit => {}
            Action::Toggle | Action::Pause => return Some(Request::Timer(Command::Toggle(self.asked))),
            Action::Tell(command) => return Some(Request::Timer(command)),
            Action::Orbit(yaw) => self.steer(Steering { yaw, ..Steering::NONE }),
            Action::Arrow { right, up } => self.steer(Steering::steps(right, up)),
            Action::Crank(yaw) => self.cue_or_turn(Cue::Crank(yaw), yaw, Angle::ZERO),
            Action::Drag(from, to) => {
                // The hearth follows the pointer: a drag across the picture is a whole turn.
                let moved = |axis: usize, whole: Angle, length: usize| {
                    Angle((i32::from(to[axis]) - i32::from(from[axis])).saturating_mul(whole.0) / length as i32)
                };
                let (yaw, pitch) =
                    (-moved(0, Angle::TURN, self.size.width()), moved(1, Angle::degrees(120), self.size.height()));
                if !self.scenes.cue(Cue::Touch(to[0], to[1])) {
                    self.cue_or_turn(Cue::Steer(Steering { yaw: -yaw, pitch }), yaw, pitch);
                }
            }
            Action::Tilt(pitch) => self.steer(Steering { pitch, ..Steering::NONE }),
            Action::Zoom(zoom) => self.camera.nudge(Angle::ZERO, Angle::ZERO, zoom),
            Action::Stoke => _ = self.scenes.cue(Cue::Stoke),
            Action::Gust => _ = self.scenes.cue(Cue::Gust),
            Action::Step(key, direction) => return Some(Request::Step(key, direction)),
            Action::Open(Page::Quit) if !is_lit => return Some(Request::Quit { put_out: false }),
            Action::Open(Page::Skip | Page::PutOut) if !is_lit => self.endless = false,
            Action::Open(page) => self.open = Some((page, 0)),
            Action::Menu(step) => return self.follow(step),
        }
        self.stale = true;
        None
    }

    fn steer(&mut self, steering: Steering) {
        self.cue_or_turn(Cue::Steer(steering), steering.yaw, steering.pitch);
    }

    /// Turns the camera, unless the scene has a use for the cue.
    fn cue_or_turn(&mut self, cue: Cue, yaw: Angle, pitch: Angle) {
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
}
