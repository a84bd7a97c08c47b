//! The entry points that the system calls. They pass everything on to [`Game`].

use crate::api::Api;
use bonfire_playdate::{Event, Game};
use core::ffi::{c_int, c_void};
use crankstart_sys::{LCDSprite, PDRect, PlaydateAPI};

const INIT: u32 = 0;

// Far too large for the stack, so it is built at compile time.
static mut GAME: Game = Game::new();
static mut API: Option<Api> = None;

fn with_game<T: Default>(run: impl FnOnce(&mut Game, &mut Api) -> T) -> T {
    let (game, api) = (&raw mut GAME, &raw mut API);
    // SAFETY: the system sends events and updates from one task, never one inside another.
    let (game, api) = unsafe { (&mut *game, &mut *api) };
    api.as_mut().map(|api| run(game, api)).unwrap_or_default()
}

extern "C" fn update(_: *mut c_void) -> c_int {
    with_game(|game, api| game.update(api)).into()
}

// crankstart insists on sprite callbacks. Bonfire has no sprites.
extern "C" fn update_sprite(_: *mut LCDSprite) {}
extern "C" fn draw_sprite(_: *mut LCDSprite, _: PDRect, _: PDRect) {}

/// `event` is an integer because newer systems send values that crankstart's enum lacks.
///
/// # Safety
/// `playdate` must be the system's table of functions.
#[unsafe(no_mangle)]
unsafe extern "C" fn eventHandler(playdate: *mut PlaydateAPI, event: u32, _: u32) -> c_int {
    if event == INIT {
        let started = crankstart::Playdate::new(playdate, update_sprite, draw_sprite)
            .and_then(|_| crankstart::system::System::get().set_update_callback(Some(update)));
        if started.is_err() {
            return 1;
        }
        // SAFETY: the table is the system's, and no update has run yet.
        unsafe { API = Some(Api::new(playdate)) };
        with_game(|game, api| game.launch(api));
    } else if let Some(event) = Event::from_code(event) {
        with_game(|game, api| game.handle(event, api));
    }
    0
}

/// The name under which the Simulator looks for [`eventHandler`].
///
/// # Safety
/// As for [`eventHandler`].
#[unsafe(no_mangle)]
unsafe extern "C" fn eventHandlerShim(playdate: *mut PlaydateAPI, event: u32, argument: u32) -> c_int {
    // SAFETY: passed on from the caller.
    unsafe { eventHandler(playdate, event, argument) }
}
