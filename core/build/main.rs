//! Works out the core's tables at build time, where floating point is free. `libm` gives the same
//! digits on every host, so every build draws the same pictures.

mod ash;
mod fonts;
mod noise;

use std::f64::consts::FRAC_PI_2;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    let write = |name: &str, source: String| fs::write(Path::new(&folder).join(name), source);

    let sine = (0..=129).map(|step| (libm::sin(f64::from(step) / 128.0 * FRAC_PI_2) * 32768.0).round() as u16);
    write("sine.rs", format!("{:?}", sine.collect::<Vec<_>>()))?;

    let circle = (0..256).map(|step| (libm::sqrt(1.0 - libm::pow(f64::from(step) / 256.0, 2.0)) * 256.0) as u8);
    write("circle.rs", format!("{:?}", circle.collect::<Vec<_>>()))?;

    write("noise.rs", format!("{:?}", noise::tile()))?;
    write("tongues.rs", format!("{:?}", noise::tongues()))?;
    write("ash.rs", format!("{:?}", [ash::Detail::Coarse, ash::Detail::Fine].map(ash::bake)))?;
    write("fonts.rs", fonts::bake())
}
