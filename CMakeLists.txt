cmake_minimum_required(VERSION 3.22)
project(sdlrender VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "An interpreter and renderer for POV-Ray's scene description language")

option(SDLRENDER_NATIVE "Use every instruction set of the machine that builds" ON)
option(SDLRENDER_LEVELS "Also install builds for AVX2 and AVX-512, which the program hands over to" OFF)
option(SDLRENDER_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SDLRENDER_PYTHON_PACKAGE "Build the Python package" OFF)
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

# A folder includes only those before it; tests/program/folders_test.py checks that.
foreach(folder core io function material geometry scene grammar library interpreter render preview lsp api python app)
  add_subdirectory(${folder})
endforeach()

if(SDLRENDER_INSTALL)
  add_subdirectory(packaging)
endif()

if(SDLRENDER_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
