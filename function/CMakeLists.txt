sdl_add_folder(function sdl_core hwy::hwy $<TARGET_NAME_IF_EXISTS:sdl_material>)
