# The stand-in for a GPU; wire.h describes it.
add_executable(gpu_stand_in device.cpp)
add_dependencies(gpu_stand_in sdl_kernel_sources)
target_link_libraries(gpu_stand_in PRIVATE sdl_options pthread)
target_include_directories(gpu_stand_in PRIVATE $<TARGET_PROPERTY:sdl_render,INCLUDE_DIRECTORIES>
                           ${PROJECT_BINARY_DIR}/render/generated)
# In one translation unit, `[[gnu::flatten]]` would take many minutes.
target_compile_definitions(gpu_stand_in PRIVATE SDL_DEVICE flatten=hot)
# The kernels' files also hold code for the host, which must be dropped. What a kernel calls of it fails to link.
target_compile_options(gpu_stand_in PRIVATE -O1 -ffunction-sections -Wno-unused-function
                       $<$<CXX_COMPILER_ID:GNU>:-fwhole-program -Wno-subobject-linkage>)
target_link_options(gpu_stand_in PRIVATE -Wl,--gc-sections)

add_library(gpu_stand_in_module MODULE module.cpp)
add_dependencies(gpu_stand_in_module gpu_stand_in)
target_link_libraries(gpu_stand_in_module PRIVATE sdl_options)
target_compile_definitions(gpu_stand_in_module PRIVATE STAND_IN_PROGRAM="$<TARGET_FILE:gpu_stand_in>")
set_target_properties(gpu_stand_in_module PROPERTIES PREFIX "" OUTPUT_NAME sdlrender_cuda CXX_VISIBILITY_PRESET default)
set_target_properties(gpu_stand_in gpu_stand_in_module PROPERTIES UNITY_BUILD OFF)

set(tests stand_in)
if(SDLRENDER_CUDA)
  list(APPEND tests compiled)
endif()
foreach(name ${tests})
  add_test(NAME gpu/${name} COMMAND ${SDLRENDER_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(gpu/${name} PROPERTIES ENVIRONMENT
    "SDLRENDER=$<TARGET_FILE:sdlrender>;SDLRENDER_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/program")
endforeach()
