sdl_add_folder(scene sdl_geometry $<TARGET_NAME_IF_EXISTS:sdl_material>)
