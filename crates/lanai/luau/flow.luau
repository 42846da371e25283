--!strict
-- Parts of the tree that are rebuilt as state changes: branches, rows and error boundaries.

local effect = require("./effect")
local graph = require("./graph")
local keyed = require("./keyed")
local mount = require("./mount")
local native = require("./native")
local runtime = require("./runtime")
local scope = require("./scope")

local flow = {}
local current = scope.current

-- Mounts what one builder makes, and starts again each time `choose` gives another choice.
local function switch(parent: native.Id, choose: () -> any, fill: (choice: any, branch: mount.Built) -> ())
	local branch: mount.Built?, chosen: any
	scope.cleanup(function()
		if branch then
			scope.dispose(branch)
		end
	end)
	effect.queued(function()
		local choice = choose()
		if branch and choice == chosen then
			return
		elseif branch then
			mount.remove(branch)
		end
		local fresh: mount.Built = scope.new(current.owner) :: any
		branch, chosen = fresh, choice
		fill(choice, fresh)
	end, current.context)
end

function flow.show(when: any, build: () -> any, otherwise: (() -> any)?): any
	scope.expect_function(build, "ui.show's second argument")
	if otherwise ~= nil then
		scope.expect_function(otherwise, "ui.show's third argument")
	end
	local function choose(): boolean
		return not not (if type(when) == "function" then (when :: any)() else when)
	end
	return native.region(function(id: native.Id)
		switch(id, choose, function(shown: boolean, branch: mount.Built)
			if shown or otherwise then
				mount.build(branch, id, nil, if shown then build else otherwise)
			end
		end)
	end)
end

function flow.each(items: any, key: any, build: any): any
	if type(items) ~= "table" then
		scope.expect_function(items, "ui.each's items")
	end
	if type(key) ~= "string" then
		scope.expect_function(key, "ui.each's key, unless it is a field's name,")
	end
	scope.expect_function(build, "ui.each's third argument")
	return native.region(function(id: native.Id)
		local rows = keyed.new(id, key, build)
		effect.queued(function()
			keyed.update(rows, keyed.read_items(rows, items))
		end, current.context)
	end)
end

function flow.boundary(build: () -> any, fallback: (message: string, retry: () -> ()) -> any): any
	scope.expect_function(build, "ui.boundary's first argument")
	scope.expect_function(fallback, "ui.boundary's second argument")
	return native.region(function(id: native.Id)
		local caught = graph.cell(nil)
		local function catch(failure: runtime.Failure?)
			if (caught.value == nil) ~= (failure == nil) then
				caught.value = failure
				graph.touch(caught)
			end
		end
		local function retry()
			catch(nil)
			effect.flush()
		end
		switch(id, function()
			return graph.read(caught)
		end, function(failure: runtime.Failure?, branch: mount.Built)
			if failure then
				mount.build(branch, id, nil, fallback, failure.message, retry)
			else
				branch.catch = catch
				mount.build(branch, id, nil, build)
			end
		end)
	end)
end

return flow
