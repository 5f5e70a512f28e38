name: chainlook-nvcc
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cuda-nvcc=12.9
  - gxx=14
