//! `bonfire watch`: the detached process that ends phases on time when nobody is looking.

use crate::keeper::{Keeper, now};
use crate::store::changes;
use anyhow::Result;
use bonfire_core::time::Millis;
use std::sync::mpsc;
use std::time::Duration;

/// A sleep does not count time spent suspended, or notice the clock being set. So it sleeps in short naps.
const NAP: Millis = Millis(1000);
/// How often the time last seen is saved, for a clock that comes back wrong after a reboot.
const SAVE_EVERY: Millis = Millis::minutes(1);

pub fn run() -> Result<()> {
    crate::announce::leave_session()?;
    let mut keeper = Keeper::open()?;
    let (changed, changes) = mpsc::channel();
    changes::on_change(&keeper.paths, move || _ = changed.send(()));

    let mut saved = now();
    loop {
        let nap = keeper.timer().deadline().map_or(NAP, |deadline| deadline.since(now()).min(NAP));
        if changes.recv_timeout(Duration::from_millis(nap.0.into())).is_ok() {
            keeper.reload()?;
        }
        // It has nobody to tell of a failure. The next command or window meets the same one, and says so.
        let _ = keeper.tick();
        if keeper.timer().deadline().is_none() && keeper.resign_if_idle()? {
            return Ok(());
        }
        if keeper.timer().deadline().is_none() || now().0.abs_diff(saved.0) >= u64::from(SAVE_EVERY.0) {
            let _ = keeper.change(None, None);
            saved = now();
        }
        keeper.warnings.clear();
    }
}
