find_package(nlohmann_json REQUIRED)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS glossary.txt)
file(READ glossary.txt glossary)
file(CONFIGURE OUTPUT glossary_text.inl CONTENT "R\"text(@glossary@)text\"" @ONLY)

sdl_add_folder(lsp sdl_interpreter)
target_include_directories(sdl_lsp PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sdl_lsp PRIVATE sdl_library nlohmann_json::nlohmann_json)
target_compile_definitions(sdl_lsp PRIVATE SDLRENDER_VERSION="${PROJECT_VERSION}")
