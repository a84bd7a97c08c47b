//! Approved pictures. After a change to the art, `make approve` writes them anew: look at them before committing.

use crate::home::Home;
use bonfire_core::settings::Choice;
use std::path::Path;

/// The colour of each pixel.
fn pixels(path: &Path) -> Vec<u8> {
    let mut decoder = png::Decoder::new(std::io::BufReader::new(std::fs::File::open(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn each_phase_of_each_scene_looks_as_approved() {
    let home = Home::new();
    for scene in bonfire_core::picture::scenes::SceneId::NAMES {
        for (moment, phase, at) in
            [("unlit", "unlit", "0"), ("kindling", "focus", "1.2"), ("focus", "focus", "700"), ("rest", "rest", "20")]
        {
            for (look, size) in [("color", "120x80"), ("playdate", "400x240")] {
                let name = format!("{scene}-{moment}-{look}.png");
                home.run(&[
                    "render", "--scene", scene, "--phase", phase, "--at", at, "--look", look, "--size", size, "-o",
                    &name,
                ]);
                let approved = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/approved").join(&name);
                if std::env::var_os("APPROVE").is_some() {
                    std::fs::copy(home.path(&name), &approved).unwrap();
                }
                assert!(pixels(&home.path(&name)) == pixels(&approved), "{name} has changed");
            }
        }
    }
}

#[test]
fn the_seed_and_the_camera_change_the_picture() {
    let home = Home::new();
    let render = |flags: &[&str]| {
        home.run(&[&["render", "-o", "a.png"], flags].concat());
        pixels(&home.path("a.png"))
    };
    let usual = render(&[]);
    assert!(usual == render(&["--yaw", "-360"]));
    assert!(
        [["--seed", "2"], ["--yaw", "-30"], ["--pitch", "40"], ["--zoom", "1.2"]]
            .iter()
            .all(|flags| render(flags) != usual)
    );
}

#[test]
fn frames_stay_within_their_bytes() {
    let home = Home::new();
    for scene in ["bonfire", "campfire"] {
        let report = home.run(&["bench", "--scene", scene, "--size", "120x80", "--frames", "600"]);
        let bytes = |camera| {
            report
                .lines()
                .find(|line| line.contains(camera))
                .unwrap()
                .rsplit(' ')
                .next()
                .unwrap()
                .parse::<u32>()
                .unwrap()
        };
        assert!(bytes("still") <= 4000 && bytes("orbiting") <= 14_000, "{report}");
    }
}
