include(GoogleTest)

add_executable(tiecast-tests)
tiecast_add_sources(tiecast-tests "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(tiecast-tests PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(tiecast-tests PRIVATE tiecast PkgConfig::TIECAST_IGRAPH GTest::gmock GTest::gtest_main)
# Optimising test bodies costs more time than it saves.
target_compile_options(tiecast-tests PRIVATE -O0)
set_source_files_properties(support/support.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS
    "TIECAST_COMMAND=\"$<TARGET_FILE:tiecast-cli>\";TIECAST_ROOT=\"${PROJECT_SOURCE_DIR}\"")
add_dependencies(tiecast-tests tiecast-cli)
gtest_discover_tests(tiecast-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

# A higher cost starts a test sooner, beside the short ones.
function(tiecast_script_test name cost)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES LABELS script SKIP_RETURN_CODE 77 COST ${cost})
endfunction()

tiecast_script_test(cmake-install 10 sh tests/package/cmake_install.sh "${PROJECT_BINARY_DIR}")
tiecast_script_test(missing-library 5 sh tests/package/missing_library.sh)
tiecast_script_test(browser 100 sh tests/report/browser.sh "${PROJECT_BINARY_DIR}")
if(TIECAST_PYTHON)
  tiecast_script_test(wheel 50 sh tests/package/wheel.sh "${Python_EXECUTABLE}" "${PROJECT_BINARY_DIR}")
  tiecast_script_test(python 200 "${Python_EXECUTABLE}" -m pytest -q)
  set_property(TEST python PROPERTY ENVIRONMENT
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python" "TIECAST_COMMAND=$<TARGET_FILE:tiecast-cli>")
endif()
if(TIECAST_R)
  tiecast_script_test(r 150 sh tests/r/run.sh "${PROJECT_BINARY_DIR}")
endif()
