//! The settings file. People edit it, so mistakes are explained and their comments survive saving.

mod file;
mod syntax;

pub use file::{keep, read, save};

use crate::hooks::Occasion;
use crate::settings::Settings;
use crate::text::fit;
use bonfire_core::settings::{Key, Table};
use bonfire_core::timekeeping::plan::TimerSettings;
use std::path::PathBuf;
use strum::VariantNames;
use syntax::{MOST_MISTAKES, QUOTED_COLUMNS, line_at};
use toml_edit::{Item, TableLike, Value};

const FOCUS: &str = TimerSettings::FOCUS.name;
const REST: &str = TimerSettings::REST.name;
const HOOKS: &str = "hooks";
/// Keys that no menu has, because they take text or a list.
const FILE_ONLY: [&str; 5] = ["audio_command", "ambience_file", "chime_file", "notch", HOOKS];
pub const NOTCH_HZ: std::ops::RangeInclusive<f64> = 20.0..=20_000.0;

/// Where the user's recordings are, and the hums to cut from them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    pub ambience: Option<PathBuf>,
    pub chime: Option<PathBuf>,
    pub notches_hz: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Config {
    pub settings: Settings,
    pub audio_command: Option<String>,
    pub sources: Sources,
    /// Shell commands.
    hooks: Vec<(Occasion, String)>,
    /// Each names its line.
    pub mistakes: Vec<String>,
    /// What it was read from.
    text: String,
}

fn unknown<'a>(name: &str, valid: impl Iterator<Item = &'a str>) -> String {
    let name = fit(name, QUOTED_COLUMNS);
    let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), other);
    let nearest = valid.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
    format!("unknown key `{name}`; the nearest is `{nearest}`")
}

fn read_value(name: &str, item: &Item, value: &mut dyn bonfire_core::settings::Value) -> Result<(), String> {
    let typed = match item.as_value() {
        Some(Value::String(text)) => text.value().clone(),
        Some(Value::Integer(number)) => number.value().to_string(),
        Some(Value::Float(number)) => number.value().to_string(),
        Some(Value::Boolean(switch)) => switch.value().to_string(),
        Some(Value::Datetime(time)) => time.value().to_string(),
        Some(Value::Array(list)) if list.iter().all(Value::is_str) => {
            list.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", ")
        }
        _ => format!("this {}", item.type_name()),
    };
    value.read(&typed).map_err(|error| format!("`{name}` cannot be {}: {error}", fit(&typed, QUOTED_COLUMNS)))
}

/// `focus = "50/10"` is short for two keys.
fn focus_and_rest(name: &str, item: &Item) -> Option<[Item; 2]> {
    let (focus, rest) = item.as_str().filter(|_| name == FOCUS)?.split_once('/')?;
    Some([focus, rest].map(|length| toml_edit::value(length.trim())))
}

fn command_of(name: &str, item: &Item) -> Result<String, String> {
    item.as_str().map(str::to_owned).ok_or_else(|| format!("`{name}` must be a shell command, in quotes"))
}

fn path_of(name: &str, item: &Item) -> Result<Option<PathBuf>, String> {
    let text = item.as_str().ok_or_else(|| format!("`{name}` must be a path, in quotes"))?;
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    Ok((!text.is_empty()).then(|| in_home.unwrap_or(text.into())))
}

fn notches_of(item: &Item) -> Result<Vec<f64>, String> {
    let hz =
        |value: &Value| value.as_float().or(value.as_integer().map(|hz| hz as f64)).filter(|hz| NOTCH_HZ.contains(hz));
    let list = item
        .as_array()
        .map_or_else(|| item.as_value().and_then(hz).map(|hz| vec![hz]), |list| list.iter().map(hz).collect());
    list.ok_or_else(|| "`notch` must be a frequency from 20 to 20000, or a list of them".into())
}

