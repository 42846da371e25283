//! Scripts and hosts, through the public API.

mod accessibility;
mod arbitrary;
mod devices;
mod grants;
mod hosting;
mod incremental;
mod kit;
mod limits;
mod luau;
mod modules;
mod navigation;
mod painting;
mod reload;
mod rest;
mod support;
mod templates;
mod work;
