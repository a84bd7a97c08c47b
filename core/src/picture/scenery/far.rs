//! Paints a [`Panorama`].
//!
//! Each layer is a strip of a whole number of pixels that wraps round, and it scrolls by whole pixels. So a silhouette
//! keeps its very shape as it passes, and there is no seam.

use super::panorama::{Length, Outline, Panorama, Shift, Silhouette, Tint};
use crate::noise::hash;
use crate::num::{Angle, Fx, Vec3, sqrt};
use crate::picture::camera::{DISTANCE, Pose, View};
use crate::picture::ink::Ink;
use crate::picture::light::Inks;
use crate::picture::screen::{Screen, Size, stroke_inline};
use crate::picture::shade::Shaded;
use core::ops::Range;

/// The horizon keeps to the ground this far behind the hearth. The true one is out of the picture.
const GROUND_EDGE: Fx = fx!(3);
/// What is infinitely far rises this much more than that edge, for each unit of the sine of the pitch.
const RISE: Fx = fx!(0.8);
/// How thick a crescent is, as a share of its radius.
const CRESCENT: Fx = fx!(0.62);
/// A speck is a pixel larger for each time that a unit has this many.
const UNIT_PX_PER_SPECK_PX: i32 = 100;

/// Where a layer lies in the picture.
struct Strip {
    size: Size,
    unit_px: Fx,
    /// The row of height 0.
    horizon: i32,
    /// Its length all the way round, in pixels.
    girth: i32,
    /// A column at which bearing 0 lies.
    origin: i32,
}

impl Strip {
    #[inline(never)]
    fn new(view: &View, pace: Fx, shift: Shift) -> Self {
        // The ground's far edge, in the camera's terms. It is the same from all round.
        let edge = Vec3 {
            x: Fx::ZERO,
            y: GROUND_EDGE * view.sin_pitch - view.target_y * view.cos_pitch,
            z: -GROUND_EDGE * view.cos_pitch - view.target_y * view.sin_pitch,
        };
        let rise = (view.sin_pitch - Pose::HOME.pitch.sin()) * RISE * pace;
        let height = view.project(edge, Fx::ZERO).y + rise + shift.up;
        let mut strip = Self {
            size: view.stage.size,
            unit_px: view.unit_px,
            horizon: view.stage.centre.1 - nearest(height * view.unit_px),
            girth: nearest(Fx::TAU * DISTANCE * pace * view.unit_px).max(1),
            origin: view.stage.centre.0,
        };
        let faced = view.pose.yaw + Angle::degrees(180) - shift.round;
        strip.origin += strip.along(faced.0 as u16);
        strip
    }

    /// The pixels from bearing 0 to this one.
    fn along(&self, bearing: u16) -> i32 {
        ((u32::from(bearing) * self.girth as u32) >> u16::BITS) as i32
    }

    fn pixels(&self, length: Length) -> Fx {
        Fx::from_num(length) * self.unit_px
    }

    fn row(&self, height: Fx) -> i32 {
        self.horizon - nearest(height * self.unit_px)
    }

    /// A silhouette's rows, of which there is at least one.
    fn rows(&self, silhouette: &Silhouette) -> Range<i32> {
        let top = self.row(Fx::from_num(silhouette.top));
        top..self.row(Fx::from_num(silhouette.foot)).max(top + 1)
    }

    fn visible(&self, rows: &Range<i32>) -> Range<i32> {
        rows.start.max(0)..rows.end.min(self.size.height() as i32)
    }

    /// The first column, from `reach` left of the picture, at which a bearing lies. It comes again after each girth.
    fn first_column(&self, bearing: u16, reach: i32) -> i32 {
        (self.origin - self.along(bearing) + reach).rem_euclid(self.girth) - reach
    }
}

fn nearest(pixels: Fx) -> i32 {
    (pixels + fx!(0.5)).to_num()
}

/// Paints the layers over the [`sky`].
#[inline(never)]
pub fn layers(panorama: &Panorama, shifts: &[Shift], view: &View, screen: &mut impl Screen, inks: &Shaded<Inks>) {
    for (layer, &shift) in panorama.layers.iter().zip(shifts) {
        let mut brush = Brush { strip: Strip::new(view, layer.pace, shift), screen, inks };
        for silhouette in layer.silhouettes {
            let is_hidden = inks.on(0)[silhouette.tint.place()] == Ink::CLEAR;
            if !is_hidden && view.unit_px >= silhouette.min_unit_px {
                brush.silhouette(silhouette);
            }
        }
    }
}

/// Paints every pixel.
#[inline(never)]
pub fn sky(panorama: &Panorama, view: &View, screen: &mut impl Screen, inks: &Shaded<Inks>) {
    let strip = Strip::new(view, Fx::ONE, Shift::NONE);
    let mut bands = panorama.bands.iter().map(|&(height, tint)| (strip.row(height), tint)).peekable();
    let mut tint = panorama.zenith;
    for y in 0..strip.size.height() {
        while let Some((_, lower)) = bands.next_if(|&(top, _)| top <= y as i32) {
            tint = lower;
        }
        let ink = inks.on(y)[tint.place()];
        screen.fill(y, 0..strip.size.width(), if ink == Ink::CLEAR { Ink::SKY } else { ink });
    }
}

