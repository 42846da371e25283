//! What controls ask of the scene.

use lanai_scene::Content;
use lanai_scene::text::{Editor, EditorOptions};
use mlua::{ExternalResult, StackArgs};

use super::tree::place_of;
use super::{Natives, number};
use crate::kernel::getters::Getter;
use crate::node::{BYTES_PER_STEP, text_of};
use crate::place::relocate;
use crate::props::{Kind, PropId};
use crate::stage::Tier;

fn flag(args: &StackArgs, position: usize) -> bool {
    args.get(position).as_boolean() == Some(true)
}

/// The prop that an argument names.
fn prop(args: &StackArgs, position: usize) -> Option<(PropId, Kind)> {
    args.get(position).atom().and_then(PropId::from_atom).map(|prop| (prop, prop.info().kind))
}

pub(super) fn add(natives: &Natives) -> mlua::Result<()> {
    natives.add("is_state", |kernel, _, args| {
        Ok(kernel.getters.kind_of(&args.get(0))? == Some(Getter::State))
    })?;
    natives.add("mark_getter", |kernel, _, args| {
        kernel.getters.mark(&args.get(0), if flag(args, 1) { Getter::State } else { Getter::ReadOnly })
    })?;
    natives.add("check", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, node| match (prop(args, 1), stage.instance(node)) {
            (Some((prop, Kind::Control(expect))), Some(instance)) => {
                let outcome = expect.check(prop, instance.element, &args.get(2), &stage.budget);
                outcome.map_err(|error| relocate(error, || place_of(stage, node)))
            }
            _ => Ok(()),
        })
    })?;
    natives.add("present_input", |kernel, _, _| {
        let (count, is_present) = kernel.inputs.get();
        Ok(is_present.then_some(count))
    })?;
    natives.add("listener", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, node| {
            let Some((_, Kind::Handler(event, _))) = prop(args, 1) else { return Ok(Default::default()) };
            let listener = |node| Some((Some(stage.id_of(node)), stage.handler(node, event, Tier::Own)?));
            Ok(stage.lineage(node).skip(usize::from(!flag(args, 2))).find_map(listener).unwrap_or_default())
        })
    })?;
    natives.add("size", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, node| {
            Ok(<(f32, f32)>::from(stage.scene.size(node).unwrap_or_default()))
        })
    })?;
    natives.add("is_rtl", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, node| {
            Ok(stage.scene.text_style(node).is_some_and(|it| it.rtl == Some(true)))
        })
    })?;
    natives.add("content_size", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, node| {
            let bounds = stage.scene.content_box(node).unwrap_or_default();
            Ok((bounds.w, bounds.h))
        })
    })?;
    add_editing(natives)
}

fn add_editing(natives: &Natives) -> mlua::Result<()> {
    natives.add("set_text", |kernel, _, args| {
        let (given, budget) = (args.get(1), &kernel.factory.budget);
        kernel.with_node(number(args, 0), |stage, node| {
            let Some(editor) = stage.editor(node) else { return Ok(()) };
            // After a keystroke it is the editor's own text, which need not be copied.
            if given.as_bytes().unwrap_or_default() == editor.text().as_bytes() {
                return budget.charge((editor.text().len() / BYTES_PER_STEP) as u64).into_lua_err();
            }
            let text = text_of(&given, budget)?.unwrap_or_default();
            stage.edit(node, |editor| editor.set_text(text.as_str())).map(drop).into_lua_err()
        })
    })?;
    natives.add("configure_input", |kernel, _, args| {
        let placeholder = text_of(&args.get(1), &kernel.factory.budget)?.unwrap_or_default();
        let (multiline, password) = (flag(args, 2), flag(args, 3));
        kernel.with_node(number(args, 0), |stage, node| {
            let Some(old) = stage.editor(node) else { return Ok(()) };
            if (old.is_multiline(), old.is_password()) != (multiline, password) {
                let mut editor =
                    Editor::new(&kernel.fonts, &stage.budget, EditorOptions { multiline, password })
                        .into_lua_err()?;
                editor.set_text(old.text()).into_lua_err()?;
                editor.set_focused(stage.is_focused(node)).into_lua_err()?;
                stage.scene.set_content(node, Content::Editor(Box::new(editor))).into_lua_err()?;
            }
            stage.edit(node, |editor| editor.set_placeholder(placeholder.as_str())).map(drop).into_lua_err()
        })
    })
}
