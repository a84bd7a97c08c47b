//! How each alert and feat looks and sounds.

use crate::picture::overlay::Message;
use crate::picture::scenes::Cue;
use crate::sound::Chime;
use crate::timekeeping::alert::Alert;
use crate::timekeeping::goal::Feat;

/// The chime that goes with an alert.
pub fn chime_for(alert: Alert) -> Chime {
    match alert {
        Alert::Kindled | Alert::NextFocus => Chime::Kindle,
        Alert::Resting | Alert::FocusOver | Alert::Overtime => Chime::Rest,
        Alert::RestOver | Alert::LongRestOver | Alert::Reminder => Chime::RestOver,
        Alert::NearEnd => Chime::Soft,
    }
}

/// A feat's banner takes the place of the alert's.
pub(super) fn banner_for_feat(feat: Feat) -> Message {
    match feat {
        Feat::SetFinished => Message::SetFinished,
        Feat::GoalMet => Message::GoalMet,
    }
}

/// What the scene is told as a banner goes up.
pub(super) fn cue_for(message: Message) -> Option<Cue> {
    match message {
        Message::Lit => Some(Cue::Kindle),
        Message::SetFinished => Some(Cue::SetFinished),
        Message::GoalMet => Some(Cue::GoalMet),
        Message::Rest | Message::RestOver | Message::Overtime | Message::NearEnd => None,
    }
}

pub(super) fn banner_for(alert: Alert) -> Message {
    match alert {
        Alert::Kindled | Alert::NextFocus => Message::Lit,
        Alert::Resting | Alert::FocusOver => Message::Rest,
        Alert::RestOver | Alert::LongRestOver | Alert::Reminder => Message::RestOver,
        Alert::Overtime => Message::Overtime,
        Alert::NearEnd => Message::NearEnd,
    }
}
