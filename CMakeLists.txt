cmake_minimum_required(VERSION 3.22)
project(tiecast VERSION 0.1.0 LANGUAGES CXX)

option(TIECAST_TESTS "Build the tests and benchmarks" OFF)
option(TIECAST_PYTHON "Build the Python package" OFF)
option(TIECAST_R "Build the R package's binding" OFF)
set(TIECAST_R_SOURCE r/src CACHE STRING "Its sources, which lie elsewhere in the R package's archive")
option(TIECAST_UNITY "Compile each folder as one unit: quicker from scratch, slower per edit" ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The static library also goes into shared objects, such as the Python module.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# Installed programs go on finding libraries that are outside the system's folders.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/sources.cmake)
tiecast_find(libcli11-dev CLI11)
# Debian describes its build of cpp-httplib to pkg-config, and conda-forge to CMake.
pkg_check_modules(TIECAST_HTTPLIB QUIET IMPORTED_TARGET cpp-httplib)
if(TIECAST_HTTPLIB_FOUND)
  add_library(httplib::httplib ALIAS PkgConfig::TIECAST_HTTPLIB)
else()
  tiecast_find(libcpp-httplib-dev httplib)
endif()
tiecast_find(libeigen3-dev Eigen3 NO_MODULE)
if(TIECAST_TESTS)
  tiecast_find("libgtest-dev libgmock-dev" GTest)
endif()
if(TIECAST_PYTHON)
  tiecast_find(python3-dev Python 3.11 COMPONENTS Interpreter Development.Module)
endif()
if(tiecast_advice)
  message(FATAL_ERROR "${tiecast_advice}")
endif()

add_library(tiecast STATIC)
add_library(tiecast::tiecast ALIAS tiecast)
tiecast_add_sources(tiecast "${PROJECT_SOURCE_DIR}/src/tiecast")
set(assets "${PROJECT_SOURCE_DIR}/src/tiecast/report/assets")
tiecast_embed(tiecast tiecast::report::assets "${assets}")
tiecast_inline(tiecast tiecast::report::assets page_style "${assets}" base.css components.css page.css)
tiecast_inline(tiecast tiecast::report::assets page_script "${assets}"
  dom.js words.js tables.js tips.js pairs.js neighborhood.js person.js finder.js page.js)
tiecast_embed(tiecast tiecast::forecaster::start "${PROJECT_SOURCE_DIR}/src/tiecast/methods/auto/start")
target_compile_features(tiecast PUBLIC cxx_std_20)
target_compile_options(tiecast PRIVATE -fno-math-errno)
target_compile_definitions(tiecast PRIVATE
  TIECAST_VERSION="${PROJECT_VERSION}"
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL)")
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  # Keeps fmt::format in <fmt/core.h>, which older versions compile faster than <fmt/format.h>.
  target_compile_definitions(tiecast PUBLIC FMT_DEPRECATED_HEAVY_CORE)
endif()
target_include_directories(tiecast PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(tiecast
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE Threads::Threads TBB::tbb ICU::uc ICU::i18n ICU::data LibArchive::LibArchive
          PkgConfig::TIECAST_FREEXL CURL::libcurl
          ZLIB::ZLIB LibXml2::LibXml2 simdjson::simdjson PkgConfig::TIECAST_HWY PkgConfig::TIECAST_IGRAPH
          $<BUILD_INTERFACE:Eigen3::Eigen>)

# All of the command but main(), so that the Python package can run it too.
add_library(tiecast-commands STATIC)
tiecast_add_sources(tiecast-commands "${PROJECT_SOURCE_DIR}/cli")
tiecast_add_sources(tiecast-commands "${PROJECT_SOURCE_DIR}/app")
tiecast_embed(tiecast-commands tiecast::app::assets "${PROJECT_SOURCE_DIR}/app/assets")
target_include_directories(tiecast-commands PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(tiecast-commands PUBLIC TIECAST_VERSION="${PROJECT_VERSION}")
target_link_libraries(tiecast-commands PUBLIC tiecast PRIVATE CLI11::CLI11 httplib::httplib)

add_executable(tiecast-cli cli/main.cpp)
set_target_properties(tiecast-cli PROPERTIES OUTPUT_NAME tiecast)
target_link_libraries(tiecast-cli PRIVATE tiecast-commands)

add_executable(tiecast-fit-names EXCLUDE_FROM_ALL scripts/fit_name_model.cpp)
target_link_libraries(tiecast-fit-names PRIVATE tiecast)

add_executable(tiecast-start-model EXCLUDE_FROM_ALL)
tiecast_add_sources(tiecast-start-model "${PROJECT_SOURCE_DIR}/scripts/start_model")
target_include_directories(tiecast-start-model PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(tiecast-start-model PRIVATE tiecast)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/tiecast")
install(TARGETS tiecast EXPORT tiecastTargets)
install(TARGETS tiecast-cli)
install(DIRECTORY src/tiecast TYPE INCLUDE FILES_MATCHING PATTERN "*.hpp" PATTERN assets EXCLUDE)
install(EXPORT tiecastTargets NAMESPACE tiecast:: DESTINATION "${package_dir}")
write_basic_package_version_file(tiecastConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/tiecastConfig.cmake cmake/dependencies.cmake
              "${PROJECT_BINARY_DIR}/tiecastConfigVersion.cmake"
        DESTINATION "${package_dir}")

if(TIECAST_PYTHON)
  add_subdirectory(python)
endif()
if(TIECAST_R)
  add_subdirectory("${TIECAST_R_SOURCE}" r)
endif()
if(TIECAST_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
