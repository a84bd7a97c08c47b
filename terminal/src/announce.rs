//! Notifications, hooks, and chimes while no window is open.
//!
//! They can be slow or hang, so the process that settles a phase only describes what happened and hands
//! that to a detached `bonfire announce`, which does the rest and then exits.

use crate::audio;
use crate::store::Paths;
use crate::store::config::Config;
use crate::store::history::rfc3339;
use crate::text::printable;
use anyhow::{Context, Result};
use bonfire_core::settings::Key;
use bonfire_core::sound::Chime;
use bonfire_core::time::{Instant, Millis};
use bonfire_core::timer::{Event, Phase, Plan, Timer};
use serde::{Deserialize, Serialize};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

/// The environment carries the job, because other users can read a command line and it holds the label.
const JOB_VARIABLE: &str = "BONFIRE_ANNOUNCE";
/// Hooks run in order, but one that takes longer than this does not hold up the next.
const HOOK_HEAD_START: Duration = Duration::from_secs(1);

/// What a hook can be hung on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occasion {
    FocusStart,
    FocusEnd,
    RestStart,
    RestEnd,
    Pause,
    Resume,
    Extend,
}

impl Occasion {
    pub const ALL: [Self; 7] =
        [Self::FocusStart, Self::FocusEnd, Self::RestStart, Self::RestEnd, Self::Pause, Self::Resume, Self::Extend];

    pub fn name(self) -> &'static str {
        ["focus_start", "focus_end", "rest_start", "rest_end", "pause", "resume", "extend"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|occasion| occasion.name() == name)
    }
}

/// A phase's name in JSON and in the environment.
pub fn phase_name(phase: Option<Phase>) -> &'static str {
    match phase {
        None => "unlit",
        Some(Phase::Focus) => "focus",
        Some(Phase::Rest) => "rest",
        Some(Phase::LongRest) => "long-rest",
    }
}

/// One event, with all that is to be said about it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Notice {
    occasion: Occasion,
    /// For hooks.
    facts: Vec<(String, String)>,
    /// A summary and a body, if it deserves a notification.
    alert: Option<(String, String)>,
    chime: Option<Chime>,
}

