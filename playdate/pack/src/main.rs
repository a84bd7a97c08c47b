//! Assembles `Bonfire.pdx` and its zip.

mod art;

use anyhow::{Context, Result};
use bonfire_pack::pdex::Program;
use clap::Parser;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

const BUNDLE: &str = "Bonfire.pdx";

/// Packs Bonfire into a Playdate bundle.
#[derive(Parser)]
struct Arguments {
    /// The device's ELF binary
    elf: PathBuf,
    /// The Simulator's library
    library: PathBuf,
    /// The folder in which to write the bundle and its zip
    folder: PathBuf,
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn pdxinfo() -> Result<String> {
    let built_s = SystemTime::UNIX_EPOCH.elapsed()?.as_secs() as i64 - bonfire_playdate::EPOCH_S;
    // A sideloaded update is only taken if its build number is higher, so count minutes.
    Ok(format!(
        "{}version={}\nbuildNumber={}\npdxversion=20000\nbuildtime={built_s}\n",
        include_str!("../../../assets/pdxinfo"),
        env!("CARGO_PKG_VERSION"),
        built_s / 60,
    ))
}

fn main() -> Result<()> {
    let Arguments { elf, library, folder } = Arguments::parse();
    let library_name = format!("pdex.{}", env::consts::DLL_EXTENSION);
    let files = [
        ("pdxinfo", pdxinfo()?.into_bytes()),
        ("pdex.bin", Program::from_elf(&read(&elf)?)?.encode()?),
        (&library_name, read(&library)?),
        ("launcher/card.pdi", art::card()?),
        ("launcher/icon.pdi", art::icon()?),
        ("launcher/launchImage.pdi", art::launch_image()?),
        ("FONT-LICENSE.txt", include_bytes!("../../../assets/fonts/LICENSE").to_vec()),
    ];

    fs::create_dir_all(folder.join(BUNDLE).join("launcher"))?;
    let mut zip = zip::ZipWriter::new(fs::File::create(folder.join(format!("{BUNDLE}.zip")))?);
    for (name, contents) in files {
        fs::write(folder.join(BUNDLE).join(name), &contents)?;
        zip.start_file(format!("{BUNDLE}/{name}"), zip::write::SimpleFileOptions::default())?;
        zip.write_all(&contents)?;
    }
    zip.finish()?;
    println!("{} and its zip are ready", folder.join(BUNDLE).display());
    Ok(())
}
