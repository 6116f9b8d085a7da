sdl_add_folder(scene sdl_geometry sdl_material)
