//! Starts other processes so that they hold nothing of ours, nor of whoever started us.

use super::bus::{Bus, Interface};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, io, thread};
use zbus::Variant;

/// The first after standard input, output and error.
const FIRST_EXTRA_DESCRIPTOR: i32 = 3;

const SYSTEMD: Interface = Interface {
    service: "org.freedesktop.systemd1",
    path: "/org/freedesktop/systemd1",
    name: "org.freedesktop.systemd1.Manager",
};
/// systemd reads this process id as "the caller". Our own would name another process if we are in a container.
const CALLER: u32 = 0;
/// The longest that a slow systemd holds up the command that detached us. The move goes on afterwards.
const SCOPE_WAIT: Duration = Duration::from_millis(100);

/// A command that inherits no descriptor. One of our caller's may be a lock, or a pipe whose end it waits for;
/// and the watcher's standard input is its lock.
fn unattached(program: impl AsRef<std::ffi::OsStr>) -> Command {
    close_fds::set_fds_cloexec_threadsafe(FIRST_EXTRA_DESCRIPTOR, &[]);
    let mut command = Command::new(program);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// One of the user's commands. It runs in their home folder, whichever process starts it.
pub fn shell(script: &str) -> Command {
    let mut command = unattached("/bin/sh");
    command.args(["-c", script]).current_dir(dirs::home_dir().filter(|home| home.is_dir()).unwrap_or("/".into()));
    command
}

/// This program again, to run one of its hidden commands.
pub fn this_program(subcommand: &str) -> Command {
    // After an upgrade the old path is gone, but the kernel still has the file.
    let path = env::current_exe().ok().filter(|path| path.exists()).unwrap_or("/proc/self/exe".into());
    let mut command = unattached(path);
    command.arg(subcommand);
    command
}

/// Starts [`this_program`] so that it outlives the terminal. It must begin with [`leave_session`].
pub fn detach(command: &mut Command) -> io::Result<()> {
    let mut child = command.arg0("bonfire").current_dir("/").stdout(Stdio::piped()).spawn()?;
    // Until it has left, the closing of our terminal would end it too. It then closes the pipe.
    let left = child.stdout.take().map_or(Ok(0), |mut pipe| io::copy(&mut pipe, &mut io::sink()));
    thread::spawn(move || child.wait());
    left.map(drop)
}

/// The other half of [`detach`]: leaves the terminal's session, and its systemd unit.
pub fn leave_session() -> io::Result<()> {
    // It only fails in a process that leads a group, as when someone runs a hidden command from a shell.
    let _ = rustix::process::setsid();
    let (done, outcome) = mpsc::channel();
    thread::spawn(move || done.send(move_to_own_scope()));
    // Where there is no user's systemd, there is no unit to leave.
    let _ = outcome.recv_timeout(SCOPE_WAIT);
    Ok(rustix::stdio::dup2_stdout(io::stderr())?)
}

/// Desktops run each terminal in a systemd unit, and kill all that is left in it when it closes.
fn move_to_own_scope() -> zbus::Result<()> {
    type Properties = Vec<(&'static str, Variant<'static>)>;
    let name = format!("app-bonfire-{}.scope", std::process::id());
    let if_name_is_taken = "fail";
    let properties: Properties = vec![
        ("Description", "Bonfire's timer".into()),
        ("PIDs", vec![CALLER].into()),
        ("CollectMode", "inactive-or-failed".into()),
    ];
    let other_units: Vec<(&str, Properties)> = Vec::new();
    Bus::connect()?.call(&SYSTEMD, "StartTransientUnit", &(name, if_name_is_taken, properties, other_units))?;
    Ok(())
}
