find_package(nlohmann_json REQUIRED)

sdl_add_folder(lsp sdl_interpreter)
target_link_libraries(sdl_lsp PRIVATE sdl_library nlohmann_json::nlohmann_json)
target_compile_definitions(sdl_lsp PRIVATE SDLRENDER_VERSION="${PROJECT_VERSION}")
