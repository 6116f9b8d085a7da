# The kernels as one translation unit, and the CUDA module that holds nvcc's build of them.

set(patterns core function material geometry scene render)
list(TRANSFORM patterns REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE source_paths)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(source_list ${generated}/render/gpu/all_kernel_sources.h)
add_custom_command(OUTPUT ${source_list} DEPENDS ${source_paths} COMMENT "Listing the kernels' sources"
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${source_list}
          -P ${CMAKE_CURRENT_LIST_DIR}/list_sources.cmake ${sources})
add_custom_target(sdl_kernel_sources DEPENDS ${source_list})

find_program(SDLRENDER_NVCC nvcc PATHS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES bin)
if(SDLRENDER_NVCC AND (EXISTS /dev/nvidiactl OR EXISTS /dev/dxg))
  set(has_gpu ON)
endif()
option(SDLRENDER_CUDA "Build the module for --device cuda" ${has_gpu})
if(NOT SDLRENDER_CUDA)
  return()
endif()

if(SDLRENDER_NVCC)
  get_filename_component(nvcc_folder ${SDLRENDER_NVCC} DIRECTORY)
  set(CUDAToolkit_ROOT ${nvcc_folder}/..)
endif()
find_package(CUDAToolkit 12.8 REQUIRED)
find_package(Python3 REQUIRED)

# The driver would take many minutes over the PTX, so the cards at hand get code too.
execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader OUTPUT_VARIABLE cards ERROR_QUIET)
string(REGEX MATCHALL "7\\.5|([89]|1[0-9])\\.[0-9]" cards "${cards}")
string(JOIN , capabilities ${cards} 90)
string(REPLACE . "" capabilities ${capabilities})
set(SDLRENDER_CUDA_CAPABILITIES ${capabilities} CACHE STRING "The compute capabilities that get code, such as 86,90")

set(kernels ${CMAKE_CURRENT_BINARY_DIR}/kernels.fatbin)
set(folders $<TARGET_PROPERTY:sdl_render,INCLUDE_DIRECTORIES> ${generated})
add_custom_command(OUTPUT ${kernels} BYPRODUCTS ${kernels}.json DEPFILE ${kernels}.d
  DEPENDS sdl_kernel_sources gpu/kernels.cu gpu/compile.py COMMENT "Compiling the kernels with nvcc"
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/compile.py ${kernels} ${SDLRENDER_CUDA_CAPABILITIES}
          ${CUDAToolkit_NVCC_EXECUTABLE} -ccbin ${CMAKE_CXX_COMPILER} "-I$<JOIN:${folders},;-I>" ${CMAKE_CURRENT_LIST_DIR}/kernels.cu
  COMMAND_EXPAND_LISTS VERBATIM)

sdl_add_module(cuda ${CUDAToolkit_LIBRARY_DIR}/libcudart_static.a ${CMAKE_DL_LIBS} pthread rt)
target_include_directories(sdlrender_cuda SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_compile_definitions(sdlrender_cuda PRIVATE SDLRENDER_KERNELS="${kernels}")
target_sources(sdlrender_cuda PRIVATE ${kernels})
set_source_files_properties(modules/cuda.cpp PROPERTIES OBJECT_DEPENDS ${kernels} SKIP_UNITY_BUILD_INCLUSION ON)
