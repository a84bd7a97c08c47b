//! A machine whose disk fills up, and on which any file call may fail, or be a process's last.

use crate::history::Line;
use crate::keeper::Machine;
use crate::store::config::Config;
use crate::store::history_file::{encode, still_to_append};
use crate::store::recent::Mark;
use crate::store::state::{self, State};
use anyhow::{Result, bail, ensure};
use bonfire_core::timekeeping::clock::Reading;
use proptest::prelude::Rng;
use proptest::test_runner::TestRng;
use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

pub struct World {
    pub random: TestRng,
    pub now: Reading,
    pub config: Config,
    pub state: Option<Vec<u8>>,
    pub history: Vec<u8>,
    pub is_disk_full: bool,
    /// One file call in this many goes wrong. None does if it is 0.
    pub fault_every: u64,
    pub is_watcher_wanted: bool,
    /// How often the state has been replaced.
    pub writes: u64,
    pub faults: u64,
}

impl World {
    pub fn below(&mut self, limit: u64) -> u64 {
        self.random.next_u64() % limit
    }
}

/// One process's view of the world.
#[derive(Clone)]
pub struct Process {
    pub world: Rc<RefCell<World>>,
    pub is_dead: Rc<Cell<bool>>,
    has_just_failed: Cell<bool>,
}

impl Process {
    pub fn new(world: &Rc<RefCell<World>>) -> Self {
        Self { world: world.clone(), is_dead: Rc::default(), has_just_failed: false.into() }
    }

    /// Makes a file call, which is told whether it gets to its end. It may go wrong before, during or after its effect.
    fn call<T>(&self, effect: impl FnOnce(&mut World, bool) -> Result<T>) -> Result<T> {
        ensure!(!self.is_dead.get(), "killed");
        let world = &mut *self.world.borrow_mut();
        let may_fail = world.fault_every > 0 && !self.has_just_failed.take();
        if !may_fail || world.below(world.fault_every) > 0 {
            return effect(world, true);
        }
        world.faults += 1;
        self.has_just_failed.set(true);
        self.is_dead.set(world.below(2) == 0);
        let is_whole = world.below(2) == 0;
        effect(world, is_whole)?;
        bail!("the call failed")
    }
}

impl Machine for Process {
    type Lock = ();

    fn read_clocks(&self) -> Reading {
        self.world.borrow().now
    }

    fn lock(&self, _: Duration) -> Result<()> {
        self.call(|_, _| Ok(()))
    }

    fn read_state(&self) -> Result<Option<State>> {
        self.call(|world, _| Ok(world.state.as_deref().map_or(Ok(Some(State::default())), state::parse)?))
    }

    fn write_state(&self, state: &State) -> Result<()> {
        self.call(|world, is_whole| {
            ensure!(is_whole && !world.is_disk_full, "no space");
            world.state = Some(state::encode(state)?);
            world.writes += 1;
            Ok(())
        })
    }

    fn set_state_aside(&self) -> Result<PathBuf> {
        panic!("the state was damaged")
    }

    fn history_mark(&self) -> Mark {
        Mark { bytes: self.world.borrow().history.len() as u64, modified_ms: 0 }
    }

    fn read_history(&self) -> Result<Vec<Line>> {
        self.call(|world, _| Ok(crate::history::scan(&world.history[..])?.0))
    }

    fn append_history(&self, lines: &[Line]) -> Result<()> {
        self.call(|world, is_whole| {
            let wanted = encode(lines)?;
            let mut bytes =
                still_to_append(&world.history[world.history.len().saturating_sub(wanted.len() + 1)..], &wanted);
            if !is_whole {
                bytes.truncate(world.below(bytes.len() as u64 + 1) as usize);
            }
            world.history.extend(bytes);
            Ok(())
        })
    }

    fn read_config(&self) -> Config {
        self.world.borrow().config.clone()
    }

    fn keep_config(&self, _: &Config) -> Result<()> {
        self.call(|_, _| Ok(()))
    }

    fn ensure_watcher(&self) -> Result<()> {
        self.world.borrow_mut().is_watcher_wanted |= !self.is_dead.get();
        Ok(())
    }
}
