# Compiler settings, and the function that turns a source folder into a library.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

add_library(sdl_options INTERFACE)
target_include_directories(sdl_options INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(sdl_options INTERFACE fmt::fmt glm::glm)
# Fused multiply-adds stay off: they would open cracks between triangles, and pictures would differ by machine.
target_compile_options(sdl_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -Werror
  -ffp-contract=off -fno-math-errno -fno-trapping-math
  $<$<BOOL:${SDLRENDER_NATIVE}>:-march=native>)

# sdl_add_folder(NAME [LIBRARY...]) builds every source file under the current folder into sdl_NAME.
function(sdl_add_folder name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(sdl_${name} STATIC ${sources})
  target_link_libraries(sdl_${name} PUBLIC sdl_options ${ARGN})
endfunction()
