use super::*;

const GRID: Grid = Grid { columns: 100, rows: 40, cell_px: 1 };

fn burning(wind: Fx) -> Doomfire {
    let mut fire = Doomfire { grid: GRID, fuel: FULL_HEAT, wind, ..Doomfire::new() };
    (0..60).for_each(|_| fire.spread());
    fire
}

#[test]
fn it_starves_without_fuel_and_relights_with_it() {
    let mut fire = burning(Fx::ZERO);
    assert!(fire.heat[0] == [FULL_HEAT; MAX_COLUMNS] && fire.heat[20][..100].iter().any(|&heat| heat > 64));
    for fuel in [0, FULL_HEAT] {
        fire.fuel = fuel;
        (0..42).for_each(|_| fire.spread());
        assert_eq!((fire.is_still(), fire.heat[20] == [0; MAX_COLUMNS]), (fuel == 0, fuel == 0));
    }
}

#[test]
fn it_leans_with_the_wind() {
    // Where the heat from a few columns of fuel gets to, ten rows up.
    let lean = |wind: Fx| {
        let (mut fire, mut moment, mut total) = (Doomfire { grid: GRID, wind, ..Doomfire::new() }, 0, 0);
        for _ in 0..300 {
            fire.heat[0][45..56].fill(FULL_HEAT);
            fire.spread();
            for (heat, column) in fire.heat[10].map(i32::from).into_iter().zip(-50..) {
                (moment, total) = (moment + heat * column, total + heat);
            }
        }
        moment / total
    };
    assert!(lean(-Fx::ONE) < -4 && lean(Fx::ZERO).abs() < 3 && lean(Fx::ONE) > 4);
}

/// How alike two series are, from -1 to 1.
fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let centred = |series: &[f64]| {
        let mean = series.iter().sum::<f64>() / series.len() as f64;
        series.iter().map(|value| value - mean).collect::<Vec<_>>()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let [a, b] = [a, b].map(centred);
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

#[test]
fn its_tongues_repeat_neither_across_the_picture_nor_in_time() {
    const STEPS: usize = 1500;
    let mut fire = burning(Fx::ZERO);
    fire.grid.columns = MAX_COLUMNS;
    let mut heats = Vec::new();
    for _ in 0..STEPS {
        fire.spread();
        heats.extend(fire.heat[16].map(f64::from));
    }
    let likeness = |shift: usize| correlation(&heats[shift..], &heats[..heats.len() - shift]);
    assert!(likeness(1) > 0.4, "neighbours belong to one tongue");
    let across = 16..MAX_COLUMNS - 32;
    let later = (64..=1024).step_by(8).map(|steps| steps * MAX_COLUMNS);
    for shift in across.chain(later) {
        assert!(likeness(shift) < 0.2, "{} at a shift of {shift}", likeness(shift));
    }
}
