//! The bytes that are sent, read back by a terminal emulator.

use super::*;
use crate::text::BRIGHT;
use bonfire_core::Action;
use bonfire_core::num::Angle;
use bonfire_core::studio::{Shot, Studio};
use bonfire_core::time::Millis;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use vt100::{Color, Parser};

fn style(look: Look) -> Style {
    Style { look, transparent: false, green: false, true_colour: true }
}

/// A terminal that shows rubbish. It has a spare column, because it cannot turn wrapping off.
fn terminal(columns: usize, rows: usize) -> Parser {
    let mut terminal = Parser::new((rows as u16).try_into().unwrap(), (columns as u16 + 1).try_into().unwrap(), 0);
    terminal.process(&b"x".repeat(columns * rows));
    terminal
}

fn send(display: &mut Display, terminal: &mut Parser) -> Vec<u8> {
    let mut bytes = Vec::new();
    display.encode(&mut bytes);
    terminal.process(&bytes);
    bytes
}

fn rgb(palette: &Palette, ink: Ink) -> Color {
    let [red, green, blue] = palette.rgb().as_chunks().0[usize::from(palette.colour(ink).0)];
    Color::Rgb(red, green, blue)
}

/// The upper and lower colour of a cell.
fn halves(terminal: &Parser, column: usize, row: usize) -> [Color; 2] {
    let cell = terminal.screen().cell(row as u16, column as u16).unwrap();
    match cell.contents() {
        " " => [cell.bgcolor(); 2],
        "▀" if cell.fgcolor() != cell.bgcolor() => [cell.fgcolor(), cell.bgcolor()],
        "▄" if cell.fgcolor() != cell.bgcolor() => [cell.bgcolor(), cell.fgcolor()],
        other => panic!("{other:?} at {column},{row}"),
    }
}

fn burning(look: Look, columns: usize, rows: usize) -> (Display, Parser, Vec<u8>) {
    let (mut display, mut terminal) = (Display::new(columns, rows, style(look)), terminal(columns, rows));
    let mut app = Box::new(App::new(display.picture.size));
    display.picture.paint(Studio::new(&mut app, &Shot::BURNING).app);
    let bytes = send(&mut display, &mut terminal);
    (display, terminal, bytes)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 24, ..ProptestConfig::default() })]

    #[test]
    fn the_terminal_shows_the_cores_frame_after_any_updates_and_resizes(
        windows in vec((1..130usize, 1..45usize, vec((0..90u32, -9..9i32, any::<bool>()), 1..8)), 1..4),
    ) {
        let mut app = Box::new(App::new(Size::new(1, 1)));
        let (mut studio, palette) = (Studio::new(&mut app, &Shot::BURNING), Palette::new(style(Look::Colour), SceneId::Bonfire));
        for (columns, rows, frames) in windows {
            let (mut display, mut terminal) = (Display::new(columns, rows, style(Look::Colour)), terminal(columns, rows));
            studio.app.resize(display.picture.size);
            for (ms, degrees, had_text) in frames {
                if had_text {
                    display.write(vec![Writing { column: 1, row: rows / 2, text: "a日本b".into(), ink: BRIGHT, paper: Ink::SKY }]);
                    send(&mut display, &mut terminal);
                    display.write(Vec::new());
                }
                studio.app.act(Action::Orbit(Angle::degrees(degrees)));
                studio.advance(Millis(ms));
                display.picture.paint(studio.app);
                send(&mut display, &mut terminal);
                let expected: Vec<Color> = (0..=255).map(|ink| rgb(&palette, Ink(ink))).collect();
                for (at, ink) in display.picture.pixels.iter().enumerate() {
                    prop_assert_eq!(halves(&terminal, at % columns, at / columns / 2)[at / columns % 2], expected[usize::from(ink.0)]);
                }
                prop_assert!(send(&mut display, &mut terminal).is_empty());
            }
        }
    }
}

