//! The processes that outlive a command hold nothing of whoever ran it, and wait for no bus.

use crate::home::{BONFIRE, Home, eventually};
use std::fs::{self, File};
use std::os::unix::net::UnixListener;

/// A hook and a player that stay, and say who they are.
const LINGERING: &str = "audio_command = 'echo $$ > player; exec sleep 100'
[hooks]
focus_start = 'echo $$ > hook; exec sleep 100'";

fn open_files(process: &str) -> Vec<String> {
    let descriptors = fs::read_dir(format!("/proc/{}/fd", process.trim())).into_iter().flatten();
    descriptors.filter_map(|entry| Some(fs::read_link(entry.ok()?.path()).ok()?.display().to_string())).collect()
}

#[test]
fn the_callers_lock_and_pipe_are_free_once_the_command_ends() {
    let home = Home::with_config(LINGERING);
    let lock = File::create(home.path("held")).unwrap();
    let script = "said=$(flock -n held \"$0\" kindle 3>&1); echo \"$said\" > said";
    let mut caller = home.program("sh").args(["-c", script, BONFIRE]).spawn().unwrap();
    eventually("the pipe to close", || caller.try_wait().unwrap().is_some());
    assert_eq!(home.read("said"), "focus 25:00 1/4\n");
    eventually("the hook and the player", || !home.read("hook").is_empty() && !home.read("player").is_empty());
    lock.try_lock().unwrap();

    let holds_watch = |process: &str| open_files(process).iter().any(|file| file.ends_with("watch.lock"));
    assert!(holds_watch(&home.processes("watch")[0].to_string()));
    assert!(!holds_watch(&home.read("hook")) && !holds_watch(&home.read("player")));
}

#[test]
fn a_bus_that_never_answers_holds_up_neither_the_command_nor_the_end_of_a_phase() {
    let home = Home::with_config("[hooks]\nfocus_end = 'echo over > ended'");
    let _silent_bus = UnixListener::bind(home.path("bus")).unwrap();
    let mut kindle = home.program(BONFIRE).args(["kindle", "1s"]).stdout(std::process::Stdio::null()).spawn().unwrap();
    eventually("the command", || kindle.try_wait().unwrap().is_some());
    eventually("the hook", || home.read("ended") == "over\n");
}
