//! Scripts and hosts, through the public API.

mod accessibility;
mod arbitrary;
mod devices;
mod grants;
mod host_images;
mod hosting;
mod incremental;
mod inspector;
mod kit;
mod kit_touch;
mod limits;
mod luau;
mod modules;
mod navigation;
mod painting;
mod quotas;
mod reload;
mod replay;
mod rest;
mod support;
mod talking;
mod templates;
mod work;
