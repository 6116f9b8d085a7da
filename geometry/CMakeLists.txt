sdl_add_folder(geometry sdl_core hwy::hwy TBB::tbb sdl_function sdl_material)

file(GLOB shapes CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} shapes/*.h)
list(TRANSFORM shapes REPLACE ".+" "#include \"\\0\"\n")
list(JOIN shapes "" includes)
file(CONFIGURE OUTPUT generated/geometry/all_shapes.h CONTENT "${includes}")
set_property(SOURCE solid.cpp packet_caster.cpp packet_csg.cpp packet_normals.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
