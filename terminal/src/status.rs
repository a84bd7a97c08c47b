//! The timer in a line, for status bars and prompts.

use crate::hooks::phase_name;
use crate::keeper::Keeper;
use crate::text::printable;
use bonfire_core::time::{Countdown, Millis};
use bonfire_core::timekeeping::plan::Phase;
use bonfire_core::timekeeping::timer::Timer;
use serde::Serialize;
use std::time::Duration;

/// The timer, as `--json` prints it.
#[derive(Serialize)]
pub struct Status<'a> {
    phase: &'static str,
    paused: bool,
    remaining_s: u32,
    length_s: u32,
    percent: u32,
    round: u8,
    rounds: u8,
    label: Option<&'a str>,
    #[serde(skip)]
    running: Option<Phase>,
}

impl<'a> Status<'a> {
    pub fn of(keeper: &'a Keeper) -> Self {
        let (timer, settings) = (keeper.timer(), keeper.timer_settings());
        Self {
            phase: phase_name(timer.phase()),
            paused: timer.is_paused(),
            remaining_s: timer.left().seconds_up(),
            length_s: timer.length().seconds_up(),
            percent: (timer.progress() * 100).to_num(),
            round: timer.round(settings),
            rounds: timer.plan(settings).rounds,
            label: keeper.label(),
            running: timer.phase(),
        }
    }

    fn remaining(&self) -> String {
        Countdown(Millis(self.remaining_s.saturating_mul(1000))).to_string()
    }

    /// It leaves the label out: tmux and shell prompts would read `#` and `%` in it as commands.
    pub fn line(&self) -> String {
        let paused = if self.paused { " paused" } else { "" };
        match self.running {
            None => self.phase.to_owned(),
            Some(_) => format!("{} {} {}/{}{paused}", self.phase, self.remaining(), self.round, self.rounds),
        }
    }

    pub fn waybar(&self) -> serde_json::Value {
        // Waybar reads text and tooltip as Pango markup.
        let label =
            printable(self.label.unwrap_or_default()).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        serde_json::json!({
            "text": if self.running.is_some() { self.remaining() } else { self.phase.to_owned() },
            "alt": if self.paused { "paused" } else { self.phase },
            "tooltip": format!("{} {label}", self.line()).trim_end(),
            "class": if self.paused { vec![self.phase, "paused"] } else { vec![self.phase] },
            "percentage": self.percent,
        })
    }
}

type Field = fn(&Status) -> String;

const FIELDS: [(&str, Field); 11] = [
    ("phase", |status| status.phase.into()),
    ("paused", |status| if status.paused { "paused" } else { "" }.into()),
    ("remaining", |status| status.remaining()),
    ("remaining_s", |status| status.remaining_s.to_string()),
    ("remaining_m", |status| status.remaining_s.div_ceil(60).to_string()),
    ("length_s", |status| status.length_s.to_string()),
    ("percent", |status| status.percent.to_string()),
    ("round", |status| status.round.to_string()),
    ("rounds", |status| status.rounds.to_string()),
    ("label", |status| printable(status.label.unwrap_or_default())),
    ("label_tmux", |status| printable(status.label.unwrap_or_default()).replace('#', "＃")),
];

/// Text with `{field}`s in it: each piece is some text and the field after it. `{{` and `}}` stand for braces.
#[derive(Clone, Debug)]
pub struct Template(Vec<(String, Option<Field>)>);

impl Template {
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
                format!(
                    "there is no field {{{}}}; there are: {}",
                    printable(name),
                    FIELDS.map(|field| field.0).join(", ")
                )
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

/// How long until the countdown shows another second, if it is running.
pub fn until_next_second(timer: &Timer) -> Option<Duration> {
    timer.deadline().map(|_| Duration::from_millis(u64::from(timer.left().0.saturating_sub(1) % 1000) + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    const STATUS: Status = Status {
        phase: "focus",
        paused: true,
        remaining_s: 61,
        length_s: 122,
        percent: 50,
        round: 2,
        rounds: 4,
        label: Some("<b>{round} & #[x]\n"),
        running: Some(Phase::Focus),
    };

    fn filled(template: &str) -> Result<String, String> {
        Template::parse(template).map(|template| template.fill(&STATUS))
    }

    #[test]
    fn a_label_is_never_read_as_a_template_or_as_markup() {
        assert_eq!(
            filled("{{{phase}}} {remaining} {remaining_m}m {label}").unwrap(),
            "{focus} 01:01 2m <b>{round} & #[x] "
        );
        assert_eq!(STATUS.waybar()["tooltip"], "focus 01:01 2/4 paused &lt;b&gt;{round} &amp; #[x]");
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
