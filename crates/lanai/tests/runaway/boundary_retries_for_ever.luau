-- expect: error cycle
return ui.boundary(error, function(_, retry)
	retry()
	return "again"
end)
