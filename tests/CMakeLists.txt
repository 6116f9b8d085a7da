find_package(Catch2 REQUIRED)

add_library(sdl_test_main STATIC main.cpp)
target_link_libraries(sdl_test_main PUBLIC Catch2::Catch2 sdl_options)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_include_directories(sdl_test_main BEFORE PUBLIC catch2_v3)
  target_link_libraries(sdl_test_main PUBLIC Catch2::Catch2WithMain)
endif()
# Tests spend their time in the product, so optimising their own code would only slow the build.
target_compile_options(sdl_test_main PUBLIC -O0)
target_compile_definitions(sdl_test_main PUBLIC CATCH_CONFIG_FAST_COMPILE)

# tests/NAME/*.cpp becomes NAME_tests, linked with the folder of the same name. Tests run in this folder.
foreach(folder core io function material geometry scene interpreter render api app)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE sdl_test_main sdl_${folder})
    add_test(NAME ${folder} COMMAND ${folder}_tests WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
endforeach()

add_subdirectory(fuzz)

# The rest run the program, or the Python package.
file(GLOB groups CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/scenes scenes/*)
foreach(group ${groups})
  add_test(NAME scenes/${group}
    COMMAND ${SDLRENDER_PYTHON} -B ${PROJECT_SOURCE_DIR}/scripts/check-scenes ${group} --renderer $<TARGET_FILE:sdlrender>)
endforeach()

file(GLOB files CONFIGURE_DEPENDS program/*_test.py)
foreach(file ${files})
  string(REGEX REPLACE ".*/(.*)_test.py" "program/\\1" name ${file})
  add_test(NAME ${name} COMMAND ${SDLRENDER_PYTHON} -B ${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT SDLRENDER=$<TARGET_FILE:sdlrender>)
endforeach()

if(SDLRENDER_PYTHON_PACKAGE)
  add_test(NAME python COMMAND ${SDLRENDER_PYTHON} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/python -p *_test.py)
  set_tests_properties(python PROPERTIES
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;SDLRENDER=$<TARGET_FILE:sdlrender>")
endif()

if(NOT SDLRENDER_SANITIZE)
  add_subdirectory(gpu)
endif()

target_link_libraries(render_tests PRIVATE sdl_interpreter)
target_link_libraries(interpreter_tests PRIVATE sdl_grammar sdl_lsp)
add_dependencies(interpreter_tests sdl_scene_grammar)
set_property(SOURCE interpreter/scene_grammar.cpp PROPERTY COMPILE_DEFINITIONS
             SDL_SCENE_GRAMMAR="${PROJECT_BINARY_DIR}/grammar/scene/Scene.interp")
add_test(NAME grammar COMMAND interpreter_tests [scene_grammar] WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_property(SOURCE interpreter/grammar_test.cpp PROPERTY COMPILE_DEFINITIONS
             SDL_GENERATED_PARSER="${PROJECT_BINARY_DIR}/grammar/generated/grammar/SdlParser.cpp")

# .ci/package builds and runs this on its own. Here it is only compiled, which also lets clang-tidy find it.
add_library(sdl_consumer OBJECT consumer/main.cpp)
target_link_libraries(sdl_consumer PRIVATE sdlrender::sdlrender)
