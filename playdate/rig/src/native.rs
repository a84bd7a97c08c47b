//! Loads the Simulator's library and runs it against the stand-in.

use crate::api::{self, Api, Function, Memory};
use crate::{Build, SOUND_BUFFER, StandIn};
use anyhow::{Context, Result};
use bonfire_playdate::{BLANK_FRAME, Frame};
use std::cell::Cell;
use std::path::Path;
use std::ptr::null_mut;

thread_local! {
    /// C function pointers carry no state, so calls find their [`Api`] here.
    static RUNNING: Cell<*mut Api> = const { Cell::new(null_mut()) };
}

struct Process;

impl Memory for Process {
    fn read(&self, address: usize, count: usize) -> Vec<u8> {
        // SAFETY: the game passed this pointer, and is waiting for the call to return.
        unsafe { std::slice::from_raw_parts(address as *const u8, count) }.to_vec()
    }

    fn write(&mut self, address: usize, bytes: &[u8]) {
        // SAFETY: as above.
        unsafe { std::ptr::copy(bytes.as_ptr(), address as *mut u8, bytes.len()) }
    }
}

/// Integer arguments travel in registers, so one signature serves every function that has no floats.
extern "C" fn integers<const FUNCTION: usize>(a: usize, b: usize, c: usize, d: usize) -> usize {
    // SAFETY: `Native::enter` set it, and the library only runs inside that.
    let api = unsafe { &mut *RUNNING.get() };
    api.call(Function::ALL[FUNCTION], [a, b, c, d], &mut Process)
}

extern "C" fn crank() -> f32 {
    f32::from_bits(integers::<{ Function::Crank as usize }>(0, 0, 0, 0) as u32)
}

extern "C" fn set_refresh_rate(rate: f32) {
    integers::<{ Function::SetRefreshRate as usize }>(rate.to_bits() as usize, 0, 0, 0);
}

/// The Simulator's library, loaded into this process.
pub struct Native {
    api: Api,
    tables: Vec<usize>,
    frame: Box<Frame>,
    library: libloading::Library,
    _heap: Vec<u64>,
    _copy: tempfile::NamedTempFile,
}

impl Native {
    /// Loads a private copy of the bundle's library, so that its statics start fresh.
    pub fn load(bundle: &Path, system: StandIn) -> Result<Self> {
        let path = bundle.join("pdex").with_extension(std::env::consts::DLL_EXTENSION);
        let copy = tempfile::NamedTempFile::new()?;
        std::fs::copy(&path, &copy).with_context(|| format!("cannot read {}", path.display()))?;
        // SAFETY: it is our own library, and has no initializers.
        let library = unsafe { libloading::Library::new(copy.path()) }?;

        let mut tables = vec![0; api::TABLE_WORDS];
        let contents = api::tables(tables.as_ptr() as usize, size_of::<usize>(), |function| match function {
            Function::Crank => crank as *const () as usize,
            Function::SetRefreshRate => set_refresh_rate as *const () as usize,
            _ => api::instances!(integers)[function as usize],
        });
        tables.copy_from_slice(&contents);

        let (mut heap, mut frame) = (vec![0; api::MEMORY_BYTES / size_of::<u64>()], Box::new(BLANK_FRAME));
        let free = heap.as_mut_ptr_range();
        let api = Api::new(system, frame.as_mut_ptr() as usize, free.start as usize..free.end as usize);
        Ok(Self { api, tables, frame, library, _heap: heap, _copy: copy })
    }

    fn enter<T>(&mut self, call: impl FnOnce() -> T) -> T {
        *self.frame = *self.api.system.frame;
        self.api.frame_address = self.frame.as_mut_ptr() as usize;
        RUNNING.set(&raw mut self.api);
        let result = call();
        *self.api.system.frame = *self.frame;
        result
    }
}

impl Build for Native {
    fn system(&mut self) -> &mut StandIn {
        &mut self.api.system
    }

    fn event(&mut self, code: u32) -> Result<()> {
        type Handler = extern "C" fn(*const usize, u32, u32) -> i32;
        // SAFETY: that is the SDK's signature for this symbol.
        let handler = *unsafe { self.library.get::<Handler>("eventHandlerShim") }?;
        let tables = self.tables.as_ptr();
        anyhow::ensure!(self.enter(|| handler(tables, code, 0)) == 0, "the game refused event {code}");
        Ok(())
    }

    fn update(&mut self) -> Result<bool> {
        // SAFETY: the game passed this to `setUpdateCallback`; null becomes `None`.
        let update = unsafe { std::mem::transmute::<usize, Option<extern "C" fn(usize) -> i32>>(self.api.update) };
        let update = update.context("the game set no update callback")?;
        Ok(self.enter(|| update(0)) != 0)
    }

    fn sound(&mut self, out: &mut [i16; SOUND_BUFFER]) -> Result<bool> {
        type Source = extern "C" fn(usize, *mut i16, *mut i16, i32) -> i32;
        // SAFETY: the game passed this to `addSource`; null becomes `None`.
        let source = unsafe { std::mem::transmute::<usize, Option<Source>>(self.api.source) };
        Ok(source.context("the game added no source of sound")?(0, out.as_mut_ptr(), null_mut(), SOUND_BUFFER as i32)
            != 0)
    }
}
