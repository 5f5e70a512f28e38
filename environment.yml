name: chainlook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libtorch=2.14=cpu_mkl*
  - qt6-main=6.12
  - libopencv=5.0
  - libboost-headers=1.91
  - libsqlite=3.54
  - embree=4.4
  - nlohmann_json=3.12
  - yaml-cpp=0.8
  - pugixml=1.15
  - cli11=2.7
  - libheif=1.23
  - libjpeg-turbo=3
  - openssl=3.6
  - icu=78
  - mpich=5.0
  - cxx-compiler=2.0
  - gxx=15
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
