-- expect: error
local pattern = string.rep("a?", 190)
local text = string.rep("a", 190)
local function down()
	return (string.gsub(text, pattern, down))
end
return down()
