//! What is compared: an expression, or statements with a `return`. Each `$` and letter is a generated value.

#[rustfmt::skip]
pub const ALL: &[&str] = &[
    // The base library
    "tonumber($a)", "tonumber($s, $i)", "tostring($a)", "tostring($n)", "rawget($t, $a)", "rawset($t, $S, $a)", "unordered(rawset(table.clone($T), $a, 1))",
    "getmetatable($a)", "math.max($n, $s)", "select($i, $a, $a)", "unpack($t)", "unpack($t, $i, $i)",
    "pcall($f, $a, $a)", "xpcall($f, $f, $a, $a)",
    // Coroutines
    "coroutine.resume(coroutine.create($f), $a, $a)", "coroutine.wrap(xpcall)($f, $f, $a)",
    "local co = coroutine.wrap(xpcall) co(function(f) return f(coroutine.yield()) end, $f, $f) return co($a, $a)",
    "local co = coroutine.create($F) coroutine.resume(co, $a) return coroutine.close(co)",
    // Strings
    "string.byte($s, $n, $n)", "string.char($n, $i)", "string.sub($s, $n, $n)", "string.sub(string.rep('xyz', 1400), $i, $n)",
    "string.rep($s, $i)", "string.upper($s)", "string.lower($s)", "string.reverse($s)", "string.split($s, $s)",
    "string.find($s, $s, $n, true)", "string.find($s, $p, $i)", "string.match($s, $p)", "string.gsub($s, $p, $r)",
    "string.gsub($s, $p, $r, $i)", "local all = {} for a, b in string.gmatch($s, $p) do table.insert(all, { a, b }) end return all",
    "string.format($m, $a, $a)", "string.format($m, $n, $s)", "`{$a} and {$n}`",
    "string.pack($l, $n, $s)", "string.pack($l, $s)", "string.packsize($l)", "string.unpack($l, $s, $i)",
    "utf8.len($s, $i, $i)", "utf8.len($s)", "utf8.codepoint($s, $i, $i)", "utf8.offset($s, $i, $i)", "utf8.offset($s, $i)",
    "utf8.char($n, $n)", "local all = {} for at, code in utf8.codes($s) do all[at] = code end return all",
    // Tables
    "table.insert($t, $a)", "table.insert($t, $i, $a)", "table.remove($t, $i)", "table.remove($t)", "table.concat($t, $s)",
    "table.concat($t, $s, $i, $i)", "table.move($t, $i, $i, $i)", "table.move($t, $i, $i, $i, $t)", "table.create($i, $a)",
    "table.find($t, $a, $i)", "table.find($t, $i)", "table.clear($t)", "table.clone($t)", "table.maxn($t)", "table.sort($t)",
    "table.sort($t, $f)", "table.foreach($t, $f)", "table.foreachi($t, $f)",
    "local t = $t for n = 1, 3 * $I do table.insert(t, n) end t[$I] = nil table.insert(t, $a) table.insert(t, 0) return t",
    "local t, sum = {}, 0 for n = 1, 100 * $I do t[n * 0.37], t['k' .. n] = n, n end for k, v in t do sum += t[k] * v end return sum",
    // Buffers
    "buffer.create($i)", "buffer.fromstring($s)", "buffer.readstring($b, $i, $i)", "buffer.writestring($b, $i, $s, $i)",
    "buffer.writestring($b, $i, $s)", "buffer.copy($b, $i, $b, $i, $i)", "buffer.fill($b, $i, $n, $i)",
    // What the sandbox wraps
    "os.date($D, $N)", "local at = $O return os.date($D, if at == nil then '0' else at)", "os.date(if $I == 1 then '!%x' else $T, 0)", "os.time(if $I == 1 then { year = 2000, month = 1, day = 1 } else $T)", "os.time({ year = 1965 + $I, month = $i, day = $i })",
    "debug.info(math.min($I, 2), 'sna')", "local function ask(level) return { debug.info(coroutine.running(), level, 'ln') } end return coroutine.wrap(ask)(math.abs($I) % 2 // 1)", "debug.info('1', 'l')",
    "debug.info($F, 'slna')", "debug.info(coroutine.create(print), $I, 'l')",
    // Operators
    "$a + $a", "$s - $n", "$a * $a", "$n / $s", "$a // $a", "$s % $a", "$a ^ $n", "-$a", "#$a", "vector.one * $s", "$s / vector.one",
    "$a == $a", "$o == $o", "$a < $a", "$s < $s", "$s <= $s", "$o <= $o", "if $s > $s then return 1 elseif not ($s >= $s) then return 2 end",
    "$a .. $a", "$n .. $n", "$s .. $n .. $s .. $n", "$s .. $o .. $n .. $s",
    "$t[$a]", "$t[$s]", "$o[$s]", "$t.a", "$o.a", "local t = $t t[$S] = $a return t", "local t, k = table.clone($T), $a t[k] = $a return unordered(t)", "local t = $t t.a = $a return t",
    "local o = $o o[$s] = 1 return o", "$o($a)", "local sum = 0 for n = $i, $i, tostring($I + 0.25) do sum += n end return sum",
    "(function(...) return { ... }, select('#', ...) end)(unpack($T))",
    // Constructors
    "$K", "unordered($W())", "local function make() return $K end make().k1 = 'changed' return make()",
    "local function make(...) return { a = 1, $a, b = $a, ... } end return make(), make($a, $a)",
    "local t = $K table.insert(t, $a) t.k0, t.new = $a, 1 return t",
    // The depth of calls
    "local function down(n) return if n > 0 then 1 + down(n - 1) else 0 end return down(if $I == 65 then 1e5 else 100)",
];
