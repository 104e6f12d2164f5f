-- Types $LINE at the top of the open file without saving, and prints what the editor then shows and where it jumps.

---@type string
local line = assert(os.getenv("LINE"))

---@return string
local function file_name()
  return vim.fn.expand("%:t")
end

---@return table<string, string>
local function try()
  local config = { name = "hullwright", cmd = { os.getenv("SERVER"), "lsp" }, root_dir = vim.fn.getcwd() }
  local client = assert((vim.lsp.start or vim.lsp.start_client)(config))
  vim.lsp.buf_attach_client(0, client)
  vim.o.hidden = true
  assert(vim.wait(120000, function()
    return #vim.diagnostic.get(0) > 0
  end))

  vim.api.nvim_buf_set_lines(0, 0, 0, true, { line })
  assert(vim.wait(120000, function()
    return #vim.diagnostic.get(0, { lnum = 0 }) > 0
  end))
  local finding = vim.diagnostic.get(0, { lnum = 0 })[1]

  local start = file_name()
  vim.api.nvim_win_set_cursor(0, { 1, assert(line:find("WallSolid")) - 1 })
  vim.lsp.buf.definition()
  assert(vim.wait(120000, function()
    return file_name() ~= start
  end))
  local marked = line:sub(finding.col + 1, finding.end_col)
  return { marked = marked, message = finding.message, file = file_name(), landed = vim.fn.expand("<cword>") }
end

local _, seen = pcall(try)
io.stdout:write(vim.json.encode(seen))
vim.cmd("qall!")
