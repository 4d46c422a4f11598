version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - unconvert
    - unparam
  settings:
    misspell:
      locale: UK
      mode: restricted
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    staticcheck:
      # Errors are sentences for the person, and some end in a question.
      checks: [all, -ST1005]
    depguard:
      rules:
        terminal:
          files: ["**/sessions/**", "**/engine/**", "**/prefs/**", "**/problems/**"]
          deny:
            - {pkg: github.com/charmbracelet, desc: only tui touches the terminal}
            - {pkg: tacit/tui, desc: "imports point from tui to sessions"}
        engine:
          files: ["**/engine/**", "**/prefs/**", "**/problems/**"]
          deny:
            - {pkg: tacit/sessions, desc: "imports point from sessions to engine"}
        prefs:
          files: ["**/prefs/**"]
          deny:
            - {pkg: tacit/engine, desc: prefs knows only numbers and ranks}
            - {pkg: tacit/problems, desc: prefs knows only numbers and ranks}
        problems:
          files: ["**/problems/**"]
          deny:
            - {pkg: tacit/engine, desc: a problem knows nothing of the search}
            - {pkg: tacit/prefs, desc: a problem knows nothing of preferences}

formatters:
  enable: [gofmt]
