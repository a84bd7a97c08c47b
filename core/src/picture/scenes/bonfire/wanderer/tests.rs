use super::*;
use crate::picture::scenes::SceneOptions;
use crate::picture::scenes::bonfire::materials::MATERIALS;

const FRAME: Millis = Millis(50);

fn moment(mood: Mood) -> Moment {
    Moment {
        mood,
        paused: false,
        is_endless: false,
        spent: Millis::ZERO,
        progress: Fx::ZERO,
        day: Fx::ZERO,
        has_scenery: true,
        lasting_seed: 0,
        options: SceneOptions::DEFAULT,
    }
}

fn entered(moment: &Moment) -> Wanderer {
    let mut wanderer = Wanderer::new();
    wanderer.enter(moment);
    wanderer
}

/// The stance of each new model that is asked for in the next ten seconds.
fn remodels(wanderer: &mut Wanderer, moment: &Moment) -> Vec<Option<Stance>> {
    let mut materials = MATERIALS;
    let mut stances = Vec::new();
    for _ in 0..200 {
        if wanderer.step(FRAME, moment, Pose::HOME.pitch, &mut materials) {
            stances.push(wanderer.posture.map(|posture| posture.stance));
        }
    }
    stances
}

#[test]
fn the_figure_lives_the_cycle_in_a_few_models() {
    use Stance::*;
    let mut wanderer = entered(&moment(Mood::Cold));
    assert_eq!(remodels(&mut wanderer, &moment(Mood::Cold)), []);
    wanderer.kindle();
    assert!(!wanderer.is_at_rest());
    assert_eq!(remodels(&mut wanderer, &moment(Mood::Burning)), [Leaning, Reaching, Leaning, Sitting].map(Some));
    assert!(wanderer.is_at_rest());
    assert_eq!(remodels(&mut wanderer, &moment(Mood::Embers)), [Some(Sleeping)]);
    assert_eq!(remodels(&mut wanderer, &moment(Mood::Cold)), [Some(Waiting)]);
}

#[test]
fn nobody_comes_to_a_bare_fire() {
    let bare = Moment { has_scenery: false, ..moment(Mood::Burning) };
    let mut wanderer = entered(&moment(Mood::Burning));
    assert_eq!(remodels(&mut wanderer, &bare), [None]);
    wanderer.kindle();
    assert_eq!(remodels(&mut wanderer, &bare), []);
}

#[test]
fn the_breath_stops_when_paused_or_unlit() {
    let breathes = |moment: Moment| {
        let mut wanderer = entered(&moment);
        remodels(&mut wanderer, &moment);
        wanderer.breath != Millis::ZERO
    };
    assert!(breathes(moment(Mood::Burning)));
    assert!(breathes(moment(Mood::Embers)));
    assert!(!breathes(moment(Mood::Cold)));
    assert!(!breathes(Moment { paused: true, ..moment(Mood::Burning) }));
}

#[test]
fn the_figure_ducks_only_for_a_low_camera() {
    assert_eq!([Angle::ZERO, Pose::HOME.pitch, Pose::MAX_PITCH].map(ducking), [1, 0, 0]);
}
