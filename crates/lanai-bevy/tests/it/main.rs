//! Real Bevy apps with no window system. Those that look at pixels need a GPU, or lavapipe.

mod access;
mod assets;
mod drawing;
mod grants;
mod harness;
mod keys;
mod manual;
mod pointer;
mod salvage;

#[path = "../../examples/salvage/art.rs"]
mod art;
#[path = "../../examples/salvage/game.rs"]
mod game;
#[path = "../../examples/salvage/scripts.rs"]
mod scripts;
