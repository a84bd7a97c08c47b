//! The sky's three ramps: their colours, and their patterns in 1 bit. A scene lists them in its `ramps!`.

pub const NIGHT: [u32; 8] = [0x070611, 0x0b0b1c, 0x10122a, 0x151a38, 0x1a2144, 0x212b54, 0x2b3966, 0x3c4c7c];
pub const NIGHT_PATTERNS: [u8; 8] = [0, 0, 0, 0, 0, 1, 2, 4];

pub const TWILIGHT: [u32; 8] = [0x0e0a1e, 0x171434, 0x211c46, 0x2d2556, 0x3a2f64, 0x50396e, 0x744876, 0x9c5c7c];
pub const TWILIGHT_PATTERNS: [u8; 8] = [0, 0, 0, 0, 0, 1, 2, 4];

pub const DAWN: [u32; 8] = [0x30244e, 0x4a3c74, 0x644878, 0x8c5682, 0xb86a7c, 0xe08c74, 0xf4b47a, 0xffdc9c];
pub const DAWN_PATTERNS: [u8; 8] = [0, 0, 0, 1, 2, 2, 4, 8];
