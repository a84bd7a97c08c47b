use super::on_change;
use std::fs;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use tempfile::TempDir;

/// The limit is for a hang, not a measure of speed.
const PATIENCE: Duration = Duration::from_secs(30);

/// Follows `config/app/file`, and reads it at each change as a window would.
struct Follower {
    home: TempDir,
    readings: Receiver<String>,
}

impl Follower {
    fn after(script: &str) -> Self {
        let (sender, readings) = mpsc::channel();
        let follower = Self { home: tempfile::tempdir().unwrap(), readings };
        follower.run(script);
        let file = follower.home.path().join("config/app/file");
        let read = file.clone();
        on_change(&[&file], move || {
            let _ = sender.send(fs::read_to_string(&read).unwrap_or("missing".into()));
        });
        follower.readings.recv_timeout(PATIENCE).unwrap();
        follower
    }

    fn run(&self, script: &str) {
        assert!(Command::new("sh").args(["-ec", script]).current_dir(&self.home).status().unwrap().success());
    }

    #[track_caller]
    fn sees(&self, script: &str, wanted: &str) {
        self.run(script);
        while self.readings.recv_timeout(PATIENCE).expect(script).trim() != wanted {}
    }
}

#[test]
fn a_linked_file_is_followed_whatever_becomes_of_the_link_or_its_target() {
    let follower = Follower::after("mkdir -p config/app a b; echo 1 > a/file; ln -s ../../a/file config/app");
    follower.sees("echo 2 > a/file", "2");
    follower.sees("echo 3 > a/new; mv a/new a/file", "3");
    follower.sees("rm config/app/file", "missing");
    follower.sees("ln -s ../../a/file config/app", "3");
    follower.sees("ln -sf \"$PWD/b/later/file\" config/app", "missing");
    follower.sees("mkdir b/later; echo 4 > b/later/file", "4");
    follower.sees("ln -sf file config/app/loop; ln -sf loop config/app/file", "missing");
    follower.sees("ln -sf ../../a/file config/app/loop", "3");
    follower.sees("echo 5 > a/file", "5");
}

#[test]
fn a_linked_folder_is_followed_and_no_folder_is_made_in_its_way() {
    let follower = Follower::after("mkdir a b; echo 1 > a/file; echo 2 > b/file");
    follower.sees("mkdir config; ln -s ../a config/app", "1");
    follower.sees("rm config/app", "missing");
    follower.sees("ln -s ../a config/app", "1");
    follower.sees("ln -sfn ../b config/app", "2");
    follower.sees("mv b old; mkdir b; echo 3 > b/file", "3");
    follower.sees("rm -r config", "missing");
    follower.sees("mkdir -p config/app; echo 4 > config/app/file", "4");
    follower.sees("echo 5 > config/app/file", "5");
}

#[test]
fn reading_and_other_files_are_no_change() {
    let follower = Follower::after("mkdir -p config/app; echo 1 > config/app/file");
    follower.run("cp config/app/file config/app/other; rm config/app/other; touch config/file");
    assert!(follower.readings.recv_timeout(2 * super::POLL_EVERY).is_err());
    follower.sees("echo 2 > config/app/file", "2");
}
