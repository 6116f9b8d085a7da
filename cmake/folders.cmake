# Compiler settings, and the function that turns a source folder into a library.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The library links into shared ones. With hidden symbols, its calls stay as direct as a program's.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# sdl_require(PACKAGE) finds a package that a folder links, and notes it for users of the installed library.
macro(sdl_require package)
  find_package(${package} REQUIRED)
  set_property(GLOBAL APPEND PROPERTY SDLRENDER_PACKAGES ${package})
endmacro()

sdl_require(fmt)
sdl_require(glm)
sdl_require(hwy)
sdl_require(TBB)

add_library(sdl_options INTERFACE)
target_include_directories(sdl_options INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(sdl_options INTERFACE fmt::fmt glm::glm)
# We use one instruction set in a build. Unless told so, Highway 1.0 refuses to compile for the newest ones.
target_compile_definitions(sdl_options INTERFACE HWY_COMPILE_ONLY_STATIC)
# The x86-64 levels leave out the AES instructions, and below SSSE3 we still need four lanes.
target_compile_definitions(sdl_options INTERFACE HWY_DISABLE_PCLMUL_AES HWY_BROKEN_EMU128=0)
# Fused multiply-adds stay off: they would open cracks between triangles, and pictures would differ by machine.
target_compile_options(sdl_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${SDLRENDER_WERROR}>:-Werror>
  -ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd
  # With strict aliasing, GCC 12.2 can miscompile Highway's emulated lanes, which the plainest build uses.
  $<IF:$<BOOL:${SDLRENDER_NATIVE}>,-march=native,-fno-strict-aliasing>)

# Loops over lanes ask for SIMD code, and Clang would warn of each one that stays scalar, and of the `&` that
# spares them a branch.
target_compile_options(sdl_options INTERFACE
  "$<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed;-Wno-bitwise-instead-of-logical;-Wno-unused-lambda-capture>")

if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC takes a source file that a unity file includes for a header, where unnamed namespaces are suspect.
  target_compile_options(sdl_options INTERFACE -Wno-subobject-linkage)
endif()

# sdl_add_folder(NAME [LIBRARY...]) builds every source file under the current folder into sdl_NAME.
function(sdl_add_folder name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER sources EXCLUDE REGEX "^(main\\.cpp$|modules/)")
  add_library(sdl_${name} STATIC ${sources})
  target_link_libraries(sdl_${name} PUBLIC sdl_options ${ARGN})
  if(name MATCHES "^(function|material|geometry|render)$")
    # GCC would turn a loop that fills or copies a packet into a call, which is slower for so few bytes.
    target_compile_options(sdl_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-loop-distribute-patterns>)
  endif()
  if(SDLRENDER_SANITIZE AND name MATCHES "${sanitized_without_optimising}")
    target_compile_options(sdl_${name} PRIVATE -O0)
  endif()
  set_property(GLOBAL APPEND PROPERTY SDLRENDER_FOLDERS sdl_${name})
endfunction()

# sdl_compile_apart(SOURCE...) keeps files out of unity builds. Into a function marked `flatten`, GCC would copy all
# that it calls in the neighbouring files, which takes minutes.
function(sdl_compile_apart)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endfunction()

# sdl_gather_headers(SUBFOLDER [EXCEPT...]) writes FOLDER/all_SUBFOLDER.h, which includes the subfolder's headers.
function(sdl_gather_headers subfolder)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${subfolder}/*.h)
  list(REMOVE_ITEM headers ${ARGN} "")
  list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN headers "" includes)
  file(CONFIGURE OUTPUT generated/${folder}/all_${subfolder}.h CONTENT "${includes}")
  target_include_directories(sdl_${folder} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/generated>)
endfunction()

# sdl_add_module(NAME [LIBRARY...]) builds modules/NAME.cpp, which the folder opens at run time (io/module.h).
set(SDLRENDER_MODULE_FOLDER ${PROJECT_BINARY_DIR}/modules)
list(APPEND CMAKE_BUILD_RPATH ${SDLRENDER_MODULE_FOLDER})
function(sdl_add_module name)
  add_library(sdlrender_${name} MODULE modules/${name}.cpp)
  target_link_libraries(sdlrender_${name} PRIVATE sdl_options ${ARGN})
  set_target_properties(sdlrender_${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET default
                        LIBRARY_OUTPUT_DIRECTORY ${SDLRENDER_MODULE_FOLDER})
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  add_dependencies(sdl_${folder} sdlrender_${name})
  set_property(GLOBAL APPEND PROPERTY SDLRENDER_MODULES sdlrender_${name})
endfunction()

# Each shared library slows start-up, but Debian's static ones are not position-independent. This is true where
# what is finally linked can take them.
set(linking_a_program "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")

# sdl_link_quickly(TARGET HEADER NAME) links a C library, statically if it can.
function(sdl_link_quickly target header name)
  find_path(${name}_HEADERS ${header} PATH_SUFFIXES ${name} REQUIRED)
  find_library(${name}_ARCHIVE NAMES lib${name}.a ${name} REQUIRED)
  find_library(${name}_SHARED NAMES ${name} REQUIRED)
  target_include_directories(${target} SYSTEM PRIVATE ${${name}_HEADERS})
  target_link_libraries(${target} PRIVATE $<IF:${linking_a_program},${${name}_ARCHIVE},${${name}_SHARED}>)
endfunction()
