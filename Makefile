# `make help` lists the targets.

DEVICE      := playdate/device
DEVICE_OUT  := target/device
ELF         := $(DEVICE_OUT)/thumbv7em-playdate/release/bonfire-device
PDX         := target/Bonfire.pdx
RIG         := --package bonfire-rig --features bundle

ifeq ($(OS),Windows_NT)
LIBRARY := $(DEVICE_OUT)/release/pdex.dll
else ifeq ($(shell uname),Darwin)
LIBRARY := $(DEVICE_OUT)/release/libpdex.dylib
else
LIBRARY := $(DEVICE_OUT)/release/libpdex.so
endif

DEVICE_ARGS := --locked --manifest-path $(DEVICE)/Cargo.toml --target-dir $(DEVICE_OUT)

# $(call for_arm,SUBCOMMAND[,PROFILE]) and $(call for_simulator,SUBCOMMAND) run cargo on the device crate.
for_arm = tools/device-cargo $(1) $(DEVICE_ARGS) --profile $(or $(2),release) --bin bonfire-device
for_simulator = RUSTC_BOOTSTRAP=crankstart,cstr_core cargo $(1) $(DEVICE_ARGS) --release --lib

.PHONY: help run test approve format lint bench pictures dist pdx sim sideload

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-9s %s\n", $$1, $$2 }' Makefile

run: ## Run the timer in this terminal; ARGS="50 --lit" passes arguments
	cargo run --locked --release --package bonfire-terminal -- $(ARGS)

test: pdx ## Run every test, those of the Playdate bundle included
	tools/need unicorn tmux dbus-daemon dunst Xvfb pulseaudio pacat timew
	$(call for_arm,build,checked)
	cargo test --locked --workspace --all-features

approve: ## Write the approved pictures anew, after a change to the art
	APPROVE=1 cargo test --locked --package bonfire-terminal --test it looks_as_approved

format: ## Format every crate
	cargo fmt --all $(FORMAT)
	cargo fmt --manifest-path $(DEVICE)/Cargo.toml $(FORMAT)

lint: ## Check formatting, and run clippy with warnings denied
	tools/need unicorn
	$(MAKE) format FORMAT=--check
	cargo clippy --locked --workspace --all-targets --all-features -- --deny warnings
	$(call for_simulator,clippy) -- --deny warnings
	$(call for_arm,clippy) -- --deny warnings

bench: pdx ## Print every figure of docs/performance.md beside its target (takes some minutes)
	tools/need unicorn cacafire tmux xterm Xvfb pulseaudio pacat
	cargo run --locked --release $(RIG)
	cargo bench --locked --package bonfire-terminal --bench meter

pictures: pdx ## Draw the pictures of the README and the docs, and the launcher art, afresh
	tools/need montage
	cargo build --locked --release --package bonfire-terminal
	tools/pictures target/release/bonfire assets/pictures

dist: pdx ## Write the release archive and Bonfire.pdx.zip to target/dist
	tools/need jq
	cargo build --locked --release --package bonfire-terminal
	tools/dist

pdx: ## Build target/Bonfire.pdx and its zip
	$(call for_arm,build)
	$(call for_simulator,build)
	cargo run --locked --quiet --package bonfire-pack -- $(ELF) $(LIBRARY) target

sim: pdx ## Open the bundle in the Playdate Simulator
	@tools/simulate $(PDX)

sideload: pdx ## Copy the bundle to a Playdate in data-disk mode; PLAYDATE=PATH names its mount
	@tools/sideload $(PDX) "$(PLAYDATE)"
