//! Tables and strings still work when a script makes every hash the same.

use super::*;

/// Strings of 44 bytes. Luau's hash takes in 12 at a time, and the second 12 undo the first.
const COLLIDE: &str = "
    local function collide(i)
        local a, b, h = i, 0, 44
        a = (bit32.bxor(a, h) - bit32.rrotate(h, 14)) % 2^32
        b = (bit32.bxor(b, a) - bit32.rrotate(a, 11)) % 2^32
        h = (bit32.bxor(h, b) - bit32.rrotate(b, 25)) % 2^32
        return string.pack('<I4I4I4I4I4I4c20', i, 0, 0, -a % 2^32, -b % 2^32, -h % 2^32, '')
    end";

#[test]
fn colliding_keys_survive_rehashing_and_collection() {
    let source = "
        local t = {}
        for i = 1, 3000 do
            local key = collide(i)
            if i % 2 == 0 then t[key] = i end
        end
        for i = 1, 20000 do t[i + 0.5], t[20001 - i] = i, i end
        for _ = 1, 5 do buffer.create(4e6) end
        local count = 0
        for _ in t do count += 1 end
        assert(count == 41500 and #t == 20000)
        for i = 1, 3000 do assert(t[collide(i)] == (i % 2 == 0 and i or nil)) end
        for i = 1, 20000 do assert(t[i + 0.5] == i) end";
    for sandbox in sandboxes(limits(|it| it.memory = Some(10 * MIB))) {
        run(&sandbox, &format!("{COLLIDE} {source}")).unwrap();
    }
}

#[test]
fn the_same_keys_come_in_the_same_order() {
    let source = "
        local t, keys = {}, {}
        for i = 1, 10000 do t['k' .. i], t[i * 0.3] = true, true end
        for key in t do table.insert(keys, key) end
        return table.concat(keys, ' ')";
    let order = || Sandbox::new().unwrap().run::<String>("test.luau", source).unwrap();
    assert_eq!(order(), order());
}

#[test]
fn weak_tables_are_still_weak() {
    let source = "
        local weak = setmetatable({ {} }, { __index = {}, __mode = 'kv', __len = rawlen, name = 'cache' })
        for _ = 1, 5 do buffer.create(4e6) end
        assert(weak[1] == nil)";
    for sandbox in sandboxes(limits(|it| it.memory = Some(10 * MIB))) {
        run(&sandbox, source).unwrap();
    }
}
