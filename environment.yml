# Everything needed to build and test sdlrender on Linux systems other than Debian 12. See docs/install.md.
name: sdlrender
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Tools
  - antlr
  - c-compiler
  - ccache
  - cmake
  - cxx-compiler
  - ninja
  # Libraries
  - antlr-cpp-runtime
  - cli11
  - cpp-httplib
  - draco
  - expat
  - fmt
  - fontconfig
  - freetype
  - giflib
  - glm
  - isa-l
  - libhwy
  - libjpeg-turbo
  - libpng
  - libtiff
  - meshoptimizer
  - mlpack  # For its stb_image_write.h, which conda-forge does not package alone.
  - nlohmann_json
  - openexr
  - openmpi
  - pybind11
  - tbb-devel
  - utfcpp
  - xxhash
  - zlib
  # Tests
  - ase
  - catch2
  - ffmpeg
  - fonts-conda-forge
  - git
  - numpy
  - pillow
