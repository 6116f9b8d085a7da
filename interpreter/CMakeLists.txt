sdl_add_folder(interpreter sdl_core
  $<TARGET_NAME_IF_EXISTS:sdl_scene> $<TARGET_NAME_IF_EXISTS:sdl_io> $<TARGET_NAME_IF_EXISTS:sdl_material>
  $<TARGET_NAME_IF_EXISTS:sdl_function> $<TARGET_NAME_IF_EXISTS:sdl_geometry>)
target_link_libraries(sdl_interpreter PRIVATE sdl_grammar sdl_library)
