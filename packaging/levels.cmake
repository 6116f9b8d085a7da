# One package for every x86-64 processor: the plain build hands over to a faster one where that can run.
# Whole builds, rather than a few functions in several forms, let the compiler use the instructions everywhere.

if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  return()
endif()

add_library(sdl_hand_over OBJECT EXCLUDE_FROM_ALL hand_over.cpp)
target_link_libraries(sdl_hand_over PRIVATE sdl_options)
target_compile_definitions(sdl_hand_over PRIVATE SDLRENDER_TO_LEVELS="${to_modules}")
if(NOT SDLRENDER_LEVELS)
  return()
endif()

target_link_libraries(sdlrender PRIVATE sdl_hand_over)
include(ExternalProject)
foreach(level x86-64-v3 x86-64-v4)
  ExternalProject_Add(${level}
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    BINARY_DIR ${PROJECT_BINARY_DIR}/${level}
    CMAKE_ARGS -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
               -DCMAKE_UNITY_BUILD=${CMAKE_UNITY_BUILD} -DCMAKE_CXX_FLAGS=-march=${level} -DCMAKE_EXE_LINKER_FLAGS=-s
               -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON -DCMAKE_INSTALL_RPATH=$ORIGIN
               -DSDLRENDER_NATIVE=OFF -DSDLRENDER_TESTS=OFF -DSDLRENDER_INSTALL=OFF
    BUILD_COMMAND ${CMAKE_COMMAND} --build . --target sdlrender
    BUILD_ALWAYS ON
    USES_TERMINAL_BUILD ON
    INSTALL_COMMAND "")
  install(PROGRAMS ${PROJECT_BINARY_DIR}/${level}/sdlrender RENAME sdlrender-${level} DESTINATION ${private_folder}
          COMPONENT program)
endforeach()
