-- expect: limit error
return ui.boundary(error, function(_, retry)
	retry()
	return "again"
end)
