//! Runs the shipped `pdex.bin` on Unicorn's Cortex-M7, and feeds all that it does to the cost model.

use crate::api::{self, Api, Function, Memory};
use crate::cost::{Block, Cost, Model};
use crate::{Build, SOUND_BUFFER, StandIn};
use anyhow::{Context, Result, anyhow, ensure};
use bonfire_pack::pdex::Program;
use std::ffi::{c_int, c_void};
use std::path::Path;
use unicorn_engine::unicorn_const::{Arch, HookType, MemType, Mode, Permission, uc_error};
use unicorn_engine::{RegisterARM as Register, Unicorn};

/// Where each revision of the hardware loads a game: Rev A, then Rev B.
pub const LOAD_ADDRESSES: [u32; 2] = [0x6000_0000, 0x9000_0000];

const EXTERNAL_BYTES: usize = api::MEMORY_BYTES;
/// The system's side: a `bx lr` for each function, the address that calls return to, and the tables.
const STUBS: u64 = 0x0800_0000;
const RETURN: u64 = STUBS + 0x800;
const TABLES: u64 = STUBS + 0x1000;
/// Fast memory: the stack, and the frame buffer above it.
const STACK: u64 = 0x2000_0000;
const STACK_BYTES: usize = 0x4000;
const FRAME: u64 = STACK + STACK_BYTES as u64;
const UNTOUCHED: u8 = 0xA5;

unsafe extern "C" {
    /// The one call that Unicorn's Rust binding lacks.
    fn uc_ctl(engine: *mut c_void, control: c_int, ...) -> c_int;
}
const WRITE_CPU_MODEL: c_int = 7 | 1 << 26 | 1 << 30;
const CORTEX_M7: c_int = 10;

struct Machine {
    api: Api,
    model: Model,
    spent: Cost,
    /// What had been spent when this update asked about the crank's dock, which it does once its frame is done.
    spent_on_frame_ms: Option<f64>,
    /// For each halfword of the program: the block that starts there, and all that it has cost.
    blocks: Vec<(Block, Cost)>,
    running: usize,
}

impl Machine {
    fn charge(&mut self, cost: Cost) {
        self.spent += cost;
        self.blocks[self.running].1 += cost;
    }
}

type Engine = Unicorn<'static, Option<Machine>>;

fn machine<'a>(engine: &'a mut Unicorn<'_, Option<Machine>>) -> &'a mut Machine {
    engine.get_data_mut().as_mut().expect("it is only taken out during a system call")
}

impl Memory for Unicorn<'_, Option<Machine>> {
    fn read(&self, address: usize, count: usize) -> Vec<u8> {
        self.mem_read_as_vec(address as u64, count).expect("the game passed a bad pointer")
    }

    fn write(&mut self, address: usize, bytes: &[u8]) {
        self.mem_write(address as u64, bytes).expect("the game passed a bad pointer");
    }
}

fn system_call(engine: &mut Unicorn<'_, Option<Machine>>, address: u64) -> Result<(), uc_error> {
    let function = Function::ALL[(address - STUBS) as usize / 2];
    let first = if function == Function::SetRefreshRate { Register::S0 } else { Register::R0 };
    let mut arguments = [0; 4];
    for (argument, register) in arguments.iter_mut().zip([first, Register::R1, Register::R2, Register::R3]) {
        *argument = engine.reg_read(register)? as usize;
    }
    let mut machine = engine.get_data_mut().take().expect("system calls do not nest");
    let result = machine.api.call(function, arguments, engine);
    if function == Function::IsCrankDocked {
        machine.spent_on_frame_ms = Some(machine.spent.ms());
    }
    *engine.get_data_mut() = Some(machine);
    engine.reg_write(if function == Function::Crank { Register::S0 } else { Register::R0 }, result as u32 as u64)
}

fn start_engine(machine_state: Machine, base: u64, image: &[u8]) -> Result<Engine, uc_error> {
    let mut engine = Unicorn::new_with_data(Arch::ARM, Mode::THUMB, Some(machine_state))?;
    // SAFETY: the handle is live, and this control takes one int.
    if unsafe { uc_ctl(engine.get_handle(), WRITE_CPU_MODEL, CORTEX_M7) } != 0 {
        return Err(uc_error::MODE);
    }
    engine.mem_map(base, EXTERNAL_BYTES, Permission::ALL)?;
    engine.mem_map(STUBS, 0x4000, Permission::READ | Permission::EXEC)?;
    engine.mem_map(STACK, 2 * STACK_BYTES, Permission::READ | Permission::WRITE)?;
    engine.mem_write(base, image)?;
    engine.mem_write(STACK, &[UNTOUCHED; STACK_BYTES])?;
    engine.mem_write(STUBS, &[0x70, 0x47].repeat(0x800))?;
    let tables = api::tables(TABLES as usize, 4, |function| STUBS as usize + 2 * function as usize + 1);
    engine.mem_write(TABLES, &tables.iter().flat_map(|&word| (word as u32).to_le_bytes()).collect::<Vec<_>>())?;

    engine.add_code_hook(STUBS, STUBS + 2 * Function::ALL.len() as u64 - 1, |engine, address, _| {
        system_call(engine, address).expect("these registers exist");
    })?;
    engine.add_block_hook(move |engine, address, bytes| {
        let Some(offset) = address.checked_sub(base) else { return };
        let index = offset as usize / 2;
        if machine(engine).blocks[index].0.bytes != bytes {
            machine(engine).blocks[index].0 = Block::decode(&engine.read(address as usize, bytes as usize));
        }
        let machine = machine(engine);
        machine.running = index;
        let cost = machine.model.execute(address as u32, machine.blocks[index].0);
        machine.charge(cost);
    })?;
    let accesses = HookType::MEM_READ | HookType::MEM_WRITE;
    engine.add_mem_hook(accesses, base, base + EXTERNAL_BYTES as u64, |engine, kind, address, bytes, _| {
        let machine = machine(engine);
        let access = if kind == MemType::WRITE { Model::write } else { Model::read };
        let cost = access(&mut machine.model, address as u32, bytes as u32);
        machine.charge(cost);
        true
    })?;
    Ok(engine)
}

