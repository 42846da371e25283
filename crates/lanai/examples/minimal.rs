//! A minimal host: it grants a function and a live value, clicks a button, and saves a frame.
//!
//! `cargo run -p lanai --example minimal` writes `minimal.png`.

use lanai::testing::Screen;
use lanai::{Data, Ui};

const SCRIPT: &str = r#"
    local host = require("@host")
    return ui.row { p = 16, gap = 12, align = "center",
        ui.text { function() return `{host.gold()} gold` end, text_size = 20, grow = 1 },
        ui.button { "Buy a lantern", primary = true, on_click = function() host.spend(12) end },
    }"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gold = Data::new(100);
    let builder = Ui::builder().size(320.0, 72.0).data("gold", &gold);
    let spend = move |price: i32| {
        gold.update(|gold| *gold -= price);
        Ok(())
    };
    let mut screen = Screen::new(builder.function("spend", spend).load("shop.luau", SCRIPT)?)?;

    screen.click("Buy a lantern")?;
    Ok(std::fs::write("minimal.png", screen.ui().to_pixmap(2.0)?.to_png())?)
}
