find_package(CLI11 REQUIRED)

sdl_add_folder(app sdl_interpreter sdl_render sdl_io)
target_link_libraries(sdl_app PRIVATE CLI11::CLI11)
# CLI11 is slow to optimise, and runs for microseconds.
set_source_files_properties(options/command_line.cpp PROPERTIES
  COMPILE_OPTIONS -O1 COMPILE_DEFINITIONS SDLRENDER_VERSION="${PROJECT_VERSION}")

add_executable(sdlrender main.cpp)
target_link_libraries(sdlrender PRIVATE sdl_app)
set_target_properties(sdlrender PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
