sdl_add_folder(render sdl_scene TBB::tbb)
