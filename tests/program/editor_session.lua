-- Edits scene.sdl in Neovim, and writes what the editor then shows to seen.json.
local seen = {}

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 5), "gave up waiting for " .. what)
end

local function put_cursor_on(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "c") > 0, pattern)
end

local function diagnostics(count)
  wait_for(count .. " diagnostics", function() return #vim.diagnostic.get(0) == count end)
  return vim.tbl_map(function(item) return { item.lnum + 1, item.col, item.message } end, vim.diagnostic.get(0))
end

local function popup_of(command)
  command()
  wait_for("a popup", function() return #vim.api.nvim_list_wins() == 2 end)
  local window = vim.api.nvim_list_wins()[2]
  local text = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), "\n")
  vim.api.nvim_win_close(window, true)
  return text
end

local function edit()
  seen.errors = diagnostics(2)
  vim.cmd("%s/pigmnet/pigment/")
  seen.after_mending = diagnostics(1)

  put_cursor_on("Post(")
  seen.hover = popup_of(vim.lsp.buf.hover)
  put_cursor_on("0.5)")
  seen.signature = popup_of(vim.lsp.buf.signature_help)

  put_cursor_on("pho\\zs ")
  local answers = vim.lsp.buf_request_sync(0, "textDocument/completion", vim.lsp.util.make_position_params(), 120000)
  local items = vim.lsp.util.text_document_completion_list_to_complete_items(select(2, next(answers)).result, "pho")
  seen.completions = vim.tbl_map(function(item) return item.word end, items)

  put_cursor_on("Post(")
  vim.cmd("normal gd")
  wait_for("a jump", function() return vim.fn.expand("%:t") ~= "scene.sdl" end)
  seen.definition = { vim.fn.expand("%:t"), vim.fn.line("."), vim.fn.expand("<cword>") }
end

local worked, problem = pcall(edit)
seen.problem = not worked and problem or nil
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
vim.cmd("qall!")
