//! The hands and eyes: works a build's controls and clock, and shows what its screen would.

use crate::StandIn;
use anyhow::Result;
use bonfire_core::num::Angle;
use bonfire_core::sound::{RATE, Synth};
use bonfire_playdate::{Buttons, Controls, Event, Game, HEIGHT, MENU_ITEMS, WIDTH, make_sound, visible};
use std::path::Path;

const INIT: u32 = 0;
/// Samples that the audio task asks for at a time.
pub const SOUND_BUFFER: usize = 256;

/// The bits on the screen, row by row.
pub type ScreenBits = [[u8; WIDTH / 8]; HEIGHT];

/// One build of the game, joined to a stand-in system.
pub trait Build {
    /// That system.
    fn system(&mut self) -> &mut StandIn;
    /// Sends a system event.
    fn event(&mut self, code: u32) -> Result<()>;
    /// Runs one update, and says whether the game wants the screen refreshed.
    fn update(&mut self) -> Result<bool>;
    /// Runs the audio callback, and says whether it filled `out`.
    fn sound(&mut self, out: &mut [i16; SOUND_BUFFER]) -> Result<bool>;
}

/// The game crate linked straight in, with no C between.
pub struct Linked {
    game: Box<Game>,
    synth: Synth,
    system: StandIn,
}

impl Linked {
    /// Joins a new game to `system`.
    pub fn new(mut system: StandIn) -> Self {
        system.menu = MENU_ITEMS.map(|key| (key.name.into(), 0)).into();
        Self { game: Box::default(), synth: Synth::new(0), system }
    }

    /// The game, for tests that look inside.
    pub fn game(&self) -> &Game {
        &self.game
    }
}

impl Build for Linked {
    fn system(&mut self) -> &mut StandIn {
        &mut self.system
    }

    fn event(&mut self, code: u32) -> Result<()> {
        match Event::from_code(code) {
            Some(event) => self.game.handle(event, &mut self.system),
            None if code == INIT => self.game.launch(&mut self.system),
            None => {}
        }
        Ok(())
    }

    fn update(&mut self) -> Result<bool> {
        Ok(self.game.update(&mut self.system))
    }

    fn sound(&mut self, out: &mut [i16; SOUND_BUFFER]) -> Result<bool> {
        Ok(make_sound(&mut self.synth, &self.system.mailbox, out))
    }
}

/// A running game.
pub struct Rig<B> {
    /// The build that runs.
    pub build: B,
    /// What the screen shows: of each frame, only the rows that were marked.
    pub screen: Box<ScreenBits>,
    /// Rows sent by the last update.
    pub rows_sent: usize,
    /// Those of them that the screen already showed.
    pub rows_wasted: usize,
    /// All that the speaker has played.
    pub played: Vec<i16>,
    /// Thousandths of a sample that it is owed.
    sound_owed: u64,
}

impl<B: Build> Rig<B> {
    /// Launches the game.
    pub fn launch(mut build: B) -> Result<Self> {
        build.event(INIT)?;
        Ok(Self {
            build,
            screen: Box::new([[0; _]; _]),
            rows_sent: 0,
            rows_wasted: 0,
            played: Vec::new(),
            sound_owed: 0,
        })
    }

    /// The system under the game.
    pub fn system(&mut self) -> &mut StandIn {
        self.build.system()
    }

    /// Waits for the next update at the rate that the game asked for, and runs it with these controls.
    pub fn frame(&mut self, held: Buttons, crank: Angle) -> Result<()> {
        let system = self.system();
        let before = system.controls.held.0;
        system.controls =
            Controls { held, pushed: Buttons(held.0 & !before), released: Buttons(before & !held.0), crank };
        system.is_crank_docked &= crank == Angle::ZERO;
        let frame_ms = 1000 / u64::from(system.refresh_rate);
        system.pass(frame_ms);

        (self.rows_sent, self.rows_wasted) = (0, 0);
        if self.build.update()? {
            let system = self.build.system();
            for y in (0..HEIGHT).filter(|&y| system.marked[y]) {
                self.rows_sent += 1;
                self.rows_wasted += usize::from(self.screen[y] == visible(&system.frame[y]));
                self.screen[y].copy_from_slice(visible(&system.frame[y]));
            }
            system.marked.fill(false);
        }
        self.listen(frame_ms)
    }

    /// Runs the audio task for `ms`, with no update.
    pub fn listen(&mut self, ms: u64) -> Result<()> {
        self.sound_owed += ms * u64::from(RATE);
        while let Some(left) = self.sound_owed.checked_sub(1000 * SOUND_BUFFER as u64) {
            let mut samples = [0; SOUND_BUFFER];
            let is_audible = self.build.sound(&mut samples)?;
            self.played.extend(if is_audible { samples } else { [0; SOUND_BUFFER] });
            self.sound_owed = left;
        }
        Ok(())
    }

    /// Runs updates with no input until `ms` have passed.
    pub fn wait(&mut self, ms: u64) -> Result<()> {
        let end = self.system().clock_ms + ms;
        while self.system().clock_ms < end {
            self.frame(Buttons::NONE, Angle::ZERO)?;
        }
        Ok(())
    }

    /// Presses and releases each button in turn.
    pub fn tap(&mut self, buttons: &[Buttons]) -> Result<()> {
        buttons.iter().flat_map(|&button| [button, Buttons::NONE]).try_for_each(|held| self.frame(held, Angle::ZERO))
    }

    /// Lets `ms` pass with the device awake, as one slow frame.
    pub fn skip(&mut self, ms: u64) -> Result<()> {
        self.system().pass(ms);
        self.frame(Buttons::NONE, Angle::ZERO)
    }

    /// Locks the device for `ms`.
    pub fn sleep(&mut self, ms: u64) -> Result<()> {
        self.interrupt(Event::Lock, Event::Unlock, |system| system.clock_ms += ms)
    }

    /// Opens the system menu, makes a change and closes it.
    pub fn system_menu(&mut self, change: impl FnOnce(&mut StandIn)) -> Result<()> {
        self.interrupt(Event::Pause, Event::Resume, change)
    }

    fn interrupt(&mut self, leave: Event, back: Event, meanwhile: impl FnOnce(&mut StandIn)) -> Result<()> {
        self.build.event(leave as u32)?;
        meanwhile(self.system());
        // The system draws over the buffer and the screen.
        self.screen.as_flattened_mut().fill(0x5A);
        self.build.system().frame.as_flattened_mut().fill([0x5A; 4]);
        self.build.event(back as u32)
    }

    /// Whether every row that changed has been sent.
    pub fn shows_its_frame(&mut self) -> bool {
        (0..HEIGHT).all(|y| self.screen[y] == visible(&self.build.system().frame[y]))
    }

    /// Saves the screen.
    pub fn save_png(&self, path: &Path) -> Result<()> {
        let mut encoder = png::Encoder::new(std::fs::File::create(path)?, WIDTH as u32, HEIGHT as u32);
        encoder.set_depth(png::BitDepth::One);
        Ok(encoder.write_header()?.write_image_data(self.screen.as_flattened())?)
    }
}
