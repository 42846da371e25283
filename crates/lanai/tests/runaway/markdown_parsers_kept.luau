-- expect: Memory
local markdown, text, kept = require("@lanai/markdown"), string.rep("a", 1_000_000) .. "\n\nb", {}
while true do
	table.insert(kept, markdown.parser())
	kept[#kept](text)
end
