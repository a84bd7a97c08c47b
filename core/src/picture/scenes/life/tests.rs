use super::*;

fn opened(size: Size) -> Box<Life> {
    let mut life = Box::new(Life::new());
    life.fit(size);
    life
}

/// The mean share of cells that stir, and that are alive, in each minute.
fn minutes(size: Size, count: usize) -> Vec<(f64, f64)> {
    let mut garden = opened(size).garden;
    let generations = Millis::minutes(1).0 / GENERATION.0;
    let cells = (garden.board.columns * garden.board.rows) as f64 * f64::from(generations);
    let minute = |_| {
        let mut stirring = 0;
        let mut alive = 0;
        for _ in 0..generations {
            stirring += garden.advance();
            alive += garden.board.alive.iter().map(|row| row.count_ones()).sum::<u32>();
        }
        (stirring as f64 / cells, f64::from(alive) / cells)
    };
    (0..count).map(minute).collect()
}

#[test]
fn every_minute_of_three_hours_is_lively_and_leaves_open_ground() {
    for size in [Size::new(30, 30), Size::new(80, 48)] {
        let minutes = minutes(size, 180);
        println!("{size:?}: stirring and alive in minute 1 {:.3?}, and in minute 180 {:.3?}", minutes[0], minutes[179]);
        for (minute, (stirring, alive)) in minutes.into_iter().enumerate() {
            assert!(stirring > 0.03 && alive < 0.12, "{size:?}, minute {minute}: {stirring} stir, {alive} live");
        }
    }
}

#[test]
fn a_touch_or_the_cursor_seeds_cells_and_the_crank_steps_generations() {
    let mut life = opened(Size::new(400, 240));
    life.garden.board.clear();
    life.cue(Cue::Touch(40, 20));
    life.cue(Cue::Steer(Steering::steps(1, 1)));
    life.cue(Cue::Stoke);
    assert_eq!((life.garden.board.alive[5], life.garden.board.alive[29]), (0b11 << 9, 0b11 << 50));
    let seeded = life.garden.board.alive;
    life.cue(Cue::Crank(CRANK_STEP));
    assert!(life.garden.board.before == seeded);
}
