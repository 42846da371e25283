--!strict
return ui.text { "Hello" }
