# The tests need a Python with NumPy and Pillow: conda's, or else the system's.
find_program(SDLRENDER_PYTHON python3 HINTS ${CMAKE_PREFIX_PATH} $ENV{CONDA_PREFIX} /usr PATH_SUFFIXES bin)
if(NOT SDLRENDER_PYTHON_PACKAGE)
  return()
endif()

# Asked anew at each run, unlike FindPython's answers, so that one build folder can change interpreters.
execute_process(
  COMMAND ${SDLRENDER_PYTHON} -c "import sysconfig as s; print(s.get_path('include'), s.get_config_var('EXT_SUFFIX'), sep=';', end='')"
  OUTPUT_VARIABLE answers COMMAND_ERROR_IS_FATAL ANY)
list(POP_FRONT answers python_headers python_suffix)
if(NOT EXISTS ${python_headers}/Python.h)
  message(FATAL_ERROR "The headers of ${SDLRENDER_PYTHON} are missing. Debian has them in python3-dev.")
endif()
find_path(PYBIND11_HEADERS pybind11/pybind11.h REQUIRED)

# This folder becomes the whole package: the extension, and links to the sources and to the modules.
set(package ${CMAKE_CURRENT_BINARY_DIR}/sdlrender)
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS sdlrender/*.py sdlrender/*.pyi sdlrender/py.typed)
foreach(source ${sources} ${SDLRENDER_MODULE_FOLDER})
  get_filename_component(name ${source} NAME)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

add_library(sdlrender_python MODULE binding.cpp)
target_link_libraries(sdlrender_python PRIVATE sdlrender::sdlrender)
target_include_directories(sdlrender_python SYSTEM PRIVATE ${python_headers} ${PYBIND11_HEADERS})
target_compile_definitions(sdlrender_python PRIVATE SDLRENDER_VERSION="${PROJECT_VERSION}")
# pybind11 is slow to optimise, and only passes arguments on.
target_compile_options(sdlrender_python PRIVATE -O0 -Wall -Wextra -Wno-missing-field-initializers
                       $<$<BOOL:${SDLRENDER_WERROR}>:-Werror>)
set_target_properties(sdlrender_python PROPERTIES
  OUTPUT_NAME _core PREFIX "" SUFFIX ${python_suffix} LIBRARY_OUTPUT_DIRECTORY ${package}
  INSTALL_RPATH $ORIGIN/modules INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
