--!strict
local kit = require("@lanai/kit")
local markdown = require("@lanai/markdown")

local function equal(got: unknown, wanted: unknown)
	if got ~= wanted then
		error(`got {got}, not {wanted}`, 2)
	end
end

local function shown(text: string): string
	return table.concat(mount(kit.markdown { text = text }):texts(), "|")
end

local function spell(element: any): string
	if type(element) == "string" then
		return element
	end
	local parts = { `{element.kind} {element.url} {element.level} {element.start} {element.checked}` }
	for _, part in ipairs(element) do
		table.insert(parts, spell(part))
	end
	return `({table.concat(parts, ",")})`
end

test("each kind of block shows its text", function()
	equal(shown("# Title\n\nSome *soft*\n**bold** `code`\n\n> Quote\n\n```lua\nx = 1\n```"), "Title|Some soft bold code|Quote|x = 1")
	equal(shown("3. Three\n4. Four\n   - Inner\n\n---\n- [x] Done"), "3.|Three|4.|Four|•|Inner|☑|Done")
end)

test("a table's cells line up", function()
	local screen = mount(kit.markdown { text = "| Name | Size |\n|---|--:|\n| A long name | 7 |" })
	local size, seven = assert(screen:find("Size")), assert(screen:find("7"))
	equal(seven.x + seven.w, size.x + size.w)
	assert(seven.y > size.y and size.x > assert(screen:find("A long name")).w)
end)

test("HTML stays text", function()
	equal(shown("<script>\nalert(1)\n</script>\n\nA <b>tag</b>"), "<script>\nalert(1)\n</script>|A <b>tag</b>")
end)

test("a byte order mark and CRLF change nothing", function()
	local text = "# Title\n\n```\na\nb\n```\n\n- one\n  two\n"
	equal(shown("\u{feff}" .. string.gsub(text, "\n", "\r\n")), shown(text))
end)

test("a link is followed by pointer and by keyboard", function()
	local followed = {}
	local screen = mount(kit.markdown { text = "[Home](page:home) <me@example.org>", on_link = function(url)
		table.insert(followed, url)
	end })
	screen:press("Tab")
	screen:press("Tab")
	screen:press("Enter")
	screen:click({ x = 10, y = 10 })
	equal(table.concat(followed, " "), "mailto:me@example.org page:home")
end)

test("a heading has its role and level", function()
	local heading = mount(kit.markdown { text = "## Title" }):describe("Title")
	equal(`{heading.role} {heading.level}`, "heading 2")
end)

test("blocks are selected and copied together", function()
	local screen = mount(kit.markdown { text = "One\n\nTwo" })
	screen:drag({ x = 0, y = 10 }, { x = 200, y = assert(screen:find("Two")).y + 10 })
	screen:press("Ctrl+C")
	assert(string.find(screen:clipboard() or "", "^One\n+Two$"), screen:clipboard())
end)

test("an image comes only from the script's folder, and otherwise its description shows", function()
	equal(shown("![A box](images/box.svg)"), "")
	for _, url in { "../kit/images/box.svg", "%2e%2e/kit/images/box.svg", "/images/box.svg", "file:images/box.svg", "absent.png" } do
		equal(shown(`![A box]({url})`), "A box")
	end
end)

test("text that is nested too deeply shows as it was written", function()
	local text = string.rep("> ", 100) .. "deep"
	equal(shown(text), text)
	equal(shown(string.rep("> ", 30) .. "deep"), "deep")
end)

test("a live document grows, shrinks and changes", function()
	local text = ui.state("")
	local screen = mount(kit.markdown { text = text })
	for _, count in { 1, 31, 32, 33, 70, 64, 2, 0, 40 } do
		local lines = {}
		for n = 1, count do
			lines[n] = `Line {n}`
		end
		text(table.concat(lines, "\n\n"))
		equal(table.concat(screen:texts(), "\n\n"), text())
	end
end)

test("a document that arrives a piece at a time parses as it does whole", function()
	local pieces = {
		"\n", "\n", "\n\n", "\n\n", "\r\n", "\r", " ", "    ", "\t", "word", "é", "# ", "#", "- ", "-", "1", ". ", "> ", "```", "~~~",
		"---", "===", "*", "|a|b|\n", "|-|-|", "[x]", "[X]: url", ' "title', '"', "<div>", "<!--", "-->", "[ ] ", "\255",
	}
	math.randomseed(14)
	for _ = 1, 150 do
		local parse, text, blocks = markdown.parser(), "", {} :: { markdown.Element }
		for _ = 1, 30 do
			text ..= pieces[math.random(#pieces)]
			local fresh, kept = parse(text)
			for index = kept + 1, math.max(#blocks, kept + #fresh) do
				blocks[index] = fresh[index - kept]
			end
			assert(spell(blocks) == spell((markdown.parser()(text))), string.format("%q", text))
		end
	end
end)

test("a table or a line that is too long to lay out is broken, and reaches no limit", function()
	for _, text in { "a|b\n-|-\n" .. string.rep("1|2\n", 10_000), string.rep("a line of a log\n", 20_000), string.rep("x", 300_000) } do
		local blocks = markdown.parser()(text) :: any
		equal(blocks[1].kind, "paragraph")
		for _, line in string.split(blocks[1][1], "\n") do
			assert(#line < 70_000)
		end
	end
	equal(markdown.parser()("Title\n-----\n" .. string.rep("- item\n", 9100))[1].kind, "heading")
end)
