package:
  name: chainlook
  version: ${{ env.get("CHAINLOOK_VERSION") }}

source:
  path: ..

build:
  script:
    - cmake -G Ninja -B build -DCMAKE_BUILD_TYPE=Release ${CMAKE_ARGS}
    - ninja -C build -j "${CPU_COUNT}" programs
    - cmake --install build --strip

requirements:
  build:
    - gxx_linux-64 15.*
    - sysroot_linux-64 2.34.*
    - cmake
    - ninja
  host:
    - libtorch 2.14.* cpu_mkl*
    - qt6-main 6.12.*
    - libopencv 5.0.*
    - libgl-devel
    - libboost-headers
    - libsqlite
    - embree 4.*
    - nlohmann_json
    - yaml-cpp
    - pugixml
    - cli11
    - libheif
    - libjpeg-turbo
    - openssl
    - icu
    - mpich

tests:
  - script:
      - chainlook --version
      - chainlook count "${PREFIX}/share/chainlook/sample_tray.jpg"

about:
  summary: Counts tightly packed surgical instruments in a photo
  license: MIT
  license_file: LICENSE
