//! Scripts and hosts, through the public API.

mod accessibility;
mod arbitrary;
mod grants;
mod hosting;
mod incremental;
mod kit;
mod limits;
mod luau;
mod modules;
mod painting;
mod reload;
mod support;
mod work;
