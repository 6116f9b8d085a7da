sdl_add_folder(material sdl_core sdl_function sdl_geometry $<TARGET_NAME_IF_EXISTS:sdl_io>)