#[test]
fn the_playdate_look_shows_the_devices_bits_in_braille_or_half_blocks() {
    let white = rgb(&Palette::new(style(Look::Playdate), SceneId::Bonfire), BRIGHT);
    // The last grid is too small, and shows the middle.
    for (columns, rows, left, top) in [(400, 120, 0, 0), (200, 60, 0, 0), (100, 30, 100, 60)] {
        let (display, terminal, _) = burning(Look::Playdate, columns, rows);
        for (x, y) in (left..400 - left).flat_map(|x| (top..240 - top).map(move |y| (x, y))) {
            let is_lit = if columns == 400 {
                halves(&terminal, x, y / 2)[y % 2] == white
            } else {
                let cell = terminal.screen().cell((y - top) as u16 / 4, (x - left) as u16 / 2).unwrap();
                let dots = u32::from(cell.contents().chars().next().unwrap()).saturating_sub(0x2800);
                dots & [[1, 2, 4, 0x40], [8, 0x10, 0x20, 0x80]][x % 2][y % 4] != 0
            };
            assert_eq!(
                is_lit,
                bonfire_playdate::Patterns::of(SceneId::Bonfire).is_white(display.picture.pixels[y * 400 + x], x, y),
                "{columns}: {x},{y}"
            );
        }
    }
}

#[test]
fn each_look_asks_only_for_what_its_terminal_has() {
    let sent = |look| String::from_utf8(burning(look, 100, 30).2).unwrap();
    assert!([Look::Indexed, Look::Glyphs].map(sent).iter().all(|text| text.contains("8;5;") && !text.contains("8;2;")));
    let plain = sent(Look::Ascii);
    assert!(plain.is_ascii() && !plain.contains('m') && plain.contains('@'));
}

#[test]
fn a_transparent_sky_is_the_terminals_own_background() {
    let mut display = Display::new(2, 1, Style { transparent: true, ..style(Look::Colour) });
    let mut terminal = terminal(2, 1);
    display.picture.pixels[3] = BRIGHT;
    send(&mut display, &mut terminal);
    assert_eq!(halves(&terminal, 0, 0), [Color::Default; 2]);
    assert_eq!(terminal.screen().cell(0, 1).map(|cell| (cell.contents(), cell.bgcolor())), Some(("▄", Color::Default)));
}

#[test]
fn the_terminal_follows_a_change_of_scene_to_its_own_colours() {
    for look in [Look::Colour, Look::Indexed, Look::Glyphs] {
        let (mut display, mut changed, _) = burning(look, 80, 24);
        let mut fresh = (Display::new(80, 24, style(look)), terminal(80, 24));
        let mut shot = Shot::BURNING;
        shot.settings.scene = SceneId::Campfire;
        for (display, terminal) in [(&mut display, &mut changed), (&mut fresh.0, &mut fresh.1)] {
            let mut app = Box::new(App::new(display.picture.size));
            display.picture.paint(Studio::new(&mut app, &shot).app);
            send(display, terminal);
        }
        let palette = Palette::new(style(look), SceneId::Campfire);
        let is_own = |ink: &Ink| ink.0 >= Ink::new(bonfire_core::picture::ink::Ramp::own(0), 0).0;
        assert!(display.picture.pixels.iter().any(is_own));
        for (at, &ink) in display.picture.pixels.iter().enumerate() {
            let (column, y) = (at % 80, at / 80);
            let [changed, fresh] =
                [&changed, &fresh.1].map(|terminal| terminal.screen().cell(y as u16 / 2, column as u16).unwrap());
            assert_eq!((changed.contents(), changed.bgcolor()), (fresh.contents(), fresh.bgcolor()));
            assert!(changed.contents() == " " || changed.fgcolor() == fresh.fgcolor());
            assert!(look != Look::Colour || [changed.fgcolor(), changed.bgcolor()].contains(&rgb(&palette, ink)));
        }
    }
}
