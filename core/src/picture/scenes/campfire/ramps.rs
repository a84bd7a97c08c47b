//! The colours of stone and of each wood, and their patterns in 1 bit.

ramps! {
    own {
        STONE =
            [0x0c0810, 0x1a1422, 0x282034, 0x3c3248, 0x5a4a58, 0x8a6c64, 0xc49a72, 0xd8ac7a],
            [0, 0, 0, 2, 4, 8, 16, 16];
        HEARTWOOD =
            [0x10080f, 0x24141a, 0x3a2220, 0x684030, 0x8c5c3a, 0xb07e4a, 0xd2a060, 0xecc27c],
            [0, 0, 0, 8, 12, 16, 16, 16];
        OAK =
            [0x0c060a, 0x1c1016, 0x2c1a1e, 0x402824, 0x56382c, 0x704a34, 0x92643c, 0xba864c],
            [0, 0, 0, 0, 4, 8, 8, 12];
        PINE =
            [0x0c060a, 0x1e0e14, 0x32181c, 0x4c2420, 0x6c3424, 0x8e4828, 0xb4642e, 0xda8c3e],
            [0, 0, 0, 0, 4, 8, 8, 12];
        BIRCH =
            [0x10080f, 0x24141e, 0x463a46, 0x8a7874, 0xc4b09c, 0xd8c4a8, 0xf0e0c0, 0xfcf0d4],
            [0, 0, 4, 8, 12, 12, 16, 16];
        CHERRY =
            [0x0c050a, 0x1c0a16, 0x2e101e, 0x461a26, 0x62262c, 0x823634, 0xa64e3e, 0xcc7450],
            [0, 0, 0, 0, 4, 8, 8, 12];
    }
}
