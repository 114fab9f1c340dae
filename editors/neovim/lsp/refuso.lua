return {
  cmd = { "refuso", "--stdio" },
  root_markers = { "refuso.toml", ".git", "pyproject.toml" },
  filetypes = {
    "text", "markdown", "python", "gitcommit",
  },
}
