//! The settings file. People edit it, so mistakes are explained and their comments survive saving.

use crate::announce::Occasion;
use crate::audio::Sources;
use anyhow::{Result, anyhow};
use bonfire_core::settings::{Frontend, Key, Kind, Settings};
use std::path::{Path, PathBuf};
use toml_edit::{Document, Item, TableLike, Value};

const HOOKS: &str = "hooks";
/// Keys that no menu has, because they take text or a list.
const FILE_ONLY: [&str; 5] = ["audio_command", "ambience_file", "chime_file", "notch", HOOKS];
pub const NOTCH_HZ: std::ops::RangeInclusive<f64> = 20.0..=20_000.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Config {
    pub settings: Settings,
    pub audio_command: Option<String>,
    pub sources: Sources,
    /// Shell commands.
    pub hooks: Vec<(Occasion, String)>,
    /// Each names its line. Whatever was right in the file is used all the same.
    pub mistakes: Vec<String>,
}

fn line_at(text: &str, span: Option<std::ops::Range<usize>>) -> usize {
    1 + text.bytes().take(span.map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count()
}

fn document(text: &str) -> Result<Document<&str>, String> {
    Document::parse(text).map_err(|error| {
        let line = line_at(text, error.span());
        let written = crate::text::fit(text.lines().nth(line - 1).unwrap_or_default().trim(), 60);
        // The usual slip is a word with no quotes round it.
        let quoted = written.split_once('=').map(|(key, value)| format!("{} = \"{}\"", key.trim(), value.trim()));
        match quoted.filter(|quoted| error.message().contains("quote") && Document::parse(quoted).is_ok()) {
            Some(quoted) => format!("line {line}: text needs quotes: write `{quoted}`"),
            None => format!("line {line}: {}, in `{written}`", error.message().trim().replace('\n', "; ")),
        }
    })
}

fn read_text(path: &Path) -> Result<String> {
    let bytes = super::read_small(path)?.unwrap_or_default();
    String::from_utf8(bytes).map_err(|_| anyhow!("{} is not UTF-8 text: save it as UTF-8", path.display()))
}

fn unknown<'a>(name: &str, valid: impl Iterator<Item = &'a str>) -> String {
    let name = crate::text::fit(name, 60);
    let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), other);
    let nearest = valid.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
    format!("unknown key `{name}`; the nearest is `{nearest}`")
}

fn setting_names() -> impl Iterator<Item = &'static str> {
    Key::on(Frontend::Terminal).map(|key| key.setting().name)
}

fn value_of(key: Key, item: &Item) -> Result<u32, String> {
    let typed = match item.as_value() {
        Some(Value::String(text)) => text.value().clone(),
        Some(Value::Integer(number)) => number.value().to_string(),
        Some(Value::Float(number)) => number.value().to_string(),
        Some(Value::Boolean(switch)) => switch.value().to_string(),
        _ => format!("this {}", item.type_name()),
    };
    let (name, kind) = (key.setting().name, key.setting().kind);
    kind.parse(&typed).map_err(|error| format!("`{name}` cannot be {}: {error}", crate::text::fit(&typed, 60)))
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
    /// Reads the file. No file means the defaults.
    pub fn load(path: &Path) -> Self {
        match read_text(path) {
            Ok(text) => {
                let mut config = Self::parse(&text);
                config.mistakes.iter_mut().for_each(|mistake| *mistake = format!("{} {mistake}", path.display()));
                // A relative path is from the settings file, since the program runs from anywhere.
                for file in [&mut config.sources.ambience, &mut config.sources.chime].into_iter().flatten() {
                    *file = super::folder_of(path).join(&file);
                }
                config
            }
            Err(error) => Self { mistakes: vec![format!("{error:#}")], ..Self::default() },
        }
    }

    pub fn parse(text: &str) -> Self {
        let mut config = Self::default();
        match document(text) {
            Ok(document) => config.take_table(text, document.as_table(), false),
            Err(mistake) => config.mistakes.push(mistake),
        }
        config
    }

    fn take_table(&mut self, text: &str, table: &dyn TableLike, is_hooks: bool) {
        for (name, item) in table.iter() {
            let taken = match item.as_table_like() {
                Some(hooks) if name == HOOKS && !is_hooks => {
                    self.take_table(text, hooks, true);
                    Ok(())
                }
                _ if is_hooks => self.take_hook(name, item),
                _ => self.take_setting(name, item),
            };
            // Past a screenful, more would not help.
            if let Some(mistake) = taken.err().filter(|_| self.mistakes.len() < 20) {
                let line = line_at(text, table.key(name).and_then(toml_edit::Key::span));
                self.mistakes.push(format!("line {line}: {mistake}"));
            }
        }
    }

    fn take_setting(&mut self, name: &str, item: &Item) -> Result<(), String> {
        match Key::named(name) {
            Some(key) => self.settings.set(key, value_of(key, item)?),
            None if name == "audio_command" => {
                self.audio_command = Some(command_of(name, item)?).filter(|command| !command.trim().is_empty())
            }
            None if name == "ambience_file" => self.sources.ambience = path_of(name, item)?,
            None if name == "chime_file" => self.sources.chime = path_of(name, item)?,
            None if name == "notch" => self.sources.notches_hz = notches_of(item)?,
            None if name == HOOKS || Occasion::named(name).is_some() => {
                return Err("hooks go under a line `[hooks]`".into());
            }
            None => return Err(unknown(name, setting_names().chain(FILE_ONLY))),
        }
        Ok(())
    }

    fn take_hook(&mut self, name: &str, item: &Item) -> Result<(), String> {
        match Occasion::named(name) {
            Some(occasion) => self.hooks.push((occasion, command_of(name, item)?)),
            None if Key::named(name).is_some() || FILE_ONLY.contains(&name) => {
                return Err(format!("`{name}` must come before the line `[hooks]`"));
            }
            None => return Err(unknown(name, Occasion::ALL.iter().map(|occasion| occasion.name()))),
        }
        Ok(())
    }
}