/// A side of a trapezium: where it is on the first row, from the middle of the foot, and how far it moves each row.
#[derive(Clone, Copy)]
struct Side {
    x: Fx,
    step: Fx,
}

impl Side {
    const fn upright(x: i32) -> Self {
        Self { x: Fx::const_from_int(x), step: Fx::ZERO }
    }

    fn between(top: Fx, foot: Fx, rows: i32) -> Self {
        let step = (foot - top) / rows;
        // Half a pixel more makes rounding down round to the nearest.
        Self { x: top + step / 2 + fx!(0.5), step }
    }
}

/// Paints the silhouettes of one layer.
struct Brush<'a, S> {
    strip: Strip,
    screen: &'a mut S,
    inks: &'a Shaded<Inks>,
}

impl<S: Screen> Brush<'_, S> {
    fn silhouette(&mut self, silhouette: &Silhouette) {
        let rows = self.strip.rows(silhouette);
        if self.strip.visible(&rows).is_empty() {
            return;
        }
        let width = self.strip.size.width() as i32;
        match silhouette.outline {
            Outline::Belt => self.trapezium(0, rows, [Side::upright(0), Side::upright(width)], silhouette.tint),
            Outline::Specks => self.specks(silhouette, rows),
            Outline::Trapezium | Outline::Disc | Outline::Dome | Outline::Crescent => self.row_of(silhouette, rows),
        }
    }

    fn row_of(&mut self, silhouette: &Silhouette, rows: Range<i32>) {
        let foot = self.strip.pixels(silhouette.foot_width) / 2;
        let top = self.strip.pixels(silhouette.top_width) / 2;
        let lean = self.strip.pixels(silhouette.lean);
        let reach = foot.max(top + lean.abs()).to_num::<i32>() + 2;
        for index in 0..u16::from(silhouette.count) {
            let bearing = silhouette.bearing.wrapping_add(silhouette.spacing.wrapping_mul(index));
            let mut x = self.strip.first_column(bearing, reach);
            while x < self.strip.size.width() as i32 + reach {
                if silhouette.outline != Outline::Trapezium {
                    self.round(x, rows.clone(), foot, silhouette);
                } else {
                    let height = rows.end - rows.start;
                    let sides = [Side::between(lean - top, -foot, height), Side::between(lean + top, foot, height)];
                    self.trapezium(x, rows.clone(), sides, silhouette.tint);
                }
                x += self.strip.girth;
            }
        }
    }

    fn specks(&mut self, silhouette: &Silhouette, rows: Range<i32>) {
        let side = 1 + self.strip.unit_px.to_num::<i32>() / UNIT_PX_PER_SPECK_PX;
        for index in 0..u32::from(silhouette.count) {
            let luck = hash(index << u8::BITS | silhouette.tint.index() as u32);
            let y = rows.start + (((luck >> u16::BITS) * rows.len() as u32) >> u16::BITS) as i32;
            let mut x = self.strip.first_column(luck as u16, side);
            while x < self.strip.size.width() as i32 {
                self.trapezium(x, y..y + side, [Side::upright(0), Side::upright(side)], silhouette.tint);
                x += self.strip.girth;
            }
        }
    }

    fn round(&mut self, x: i32, rows: Range<i32>, half_width: Fx, &Silhouette { outline, tint, .. }: &Silhouette) {
        let height = (rows.end - rows.start) * if outline == Outline::Dome { 2 } else { 1 };
        for y in self.strip.visible(&rows) {
            let down = Fx::from_num(2 * (y - rows.start) + 1 - height) / height;
            let half = nearest(half_width * sqrt(Fx::ONE - down * down));
            let right =
                if outline == Outline::Crescent { half.min(nearest(half_width * CRESCENT) - half) } else { half };
            self.trapezium(x, y..y + 1, [Side::upright(-half), Side::upright(right)], tint);
        }
    }

    /// Every row of it is at least a pixel wide.
    #[inline(never)]
    fn trapezium(&mut self, x: i32, rows: Range<i32>, [mut left, mut right]: [Side; 2], tint: Tint) {
        let size = self.strip.size;
        let visible = self.strip.visible(&rows);
        if visible.is_empty() {
            return;
        }
        left.x += left.step * (visible.start - rows.start);
        right.x += right.step * (visible.start - rows.start);
        for y in visible {
            let start = x + left.x.to_num::<i32>();
            let end = (x + right.x.to_num::<i32>()).max(start + 1);
            stroke_inline(self.screen, size, start..end, y, self.inks.on(y as usize)[tint.place()]);
            left.x += left.step;
            right.x += right.step;
        }
    }
}
