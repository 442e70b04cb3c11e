-- Drives `advent lsp` from Neovim, set up by the very lines that docs/editors.md gives.
-- With `advent` on the PATH, run it from the top of the project: nvim --clean --headless -l tests/neovim/lsp.lua

local page = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(load(assert(page:match("```lua\n(.-)```"), "the page has no Lua")))()
vim.cmd("filetype on")
vim.o.swapfile = false

local folder = vim.fn.tempname() .. " é"
vim.fn.mkdir(folder .. "/parts", "p")
vim.fn.writefile({ "[world]", 'title = "Test"', 'start = "hall"', 'include = "parts/hall.toml"', "[items.lamp]", 'in = "hall"' }, folder .. "/game.toml")
vim.fn.writefile({ "[rooms.hall]", 'description = "😀 {the lamp}"', "[[rules]]", 'on = "pick up lamp"', 'say = "No."' }, folder .. "/parts/hall.toml")
vim.fn.writefile({ "[package]", "name = " }, folder .. "/Cargo.toml")

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 10), "never happened: " .. what)
end

local function expect(wanted, actual)
  assert(vim.deep_equal(wanted, actual), vim.inspect({ wanted = wanted, actual = actual }))
end

local function open(name)
  vim.cmd.edit(vim.fn.fnameescape(folder .. "/" .. name))
  wait_for("attaching to " .. name, function()
    return #vim.lsp.get_clients({ bufnr = 0, name = "advent" }) == 1
  end)
end

local function line(number)
  return vim.fn.getline(number)
end

local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "ce") > 0, "not in the file: " .. text)
end

local function request(method)
  local client = vim.lsp.get_clients({ bufnr = 0, name = "advent" })[1]
  local response = assert(client:request_sync("textDocument/" .. method, vim.lsp.util.make_position_params(0, client.offset_encoding), 60000, 0))
  assert(not response.err, vim.inspect(response.err))
  return response.result
end

-- An included file is opened first, and its one error is mended by the quick fix.
open("parts/hall.toml")
wait_for("an error", function()
  return #vim.diagnostic.get(0) == 1
end)
go_to("pick")
vim.lsp.buf.code_action({ apply = true })
wait_for("the fix", function()
  return #vim.diagnostic.get(0) == 0
end)
expect('on = "take lamp"', line(4))

go_to("{the lamp")
assert(request("hover").contents.value:find("lamp: an item", 1, true))
expect(3, #request("references"))
expect("hall", request("documentSymbol")[1].children[1].name)
expect(1, #vim.tbl_filter(function(item)
  return item.label == "lamp"
end, request("completion")))
wait_for("colours", function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos(0, 1, line(2):find("lamp") - 1) or {}
  return tokens[1] and tokens[1].type == "class"
end)

-- Renaming edits the main file too, which is not open yet, and warns about saves.
local warning
vim.lsp.handlers["window/showMessage"] = function(_, params)
  warning = params.message
end
vim.lsp.buf.rename("torch")
wait_for("the rename", function()
  return warning and line(4) == 'on = "take torch"'
end)
expect('description = "😀 {the torch}"', line(2))
vim.cmd("silent wall")
expect(0, vim.system({ "advent", "check", folder .. "/game.toml" }):wait().code)

vim.lsp.buf.definition()
wait_for("the jump", function()
  return line(".") == "[items.torch]"
end)
expect('name = "lamp"', line(6))

open("Cargo.toml")
expect(nil, request("hover"))
expect({}, vim.diagnostic.get(0))
print("advent lsp works in Neovim\n")
