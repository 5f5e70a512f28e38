name: chainlook-packaging
channels:
  - conda-forge
  - nodefaults
dependencies:
  - patchelf
  - rattler-build
  - zstd
