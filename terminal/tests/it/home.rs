//! A home folder of its own for each test.

use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

pub const BONFIRE: &str = env!("CARGO_BIN_EXE_bonfire");
pub const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/bin:/usr/bin:/bin");
pub const CONFIG: &str = ".config/bonfire/config.toml";
pub const STATE: &str = ".local/state/bonfire/timer.json";
pub const HISTORY: &str = ".local/share/bonfire/history.jsonl";

/// Waits for something to come true. The limit is for a hang, not a measure of speed.
#[track_caller]
pub fn eventually(what: &str, mut is_true: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_true() {
        assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(15));
    }
}

pub struct Home {
    folder: tempfile::TempDir,
    pub variables: Vec<(&'static str, String)>,
}

impl Home {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), variables: Vec::new() }
    }

    pub fn with_config(text: &str) -> Self {
        let home = Self::new();
        home.write(CONFIG, text);
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).into_owned()
    }

    /// A program that sees this home, and nothing of the desktop that the tests run on.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .current_dir(self.path(""))
            .env("HOME", self.folder.path())
            .env("XDG_RUNTIME_DIR", self.folder.path());
        command.envs([
            ("PATH", PATH),
            ("TERM", "xterm-256color"),
            ("COLORTERM", "truecolor"),
            ("TZ", "UTC0"),
            ("LANG", "C.UTF-8"),
        ]);
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", self.path("bus").display()));
        command.env("DBUS_SYSTEM_BUS_ADDRESS", format!("unix:path={}", self.path("system-bus").display()));
        command.envs(self.variables.iter().cloned());
        command
    }

    pub fn attempt(&self, arguments: &[&str]) -> Output {
        self.program(BONFIRE).args(arguments).output().unwrap()
    }

    /// The output of a command that must succeed without a word of complaint.
    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.attempt(arguments);
        assert!(status.success() && stderr.is_empty(), "{arguments:?}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// The complaint of a command that must end with this status.
    #[track_caller]
    pub fn complaint(&self, arguments: &[&str], status: i32) -> String {
        let output = self.attempt(arguments);
        assert_eq!(output.status.code(), Some(status), "{arguments:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    pub fn status(&self) -> Value {
        serde_json::from_str(&self.run(&["status", "--json"])).unwrap()
    }

    pub fn log(&self) -> Vec<Value> {
        serde_json::from_slice(&self.attempt(&["log", "--json"]).stdout).unwrap()
    }

    /// Of each focus: whole minutes, whether it was finished, and its label.
    pub fn minutes_and_labels(&self) -> Value {
        let minutes = |entry: &Value| entry["focused_s"].as_u64().unwrap() / 60;
        self.log().iter().map(|entry| serde_json::json!([minutes(entry), entry["finished"], entry["label"]])).collect()
    }

    /// The ids of this home's processes whose command line holds `word`.
    pub fn processes(&self, word: &str) -> Vec<i32> {
        let mark = format!("HOME={}\0", self.folder.path().display());
        let holds = |id: &i32, file, text: &str| {
            String::from_utf8_lossy(&fs::read(format!("/proc/{id}/{file}")).unwrap_or_default()).contains(text)
        };
        let ids = fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        ids.filter(|id| holds(id, "cmdline", word) && holds(id, "environ", &mark)).collect()
    }

    /// Ends every process of this home at once, as a power cut would.
    pub fn cut_power(&self) {
        self.kill("");
    }

    pub fn kill_watcher(&self) {
        self.kill("watch");
    }

    fn kill(&self, word: &str) {
        eventually("the processes to die", || {
            let ids = self.processes(word);
            for id in ids.iter().filter_map(|&id| rustix::process::Pid::from_raw(id)) {
                let _ = rustix::process::kill_process(id, rustix::process::Signal::KILL);
            }
            // A dying process leaves the list a moment before it lets go of its files.
            let lock = fs::File::open(self.path(STATE).with_file_name("watch.lock"));
            ids.is_empty() && lock.ok().is_none_or(|lock| lock.try_lock().is_ok() && lock.unlock().is_ok())
        });
    }

    /// Changes the stored state, with no watcher there to see it.
    pub fn edit_state(&self, edit: impl FnOnce(&mut Value)) {
        self.kill_watcher();
        let mut state: Value = serde_json::from_str(&self.read(STATE)).unwrap();
        edit(&mut state);
        self.write("edited", state.to_string());
        fs::rename(self.path("edited"), self.path(STATE)).unwrap();
    }

    /// Makes it as if the machine had been awake for so long since the state was written, and its clock had then
    /// jumped.
    pub fn move_state(&self, awake_s: i64, jump_s: i64) {
        self.edit_state(|state| {
            let timer = &mut state["timer"];
            let mut add = |place: &str, seconds: i64| {
                if let Some(ms) = timer.pointer_mut(place) {
                    *ms = (ms.as_i64().unwrap() + seconds * 1000).into();
                }
            };
            add("/clock/seen/wall", -awake_s - jump_s);
            add("/burn/began", -awake_s - jump_s);
            add("/clock/seen/awake_ms", -awake_s);
        });
    }

    /// The same, with every process killed first.
    pub fn pass(&self, awake_s: i64, jump_s: i64) {
        self.cut_power();
        self.move_state(awake_s, jump_s);
    }

    /// Switches off for a while. A negative while sets the clock back.
    pub fn switch_off_for(&self, seconds: i64) {
        self.pass(0, seconds);
    }

    /// Stores a timer of the first version, as if that had written it just now.
    pub fn store_first_version(&self, text: &str) {
        let mut state: Value = serde_json::from_str(text).unwrap();
        let age_ms = jiff::Timestamp::now().as_millisecond() - state["timer"]["seen"].as_i64().unwrap();
        for place in ["/timer/seen", "/timer/burn/began", "/timer/burn/clock/deadline"] {
            if let Some(time) = state.pointer_mut(place) {
                *time = (time.as_i64().unwrap() + age_ms).into();
            }
        }
        self.write(STATE, state.to_string());
    }
}

/// Real servers, each on a socket of its own.
#[cfg_attr(not(feature = "desktop-tests"), allow(dead_code))]
impl Home {
    /// Starts a server that prints a line when it is ready, and returns that line.
    pub fn serve(&self, program: &str, arguments: &[&str]) -> (Child, String) {
        let mut server =
            self.program(program).args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        (server, line.trim().to_owned())
    }

    /// Starts PulseAudio with a null sink, and records that to the file `heard`. Programs now find the real players.
    pub fn record_sound(&mut self) -> [Child; 2] {
        let socket = self.path("pulse-socket");
        self.variables
            .extend([("PULSE_SERVER", format!("unix:{}", socket.display())), ("PATH", "/usr/bin:/bin".into())]);
        let protocol = format!("--load=module-native-protocol-unix socket={} auth-anonymous=1", socket.display());
        let flags =
            ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--load=module-null-sink sink_name=void", &protocol];
        let server = self.program("pulseaudio").args(flags).stderr(Stdio::null()).spawn().unwrap();
        eventually("the server", || socket.exists());
        let record =
            "exec parec -d void.monitor --raw --rate=44100 --channels=1 --format=s16le --latency-msec=10 > heard";
        let recorder = self.program("sh").args(["-c", record]).spawn().unwrap();
        eventually("the recorder", || !self.read("heard").is_empty());
        [recorder, server]
    }
}

/// Ends a server politely, so that it removes its socket.
#[cfg_attr(not(feature = "desktop-tests"), allow(dead_code))]
pub fn stop(server: &mut Child) {
    rustix::process::kill_process(rustix::process::Pid::from_child(server), rustix::process::Signal::TERM).unwrap();
    server.wait().unwrap();
}

impl Drop for Home {
    fn drop(&mut self) {
        self.cut_power();
    }
}
