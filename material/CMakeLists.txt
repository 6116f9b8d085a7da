sdl_add_folder(material sdl_core sdl_function sdl_geometry sdl_io)
