version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    errcheck:
      # The command buffers its output, and checks the error of the last flush.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/nodespec/nodespec]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
