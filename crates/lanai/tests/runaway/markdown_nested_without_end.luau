-- expect: ok
local parse, count = require("@lanai/markdown").parser(), 0
for _, opening in { "> ", "- ", "*a **b ", "[", "![a" } do
	count += #parse(string.rep(opening, 20_000) .. string.rep("\n", 20_000))
end
return ui.text { count }
