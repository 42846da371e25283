-- expect: GridTracks
return ui.grid { w = 3e7, columns = { "repeat(auto-fill, 0)" }, ui.row {} }
