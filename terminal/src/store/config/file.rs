//! Reading and saving the settings file, and the copy of it that last had no mistakes.

use super::{Config, REST, focus_and_rest, syntax};
use crate::store::{Paths, folder_of, read_small, replace};
use anyhow::{Result, anyhow, ensure};
use bonfire_core::settings::{Form, Key, Value};
use std::path::{Path, PathBuf};
use toml_edit::Item;

fn last_good(paths: &Paths) -> PathBuf {
    paths.state.with_file_name("last-good.toml")
}

/// No file is an empty one.
fn read_text(path: &Path) -> Result<String> {
    let bytes = read_small(path)?.unwrap_or_default();
    String::from_utf8(bytes).map_err(|_| anyhow!("{} is not UTF-8 text: save it as UTF-8", path.display()))
}

/// The settings. While the file has mistakes, those that it last had without any stand, so that a slip in one line
/// does not cost a running cycle its hooks and lengths.
pub fn read(paths: &Paths) -> Config {
    let mut config = match read_text(&paths.config) {
        Ok(text) => {
            let config = Config::parse(&text);
            let in_file = |mistake| format!("{} {mistake}", paths.config.display());
            Config { mistakes: config.mistakes.iter().map(in_file).collect(), ..config }
        }
        Err(error) => Config { mistakes: vec![format!("{error:#}")], ..Config::default() },
    };
    if !config.mistakes.is_empty()
        && last_good(paths).exists()
        && let Ok(text) = read_text(&last_good(paths))
    {
        config = Config { mistakes: config.mistakes, ..Config::parse(&text) };
    }
    // A relative path is from the settings file, since the program runs from anywhere.
    for file in [&mut config.sources.ambience, &mut config.sources.chime].into_iter().flatten() {
        *file = folder_of(&paths.config).join(&file);
    }
    config
}

/// Keeps a copy of settings that have no mistakes. The caller holds the lock.
pub fn keep(paths: &Paths, config: &Config) -> Result<()> {
    let copy = last_good(paths);
    let is_kept = read_small(&copy)?.is_some_and(|kept| kept == config.text.as_bytes());
    if is_kept || !config.mistakes.is_empty() {
        return Ok(());
    }
    replace(&copy, config.text.as_bytes())
}

/// The file's text with one setting changed, and all else as it was.
pub(super) fn edited(text: &str, key: Key, value: &dyn Value) -> Result<String, String> {
    let mut document = match syntax::parse(text) {
        (Some(document), mistakes) if mistakes.is_empty() => document.into_mut(),
        (_, mistakes) => return Err(mistakes.join("; ")),
    };
    if let Some([_, rest]) = document.get(key.name).and_then(|old| focus_and_rest(key.name, old)) {
        document.entry(REST).or_insert(rest);
    }
    let mut fresh = match value.form() {
        Form::Number(number) => toml_edit::Value::from(i64::from(number)),
        Form::Switch(is_on) => is_on.into(),
        Form::Text => value.to_string().into(),
    };
    if let Some(old) = document.get(key.name).and_then(Item::as_value) {
        *fresh.decor_mut() = old.decor().clone();
    }
    document[key.name] = Item::Value(fresh);
    Ok(document.to_string())
}

/// Changes one setting in the file, unless it does not parse or is read-only. The caller holds the lock.
pub fn save(path: &Path, key: Key, value: &dyn Value) -> Result<()> {
    // Replacing a file needs no right to write to it, but its owner meant it to stay as it is.
    let is_read_only = path.metadata().is_ok_and(|about| about.permissions().readonly());
    ensure!(!is_read_only, "{} is read-only", path.display());
    let text = edited(&read_text(path)?, key, value).map_err(|mistake| anyhow!("{} {mistake}", path.display()))?;
    replace(path, text.as_bytes())
}
