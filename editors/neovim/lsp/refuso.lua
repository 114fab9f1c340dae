return {
  cmd = { "refuso", "--stdio" },
  root_markers = { "refuso.toml", ".git", "pyproject.toml" },
  filetypes = {
    "asciidoc", "bash", "bib", "c", "cmake", "cpp", "cs", "css", "dart", "dockerfile", "dosini", "elixir",
    "gitcommit", "go", "groovy", "haskell", "hcl", "html", "java", "javascript", "javascriptreact", "julia",
    "kotlin", "less", "lua", "make", "markdown", "php", "plaintex", "proto", "ps1", "python", "quarto", "r",
    "rmd", "rst", "ruby", "rust", "scala", "scss", "sh", "sql", "svelte", "svg", "swift", "terraform",
    "tex", "text", "toml", "typescript", "typescriptreact", "typst", "vue", "xml", "yaml", "zig", "zsh",
  },
}
