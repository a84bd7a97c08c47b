//! Well-known patterns of Life.

/// A pattern, as rows of `#` and `.`.
pub type Pattern = &'static [&'static str];

/// Gosper's gun, upside down so that it fires up and to the right.
pub const GUN: Pattern = &[
    "............##......................",
    "...........#...#....................",
    "..........#.....#.......#...........",
    "##........#...#.##....#.#...........",
    "##........#.....#...##..............",
    "...........#...#....##............##",
    "............##......##............##",
    "......................#.#...........",
    "........................#...........",
];
/// Five cells that boil for over a thousand generations.
pub const R_PENTOMINO: Pattern = &[".##", "##.", ".#."];
pub const GLIDER: Pattern = &["###", "..#", ".#."];
/// Seven cells that boil for five thousand.
const ACORN: Pattern = &[".#.....", "...#...", "##..###"];
/// These three bloom in mirror image.
const PI_HEPTOMINO: Pattern = &["###", "#.#", "#.#"];
const THUNDERBIRD: Pattern = &["###", "...", ".#.", ".#.", ".#."];
const TWO_PIS: Pattern = &["###.###", "#.....#", "###.###"];
/// This grows into a pulsar.
const PULSAR_SEED: Pattern = &["#.#.#", "#...#", "#...#", "#...#", "#.#.#"];
/// And this into a pentadecathlon.
const ROW_OF_TEN: Pattern = &["##########"];
/// Lightweight spaceships in formation, flying left.
const SPACESHIPS: Pattern = &[
    ".......#..#",
    "......#....",
    "......#...#",
    "......####.",
    "...........",
    "...........",
    "...........",
    ".#..#......",
    "#..........",
    "#...#......",
    "####.......",
];
/// A middleweight one, flying right.
const BIG_SPACESHIP: Pattern = &["..#...", "#...#.", ".....#", "#....#", ".#####"];

/// What is sown on a board that has gone quiet.
pub const SEEDS: [Pattern; 9] =
    [R_PENTOMINO, ACORN, PI_HEPTOMINO, THUNDERBIRD, TWO_PIS, PULSAR_SEED, ROW_OF_TEN, SPACESHIPS, BIG_SPACESHIP];