/// The file's text with one setting changed, and all else as it was.
fn edited(text: &str, key: Key, value: u32) -> Result<String, String> {
    let (name, kind) = (key.setting().name, key.setting().kind);
    let mut fresh = match kind {
        Kind::Count { .. } => Value::from(i64::from(value)),
        Kind::Switch => Value::from(value != 0),
        Kind::Length | Kind::Choice(_) => Value::from(kind.show(value).to_string()),
    };
    let mut document = document(text)?.into_mut();
    if let Some(old) = document.get(name).and_then(Item::as_value) {
        *fresh.decor_mut() = old.decor().clone();
    }
    document[name] = Item::Value(fresh);
    Ok(document.to_string())
}

/// Changes one setting in the file. A file that does not parse is left alone. The caller holds the lock.
pub fn save(path: &Path, key: Key, value: u32) -> Result<()> {
    let text =
        edited(&read_text(path)?, key, value).map_err(|mistake| anyhow!("not saved: {} {mistake}", path.display()))?;
    super::replace(path, text.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_read_as_people_and_their_editors_write_them() {
        let clean = Config::parse("focus = \"50m\"\nrounds = 3\nturntable = true\n");
        assert_eq!((clean.settings.plan().focus.0, clean.settings.plan().rounds), (3_000_000, 3));
        for text in [
            "focus = 50\nrounds = 3\nturntable = true",
            "\u{FEFF}focus = '50 min'\r\nrounds = \"3\"\r\nturntable = \"On\"\r\n",
            "\n\t focus=50.0 # long\n\n\"rounds\" = 3.0\nturntable = 1\n\n",
        ] {
            assert_eq!(Config::parse(text), clean, "{text:?}");
        }
    }

    #[test]
    fn a_mistake_names_its_line_and_the_way_out() {
        for (text, expected) in [
            ("rest = 5\nfocsu = 50", "line 2: unknown key `focsu`; the nearest is `focus`"),
            ("focus = 50m", "line 1: text needs quotes: write `focus = \"50m\"`"),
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
    fn saving_keeps_comments_and_puts_new_keys_above_the_hooks() {
        let text = "# mine\nfocus = 50  # deep work\n\n[hooks]\n# ring\npause = 'true'\n";
        let saved = edited(&edited(text, Key::Focus, 2_700_000).unwrap(), Key::Turntable, 1).unwrap();
        assert_eq!(
            saved,
            "# mine\nfocus = \"45m\"  # deep work\nturntable = true\n\n[hooks]\n# ring\npause = 'true'\n"
        );
    }

    #[test]
    fn saving_loses_nothing_of_a_file_from_a_windows_editor() {
        let saved =
            edited("\u{FEFF}# mine\r\nfocus = 50 # deep\r\n[hooks]\r\npause = 'true'", Key::Rest, 60_000).unwrap();
        assert_eq!(
            saved.lines().collect::<Vec<_>>(),
            ["# mine", "focus = 50 # deep", "rest = \"1m\"", "[hooks]", "pause = 'true'"]
        );
    }

    #[test]
    fn every_setting_reads_back_as_it_was_saved() {
        for key in Key::on(Frontend::Terminal) {
            let value = key.setting().kind.next(key.setting().default, true);
            assert_eq!(Config::parse(&edited("", key, value).unwrap()).settings.get(key), value);
        }
    }
}
