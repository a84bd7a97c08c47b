//! Guards on the modelled cost of the bundle's ARM binary. docs/performance.md has the figures.
//!
//! A limit from `limits` is the target. A bare number stands where the target is missed, and only keeps it from getting worse.

use anyhow::Result;
use bonfire_core::picture::scenes::SceneId;
use bonfire_playdate::Buttons;
use bonfire_playdate::save::{FILE, MAX_FOCUSES, decode};
use bonfire_rig::limits::{STILL_MS, TURNING_MS};
use bonfire_rig::scenarios::{self, Place};
use bonfire_rig::{StandIn, focus, limits};

#[track_caller]
fn within(what: &str, value: f64, limit: f64) {
    assert!(value > 0.0 && value <= limit, "{what} is {value:.1}, over {limit}");
}

/// For one place of the camera, in ms.
struct ViewLimits {
    turning: f64,
    afresh: f64,
    still: f64,
}

/// For one fire.
struct Limits {
    home: ViewLimits,
    closest_from_above: ViewLimits,
    alone_percent: f64,
    worst_frame_ms: f64,
    /// The least share of a natural turn's frames that are from kept views. It has no target.
    kept_percent: f64,
}

fn limits_of(scene: SceneId) -> Limits {
    let view = |turning, afresh, still| ViewLimits { turning, afresh, still };
    match scene {
        SceneId::Campfire => Limits {
            home: view(TURNING_MS, 31.0, 9.5),
            closest_from_above: view(TURNING_MS, 37.5, 9.2),
            alone_percent: 24.5,
            worst_frame_ms: 45.5,
            kept_percent: 45.0,
        },
        SceneId::Lantern => Limits {
            home: view(TURNING_MS, 32.5, STILL_MS),
            closest_from_above: view(TURNING_MS, limits::afresh_ms(Place::ClosestFromAbove), STILL_MS),
            alone_percent: limits::ALONE_PERCENT,
            worst_frame_ms: 40.0,
            kept_percent: 70.0,
        },
        _ => Limits {
            home: view(TURNING_MS, 39.5, STILL_MS),
            closest_from_above: view(19.5, 47.0, 10.0),
            alone_percent: 21.0,
            worst_frame_ms: 45.0,
            kept_percent: 70.0,
        },
    }
}

fn views_stay_within_their_cost(scene: SceneId) -> Result<()> {
    let Limits { home, closest_from_above, .. } = limits_of(scene);
    for (place, limit) in [(Place::Home, home), (Place::ClosestFromAbove, closest_from_above)] {
        let (rig, costs) = scenarios::view(scene, place)?;
        let within = |what: &str, value, limit| within(&format!("{scene:?} at {place:?}: {what}"), value, limit);
        within("a frame drawn afresh", costs.afresh.percentile_ms(95), limit.afresh);
        within("an update that fills the ring", costs.waiting.worst_filling_percent(), limits::FILLING_PERCENT);
        within("the worst turning frame", costs.turning.percentile_ms(100), limit.turning);
        within("a still frame", costs.still.percentile_ms(95), limit.still);
        assert!(rig.build.stack_bytes() < limits::STACK_BYTES, "{} bytes of stack", rig.build.stack_bytes());
    }
    Ok(())
}

fn a_focus_stays_within_its_cost(scene: SceneId) -> Result<()> {
    let within = |what: &str, value, limit| within(&format!("{scene:?}: {what}"), value, limit);
    let limit = limits_of(scene);
    let alone = focus::left_alone(scene, 3)?;
    within("the share of the processor", alone.percent(), limit.alone_percent);
    within("that of sound", alone.sound_percent, limits::SOUND_PERCENT);
    let events = scenarios::events(&mut scenarios::launch(scene)?)?;
    within("the worst frame", events.percentile_ms(100), limit.worst_frame_ms);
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
    within("a frame", collapse.percentile_ms(95), 35.5);
    Ok(())
}

#[test]
fn kept_views_serve_a_natural_turn() -> Result<()> {
    for &scene in SceneId::FIRES {
        let percent = focus::kept_percent(scene)?;
        assert!(percent >= limits_of(scene).kept_percent, "{scene:?}: {percent}%");
    }
    Ok(())
}

#[test]
fn it_runs_when_the_system_gives_little_memory_or_none() -> Result<()> {
    for (largest_block_bytes, is_ring_used) in [(3 << 20, true), (4096, false)] {
        let mut rig = scenarios::launch_on(SceneId::Bonfire, StandIn { largest_block_bytes, ..StandIn::default() })?;
        rig.tap(&[Buttons::A])?;
        rig.wait(11_000)?;
        let typical_ms = scenarios::turning(&mut rig)?.percentile_ms(50);
        assert_eq!(typical_ms <= TURNING_MS, is_ring_used, "{typical_ms} ms");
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
fn a_full_history_opens_quickly_and_is_saved_a_little_in_each_frame() -> Result<()> {
    let mut rig = scenarios::launch_on(SceneId::Bonfire, scenarios::with_full_history())?;
    let launch_ms = rig.build.take_cost().ms();
    assert!(launch_ms < limits::LAUNCH_MS, "{launch_ms} ms to launch");
    let worst_ms = scenarios::saving(&mut rig)?.percentile_ms(100);
    assert!(worst_ms <= 48.5, "{worst_ms} ms for a frame");
    assert!(rig.build.stack_bytes() < limits::STACK_BYTES, "{} bytes of stack", rig.build.stack_bytes());

    let contents = decode(&rig.system().disk.files[FILE])?;
    assert_eq!(contents.focus_count(), MAX_FOCUSES);
    assert_eq!(contents.focuses().last().map(|focus| focus.focused_s), Some(1500));
    Ok(())
}
