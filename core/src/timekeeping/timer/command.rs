//! What people can tell the timer, and why it may refuse.

use crate::time::{Countdown, Millis};
use crate::timekeeping::plan::Asked;
use core::fmt;

/// The start or the end of one focus, if it is not as usual.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timing {
    /// How long ago it really began.
    pub ago: Millis,
    /// How long from now it is to end.
    pub left: Option<Millis>,
}

/// What a person can tell the timer. All but [`Command::Rekindle`] are a sign that they are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Start a focus. It cuts a rest short, but never a focus. What is asked for lasts for the set.
    Kindle(Asked),
    /// The same, with a timing that holds for this focus alone.
    KindleTimed(Asked, Timing),
    /// Start one for them, as a short rest runs out: see [`Timer::wants_rekindling`](super::Timer::wants_rekindling).
    Rekindle(Asked),
    /// Stop the clock.
    Pause,
    /// Start it again.
    Resume,
    /// Kindle, pause or resume: whichever applies.
    Toggle(Asked),
    /// End this phase now, and go on to the next.
    Skip,
    /// End this focus now, as finished.
    Done,
    /// Start a rest of this length, or of the usual one.
    Rest(Option<Millis>),
    /// Leave the rest for the focus before it, as if that had never stopped.
    KeepGoing,
    /// Make this phase longer. In overtime, the time counts from now.
    Extend(Millis),
    /// Make it shorter.
    Shorten(Millis),
    /// End this phase now, and leave the fire unlit.
    PutOut,
    /// The same, and keep no record of it. Of a focus that was gone back to, the earlier record stands.
    Discard,
    /// Replace what was asked for, from the next phase.
    Replan(Asked),
    /// Settle [`Timer::question`](super::Timer::question), if it is still open.
    Answer {
        /// Whether the time away is to be credited.
        counts: bool,
    },
    /// Nothing but a sign: see [`Timer::wants_sign`](super::Timer::wants_sign).
    Sign,
}

/// Why a command changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It needs a phase, and there is none.
    Unlit,
    /// It needs a focus.
    NoFocus,
    /// It needs a rest that follows a focus.
    NoFocusToGoOnWith,
    /// Kindling would throw away a focus.
    AlreadyBurning,
    /// The phase would outgrow [`Millis::PHASE`].
    TooLong,
    /// Shortening would end the phase, which has this long left.
    TooShort(Millis),
    /// A focus of this length, begun that long ago, would be over.
    OverAlready(Millis),
    /// It would begin during the last focus, which ended this long ago.
    Overlaps(Millis),
    /// It would leave the shared cycle.
    Together,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Unlit => out.write_str("the fire is not lit"),
            Self::NoFocus => out.write_str("no focus is under way"),
            Self::NoFocusToGoOnWith => out.write_str("a focus can only be gone back to during its rest"),
            Self::AlreadyBurning => out.write_str("a focus is already under way"),
            Self::TooLong => out.write_str("a phase cannot be longer than 24 hours"),
            Self::TooShort(left) => write!(out, "only {} is left", Countdown(left)),
            Self::OverAlready(length) => write!(out, "a focus of {length} that began then would be over already"),
            Self::Overlaps(since) => write!(out, "the last focus ended only {since} ago, and the two would overlap"),
            Self::Together => out.write_str("together, the cycle keeps to the clock: put the fire out to leave it"),
        }
    }
}

impl core::error::Error for Refusal {}
