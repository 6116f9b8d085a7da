sdl_add_folder(render sdl_io sdl_scene TBB::tbb)
