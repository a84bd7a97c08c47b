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

/// How many pixels each frame of a GIF changes. The first count is for the step from the last frame to the first.
fn steps(path: &Path) -> Vec<usize> {
    let mut decoder = gif::DecodeOptions::new().read_info(std::fs::File::open(path).unwrap()).unwrap();
    let mut shown: Vec<Vec<u8>> = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let under = shown.last().map_or(&*frame.buffer, Vec::as_slice);
        let over = |(&pixel, &under)| if Some(pixel) == frame.transparent { under } else { pixel };
        shown.push(frame.buffer.iter().zip(under).map(over).collect());
    }
    let before = shown.iter().cycle().skip(shown.len() - 1);
    shown.iter().zip(before).map(|(now, before)| now.iter().zip(before).filter(|(a, b)| a != b).count()).collect()
}

#[test]
fn a_gif_steps_from_its_last_frame_to_its_first_as_from_any_other() {
    let home = Home::new();
    for scene in bonfire_core::picture::scenes::SceneId::NAMES {
        for flags in [&["--at", "700"][..], &["--turntable"], &["--phase", "rest"], &["--at", "0"]] {
            home.run(
                &[&["render", "--scene", scene, "--size", "120x80", "--seconds", "3", "-o", "a.gif"], flags].concat(),
            );
            let mut steps = steps(&home.path("a.gif"));
            // Life does not change on every frame, so its seam is the first step that does.
            steps.retain(|&changed| changed > 0);
            let seam = steps.remove(0);
            steps.sort_unstable();
            let median = steps[steps.len() / 2];
            let largest = steps[steps.len() - 1];
            let is_usual = seam <= 2 * median && seam <= largest + largest / 10;
            assert!(
                is_usual,
                "{scene} {flags:?}: {seam} pixels change, against {median} usually and {largest} at most"
            );
        }
    }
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
