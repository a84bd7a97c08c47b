//! What can be chosen about a scene, besides which it is.

use crate::settings::Choice;
use strum::{VariantArray, VariantNames};

/// How the campfire's logs are stacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Stack {
    Teepee,
    Cabin,
    Pyramid,
}

impl Choice for Stack {}

/// The tree that they are from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Species {
    Oak,
    Pine,
    Birch,
    Cherry,
}

impl Choice for Species {}

crate::settings! {
    /// The settings that scenes read.
    pub struct SceneOptions {
        /// How the campfire's logs are stacked.
        STACK "Log stack" stack: Stack = Stack::Teepee;
        /// What they are.
        WOOD "Wood" wood: Species = Species::Oak;
        /// No flicker, and light that rises slowly.
        REDUCE_FLASHING "Reduce flashing" reduce_flashing: bool = false;
    }
}
