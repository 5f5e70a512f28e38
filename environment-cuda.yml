# What ./run installs where there is an NVIDIA GPU. The CUDA build of LibTorch needs older neighbours.
name: chainlook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libtorch=2.10=cuda*mkl*
  - cuda-version=12.9
  - cuda-nvcc
  - cuda-libraries-dev
  - cuda-nvtx-dev
  - qt6-main=6.11
  - libopencv=4.13
  - libboost-headers=1.91
  - libsqlite=3.54
  - embree=4.4
  - nlohmann_json=3.12
  - yaml-cpp=0.8
  - pugixml=1.15
  - cli11=2.7
  - libheif=1.19
  - libjpeg-turbo=3
  - openssl=3.6
  - icu=78
  - mpich=5.0
  - cxx-compiler=1.11
  - gxx=14
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
