sdl_add_folder(core hwy::hwy)
