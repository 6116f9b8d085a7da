# A project of its own that uses the library: installed, or fetched if SDLRENDER_URL is set.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(SDLRENDER_URL)
  include(FetchContent)
  FetchContent_Declare(sdlrender GIT_REPOSITORY ${SDLRENDER_URL} GIT_TAG ${SDLRENDER_TAG})
  FetchContent_MakeAvailable(sdlrender)
else()
  find_package(sdlrender REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE sdlrender::sdlrender)

# The same code as a plug-in, which only has to link.
add_library(plug_in SHARED main.cpp)
target_link_libraries(plug_in PRIVATE sdlrender::sdlrender)
target_link_options(plug_in PRIVATE LINKER:--no-undefined)
