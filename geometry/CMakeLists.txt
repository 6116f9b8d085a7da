sdl_add_folder(geometry sdl_core hwy::hwy TBB::tbb $<TARGET_NAME_IF_EXISTS:sdl_function> $<TARGET_NAME_IF_EXISTS:sdl_material>)
