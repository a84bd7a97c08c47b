//! The arguments of the commands that read and correct the history.

use clap::Args;

#[derive(Args)]
pub struct LogArgs {
    /// Print a JSON array
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    /// Print CSV for a spreadsheet
    #[arg(long)]
    pub csv: bool,
}
