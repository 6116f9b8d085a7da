# Every file of the page is compiled into the program, as a row of a table.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page page/*.html page/*.css page/*.js page/*.svg)
set(rows "")
foreach(name ${files})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${name})
  file(READ page/${name} text)
  string(APPEND rows "{\"/${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT page_rows.inl CONTENT "@rows@" @ONLY)

sdl_add_folder(preview sdl_interpreter sdl_render)
target_include_directories(sdl_preview PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
find_package(nlohmann_json REQUIRED)
target_link_libraries(sdl_preview PRIVATE nlohmann_json::nlohmann_json)
# The JSON library is slow to optimise, and the messages are small.
set_source_files_properties(server/protocol.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

# Debian describes cpp-httplib to pkg-config only, and other systems to CMake only.
find_package(httplib QUIET)
if(httplib_FOUND)
  sdl_add_module(http httplib::httplib)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
  sdl_add_module(http PkgConfig::HTTPLIB)
endif()
