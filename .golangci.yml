version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
  settings:
    staticcheck:
      # ST1005 forbids errors that are whole sentences, which is what players are shown.
      checks: [all, -ST1005, -QF1001, -QF1008]
    revive:
      enable-default-rules: true
      rules:
        - name: error-strings
          disabled: true
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
