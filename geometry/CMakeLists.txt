sdl_add_folder(geometry sdl_core hwy::hwy TBB::tbb sdl_function sdl_material)
sdl_gather_headers(shapes)
sdl_compile_apart(casting/packet_caster.cpp solids/csg.cpp solids/normals.cpp solids/solid.cpp)
