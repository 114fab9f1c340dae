vim.lsp.enable("refuso")
