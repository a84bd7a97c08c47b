//! The arguments of `bonfire import`.

use super::values::choice;
use crate::import::DateOrder;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct ImportArgs {
    /// Our own JSON, JSON Lines or CSV, an Open Pomodoro history, what `timew export` prints, a Playdate's
    /// bonfire.save or its mounted disk; - for standard input
    pub file: PathBuf,
    /// Say what would be added, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// How to read a date such as 04/05/2026
    #[arg(long, value_name = "ORDER", value_parser = choice::<DateOrder>())]
    pub dates: Option<DateOrder>,
}
