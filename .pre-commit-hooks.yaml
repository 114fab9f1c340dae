- id: refuso
  name: refuso
  description: Fail on the typos that refuso is sure of.
  entry: refuso --check --force-exclude --level warning
  language: python
  # A file's name may start with a dash.
  args: ["--"]
  types: [text]
  # refuso spreads the files over the cores itself.
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: refuso-commit-msg
  name: refuso (commit message)
  description: Fail on the typos that refuso is sure of in the commit message.
  entry: refuso --check --level warning
  language: python
  stages: [commit-msg]
  minimum_pre_commit_version: "3.2.0"
