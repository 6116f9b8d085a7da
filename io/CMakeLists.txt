sdl_add_folder(io sdl_core TBB::tbb ${CMAKE_DL_LIBS})

find_path(STB_HEADERS stb_image_write.h PATH_SUFFIXES stb mlpack/core/stb/bundled REQUIRED)
target_include_directories(sdl_io SYSTEM PRIVATE ${STB_HEADERS})
sdl_link_quickly(sdl_io gif_lib.h gif)
sdl_link_quickly(sdl_io jpeglib.h jpeg)
sdl_link_quickly(sdl_io isa-l/igzip_lib.h isal)
sdl_link_quickly(sdl_io png.h png)
sdl_link_quickly(sdl_io zlib.h z)

find_package(OpenEXR REQUIRED)
sdl_add_module(exr OpenEXR::OpenEXR)
find_package(TIFF REQUIRED)
sdl_add_module(tiff TIFF::TIFF)

find_package(Freetype REQUIRED)
find_package(Fontconfig REQUIRED)
sdl_add_module(fonts Freetype::Freetype Fontconfig::Fontconfig)

sdl_require(nlohmann_json)
target_link_libraries(sdl_io PRIVATE nlohmann_json::nlohmann_json)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
sdl_add_module(unpack draco::draco meshoptimizer::meshoptimizer)
