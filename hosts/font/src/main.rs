//! Lanai with none of its fonts.

use lanai::testing::Screen;
use lanai::{Fonts, Ui};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const SCRIPT: &str = "return ui.column {
    ui.text { 'Plain' },
    ui.text { 'Code', font = 'monospace' },
    ui.text { 'One ', ui.span { 'and another', weight = 700 }, max_lines = 1, w = 40 },
    ui.input { id = 'Name', label = 'Name' },
}";

/// Edits the input, paints, and gives the SVG.
fn draw(fonts: Fonts) -> Result<String> {
    let mut screen = Screen::new(Ui::builder().fonts(fonts).load("main.luau", SCRIPT)?)?;
    screen.click("Name")?;
    screen.type_text("Adam")?;
    ["Home", "Right", "End", "Backspace"].into_iter().try_for_each(|key| screen.press(key))?;
    screen.ui().to_pixmap(1.0)?;
    Ok(screen.ui().to_svg(1.0)?)
}

fn with_own_font() -> Result<String> {
    let fonts = Fonts::embedded();
    fonts.add(damascene_fonts_inter::INTER_VARIABLE.to_vec())?;
    draw(fonts)
}

fn main() -> Result {
    println!("{}", with_own_font()?);
    Ok(())
}

#[test]
fn the_hosts_first_font_is_the_default() -> Result {
    let svg = with_own_font()?;
    for text in ["Inter", ">Plain<", ">Code<", ">Ada<"] {
        assert!(svg.contains(text), "no {text} in {svg}");
    }
    Ok(())
}

#[test]
fn with_no_font_at_all_a_script_runs_and_its_text_is_not_drawn() -> Result {
    assert!(!draw(Fonts::embedded())?.contains("<text"));
    Ok(())
}

#[test]
fn the_program_holds_none_of_lanais_fonts() -> Result {
    let program = std::fs::read(std::env::current_exe()?)?;
    // A font spells its name in UTF-16.
    let has = |name: &str| {
        let name: Vec<_> = name.encode_utf16().flat_map(u16::to_be_bytes).collect();
        program.windows(name.len()).any(|bytes| bytes[1] == name[1] && bytes == name)
    };
    assert_eq!((has("Inter Variable"), has("DejaVu")), (true, false));
    Ok(())
}