impl Config {
    pub fn parse(text: &str) -> Self {
        let (document, mistakes) = syntax::parse(text);
        let mut config = Self { mistakes, text: text.to_owned(), ..Self::default() };
        if let Some(document) = document {
            config.take_table(document.raw(), document.as_table(), false);
        }
        config
    }

    /// Whether there was nothing to read.
    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// The command for an occasion.
    pub fn hook(&self, occasion: Occasion) -> Option<&str> {
        self.hooks.iter().find(|hook| hook.0 == occasion).map(|hook| hook.1.as_str())
    }

    /// Changes a setting here, and not in the file.
    pub fn set(&mut self, key: Key, value: &dyn bonfire_core::settings::Value) {
        self.settings.value_mut(key.name).map(|own| own.read(&value.to_string()));
    }

    fn take_table(&mut self, text: &str, table: &dyn TableLike, is_hooks: bool) {
        for (name, item) in table.iter() {
            let taken = match item.as_table_like() {
                Some(hooks) if name == HOOKS && !is_hooks => {
                    self.take_table(text, hooks, true);
                    Ok(())
                }
                _ if is_hooks => self.take_hook(name, item),
                _ => match focus_and_rest(name, item) {
                    Some([focus, _]) if table.contains_key(REST) => self.take_setting(FOCUS, &focus),
                    Some([focus, rest]) => self.take_setting(FOCUS, &focus).and(self.take_setting(REST, &rest)),
                    None => self.take_setting(name, item),
                },
            };
            if let Some(mistake) = taken.err().filter(|_| self.mistakes.len() < MOST_MISTAKES) {
                let line = line_at(text, table.key(name).and_then(toml_edit::Key::span));
                self.mistakes.push(format!("line {line}: {mistake}"));
            }
        }
    }

    fn take_setting(&mut self, name: &str, item: &Item) -> Result<(), String> {
        match self.settings.value_mut(name) {
            Some(value) => read_value(name, item, value)?,
            None if name == "audio_command" => {
                self.audio_command = Some(command_of(name, item)?).filter(|command| !command.trim().is_empty())
            }
            None if name == "ambience_file" => self.sources.ambience = path_of(name, item)?,
            None if name == "chime_file" => self.sources.chime = path_of(name, item)?,
            None if name == "notch" => self.sources.notches_hz = notches_of(item)?,
            None if name == HOOKS || Occasion::VARIANTS.contains(&name) => {
                return Err("hooks go under a line `[hooks]`".into());
            }
            None => return Err(unknown(name, Settings::keys().map(|key| key.name).chain(FILE_ONLY))),
        }
        Ok(())
    }

