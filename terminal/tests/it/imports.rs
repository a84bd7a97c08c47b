//! Imports point one way, so that each module can be read knowing only those below it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The code of a file or a folder, less tests and comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = if path.ends_with("tests.rs") { String::new() } else { fs::read_to_string(path).unwrap() };
    let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
    product.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// For each module in a folder, the others there that it names after one of these prefixes.
fn imports(folder: &str, prefixes: &[&str]) -> Imports {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    let name = |path: &Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    let imported = |path: &Path| {
        let code = code(path);
        let is_named = |other: &String| prefixes.iter().any(|prefix| code.contains(&format!("{prefix}{other}::")));
        paths.iter().map(|other| name(other)).filter(|other| *other != name(path) && is_named(other)).collect()
    };
    paths.iter().map(|path| (name(path), imported(path))).collect()
}

/// What is left after taking away, again and again, the modules that import nothing.
fn circles(mut imports: Imports) -> Imports {
    while let Some(lowest) = imports.iter().find(|(_, others)| others.is_empty()).map(|(name, _)| name.clone()) {
        imports.remove(&lowest);
        for others in imports.values_mut() {
            others.remove(&lowest);
        }
    }
    imports
}

#[test]
fn no_imports_run_in_a_circle() {
    for (folder, prefixes) in [
        ("src", &["crate::"][..]),
        ("../core/src/timekeeping", &["super::", "timekeeping::"]),
        ("../core/src/picture", &["picture::"]),
        ("../core/src", &["crate::"]),
    ] {
        assert_eq!(circles(imports(folder, prefixes)), Imports::new(), "in {folder}");
    }
}

#[test]
fn time_keeping_knows_nothing_of_the_picture_or_the_sound() {
    let core = imports("../core/src", &["crate::"]);
    assert_eq!(core["timekeeping"].iter().collect::<Vec<_>>(), ["num", "settings", "text", "time"]);
    assert_eq!(core["settings"].iter().collect::<Vec<_>>(), ["time"]);
}
