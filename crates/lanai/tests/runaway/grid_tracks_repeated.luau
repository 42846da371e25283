-- expect: GridTracks
return ui.grid { columns = { "repeat(4000000000, 1fr 1fr)" } }
