name: chainlook-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mypy
  - ruff
  - shellcheck
