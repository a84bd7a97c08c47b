//! Cobbles, and the pool of light on them.

use crate::num::{Fx, Vec3};
use crate::picture::scenery::{Ground, Ring};

const fn ring(radius: Fx, level: u8) -> Ring {
    Ring { radius, level, is_jointed: false }
}

const POOL: [Ring; 5] =
    [ring(fx!(2.65), 2), ring(fx!(2.15), 3), ring(fx!(1.7), 4), ring(fx!(1.25), 5), ring(fx!(0.8), 6)];

const COURSE_WIDTH: Fx = fx!(0.42);
const HALF_STONE: Fx = fx!(0.27);

/// The joints of courses that run side by side, each with this many stones. Courses are centred, so the counts of
/// neighbours must differ by an odd number, or their joints would line up.
const fn cobbles<const JOINTS: usize>(courses: &[i32]) -> [[Vec3; 2]; JOINTS] {
    const fn point(half_stones: i32, half_courses: i32) -> Vec3 {
        let z = COURSE_WIDTH.strict_mul_int(half_courses).strict_div_int(2);
        Vec3 { x: HALF_STONE.strict_mul_int(half_stones), y: Fx::ZERO, z }
    }
    let mut joints = [[Vec3::ZERO; 2]; JOINTS];
    let mut count = 0;
    let mut course = 0;
    while course < courses.len() {
        let stones = courses[course];
        let side = 2 * course as i32 - courses.len() as i32;
        if course > 0 {
            let reach = if stones > courses[course - 1] { stones } else { courses[course - 1] };
            joints[count] = [point(-reach, side), point(reach, side)];
            count += 1;
        }
        let mut stone = 1;
        while stone < stones {
            joints[count] = [point(2 * stone - stones, side), point(2 * stone - stones, side + 2)];
            count += 1;
            stone += 1;
        }
        course += 1;
    }
    assert!(count == JOINTS, "there is a joint between each stone or course and the next");
    joints
}

pub static STREET: Ground = Ground::new(&POOL).lined(&cobbles::<85>(&[5, 6, 7, 8, 9, 8, 9, 8, 9, 8, 5, 4]));

/// Just enough for the post to stand on.
pub static PATCH: Ground = Ground::new(POOL.split_at(2).1).lined(&cobbles::<39>(&[3, 4, 5, 6, 7, 6, 5, 4]));
