//! The GPU draws what the CPU painter does. These need a Vulkan, Metal or DirectX driver, such as lavapipe.

mod examples;
mod frames;
mod scenes;
mod support;
mod targets;
mod textures;
