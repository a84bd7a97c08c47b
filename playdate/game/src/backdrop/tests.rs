use super::*;
use crate::dither::{BLANK_FRAME, visible};
use bonfire_core::Action;
use bonfire_core::num::Angle;
use bonfire_core::picture::scenes::SceneId;
use bonfire_core::studio::{Shot, Studio};
use std::collections::VecDeque;

const DT: Millis = Millis(40);
/// The frames by which the firelight may lag.
const LAG: usize = 10;

#[test]
fn each_pixel_is_as_a_plain_paint_has_it_but_for_a_lag_in_the_firelight() {
    for scene in [SceneId::Bonfire, SceneId::Campfire] {
        let (mut shot, mut apps) = (Shot::BURNING, [(); 2].map(|()| Box::new(App::new(SIZE))));
        shot.settings.scene = scene;
        let [mut quick, mut plain] = apps.each_mut().map(|app| Studio::new(app, &shot));
        let (mut backdrop, mut shown, mut kept) = (Box::new(Backdrop::new()), BLANK_FRAME, 0);
        let (mut store, mut recent) = (vec![0; Memory::store_len(SIZE)], VecDeque::new());
        let mut lent = store.clone();
        for frame in 0..300 {
            for studio in [&mut quick, &mut plain] {
                let actions = [(40, Action::Gust), (100, Action::Crank(Angle::QUARTER)), (200, Action::Stoke)];
                actions.iter().filter(|action| action.0 == frame).for_each(|action| _ = studio.app.act(action.1));
                studio.advance(DT);
            }
            kept += usize::from(backdrop.paint(quick.app, DT, &mut lent, &mut shown) != Refresh::Repaint);

            // This frame's fire, over each of the last few frames' geometry.
            let (mut geometry, row) = (BLANK_FRAME, &mut [0; Memory::row_len(SIZE)]);
            plain.app.paint_geometry(
                &mut Memory { row, store: &mut store },
                &mut SceneDither(&mut geometry, Patterns::of(scene)),
            );
            recent.truncate(LAG);
            recent.push_front(geometry);
            let mut wrong = [[0xFF; SIZE.width() / 8]; HEIGHT];
            for mut allowed in recent.iter().copied() {
                plain.app.paint_fire(&store, &mut Dither(&mut allowed));
                plain.app.paint_overlay(&mut Dither(&mut allowed));
                for ((wrong, a), b) in wrong.iter_mut().zip(&allowed).zip(&shown) {
                    wrong.iter_mut().zip(visible(a)).zip(visible(b)).for_each(|((wrong, a), b)| *wrong &= a ^ b);
                }
            }
            assert!(wrong.as_flattened().iter().all(|&bits| bits == 0), "{scene:?}, frame {frame}");
        }
        assert!(kept > 150, "{scene:?}: the copy was used {kept} times");
    }
}
