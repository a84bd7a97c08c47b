//! Guards on the modelled cost of the bundle's ARM binary. docs/performance.md has the figures.

use anyhow::Result;
use bonfire_core::picture::scenes::SceneId;
use bonfire_playdate::Buttons;
use bonfire_playdate::save::{FILE, MAX_FOCUSES, decode};
use bonfire_rig::scenarios::{self, Place};
use bonfire_rig::{StandIn, focus, limits};

#[track_caller]
fn within(what: &str, value: f64, limit: f64) {
    assert!(value > 0.0 && value <= limit, "{what} is {value:.1}, over {limit}");
}

fn views_stay_within_their_cost(scene: SceneId) -> Result<()> {
    for place in [Place::Home, Place::ClosestFromAbove] {
        let (rig, costs) = scenarios::view(scene, place)?;
        let within = |what: &str, value, limit| within(&format!("{scene:?} at {place:?}: {what}"), value, limit);
        within("a frame drawn afresh", costs.afresh.percentile_ms(95), limits::afresh_ms(place));
        within("an update that fills the ring", costs.waiting.worst_filling_percent(), limits::FILLING_PERCENT);
        within("the worst turning frame", costs.turning.percentile_ms(100), limits::TURNING_MS);
        within("a still frame", costs.still.percentile_ms(95), limits::STILL_MS);
        assert!(rig.build.stack_bytes() < limits::STACK_BYTES, "{} bytes of stack", rig.build.stack_bytes());
    }
    Ok(())
}

fn a_focus_stays_within_its_cost(scene: SceneId) -> Result<()> {
    let within = |what: &str, value, limit| within(&format!("{scene:?}: {what}"), value, limit);
    let alone = focus::left_alone(scene, 3)?;
    within("the share of the processor", alone.percent(), limits::ALONE_PERCENT);
    within("that of sound", alone.sound_percent, limits::SOUND_PERCENT);
    let events = scenarios::events(&mut scenarios::launch(scene)?)?;
    within("the worst frame", events.percentile_ms(100), limits::WORST_FRAME_MS);
    Ok(())
}

#[test]
fn each_fires_views_stay_within_their_cost() -> Result<()> {
    SceneId::FIRES.iter().try_for_each(|&scene| views_stay_within_their_cost(scene))
}

#[test]
fn each_fires_focus_stays_within_its_cost() -> Result<()> {
    SceneId::FIRES.iter().try_for_each(|&scene| a_focus_stays_within_its_cost(scene))
}

#[test]
fn falling_wood_stays_within_its_cost() -> Result<()> {
    let collapse = scenarios::collapse(&mut scenarios::launch(SceneId::Campfire)?)?;
    within("a frame", collapse.percentile_ms(95), limits::FALLING_WOOD_MS);
    Ok(())
}

#[test]
fn a_natural_turn_is_mostly_painted_from_kept_views() -> Result<()> {
    for &scene in SceneId::FIRES {
        let percent = focus::kept_percent(scene)?;
        assert!(percent >= limits::KEPT_PERCENT, "{scene:?}: {percent}%");
    }
    Ok(())
}

#[test]
fn it_runs_when_the_system_gives_little_memory_or_none() -> Result<()> {
    for (largest_block_bytes, is_ring_used) in [(3 << 20, true), (4096, false)] {
        let mut rig = scenarios::launch_on(SceneId::Bonfire, StandIn { largest_block_bytes, ..StandIn::default() })?;
        rig.tap(&[Buttons::A])?;
        rig.wait(9000)?;
        let typical_ms = scenarios::turning(&mut rig)?.percentile_ms(50);
        assert_eq!(typical_ms <= limits::TURNING_MS, is_ring_used, "{typical_ms} ms");
        assert!(rig.shows_its_frame());
    }
    Ok(())
}

#[test]
fn the_classics_stay_within_their_modelled_cost() -> Result<()> {
    for (scene, limit_ms) in [(SceneId::Torus, 21.0), (SceneId::Doomfire, 16.0), (SceneId::Life, 16.0)] {
        let mut rig = scenarios::burning(scene)?;
        let worst =
            scenarios::turning(&mut rig)?.percentile_ms(100).max(scenarios::still(&mut rig)?.percentile_ms(100));
        assert!(worst <= limit_ms, "{scene:?}: {worst} ms");
    }
    Ok(())
}

#[test]
fn it_launches_quickly_and_unlit_it_costs_next_to_nothing() -> Result<()> {
    let mut rig = scenarios::launch(SceneId::Bonfire)?;
    assert!(rig.build.take_cost().ms() < limits::LAUNCH_MS);
    let load = scenarios::left_alone(&mut rig, 100)?.load_percent();
    assert!(load < 1.0, "{load}%");
    Ok(())
}

#[test]
fn a_full_history_opens_quickly_and_is_saved_without_a_stall() -> Result<()> {
    let mut rig = scenarios::launch_on(SceneId::Bonfire, scenarios::with_full_history())?;
    let launch_ms = rig.build.take_cost().ms();
    assert!(launch_ms < limits::LAUNCH_MS, "{launch_ms} ms to launch");
    let worst_ms = scenarios::saving(&mut rig)?.percentile_ms(100);
    assert!(worst_ms <= limits::WORST_FRAME_MS, "{worst_ms} ms for a frame");
    assert!(rig.build.stack_bytes() < limits::STACK_BYTES, "{} bytes of stack", rig.build.stack_bytes());

    let contents = decode(&rig.system().disk.files[FILE])?;
    assert_eq!(contents.focus_count(), MAX_FOCUSES);
    assert_eq!(contents.focuses().last().map(|focus| focus.focused_s), Some(1500));
    Ok(())
}
