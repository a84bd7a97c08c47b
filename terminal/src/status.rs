//! The timer in a line, for status bars and prompts.

use crate::calendar::LocalTime;
use crate::hooks::phase_name;
use crate::keeper::Keeper;
use crate::text::printable;
use bonfire_core::time::{Countdown, Millis};
use bonfire_core::timekeeping::calendar::TimeOfDay;
use bonfire_core::timekeeping::glance::ago;
use bonfire_core::timekeeping::plan::Plan;
use bonfire_core::timekeeping::stats::Total;
use bonfire_core::timekeeping::timer::Timer;
use serde::Serialize;
use std::time::Duration;

/// As `--json` prints it.
#[derive(Serialize)]
pub struct Json<'a> {
    phase: &'static str,
    paused: bool,
    remaining_s: u32,
    length_s: u32,
    percent: u32,
    round: u8,
    rounds: u8,
    label: Option<&'a str>,
    ends_at: Option<String>,
    today_s: u32,
    today_finished: u32,
    goal: u8,
    overtime_s: Option<u32>,
    rest_over_s: Option<u32>,
    together: bool,
}

/// The timer, to be printed. What needs the time zone is only worked out if it is asked for.
pub struct Status<'a> {
    timer: Timer,
    round: u8,
    plan: Plan,
    goal: u8,
    label: Option<&'a str>,
    today: Box<dyn Fn() -> Total + 'a>,
}

impl<'a> Status<'a> {
    pub fn of(keeper: &'a Keeper) -> Self {
        let (timer, settings) = (*keeper.timer(), keeper.timer_settings());
        Self {
            timer,
            round: timer.round(settings),
            plan: timer.plan(settings),
            goal: settings.daily_goal.get(),
            label: keeper.label(),
            today: Box::new(|| keeper.total_today()),
        }
    }

    fn phase(&self) -> &'static str {
        phase_name(self.timer.phase())
    }

    fn percent(&self) -> u32 {
        (self.timer.progress() * 100).to_num()
    }

    fn end(&self) -> Option<LocalTime> {
        self.timer.deadline().map(LocalTime::at)
    }

    fn rest_over(&self) -> Option<String> {
        self.timer.rest_over_for().map(|time| format!("rest ended {}", ago(time)))
    }

    /// The word for a phase that is not running as usual.
    fn manner(&self) -> Option<&'static str> {
        let manners = [
            (self.timer.is_paused(), "paused"),
            (self.timer.overtime().is_some(), "overtime"),
            (self.timer.is_together(), "together"),
        ];
        manners.into_iter().find_map(|(applies, word)| applies.then_some(word))
    }

    /// It leaves the label out: tmux and shell prompts would read `#` and `%` in it as commands.
    pub fn line(&self) -> String {
        let mut words = vec![self.phase().to_owned()];
        if self.timer.phase().is_some() {
            words.extend([clock(&self.timer), format!("{}/{}", self.round, self.plan.rounds)]);
        }
        words.extend(self.manner().map(str::to_owned));
        words.extend(self.timer.is_together().then(|| self.plan.lengths().to_string()));
        words.extend(self.rest_over().map(|words| format!("({words})")));
        words.join(" ")
    }

    pub fn json(&self) -> Json<'a> {
        let (timer, today) = (&self.timer, (self.today)());
        Json {
            phase: self.phase(),
            paused: timer.is_paused(),
            remaining_s: timer.left().seconds_up(),
            length_s: timer.length().seconds_up(),
            percent: self.percent(),
            round: self.round,
            rounds: self.plan.rounds,
            label: self.label,
            ends_at: self.end().map(|end| end.to_string()),
            today_s: today.focused_s,
            today_finished: today.finished,
            goal: self.goal,
            overtime_s: timer.overtime().map(whole_seconds),
            rest_over_s: timer.rest_over_for().map(whole_seconds),
            together: timer.is_together(),
        }
    }

    pub fn waybar(&self) -> serde_json::Value {
        // Waybar reads text and tooltip as Pango markup.
        let label =
            printable(self.label.unwrap_or_default()).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let rest_over = self.timer.rest_over_for().map(|_| "rest-over");
        let classes: Vec<&str> = [Some(self.phase()), self.manner(), rest_over].into_iter().flatten().collect();
        serde_json::json!({
            "text": if self.timer.phase().is_some() { clock(&self.timer) } else { self.rest_over().unwrap_or(self.phase().into()) },
            "alt": if self.timer.is_paused() { "paused" } else { self.phase() },
            "tooltip": format!("{} {label}", self.line()).trim_end(),
            "class": classes,
            "percentage": self.percent(),
        })
    }
}

/// The time left, or in overtime the time over: `24:17`, `+03:12`.
pub fn clock(timer: &Timer) -> String {
    format!("{}{}", if timer.overtime().is_some() { "+" } else { "" }, Countdown(timer.shown()))
}

