# Sources are written when CMake runs, so that they are there for tools that do not build.
function(tiecast_add_generated target namespace name code)
  string(MAKE_C_IDENTIFIER "${namespace}${name}" name)
  set(source "${PROJECT_BINARY_DIR}/embedded/${name}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY
       CONTENT "#include <string_view>\nnamespace @namespace@ {\n@code@}\n")
  target_sources(${target} PRIVATE "${source}")
endfunction()

# Compiles each file of `folder` into `target` as a string: page.css becomes `namespace`::page_css,
# which is also what `namespace`::file("page.css") returns.
function(tiecast_embed target namespace folder)
  file(GLOB files CONFIGURE_DEPENDS "${folder}/*")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER "${name}" constant)
    file(READ "${file}" content)
    string(APPEND code "extern const char* const ${constant} = R\"embedded(\n${content})embedded\";\n")
    string(APPEND lookup "  if (name == \"${name}\") return ${constant};\n")
  endforeach()
  string(APPEND code "const char* file(std::string_view name) {\n${lookup}  return nullptr;\n}\n")
  tiecast_add_generated(${target} ${namespace} "" "${code}")
endfunction()

# Joins files of an embedded folder into the string `namespace`::`name`, to stand inside a page.
# Scripts lose their imports and their types. `name`_sha256 is for the page's security policy.
function(tiecast_inline target namespace name folder)
  foreach(file IN LISTS ARGN)
    file(READ "${folder}/${file}" content)
    string(APPEND joined "\n${content}")
  endforeach()
  string(REGEX REPLACE "\nimport [^;]*;" "" joined "${joined}")
  string(REGEX REPLACE "\n/\\*\\*[^*]*(\\*+[^*/][^*]*)*\\*+/" "" joined "${joined}")
  string(SHA256 digest "${joined}")
  string(APPEND code "extern const char* const ${name} = R\"embedded(${joined})embedded\";\n")
  string(APPEND code "extern const char* const ${name}_sha256 = \"${digest}\";\n")
  tiecast_add_generated(${target} ${namespace} "_${name}" "${code}")
endfunction()
