//! A running program follows a config that a dotfile manager links, unlinks and links again.

use crate::home::{BONFIRE, CONFIG, Home, eventually};
use std::fs::{self, File};
use std::os::unix::fs::symlink;

fn is_followed_through(link: &str, target: &str) {
    let home = Home::new();
    let link = home.path(link);
    home.write("dotfiles/config.toml", "rounds = 7");
    fs::create_dir_all(link.parent().unwrap()).unwrap();
    symlink(home.path(target), &link).unwrap();
    let mut bar = home.program(BONFIRE);
    bar.args(["status", "--follow", "--format", "{rounds}"]).stdout(File::create(home.path("bar")).unwrap());
    let mut bar = bar.spawn().unwrap();
    let shows = |rounds| eventually(rounds, || home.read("bar").lines().last() == Some(rounds));

    shows("7");
    home.write("dotfiles/config.toml", "rounds = 6");
    shows("6");
    fs::remove_file(&link).unwrap();
    shows("4");
    symlink(home.path(target), &link).unwrap();
    shows("6");
    home.write("dotfiles/config.toml", "rounds = 5");
    shows("5");
    bar.kill().unwrap();
    bar.wait().unwrap();
}

#[test]
fn a_config_that_is_linked_again_is_followed() {
    is_followed_through(CONFIG, "dotfiles/config.toml");
}

#[test]
fn a_config_whose_folder_is_linked_again_is_followed() {
    is_followed_through(".config/bonfire", "dotfiles");
}
