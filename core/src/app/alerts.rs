//! How each alert looks and sounds.

use crate::picture::overlay::Message;
use crate::sound::Chime;
use crate::timekeeping::alert::Alert;

/// The chime that goes with an alert.
pub fn chime_for(alert: Alert) -> Chime {
    match alert {
        Alert::Kindled | Alert::NextFocus => Chime::Kindle,
        Alert::Resting | Alert::FocusOver | Alert::Overtime => Chime::Rest,
        Alert::RestOver | Alert::LongRestOver | Alert::Reminder => Chime::RestOver,
        Alert::NearEnd => Chime::Soft,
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
