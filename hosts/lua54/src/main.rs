//! Lanai beside Lua 5.4 through mlua 0.11.

#[path = "../../game.rs"]
mod game;

fn main() -> game::Result {
    game::play("Lua 5.4")
}

#[test]
fn both_luas_run_in_one_program() -> game::Result {
    main()
}
