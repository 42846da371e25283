//! Lanai beside stock Luau through mlua 0.12.

#[cfg(test)]
mod differential;
#[path = "../../game.rs"]
mod game;

fn main() -> game::Result {
    game::play("Luau 0.740")
}

#[test]
fn both_luas_run_in_one_program() -> game::Result {
    main()
}

#[test]
fn neither_luau_has_the_other_s_flags_or_features() -> game::Result {
    assert!(lanai::sandbox::Sandbox::new()?.run::<bool>("ours.luau", "return 1i == integer.create(1)")?);
    assert!(mlua::Lua::new().load("return 1i").exec().is_err());
    Ok(())
}
