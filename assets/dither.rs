// How white each level of each shared ramp is in 1 bit, in sixteenths.
// There are few patterns (0, 1, 2, 4, 8, 12, 16), so that shapes read as shapes and not as grain.
// A flame is a white edge, a grey band and a white heart, so that its tongues stand out against any pattern.
// Coals are embers under flames, where they must not vie with them.
// A flare barely differs from the fire: a pattern that changed over a whole surface would flash.
[
    (Night,      [0, 0, 16, 0, 16, 16, 16, 16]),
    (Flame,      [0, 0, 1, 16, 8, 8, 16, 16]),
    (Ember,      [0, 0, 1, 4, 8, 12, 16, 16]),
    (Coals,      [0, 0, 1, 2, 4, 4, 8, 8]),
    (Smoke,      [0, 0, 1, 1, 4, 8, 8, 16]),
    (Gold,       [0, 2, 4, 16, 16, 16, 16, 16]),
    (Text,       [0, 2, 4, 16, 16, 16, 16, 16]),
    (MoonFloor,  [0, 0, 0, 0, 1, 1, 1, 1]),
    (DuskFloor,  [0, 0, 0, 0, 1, 1, 1, 1]),
    (Floor,      [0, 0, 0, 1, 1, 2, 2, 2]),
    (FlareFloor, [0, 0, 0, 1, 1, 2, 2, 2]),
    (MoonAsh,    [0, 0, 1, 2, 2, 4, 4, 8]),
    (DuskAsh,    [0, 0, 1, 2, 2, 4, 4, 8]),
    (Ash,        [0, 0, 0, 2, 4, 8, 8, 12]),
    (FlareAsh,   [0, 0, 0, 4, 4, 8, 8, 12]),
    (MoonBone,   [0, 0, 1, 2, 4, 8, 12, 16]),
    (DuskBone,   [0, 0, 1, 4, 4, 8, 12, 16]),
    (Bone,       [0, 0, 1, 8, 8, 12, 16, 16]),
    (FlareBone,  [0, 0, 1, 8, 8, 12, 16, 16]),
    (MoonIron,   [0, 0, 0, 0, 4, 8, 12, 16]),
    (Iron,       [0, 0, 0, 0, 4, 4, 12, 16]),
    (HotIron,    [0, 0, 0, 0, 0, 4, 8, 16]),
]
