# Shared by the build and by the installed package, since the library is static.
# It leaves in `tiecast_advice` what to install, so that one message names all that is missing.
set(tiecast_advice "")
set(tiecast_missing "")

macro(tiecast_need found debian)
  if(NOT ${found})
    string(APPEND tiecast_missing " ${debian}")
    string(CONCAT tiecast_advice
      "tiecast needs libraries that were not found. On Debian or Ubuntu:\n"
      "  sudo apt-get install${tiecast_missing}\n"
      "Without root, build in the environment that tiecast's source describes:\n"
      "  conda env create -f environment.yml && conda activate tiecast\n")
  endif()
endmacro()

macro(tiecast_find debian package)
  find_package(${package} ${ARGN} QUIET)
  tiecast_need(${package}_FOUND "${debian}")
endmacro()

# In a conda environment, CMake would mix its libraries with the system's. The compiler's come first.
if(DEFINED ENV{CONDA_PREFIX})
  cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH tiecast_toolchain)
  file(REAL_PATH "${tiecast_toolchain}" tiecast_toolchain)
  cmake_path(GET tiecast_toolchain PARENT_PATH tiecast_toolchain)
  set(ENV{CMAKE_PREFIX_PATH} "$ENV{CMAKE_PREFIX_PATH}:${tiecast_toolchain}")
endif()

find_package(Threads REQUIRED)
tiecast_find(pkgconf PkgConfig)
tiecast_find(libfmt-dev fmt)
tiecast_find(libtbb-dev TBB)
tiecast_find(libicu-dev ICU COMPONENTS uc i18n data)
tiecast_find(libarchive-dev LibArchive)
tiecast_find(libcurl4-openssl-dev CURL 7.85)
tiecast_find(libxml2-dev LibXml2)
tiecast_find(zlib1g-dev ZLIB)
tiecast_find(nlohmann-json3-dev nlohmann_json)
tiecast_find(libsimdjson-dev simdjson)
pkg_check_modules(TIECAST_FREEXL QUIET IMPORTED_TARGET freexl)
tiecast_need(TIECAST_FREEXL_FOUND libfreexl-dev)
pkg_check_modules(TIECAST_HWY QUIET IMPORTED_TARGET libhwy)
tiecast_need(TIECAST_HWY_FOUND libhwy-dev)
pkg_check_modules(TIECAST_IGRAPH QUIET IMPORTED_TARGET igraph>=0.10)
tiecast_need(TIECAST_IGRAPH_FOUND libigraph-dev)
