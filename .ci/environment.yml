name: chainlook-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-22=22.1
  - clang-tools=22.1
  - mypy
  - ruff
  - shellcheck