/// The device's binary, loaded into an emulator.
pub struct Arm {
    engine: Engine,
    base: u32,
    entry: u32,
    /// The modelled time of all audio callbacks so far. It is part of what [`Arm::take_cost`] gives.
    pub sound_ms: f64,
    /// The part of the last update that went on the ring of kept views.
    pub filling_ms: f64,
}

impl Arm {
    /// Loads the bundle's `pdex.bin` at `base`, as the device's loader would.
    pub fn load(bundle: &Path, base: u32, system: StandIn) -> Result<Self> {
        let path = bundle.join("pdex.bin");
        let bytes = std::fs::read(&path).with_context(|| format!("cannot read {}: run `make pdx`", path.display()))?;
        Self::start(&Program::decode(&bytes)?, base, system)
    }

    /// Loads any build of the program.
    pub fn start(program: &Program, base: u32, system: StandIn) -> Result<Self> {
        let heap = (base + program.memory_size.next_multiple_of(8)) as usize..base as usize + EXTERNAL_BYTES;
        let machine = Machine {
            api: Api::new(system, FRAME as usize, heap),
            model: Model::default(),
            spent: Cost::default(),
            spent_on_frame_ms: None,
            blocks: vec![Default::default(); program.segment.len() / 2],
            running: 0,
        };
        let engine = start_engine(machine, base.into(), &program.loaded_at(base))
            .map_err(|error| anyhow!("cannot start the emulator: {error:?}"))?;
        Ok(Self { engine, base, entry: base + program.entry, sound_ms: 0.0, filling_ms: 0.0 })
    }

    fn call(&mut self, function: u64, arguments: &[u64]) -> Result<u32> {
        let engine = &mut self.engine;
        let mut frame = *machine(engine).api.system.frame;
        engine.write(FRAME as usize, frame.as_flattened().as_flattened());
        let mut run = || {
            for (&argument, register) in arguments.iter().zip([Register::R0, Register::R1, Register::R2, Register::R3])
            {
                engine.reg_write(register, argument)?;
            }
            engine.reg_write(Register::SP, FRAME)?;
            engine.reg_write(Register::LR, RETURN | 1)?;
            // A timeout here corrupts Unicorn's state.
            engine.emu_start(function, RETURN, 0, 0)?;
            engine.mem_read(FRAME, frame.as_flattened_mut().as_flattened_mut())?;
            engine.reg_read(Register::R0)
        };
        let result: Result<u64, uc_error> = run();
        let machine = machine(engine);
        *machine.api.system.frame = frame;
        let (offset, log) = (2 * machine.running, &machine.api.log);
        Ok(result.map_err(|error| anyhow!("{error:?} near offset {offset:#x}; the game logged {log:?}"))? as u32)
    }

    /// The modelled cost of all that ran since this was last asked.
    pub fn take_cost(&mut self) -> Cost {
        std::mem::take(&mut machine(&mut self.engine).spent)
    }

    /// The cost of each block of code, by its offset, since this was last asked.
    pub fn take_profile(&mut self) -> Vec<(u32, Cost)> {
        let blocks = (0..).step_by(2).zip(&mut machine(&mut self.engine).blocks);
        blocks.map(|(offset, (_, cost))| (offset, std::mem::take(cost))).filter(|(_, cost)| cost.ms() > 0.0).collect()
    }

    /// The deepest that the stack has been.
    pub fn stack_bytes(&self) -> usize {
        self.engine.read(STACK as usize, STACK_BYTES).iter().skip_while(|&&byte| byte == UNTOUCHED).count()
    }

    /// Code, statics and all that was ever allocated.
    pub fn memory_bytes(&mut self) -> usize {
        machine(&mut self.engine).api.heap.start - self.base as usize
    }
}

impl Build for Arm {
    fn system(&mut self) -> &mut StandIn {
        &mut machine(&mut self.engine).api.system
    }

    fn event(&mut self, code: u32) -> Result<()> {
        ensure!(self.call(self.entry.into(), &[TABLES, code.into(), 0])? == 0, "the game refused event {code}");
        Ok(())
    }

    fn update(&mut self) -> Result<bool> {
        let machine = machine(&mut self.engine);
        // The system has run since the last update, so the caches hold nothing of ours.
        machine.model = Model::default();
        let update = machine.api.update as u64;
        let has_changed = self.call(update, &[0])? != 0;
        let machine = self::machine(&mut self.engine);
        self.filling_ms = machine.spent_on_frame_ms.take().map_or(0.0, |before| machine.spent.ms() - before);
        Ok(has_changed)
    }

    fn sound(&mut self, out: &mut [i16; SOUND_BUFFER]) -> Result<bool> {
        // The buffer is taken to be in slow memory, at the top of ours.
        let (buffer, machine) = (self.base as usize + EXTERNAL_BYTES - size_of_val(out), machine(&mut self.engine));
        let (source, before) = (machine.api.source as u64, machine.spent.ms());
        let is_audible = self.call(source, &[0, buffer as u64, 0, SOUND_BUFFER as u64])? != 0;
        self.sound_ms += self::machine(&mut self.engine).spent.ms() - before;
        let bytes = self.engine.read(buffer, size_of_val(out));
        out.iter_mut().zip(bytes.as_chunks().0).for_each(|(sample, &pair)| *sample = i16::from_le_bytes(pair));
        Ok(is_audible)
    }
}
