//! A game that has its rules in its own Lua, and its interface in Lanai. Each calls the other, and fails.

use lanai::testing::Screen;
use lanai::{ErrorKind, Limit, Limits, Ui};

pub type Result = std::result::Result<(), Box<dyn std::error::Error>>;

const RULES: &str = "
    local gold = 0
    function dig(depth)
        assert(depth < 10, 'too deep')
        gold = gold + appraise(depth)
        return gold
    end";

const INTERFACE: &str = r#"
    local host, said = require("@host"), ui.state("")
    local function dig(depth)
        return function()
            local ok, gold = pcall(host.dig, depth)
            said(if ok then `{gold} gold` else string.match(gold, "too deep"))
        end
    end
    return ui.column {
        ui.text { said },
        ui.button { "Dig", on_click = dig(3) },
        ui.button { "Delve", on_click = dig(99) },
    }"#;

pub fn play(version: &str) -> Result {
    let lua = mlua::Lua::new();
    assert_eq!(lua.globals().get::<String>("_VERSION")?, version);

    let mut limits = Limits::default();
    limits.steps = Some(10_000);
    let appraiser = lanai::sandbox::Sandbox::builder().limits(limits).build()?;
    let appraise = lua.create_function(move |_, depth: u32| {
        let stopped = appraiser.run::<()>("spin.luau", "pcall(function() while true do end end)");
        assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Limit(Limit::Steps));
        let ours: &lanai::sandbox::mlua::Lua = appraiser.lua();
        Ok(ours.load("return 7 * ...").call::<u32>(depth).unwrap())
    })?;
    lua.globals().set("appraise", appraise)?;
    lua.load(RULES).exec()?;

    let dig: mlua::Function = lua.globals().get("dig")?;
    let builder = Ui::builder()
        .function("dig", move |depth: u32| dig.call::<u32>(depth).map_err(|error| error.to_string().into()));
    let mut screen = Screen::new(builder.load("mine.luau", INTERFACE)?)?;
    for (button, said) in [("Dig", "21 gold"), ("Delve", "too deep"), ("Dig", "42 gold")] {
        screen.click(button)?;
        lua.gc_collect()?;
        assert_eq!(screen.texts()?[0], said);
    }
    Ok(())
}
