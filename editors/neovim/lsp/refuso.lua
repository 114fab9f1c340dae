return {
  cmd = { "refuso", "--stdio" },
  root_dir = function(buffer, start)
    -- Neovim gives all unnamed buffers the same URI, so a fix could land in the wrong one.
    if vim.api.nvim_buf_get_name(buffer) ~= "" then
      start(vim.fs.root(buffer, { "refuso.toml", ".git", "pyproject.toml" }))
    end
  end,
  filetypes = {
    "asciidoc", "bash", "bib", "c", "cmake", "cpp", "cs", "css", "dart", "dockerfile", "dosini", "elixir",
    "gitcommit", "go", "groovy", "haskell", "hcl", "html", "java", "javascript", "javascriptreact", "julia",
    "kotlin", "less", "lua", "make", "markdown", "php", "plaintex", "proto", "ps1", "python", "quarto", "r",
    "rmd", "rst", "ruby", "rust", "scala", "scss", "sh", "sql", "svelte", "svg", "swift", "terraform",
    "tex", "text", "toml", "typescript", "typescriptreact", "typst", "vue", "xml", "yaml", "zig", "zsh",
  },
}
