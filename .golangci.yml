version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    depguard:
      rules:
        prepare:
          files: ["**/internal/prepare/**", "!$test"]
          deny:
            - {pkg: github.com/tfwrap/tfwrap/internal/execute, desc: the wrapper joins the stages}
            - {pkg: github.com/tfwrap/tfwrap/internal/explain, desc: the wrapper joins the stages}
            - {pkg: github.com/tfwrap/tfwrap/internal/publish, desc: the wrapper joins the stages}
        execute:
          files: ["**/internal/execute/**", "!$test"]
          deny:
            - {pkg: github.com/tfwrap/tfwrap/internal/prepare, desc: the wrapper joins the stages}
            - {pkg: github.com/tfwrap/tfwrap/internal/explain, desc: the wrapper joins the stages}
            - {pkg: github.com/tfwrap/tfwrap/internal/publish, desc: the wrapper joins the stages}
            - {pkg: github.com/tfwrap/tfwrap/internal/install, desc: the wrapper joins the stages}
        explain:
          files: ["**/internal/explain/**", "!$test"]
          deny:
            - {pkg: github.com/tfwrap/tfwrap/internal/prepare, desc: the wrapper joins the stages}
            - {pkg: github.com/tfwrap/tfwrap/internal/execute, desc: the wrapper joins the stages}
            - {pkg: github.com/tfwrap/tfwrap/internal/publish, desc: the wrapper joins the stages}
            - {pkg: github.com/tfwrap/tfwrap/internal/install, desc: the wrapper joins the stages}
        publish:
          files: ["**/internal/publish/**", "!$test"]
          deny:
            - {pkg: github.com/tfwrap/tfwrap/internal/prepare, desc: the wrapper joins the stages}
            - {pkg: github.com/tfwrap/tfwrap/internal/execute, desc: the wrapper joins the stages}
            - {pkg: github.com/tfwrap/tfwrap/internal/explain, desc: the wrapper joins the stages}
            - {pkg: github.com/tfwrap/tfwrap/internal/install, desc: the wrapper joins the stages}
        shared:
          files: ["**/internal/atlantis/**", "**/internal/config/**", "**/internal/endpoint/**", "**/internal/record/**", "**/internal/sys/**", "**/internal/terraform/**", "!$test"]
          deny:
            - {pkg: github.com/tfwrap/tfwrap/internal/prepare, desc: the stages share this package}
            - {pkg: github.com/tfwrap/tfwrap/internal/execute, desc: the stages share this package}
            - {pkg: github.com/tfwrap/tfwrap/internal/explain, desc: the stages share this package}
            - {pkg: github.com/tfwrap/tfwrap/internal/publish, desc: the stages share this package}
            - {pkg: github.com/tfwrap/tfwrap/internal/install, desc: the stages share this package}
        install:
          files: ["**/internal/install/**", "!$test"]
          deny:
            - {pkg: github.com/tfwrap/tfwrap/internal/prepare, desc: prepare calls the installers}
            - {pkg: github.com/tfwrap/tfwrap/internal/execute, desc: prepare calls the installers}
            - {pkg: github.com/tfwrap/tfwrap/internal/explain, desc: prepare calls the installers}
            - {pkg: github.com/tfwrap/tfwrap/internal/publish, desc: prepare calls the installers}
        storage:
          files: ["**/internal/record/**", "**/internal/install/store/**", "!$test"]
          deny:
            - {pkg: github.com/tfwrap/tfwrap/internal/config, desc: it is given values}
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable:
    - gofmt
