sdl_add_folder(function sdl_core hwy::hwy sdl_material)
