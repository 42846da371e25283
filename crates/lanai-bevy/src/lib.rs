//! Lanai scripts in a Bevy game. Add [`LanaiPlugin`] and spawn a [`Script`]. It shows over the camera, or with
//! a [`Panel`] on a texture in the world. `docs/bevy.md` is the guide.
#![forbid(unsafe_code)]

mod access;
mod files;
mod frame;
mod grants;
mod input;
mod pictures;
mod place;
mod render;
mod running;
mod script;
mod window;

use bevy::a11y::AccessibilitySystems;
use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::input::InputSystems;
use bevy::input_focus::InputFocusSystems;
use bevy::prelude::*;

pub use files::Source;
pub use input::Taken;
pub use lanai;
pub use place::{Overlay, Panel};
pub use running::{Interfaces, ScriptError};
pub use script::{NoInput, Script, SharedQuota};

/// Runs and draws each [`Script`]. Add it after Bevy's `DefaultPlugins`.
#[derive(Debug, Default)]
pub struct LanaiPlugin;

/// When the plugin does its work, for ordering your own systems.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LanaiSystems {
    /// In `PreUpdate`: scripts get input, and write their messages. [`Taken`] is up to date after it.
    Input,
    /// In `PostUpdate`: scripts are loaded, get resources and messages, and make their frames.
    Frame,
}

impl Plugin for LanaiPlugin {
    fn build(&self, app: &mut App) {
        let input = (input::feed, grants::write_messages).chain();
        let frame = (
            running::start_and_stop,
            running::reload,
            grants::read_world,
            place::locate,
            frame::make,
            running::report_errors,
            pictures::collect,
            input::follow_focus,
            window::show_caret,
            window::show_cursor,
            access::describe,
        );
        app.add_plugins((files::plugin, render::plugin))
            .init_non_send::<Interfaces>()
            .init_resource::<Taken>()
            .init_resource::<pictures::Pictures>()
            .add_message::<ScriptError>()
            .add_systems(PreUpdate, input.in_set(LanaiSystems::Input))
            .add_systems(PostUpdate, frame.chain().in_set(LanaiSystems::Frame))
            .configure_sets(PreUpdate, LanaiSystems::Input.after(InputSystems))
            .configure_sets(
                PostUpdate,
                LanaiSystems::Frame
                    .after(AssetEventSystems)
                    .after(CameraUpdateSystems)
                    .after(VisibilitySystems::VisibilityPropagate)
                    .before(InputFocusSystems::FocusChangeEvents)
                    .before(AccessibilitySystems::Update),
            );
    }
}
