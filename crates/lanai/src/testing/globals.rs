//! `test`, `mount` and the screen, as Luau sees them. The session owns the VM, so these refer to it weakly.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::Duration;

use lanai_sandbox::{Result, Sandbox};
use mlua::{
    AnyUserData, FromLua, FromLuaMulti, IntoLuaMulti, Lua, LuaString, Table, UserData, UserDataMethods, Value,
};

use super::session::Session;
use super::{Description, Found, Screen, Target, failure};

const DEFAULT_SIZE: [f32; 2] = [800.0, 600.0];
/// The most bytes in a test's name.
const MAX_NAME: usize = 1024;

pub(super) fn define(sandbox: &Sandbox, session: &Rc<Session>) -> Result<()> {
    let weak = Rc::downgrade(session);
    sandbox.define_function("test", move |lua, arguments: (Value, Value)| {
        match (arguments, weak.upgrade()) {
            ((Value::String(name), _), _) if name.as_bytes().len() > MAX_NAME => {
                Err(failure(format!("a test's name can have at most {MAX_NAME} bytes")).into())
            }
            ((Value::String(name), Value::Function(body)), Some(session)) => {
                session.declare(lua, &name, body)
            }
            _ => Err(failure("test takes a name and a function").into()),
        }
    })?;
    let weak = Rc::downgrade(session);
    sandbox.define_function("mount", move |lua, (content, size): (Value, Value)| {
        let session = weak.upgrade().filter(|_| content.is_function() || content.is_userdata());
        let session = session.ok_or_else(|| failure("mount takes a function that returns a node"))?;
        let screen = session.mount(content, read_size(size)?).map_err(|error| session.raise(lua, error))?;
        Ok(LuauScreen { session: weak.clone(), screen: Rc::downgrade(&screen) })
    })
}

fn finite(value: &Value) -> Option<f64> {
    value.as_number().or(value.as_integer().map(|number| number as f64)).filter(|number| number.is_finite())
}

fn read_size(given: Value) -> mlua::Result<[f32; 2]> {
    let help =
        || mlua::Error::from(failure("mount's second argument must be a size, such as { w = 400, h = 300 }"));
    let mut size = DEFAULT_SIZE;
    match given {
        Value::Nil => {}
        Value::Table(table) => table.for_each(|key: Value, value: Value| {
            let is_axis = |name: &&str, index: f64| {
                key.as_string().is_some_and(|key| key == name) || finite(&key) == Some(index)
            };
            let axis = ["w", "h"].iter().zip([1.0, 2.0]).position(|(name, index)| is_axis(name, index));
            size[axis.ok_or_else(help)?] =
                finite(&value).filter(|length| *length >= 0.0).ok_or_else(help)? as f32;
            Ok(())
        })?,
        _ => return Err(help()),
    }
    Ok(size)
}

/// A string that is no longer than a text on the screen can be, so that copying it is cheap.
struct Text(String);

impl FromLua for Text {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let (text, most) =
            (LuaString::from_lua(value, lua)?, Sandbox::of(lua).budget().limits().paragraph_size);
        match text.as_bytes().len() {
            length if length > most => {
                Err(failure(format!("the string has {length} bytes, and no text can have more than {most}"))
                    .into())
            }
            _ => Ok(Self(text.to_string_lossy())),
        }
    }
}

/// An id or a text, a point, or the middle of a box that `find` gave.
struct Aim(Target);

impl FromLua for Aim {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let help = || failure("a target is an id, a text, or a point such as { x = 10, y = 20 }").into();
        let Value::Table(table) = &value else {
            let name = lua.coerce_string(value)?.ok_or_else(help)?;
            return Text::from_lua(Value::String(name), lua).map(|Text(name)| Self(Target::Name(name)));
        };
        let field = |name| table.raw_get::<Value>(name).ok().as_ref().and_then(finite);
        let middle = |start, length| Some((field(start)? + field(length).unwrap_or(0.0) / 2.0) as f32);
        middle("x", "w").zip(middle("y", "h")).map(|(x, y)| Self([x, y].into())).ok_or_else(help)
    }
}

struct LuauScreen {
    session: Weak<Session>,
    screen: Weak<RefCell<Screen>>,
}

