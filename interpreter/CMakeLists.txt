sdl_add_folder(interpreter sdl_core
  sdl_scene sdl_io sdl_material
  sdl_function sdl_geometry)
target_link_libraries(sdl_interpreter PRIVATE sdl_grammar sdl_library)
sdl_require(nlohmann_json)
target_link_libraries(sdl_interpreter PRIVATE nlohmann_json::nlohmann_json)
