-- expect: Steps
return ui.boundary(function()
	return ui.text { function() while true do end end }
end, function() return "caught" end)
