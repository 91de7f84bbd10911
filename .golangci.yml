version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    errcheck:
      # The command buffers its output, and checks the error of the last flush.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    # Imports point one way: command, what joins systems, systems, root, engines. Each rule
    # denies the whole module, and then allows what lies below. A "$" ends an exact name.
    depguard:
      rules:
        engines:
          list-mode: lax
          files:
            - "${config-path}/internal/**"
            - "!${config-path}/internal/conformance/**"
            - "!${config-path}/internal/testkit/**"
            - "!${config-path}/internal/outline/**"
            - "!$test"
          deny:
            - {pkg: github.com/nodespec/nodespec, desc: an engine imports only engines}
          allow:
            - github.com/nodespec/nodespec/internal/
        root:
          list-mode: lax
          files:
            - "${config-path}/*.go"
            - "!$test"
          deny:
            - {pkg: github.com/nodespec/nodespec, desc: the root imports only engines}
          allow:
            - github.com/nodespec/nodespec/internal/
        systems:
          list-mode: lax
          files:
            - "${config-path}/karpenter/*.go"
            - "${config-path}/ocean/*.go"
            - "${config-path}/palette/*.go"
            - "${config-path}/stateful/*.go"
            - "${config-path}/internal/outline/*.go"
            - "!$test"
          deny:
            - {pkg: github.com/nodespec/nodespec/, desc: a system imports the root and engines}
            - {pkg: k8s.io/api/, desc: only fit and forecast link it}
          allow:
            - github.com/nodespec/nodespec/internal/
        scheduling:
          list-mode: lax
          files:
            - "${config-path}/scheduling/**"
            - "!${config-path}/scheduling/fit/**"
            - "!$test"
          deny:
            - {pkg: github.com/nodespec/nodespec/, desc: a system imports the root and engines}
            - {pkg: k8s.io/api/, desc: only fit and forecast link it}
          allow:
            - github.com/nodespec/nodespec/internal/
            - github.com/nodespec/nodespec/scheduling$
            - github.com/nodespec/nodespec/scheduling/internal/
            - github.com/nodespec/nodespec/scheduling/v1
        solver:
          list-mode: lax
          files:
            - "${config-path}/scheduling/fit/internal/solver/**"
            - "${config-path}/scheduling/fit/internal/supply/**"
            - "${config-path}/scheduling/fit/internal/machines/*.go"
            - "!$test"
          deny:
            - {pkg: github.com/nodespec/nodespec/karpenter, desc: the solver knows no system}
            - {pkg: github.com/nodespec/nodespec/ocean, desc: the solver knows no system}
            - {pkg: github.com/nodespec/nodespec/scheduling/fit/internal/machines/, desc: the solver knows no system}
        library:
          list-mode: lax
          files:
            - "${config-path}/**"
            - "!${config-path}/examples/**"
            - "!${config-path}/internal/conformance/**"
            - "!${config-path}/internal/testkit/**"
            - "!${config-path}/palette/internal/verbs/**"
            - "!${config-path}/scheduling/fit/ec2/internal/refresh/**"
            - "!$test"
          deny:
            - {pkg: github.com/nodespec/nodespec/examples, desc: the library does not know the command}
            - {pkg: github.com/nodespec/nodespec/internal/testkit, desc: it is for tests}
            - {pkg: sigs.k8s.io/kustomize, desc: only the command links it}
            - {pkg: os, desc: the library does no I/O}
            - {pkg: net/http, desc: the library does no I/O}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/nodespec/nodespec]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
