find_package(Catch2 REQUIRED)

add_library(sdl_test_main STATIC main.cpp)
target_link_libraries(sdl_test_main PUBLIC Catch2::Catch2 sdl_options)
# Tests spend their time in the product, so optimising their own code would only slow the build.
target_compile_options(sdl_test_main PUBLIC -O0)
target_compile_definitions(sdl_test_main PUBLIC CATCH_CONFIG_FAST_COMPILE)

# tests/NAME/*.cpp becomes NAME_tests, linked with the folder of the same name. Tests run in this folder.
foreach(folder core io function material geometry scene interpreter render app)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE sdl_test_main sdl_${folder})
    add_test(NAME ${folder} COMMAND ${folder}_tests WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
endforeach()
