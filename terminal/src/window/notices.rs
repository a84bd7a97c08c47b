//! Things that the window has to say, each for a while, at the foot of the picture.

use std::time::{Duration, Instant};

const NOTICE_LASTS: Duration = Duration::from_secs(8);
const WHISPER_LASTS: Duration = Duration::from_millis(1500);
/// More wait their turn.
const MOST_AT_ONCE: usize = 3;

#[derive(Default)]
pub struct Notices {
    /// In order, each with the time at which it goes. That is set when its turn comes.
    queue: Vec<(String, Option<Instant>)>,
    whisper: Option<(String, Instant)>,
}

impl Notices {
    pub fn say(&mut self, notice: impl Into<String>) {
        let notice = notice.into();
        self.withdraw(&notice);
        self.queue.push((notice, None));
    }

    /// A brief word, in place of the last.
    pub fn whisper(&mut self, words: impl Into<String>) {
        self.whisper = Some((words.into(), Instant::now() + WHISPER_LASTS));
    }

    /// Takes back something that is no longer so.
    pub fn withdraw(&mut self, notice: &str) {
        self.queue.retain(|(said, _)| said != notice);
    }

    /// Drops those that have had their turn, when the user has plainly moved on.
    pub fn dismiss(&mut self) {
        self.queue.retain(|(_, until)| until.is_none());
    }

    /// Drops those whose time is up, and starts the turn of the next.
    pub fn tick(&mut self) {
        if self.queue.is_empty() && self.whisper.is_none() {
            return;
        }
        let now = Instant::now();
        self.whisper.take_if(|(_, until)| *until <= now);
        self.queue.retain(|(_, until)| until.is_none_or(|until| now < until));
        for (_, until) in self.queue.iter_mut().take(MOST_AT_ONCE) {
            until.get_or_insert(now + NOTICE_LASTS);
        }
    }

    pub fn shown(&self) -> impl Iterator<Item = &str> {
        let notices = self.queue.iter().take(MOST_AT_ONCE).map(|(notice, _)| notice);
        notices.chain(self.whisper.iter().map(|(words, _)| words)).map(String::as_str)
    }

    /// Those that have not had their turn.
    pub fn unseen(&self) -> impl Iterator<Item = &str> {
        self.queue.iter().filter(|(_, until)| until.is_none()).map(|(notice, _)| notice.as_str())
    }

    /// When one will next go.
    pub fn next_change(&self) -> Option<Instant> {
        self.queue.iter().filter_map(|(_, until)| *until).chain(self.whisper.iter().map(|(_, until)| *until)).min()
    }
}
