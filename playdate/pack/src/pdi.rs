//! `.pdi`: a 1-bit image.
//!
//! `Playdate IMG`; u32 flags, raw size, width, height, 0; then zlib of eight u16s (width, height,
//! stride, four clip margins, flags) and the rows, high bit first, 1 for white.

const COMPRESSED: u32 = 0x8000_0000;
const OPAQUE: u16 = 4;

/// Encodes an opaque image.
pub fn encode(width: u16, height: u16, is_white: impl Fn(u16, u16) -> bool) -> std::io::Result<Vec<u8>> {
    let stride = width.div_ceil(8);
    let mut raw: Vec<u8> =
        [width, height, stride, 0, 0, 0, 0, OPAQUE].iter().flat_map(|field| field.to_le_bytes()).collect();
    for y in 0..height {
        raw.extend(
            (0..stride).map(|byte| {
                (8 * byte..8 * byte + 8).fold(0, |bits, x| bits << 1 | u8::from(x < width && is_white(x, y)))
            }),
        );
    }
    raw.extend((stride..stride.next_multiple_of(4)).map(|_| 0));
    crate::container(b"Playdate IMG", &[COMPRESSED, raw.len() as u32, width.into(), height.into(), 0], &raw)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Read;

    fn raw(image: &[u8]) -> Vec<u8> {
        let mut raw = Vec::new();
        flate2::read::ZlibDecoder::new(&image[32..]).read_to_end(&mut raw).unwrap();
        assert_eq!(image[16..20], (raw.len() as u32).to_le_bytes());
        raw
    }

    #[test]
    fn launcher_images_have_the_sizes_that_the_sdk_gives_them() {
        assert_eq!(raw(&encode(350, 155, |_, _| true).unwrap()).len(), 6836);
        assert_eq!(raw(&encode(400, 240, |_, _| true).unwrap()).len(), 12018);
    }

    #[test]
    fn the_leftmost_pixel_is_the_high_bit() {
        assert_eq!(raw(&encode(10, 1, |x, _| x == 0 || x == 9).unwrap())[16..], [0x80, 0x40, 0, 0]);
    }
}
