-- expect: error on_scroll of the scroll 'page' is in a loop
ui.scroll_to("page", { y = 1 })
return ui.scroll { id = "page", on_scroll = function(_, y) ui.scroll_to("page", { y = y + 1 }) end, ui.row { h = 9000 } }
