sdl_add_folder(render sdl_io sdl_scene TBB::tbb)
find_path(XXHASH_HEADERS xxhash.h REQUIRED)
target_include_directories(sdl_render SYSTEM PRIVATE ${XXHASH_HEADERS})
include(gpu/kernels.cmake)
