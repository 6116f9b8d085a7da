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
