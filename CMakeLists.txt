cmake_minimum_required(VERSION 3.22)
project(sdlrender VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "An interpreter and renderer for POV-Ray's scene description language")

option(SDLRENDER_NATIVE "Use every instruction set of the machine that builds" ON)
option(SDLRENDER_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SDLRENDER_INSTALL "Add rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
# Other compilers than Debian 12's have other warnings, which should not stop a user's build.
if("${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^GNU 12")
  set(usual_compiler ON)
endif()
option(SDLRENDER_WERROR "Make compiler warnings errors" ${usual_compiler})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/sanitizers.cmake)
include(cmake/folders.cmake)

# A folder includes only those above it.
foreach(folder core io function material geometry scene grammar library interpreter render preview lsp api app)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

if(SDLRENDER_INSTALL)
  add_subdirectory(packaging)
endif()

if(SDLRENDER_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
