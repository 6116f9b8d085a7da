# Every include file here is compiled into the program, as a row of a table.
file(GLOB_RECURSE includes CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.inc)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${includes})
set(rows "")
foreach(name ${includes})
  file(READ ${name} text)
  string(APPEND rows "{\"${name}\", R\"sdl(${text})sdl\"},\n")
endforeach()
file(CONFIGURE OUTPUT built_in_rows.inl CONTENT "@rows@" @ONLY)

sdl_add_folder(library)
target_include_directories(sdl_library PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
