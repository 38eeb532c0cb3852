# `make hooks` installs these. They are the Makefile's own targets, so they cannot differ from CI.
repos:
  - repo: local
    hooks:
      - id: format
        name: make format
        entry: make format
        language: system
        types: [python]
        pass_filenames: false
      - id: check
        name: make check
        entry: make check
        language: system
        always_run: true
        pass_filenames: false