fn whole_seconds(time: Millis) -> u32 {
    time.0 / 1000
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

type Field = fn(&Status) -> String;

const FIELDS: &[(&str, Field)] = &[
    ("phase", |status| status.phase().into()),
    ("paused", |status| or_blank(status.timer.is_paused().then_some("paused"))),
    ("remaining", |status| clock(&status.timer)),
    ("remaining_s", |status| status.timer.left().seconds_up().to_string()),
    ("remaining_m", |status| status.timer.left().seconds_up().div_ceil(60).to_string()),
    ("length_s", |status| status.timer.length().seconds_up().to_string()),
    ("percent", |status| status.percent().to_string()),
    ("round", |status| status.round.to_string()),
    ("rounds", |status| status.plan.rounds.to_string()),
    ("label", |status| printable(status.label.unwrap_or_default())),
    ("label_tmux", |status| printable(status.label.unwrap_or_default()).replace('#', "＃")),
    ("ends", |status| or_blank(status.end().map(|end| TimeOfDay::of(end.moment, end.offset.seconds())))),
    ("ends_at", |status| or_blank(status.end().map(|end| end.to_string()))),
    ("today", |status| (status.today)().time().to_string()),
    ("today_s", |status| (status.today)().focused_s.to_string()),
    ("today_finished", |status| (status.today)().finished.to_string()),
    ("goal", |status| status.goal.to_string()),
    ("overtime_s", |status| or_blank(status.timer.overtime().map(whole_seconds))),
    ("rest_over", |status| or_blank(status.rest_over())),
    ("rest_over_s", |status| or_blank(status.timer.rest_over_for().map(whole_seconds))),
    ("together", |status| or_blank(status.timer.is_together().then_some("together"))),
];

/// Text with `{field}`s in it: each piece is some text and the field after it. `{{` and `}}` stand for braces.
#[derive(Clone, Debug)]
pub struct Template(Vec<(String, Option<Field>)>);

impl Template {
    pub fn field_names() -> String {
        FIELDS.iter().map(|field| field.0).collect::<Vec<_>>().join(", ")
    }

    pub fn parse(mut rest: &str) -> Result<Self, String> {
        let mut pieces = Vec::new();
        while let Some(brace) = rest.find(['{', '}']) {
            let (text, after) = rest.split_at(brace);
            if after.starts_with("{{") || after.starts_with("}}") {
                pieces.push((rest[..=brace].to_owned(), None));
                rest = &after[2..];
                continue;
            }
            let (name, after) = after
                .strip_prefix('{')
                .and_then(|inside| inside.split_once('}'))
                .ok_or("a brace has no partner; write {{ or }} for one that is just text")?;
            let field = FIELDS.iter().find(|field| field.0 == name.trim()).ok_or_else(|| {
                format!("there is no field {{{}}}; there are: {}", printable(name), Self::field_names())
            })?;
            pieces.push((text.to_owned(), Some(field.1)));
            rest = after;
        }
        pieces.push((rest.to_owned(), None));
        Ok(Self(pieces))
    }

    pub fn fill(&self, status: &Status) -> String {
        self.0.iter().map(|(text, field)| text.clone() + &field.map_or(String::new(), |field| field(status))).collect()
    }
}

/// How long until the clock shows another second, or the end of the rest is another minute ago.
pub fn until_next_change(timer: &Timer) -> Option<Duration> {
    let wait_ms = match (timer.overtime(), timer.rest_over_for()) {
        (_, Some(time)) => 60_000 - time.0 % 60_000,
        _ if !timer.is_running() => return None,
        (Some(over), _) => 1000 - over.0 % 1000,
        (None, _) => timer.left().0.saturating_sub(1) % 1000 + 1,
    };
    Some(Duration::from_millis(wait_ms.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use bonfire_core::time::Instant;
    use bonfire_core::timekeeping::clock::Reading;
    use bonfire_core::timekeeping::plan::{Asked, TimerSettings};
    use bonfire_core::timekeeping::timer::Command;
    use proptest::{prelude::*, test_runner::RngSeed};

    /// Paused halfway through a focus of 122 seconds.
    fn status() -> Status<'static> {
        let settings = TimerSettings { focus: Millis(122_000), ..TimerSettings::DEFAULT };
        let mut timer = Timer::UNLIT;
        for (moment, command) in [(0, Command::Kindle(Asked::NOTHING)), (61_000, Command::Pause)] {
            timer.advance(Reading::steady(Instant(moment)), &settings, &mut |_| {});
            timer.apply(command, &settings, &mut |_| {}).unwrap();
        }
        Status {
            timer,
            round: 2,
            plan: Asked::NOTHING.over(&TimerSettings::DEFAULT),
            goal: 8,
            label: Some("<b>{round} & #[x]\n"),
            today: Box::new(Total::default),
        }
    }

    fn filled(template: &str) -> Result<String, String> {
        Template::parse(template).map(|template| template.fill(&status()))
    }

    #[test]
    fn a_label_is_never_read_as_a_template_or_as_markup() {
        assert_eq!(
            filled("{{{phase}}} {remaining} {remaining_m}m {label}").unwrap(),
            "{focus} 01:01 2m <b>{round} & #[x] "
        );
        assert_eq!(status().waybar()["tooltip"], "focus 01:01 2/4 paused &lt;b&gt;{round} &amp; #[x]");
    }

    #[test]
    fn a_bad_template_says_what_is_wrong() {
        assert!(filled("{time}").unwrap_err().starts_with("there is no field {time}; there are: phase, paused"));
        assert!(["{phase", "phase}", "{"].iter().all(|template| filled(template).unwrap_err().contains("no partner")));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_survives_with_its_braces_doubled(text in "[{}a-cé日 ]{0,12}") {
            prop_assert_eq!(filled(&text.replace('{', "{{").replace('}', "}}")), Ok(text));
        }
    }
}
