# Not through sdl_add_folder, since users of the library must not inherit our compiler options.
add_library(sdl_api STATIC picture.cpp render.cpp sdlrender.cpp values.cpp)
add_library(sdlrender::sdlrender ALIAS sdl_api)
set_target_properties(sdl_api PROPERTIES EXPORT_NAME sdlrender)
target_link_libraries(sdl_api PRIVATE sdl_interpreter sdl_render)
target_include_directories(sdl_api INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(sdl_api INTERFACE cxx_std_17)
# An installed package says the same in its config file. The Python package has the modules inside it.
set(needs_path "$<NOT:$<STREQUAL:$<TARGET_PROPERTY:NAME>,sdlrender_python>>")
target_link_options(sdl_api INTERFACE $<BUILD_INTERFACE:$<${needs_path}:LINKER:-rpath,${SDLRENDER_MODULE_FOLDER}>>)
