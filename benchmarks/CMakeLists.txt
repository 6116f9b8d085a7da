# Built only on request, and only where Embree is installed: cmake --build build --target mesh_traversal
find_package(embree 3 QUIET)
if(embree_FOUND)
  add_executable(mesh_traversal EXCLUDE_FROM_ALL mesh_traversal.cpp)
  target_link_libraries(mesh_traversal PRIVATE sdl_geometry embree)
endif()