impl Notice {
    /// `timer` is as it stands after the event, and any that came with it.
    pub fn of(event: &Event, timer: &Timer, label: Option<String>, plan: Plan, now: Instant) -> Option<Self> {
        let seconds = |length: Millis| length.seconds_up().to_string();
        let running = vec![("LENGTH_S", seconds(timer.length())), ("REMAINING_S", seconds(timer.left()))];
        let of_focus = |phase, focus, rest| if phase == Phase::Focus { focus } else { rest };
        let (occasion, phase, mut facts) = match *event {
            Event::Began(phase, length) => {
                (of_focus(phase, Occasion::FocusStart, Occasion::RestStart), phase, vec![("LENGTH_S", seconds(length))])
            }
            Event::Ended(ended) => {
                let facts = vec![
                    ("FINISHED", ended.finished.to_string()),
                    ("SPENT_S", ended.total().focused_s.to_string()),
                    ("START", rfc3339(ended.began)),
                    ("LATE_S", (now.since(ended.at).0 / 1000).to_string()),
                ];
                (of_focus(ended.phase, Occasion::FocusEnd, Occasion::RestEnd), ended.phase, facts)
            }
            Event::Paused => (Occasion::Pause, timer.phase()?, running),
            Event::Resumed => (Occasion::Resume, timer.phase()?, running),
            Event::Extended => (Occasion::Extend, timer.phase()?, running),
            Event::ClockSetBack => return None,
        };

        let alert = match *event {
            Event::Ended(ended) if ended.deserves_alert(now) => match (phase, timer.phase()) {
                // A summary is plain text to every server; a body may be read as markup. So the label goes here.
                (Phase::Focus, Some(_)) => {
                    let about = label.as_deref().map_or(String::new(), |label| format!(": {}", printable(label)));
                    Some((format!("Focus finished{about}"), format!("Rest for {}.", timer.length())))
                }
                // Its rest is over too, and has the last word.
                (Phase::Focus, None) => None,
                _ => Some(("Rest is over".into(), "Kindle the fire when you are ready.".into())),
            },
            _ => None,
        };
        facts.extend([
            ("EVENT", occasion.name().into()),
            ("PHASE", phase_name(Some(phase)).into()),
            ("ROUND", timer.round(plan).to_string()),
            ("LABEL", label.unwrap_or_default().replace('\0', " ")),
        ]);
        let facts = facts.into_iter().map(|(name, value)| (format!("BONFIRE_{name}"), value)).collect();
        let chime = match occasion {
            Occasion::FocusStart => Some(Chime::Kindle),
            _ => alert.as_ref().map(|_| if phase == Phase::Focus { Chime::Rest } else { Chime::RestOver }),
        };
        Some(Self { occasion, facts, alert, chime })
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Job {
    notification: Option<(String, String)>,
    chime: Option<Chime>,
    hooks: Vec<(String, Notice)>,
}

/// Has the notices announced, without waiting for that.
pub fn send(notices: &[Notice], config: &Config) -> Result<()> {
    let mut job = Job::default();
    for notice in notices {
        job.notification =
            notice.alert.clone().filter(|_| config.settings.is_on(Key::Notifications)).or(job.notification);
        job.chime =
            notice.chime.filter(|_| config.settings.is_on(Key::Chimes) && config.settings.volume() > 0).or(job.chime);
        let commands = config.hooks.iter().filter(|hook| hook.0 == notice.occasion);
        job.hooks.extend(commands.map(|hook| (hook.1.clone(), notice.clone())));
    }
    if job.notification.is_none() && job.chime.is_none() && job.hooks.is_empty() {
        return Ok(());
    }
    detach(this_program("announce").env(JOB_VARIABLE, serde_json::to_string(&job)?)).context("cannot raise the alerts")
}

/// One of the user's commands. It runs in their home folder, whichever process starts it.
pub fn shell(script: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command
        .args(["-c", script])
        .env_remove(JOB_VARIABLE)
        .current_dir(dirs::home_dir().filter(|home| home.is_dir()).unwrap_or("/".into()));
    command
}

/// This program again, to run one of its hidden commands.
pub fn this_program(subcommand: &str) -> Command {
    // After an upgrade the old path is gone, but the kernel still has the file.
    let mut command =
        Command::new(env::current_exe().ok().filter(|path| path.exists()).unwrap_or("/proc/self/exe".into()));
    command.arg(subcommand).stdin(Stdio::null());
    command
}

/// Starts a process that holds nothing of ours and outlives the terminal. It must begin with [`leave_session`].
pub fn detach(command: &mut Command) -> std::io::Result<()> {
    let mut child = command.arg0("bonfire").current_dir("/").stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    // Until it has a session of its own, the closing of our terminal would end it too. It then closes the pipe.
    let left = child.stdout.take().map_or(Ok(0), |mut pipe| std::io::copy(&mut pipe, &mut std::io::sink()));
    thread::spawn(move || child.wait());
    left.map(drop)
}

/// The other half of [`detach`].
pub fn leave_session() -> std::io::Result<()> {
    // It only fails in a process that leads a group, as when someone runs a hidden command from a shell.
    let _ = rustix::process::setsid();
    Ok(rustix::stdio::dup2_stdout(std::io::stderr())?)
}

/// `bonfire announce`.
pub fn run() -> Result<()> {
    leave_session()?;
    let job: Job = serde_json::from_str(&env::var(JOB_VARIABLE).context("only bonfire itself runs this")?)?;
    thread::scope(|scope| {
        if let Some((summary, body)) = &job.notification {
            // With no notification service there is nobody to tell; the bell and the chime remain.
            scope.spawn(|| _ = notify_rust::Notification::new().appname("Bonfire").summary(summary).body(body).show());
        }
        if let Some(chime) = job.chime {
            scope.spawn(move || {
                let paths = Paths::find()?;
                let config = Config::load(&paths.config);
                audio::chime_alone(chime, config.settings.volume(), &paths, config.audio_command, &config.sources)
            });
        }
        for (hook, notice) in &job.hooks {
            let mut command = shell(hook);
            command.envs(notice.facts.iter().cloned());
            let (done, wait) = mpsc::channel();
            scope.spawn(move || done.send(command.status()));
            let _ = wait.recv_timeout(HOOK_HEAD_START);
        }
    });
    Ok(())
}
