//! The VM's short paths for string keys and appends give what its general paths do.

use super::*;

fn holds(source: &str) {
    for sandbox in sandboxes(limits(|it| it.memory = Some(10 * MIB))) {
        run(&sandbox, source).unwrap();
    }
}

#[test]
fn a_string_key_in_a_variable_respects_metatables_and_freezing() {
    holds(
        "
        local function get(t, key) return t[key] end
        local function set(t, key, value) t[key] = value end
        local missed = {}
        local t = setmetatable({ a = false, b = 1 }, { __index = { a = 1, b = 'inherited' }, __newindex = missed })
        for _, key in { 'b' } do
            assert(get(t, 'a') == false and get(t, key) == 1)
            set(t, key, nil)
            assert(get(t, key) == 'inherited')
            set(t, key, 2)
            assert(rawget(t, key) == nil and missed.b == 2)
            assert(not pcall(set, table.freeze({ b = 1 }), key, 2))
        end",
    );
}

#[test]
fn values_that_are_stored_by_the_short_paths_survive_collection() {
    holds(
        "
        local by_name, list = {}, {}
        for i = 1, 40000 do
            by_name['k' .. i % 1000] = { i }
            table.insert(list, { i })
            buffer.create(1000)
        end
        for i = 39001, 40000 do assert(by_name['k' .. i % 1000][1] == i) end
        for i, item in list do assert(item[1] == i) end",
    );
}

#[test]
fn appends_land_where_the_length_says_even_among_holes() {
    holds(
        "
        math.randomseed(1)
        for _ = 1, 500 do
            local size = math.random(0, 40)
            local short, general = table.create(size), table.create(size)
            for step = 1, 60 do
                if math.random(5) == 1 then
                    local at, value = math.random(40), if math.random(2) == 1 then step else nil
                    short[at], general[at] = value, value
                else
                    table.insert(short, step)
                    general[#general + 1] = step
                end
            end
            for at = 1, 110 do assert(short[at] == general[at]) end
        end",
    );
}
