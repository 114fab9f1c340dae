-- What a person does in Neovim, for test_neovim.py. Nothing here is particular to refuso.
local user = {}

function user.wait(what, condition)
  assert(vim.wait(60000, condition, 20), "gave up waiting for " .. what)
end

local function underlined()
  local words = vim.tbl_map(function(found)
    return vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
  end, vim.diagnostic.get(0))
  table.sort(words)
  return words
end

--- Waits until exactly these words are underlined. Give them in alphabetical order.
function user.sees(words)
  local seen = vim.wait(60000, function()
    local in_range, now = pcall(underlined)
    return in_range and vim.deep_equal(now, words)
  end, 20)
  assert(seen, vim.inspect({ expected = words, diagnostics = vim.diagnostic.get(0) }))
end

--- Opens the code action menu on `word`, and takes the first entry that holds `label`.
function user.chooses(word, label)
  assert(vim.fn.search(word, "cw") > 0, word .. " is not in the buffer")
  local titles, chosen
  vim.ui.select = function(items, options, take)
    titles = vim.tbl_map(options.format_item, items)
    chosen = vim.iter(ipairs(titles)):find(function(_, title)
      return title:find(label, 1, true)
    end)
    take(items[chosen])
  end
  vim.api.nvim_feedkeys("gra", "mx", false)
  user.wait("the menu", function()
    return titles ~= nil
  end)
  assert(chosen, vim.inspect(titles))
end

return user
