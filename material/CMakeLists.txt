sdl_add_folder(material sdl_core sdl_function sdl_geometry sdl_io)
sdl_gather_headers(patterns material/patterns/patterns.h material/patterns/tiling_plans.h)
