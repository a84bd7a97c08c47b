//! Many lives on the host. `hard_use.rs` lives one on the ARM binary.

mod life;

use anyhow::Result;
use bonfire_rig::Linked;

#[test]
fn the_record_of_weeks_is_what_really_happened() -> Result<()> {
    (1..=8).try_for_each(|seed| life::live(seed, 500, &|system| Ok(Linked::new(system))))
}
