//! Moments as dates and times of day, here.

use crate::desktop::zone;
use bonfire_core::time::Instant;
use bonfire_core::timekeeping::calendar::{Calendar, Day, TimeOfDay};
use jiff::fmt::temporal::{Pieces, PiecesOffset};
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, civil};
use std::fmt;

const EPOCH: civil::Date = civil::date(1970, 1, 1);

pub fn date_of(day: Day) -> civil::Date {
    EPOCH.saturating_add(jiff::SignedDuration::from_hours(24 * i64::from(day.0)))
}

pub fn day_of(date: civil::Date) -> Day {
    Day((date.duration_since(EPOCH).as_hours() / 24) as i32)
}

/// A moment, with the offset from UTC that was in force, so that its local day never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LocalTime {
    pub moment: Instant,
    pub offset: Offset,
}

fn timestamp(moment: Instant) -> Timestamp {
    Timestamp::from_millisecond(moment.0).unwrap_or(Timestamp::UNIX_EPOCH)
}

/// The first moment after `now` at which this machine's clock shows a time.
pub fn next_time(time: TimeOfDay, now: Instant) -> Option<Instant> {
    let zone = zone::local();
    let today = zone.to_datetime(timestamp(now)).date();
    let on = |date: civil::Date| zone.to_timestamp(date.at(time.hour() as i8, time.minute() as i8, 0, 0)).ok();
    let moments = [today, today.tomorrow().ok()?].into_iter().filter_map(on);
    moments.map(|moment| Instant(moment.as_millisecond())).find(|&moment| moment > now)
}

impl LocalTime {
    /// In this machine's zone.
    pub fn at(moment: Instant) -> Self {
        Self { moment, offset: zone::local().to_offset(timestamp(moment)) }
    }

    pub fn day(self, calendar: &Calendar) -> Day {
        calendar.day_of(self.moment, self.offset.seconds())
    }

    /// As its own clock and calendar showed it.
    pub fn on_the_clock(self) -> civil::DateTime {
        self.offset.to_datetime(timestamp(self.moment))
    }

    pub fn strftime(self, format: &str) -> impl fmt::Display {
        self.on_the_clock().strftime(format)
    }

    /// The same, less its milliseconds.
    pub fn to_the_second(self) -> Self {
        Self { moment: Instant(self.moment.0 - self.moment.0.rem_euclid(1000)), ..self }
    }
}

/// RFC 3339, to the second.
impl fmt::Display for LocalTime {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.0}", timestamp(self.moment).display_with_offset(self.offset))
    }
}

/// ISO 8601. The `T` may be a space, seconds may be left out, and a time with no offset is in this machine's zone.
impl std::str::FromStr for LocalTime {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "a date and time such as 2027-01-04 10:00";
        let pieces = Pieces::parse(text.trim()).map_err(|_| EXPECTED)?;
        let written = pieces.date().to_datetime(pieces.time().ok_or(EXPECTED)?);
        let offset = pieces.offset().map(|offset: PiecesOffset| offset.to_numeric_offset());
        let zone = offset.map_or_else(zone::local, TimeZone::fixed);
        let timestamp = zone.to_timestamp(written).map_err(|_| EXPECTED)?;
        Ok(Self { moment: Instant(timestamp.as_millisecond()), offset: zone.to_offset(timestamp) })
    }
}
