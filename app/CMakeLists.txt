find_package(CLI11 REQUIRED)
find_path(XXHASH_HEADERS xxhash.h REQUIRED)

sdl_add_folder(app sdl_interpreter sdl_render sdl_preview sdl_lsp sdl_io)
target_link_libraries(sdl_app PRIVATE CLI11::CLI11)
target_include_directories(sdl_app SYSTEM PRIVATE ${XXHASH_HEADERS})
target_compile_definitions(sdl_app PRIVATE SDLRENDER_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to optimise, and runs for microseconds.
set_source_files_properties(options/command_line.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)
if(MPI_FOUND)
  sdl_add_module(mpi MPI::MPI_CXX)
endif()

add_executable(sdlrender main.cpp)
target_link_libraries(sdlrender PRIVATE sdl_app)
set_target_properties(sdlrender PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
