//! What really happened, kept by someone who never sleeps or forgets. It shares no code with the timer.

pub const MINUTE: u64 = 60_000;
pub const FOCUS_MS: u64 = 25 * MINUTE;
/// Long rests are set to the same.
pub const REST_MS: u64 = 5 * MINUTE;
const LONGEST_PAUSE_MS: u64 = 180 * MINUTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bell {
    Kindled,
    FocusOver,
    RestOver,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TrueFocus {
    /// On the device's clock.
    pub began_ms: u64,
    pub length_ms: u64,
    /// Spent, or confirmed.
    pub present_ms: u64,
    /// The part of that which power cuts may have taken.
    pub at_risk_ms: u64,
    pub reached_end: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fire {
    #[default]
    Unlit,
    Focus,
    Rest,
}

#[derive(Debug, Default)]
pub struct Model {
    pub fire: Fire,
    pub left_ms: u64,
    pub paused_for_ms: Option<u64>,
    pub focuses: Vec<TrueFocus>,
    /// With its age.
    unrung: Option<(Bell, u64)>,
}

impl Model {
    pub fn is_running(&self) -> bool {
        self.fire != Fire::Unlit && self.paused_for_ms.is_none()
    }

    pub fn pass(&mut self, mut ms: u64, is_present: bool) {
        while self.is_running() && ms >= self.left_ms {
            ms -= self.left_ms;
            self.run(self.left_ms, is_present);
            if let (Fire::Focus, Some(focus)) = (self.fire, self.focuses.last_mut()) {
                focus.reached_end = true;
                self.fire = Fire::Rest;
                self.left_ms = REST_MS;
                self.unrung = Some((Bell::FocusOver, 0));
            } else {
                self.fire = Fire::Unlit;
                self.unrung = Some((Bell::RestOver, 0));
            }
        }
        if self.is_running() {
            self.run(ms, is_present);
        }
        self.unrung = self.unrung.map(|(bell, age_ms)| (bell, age_ms + ms));
        self.paused_for_ms = self.paused_for_ms.map(|paused_ms| paused_ms + ms);
        if self.paused_for_ms >= Some(LONGEST_PAUSE_MS) {
            self.put_out();
        }
    }

    fn run(&mut self, ms: u64, is_present: bool) {
        self.left_ms -= ms;
        if let (Fire::Focus, Some(focus)) = (self.fire, self.focuses.last_mut()) {
            focus.length_ms += ms;
            focus.present_ms += if is_present { ms } else { 0 };
        }
    }

    pub fn press_a(&mut self, clock_ms: u64) {
        if self.fire == Fire::Unlit {
            self.fire = Fire::Focus;
            self.left_ms = FOCUS_MS;
            self.focuses.push(TrueFocus { began_ms: clock_ms, ..TrueFocus::default() });
            self.unrung = Some((Bell::Kindled, 0));
        } else {
            self.paused_for_ms = self.is_running().then_some(0);
        }
    }

    pub fn put_out(&mut self) {
        self.fire = Fire::Unlit;
        self.paused_for_ms = None;
        self.unrung = None;
    }

    /// What should ring in a frame that is drawn now.
    pub fn take_bell(&mut self) -> Option<Bell> {
        self.unrung.take().filter(|&(_, age_ms)| age_ms <= MINUTE).map(|(bell, _)| bell)
    }
}