    fn take_hook(&mut self, name: &str, item: &Item) -> Result<(), String> {
        match name.parse().ok() {
            Some(occasion) => self.hooks.push((occasion, command_of(name, item)?)),
            None if Settings::key(name).is_some() || FILE_ONLY.contains(&name) => {
                return Err(format!("`{name}` must come before the line `[hooks]`"));
            }
            None => return Err(unknown(name, Occasion::VARIANTS.iter().copied())),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::file::edited;
    use super::*;
    use bonfire_core::Settings as Shared;
    use bonfire_core::settings::Direction;
    use bonfire_core::time::Millis;

    #[test]
    fn values_are_read_as_people_and_their_editors_write_them() {
        let clean = Config::parse("focus = \"50m\"\nrounds = 3\nturntable = true\n");
        assert_eq!((clean.settings.app.timer.focus.0, clean.settings.app.timer.rounds.get()), (3_000_000, 3));
        for text in [
            "focus = 50\nrounds = 3\nturntable = true",
            "\u{FEFF}focus = '50 min'\r\nrounds = \"3\"\r\nturntable = \"On\"\r\n",
            "\n\t focus=50.0 # long\n\n\"rounds\" = 3.0\nturntable = 1\n\n",
        ] {
            assert_eq!(Config { text: clean.text.clone(), ..Config::parse(text) }, clean, "{text:?}");
        }
    }

    #[test]
    fn a_mistake_names_its_line_and_the_way_out() {
        for (text, expected) in [
            ("rest = 5\nfocsu = 50", "line 2: unknown key `focsu`; the nearest is `focus`"),
            ("focus = 50m", "line 1: text needs quotes: write `focus = \"50m\"`"),
            ("rest = 10m # longer", "line 1: text needs quotes: write `rest = \"10m\"`"),
            ("scene = “campfire”", "line 1: quotes must be straight: write `scene = \"campfire\"`"),
            ("scene = ‘life’ # calm", "line 1: quotes must be straight: write `scene = \"life\"`"),
            ("scene = \"torus\nrest = 5", "line 1: a quote is missing: write `scene = \"torus\"`"),
            ("long-rest = 20", "line 1: unknown key `long-rest`; the nearest is `long_rest`"),
            ("\nfocus = 0", "line 2: `focus` cannot be 0: a length must be from 1 second to 24 hours"),
            ("rounds = [4]", "line 1: `rounds` cannot be this array: expected a whole number from 1 to 99"),
            ("[hooks]\nfocus_ends = 'x'", "line 2: unknown key `focus_ends`; the nearest is `focus_end`"),
            ("[hooks]\nrest = 5", "line 2: `rest` must come before the line `[hooks]`"),
        ] {
            assert_eq!(Config::parse(text).mistakes, [expected]);
        }
        let broken = Config::parse("rest = 5\nrest = 6").mistakes.concat();
        assert!(broken.starts_with("line 2: ") && broken.ends_with("`rest = 6`"), "{broken}");
    }

    #[test]
    fn a_focus_may_give_its_rest_and_keeps_it_when_it_is_changed() {
        assert_eq!(Config::parse("focus = '50 / 10'").settings, Config::parse("focus = 50\nrest = 10").settings);
        let saved = edited("focus = '50/10' # deep\n", TimerSettings::FOCUS, &Millis::minutes(51)).unwrap();
        assert_eq!(saved, "focus = \"51m\" # deep\nrest = \"10\"\n");
    }

    #[test]
    fn every_mistake_is_told_at_once() {
        let mistakes = Config::parse("focus = 50m\nscene = “life”\nrounds = 0\n").mistakes;
        assert_eq!(mistakes.iter().map(|mistake| &mistake[..6]).collect::<Vec<_>>(), ["line 1", "line 2", "line 3"]);
    }

    #[test]
    fn saving_keeps_comments_and_puts_new_keys_above_the_hooks() {
        let text = "# mine\nfocus = 50  # deep work\n\n[hooks]\n# ring\npause = 'true'\n";
        let saved =
            edited(&edited(text, TimerSettings::FOCUS, &Millis::minutes(45)).unwrap(), Shared::TURNTABLE, &true)
                .unwrap();
        assert_eq!(
            saved,
            "# mine\nfocus = \"45m\"  # deep work\nturntable = true\n\n[hooks]\n# ring\npause = 'true'\n"
        );
    }

    #[test]
    fn saving_loses_nothing_of_a_file_from_a_windows_editor() {
        let saved = edited(
            "\u{FEFF}# mine\r\nfocus = 50 # deep\r\n[hooks]\r\npause = 'true'",
            TimerSettings::REST,
            &Millis::minutes(1),
        )
        .unwrap();
        assert_eq!(
            saved.lines().collect::<Vec<_>>(),
            ["# mine", "focus = 50 # deep", "rest = \"1m\"", "[hooks]", "pause = 'true'"]
        );
    }

    #[test]
    fn every_setting_reads_back_as_it_was_saved() {
        for key in Settings::keys() {
            let mut changed = Settings::DEFAULT;
            changed.step(key, Direction::Up);
            let text = edited("", key, changed.value(key.name).unwrap()).unwrap();
            assert!(changed != Settings::DEFAULT && Config::parse(&text).settings == changed, "{text}");
        }
    }
}
