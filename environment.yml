# Everything that builds and tests tiecast, without root. See docs/install.md.
name: tiecast
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - binutils
  - cmake
  - make
  - ninja
  - pkg-config
  - cli11
  - cpp-httplib
  - eigen
  - fmt
  - freexl
  - icu
  - igraph
  - libarchive
  - libcurl
  - libhwy
  - librsvg
  - libxml2-devel
  - nlohmann_json
  - simdjson
  - tbb-devel
  - zlib
  # The Python package
  - python>=3.11
  - pip
  - nanobind
  - scikit-build-core
  - numpy
  - pandas
  # The R package
  - r-base
  - r-jsonlite
  - r-matrix
  # The tests
  - gmock
  - gtest
  - pytest
  - pyarrow
  - openpyxl
  - scipy
  - networkx
  - python-igraph
  - distributed
  - ipython
  - r-igraph
  - r-knitr
  - r-network
  - r-remotes
  - r-rmarkdown
  - r-tinytest
# So that make installs nothing more.
variables:
  INSTALL_PACKAGES: "no"
  TEST_PYTHON: python