fn method<A: FromLuaMulti, R: IntoLuaMulti>(
    methods: &mut impl UserDataMethods<LuauScreen>,
    name: &'static str,
    act: impl Fn(&mut Screen, A, &Session, &Lua) -> Result<R> + 'static,
) {
    methods.add_function(name, move |lua, (this, arguments): (Value, mlua::MultiValue)| {
        let this = this.as_userdata().and_then(|this| AnyUserData::borrow::<LuauScreen>(this).ok());
        let this = this.ok_or_else(|| failure(format!("call it with a colon: screen:{name}(...)")))?;
        let alive = this.session.upgrade().zip(this.screen.upgrade());
        let (session, screen) =
            alive.ok_or_else(|| failure("this screen was removed when its test ended"))?;
        let busy = |_| failure("a screen cannot be used by the handlers and tasks that it is running");
        let mut screen = screen.try_borrow_mut().map_err(busy)?;
        let arguments = A::from_lua_args(arguments, 1, Some(&format!("screen:{name}")), lua)?;
        act(&mut screen, arguments, &session, lua).map_err(|error| session.raise(lua, error))
    });
}

fn found_table(lua: &Lua, Found { bounds, text, focused }: Found) -> mlua::Result<Table> {
    let table =
        lua.create_table_from([("x", bounds.x), ("y", bounds.y), ("w", bounds.w), ("h", bounds.h)])?;
    table.raw_set("text", text)?;
    table.raw_set("focused", focused)?;
    Ok(table)
}

fn description_table(lua: &Lua, told: Description) -> mlua::Result<Table> {
    let table = lua.create_table_from([
        ("label", told.label),
        ("description", told.description),
        ("active", told.active),
    ])?;
    table.raw_set("role", told.role)?;
    match told.number {
        Some(number) => table.raw_set("value", number)?,
        None => table.raw_set("value", told.value)?,
    }
    table.raw_set("checked", told.checked)?;
    table.raw_set("selected", told.selected)?;
    table.raw_set("expanded", told.expanded)?;
    table.raw_set("level", told.level)?;
    Ok(table)
}

impl UserData for LuauScreen {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        method(methods, "texts", |screen, (), _, _| screen.texts());
        method(methods, "find", |screen, Text(target), _, lua| {
            let found = screen.find(&target)?;
            Sandbox::of(lua).enter(|lua| found.map(|found| found_table(lua, found)).transpose())
        });
        method(methods, "click", |screen, Aim(target), _, _| screen.click(target));
        method(methods, "double_click", |screen, Aim(target), _, _| screen.double_click(target));
        method(methods, "right_click", |screen, Aim(target), _, _| screen.right_click(target));
        method(methods, "pointer_down", |screen, Aim(target), _, _| screen.pointer_down(target));
        method(methods, "pointer_up", |screen, (), _, _| screen.pointer_up());
        method(methods, "key_down", |screen, Text(code), _, _| screen.key_down(&code));
        method(methods, "key_up", |screen, Text(code), _, _| screen.key_up(&code));
        method(methods, "clipboard", |screen, (), _, _| Ok(screen.clipboard()));
        method(methods, "describe", |screen, Text(target), _, lua| {
            let told = screen.describe(&target)?;
            Sandbox::of(lua).enter(|lua| description_table(lua, told))
        });
        method(methods, "resize", |screen, (w, h): (Value, Value), _, _| {
            let length = |given| finite(given).filter(|length| *length >= 0.0).map(|length| length as f32);
            let (w, h) = length(&w)
                .zip(length(&h))
                .ok_or_else(|| failure("resize takes a width and a height, from 0 up"))?;
            screen.resize(w, h)
        });
        method(methods, "hover", |screen, Aim(target), _, _| screen.hover(target));
        method(methods, "drag", |screen, (Aim(from), Aim(to)), _, _| screen.drag(from, to));
        method(methods, "type", |screen, Text(text), _, _| screen.type_text(&text));
        method(methods, "press", |screen, Text(key), _, _| screen.press(&key));
        method(methods, "scroll", |screen, (Aim(target), dy): (_, f32), _, _| screen.scroll(target, dy));
        method(methods, "advance", |screen, seconds: f64, _, _| {
            let time = Duration::try_from_secs_f64(seconds);
            screen.advance(time.map_err(|_| failure("advance takes a finite number of seconds, from 0 up"))?)
        });
        method(methods, "snapshot", |screen, Text(name), session, _| session.snapshots.check(screen, &name));
    }
}
