//! What is heard, and how loud.

use crate::settings::Count;

/// In percent.
pub type Volume = Count<0, 100, 10>;

crate::settings! {
    /// The settings of the sound.
    pub struct SoundSettings {
        /// Whether there is any.
        SOUND "Sound" sound: bool = true;
        /// How loud it is.
        VOLUME "Volume" volume: Volume = Count::new(70);
        /// Whether the fire is heard.
        AMBIENCE "Fire sounds" ambience: bool = true;
        /// Whether the chimes are.
        CHIMES "Chimes" chimes: bool = true;
    }
}

impl SoundSettings {
    /// The volume in percent: 0 when the sound is off.
    pub fn loudness(&self) -> u8 {
        if self.sound { self.volume.get() } else { 0 }
    }
}
