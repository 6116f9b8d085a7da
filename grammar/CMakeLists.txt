find_package(antlr4-runtime QUIET)
if(antlr4-runtime_FOUND)
  sdl_require(antlr4-runtime)
  set(ANTLR4_LIBRARY $<IF:${linking_a_program},antlr4_static,antlr4_shared>)
else() # conda-forge leaves out its CMake files.
  find_path(ANTLR4_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
  find_library(ANTLR4_LIBRARY antlr4-runtime REQUIRED)
endif()
find_program(ANTLR4_TOOL antlr4 REQUIRED)

# The same path when we are a subproject, so that the compiler cache serves both builds.
set(generated ${CMAKE_BINARY_DIR}/grammar/generated)
add_custom_command(
  OUTPUT ${generated}/grammar/SdlLexer.cpp ${generated}/grammar/SdlLexer.h
         ${generated}/grammar/SdlParser.cpp ${generated}/grammar/SdlParser.h
  COMMAND ${ANTLR4_TOOL} -Dlanguage=Cpp -Werror -no-listener -package sdl -o ${generated}/grammar
          SdlLexer.g4 SdlParser.g4
  DEPENDS SdlLexer.g4 SdlParser.g4
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating the parser")
add_custom_target(sdl_generated_parser DEPENDS ${generated}/grammar/SdlParser.h)

# Only the tests use the lexer, as the oracle of the hand-written scanner.
add_library(sdl_grammar STATIC ${generated}/grammar/SdlLexer.cpp ${generated}/grammar/SdlParser.cpp)
target_include_directories(sdl_grammar SYSTEM PUBLIC
  $<BUILD_INTERFACE:${generated}> $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/runtime> ${ANTLR4_INCLUDE_DIR})
target_link_libraries(sdl_grammar PUBLIC ${ANTLR4_LIBRARY})
set_property(GLOBAL APPEND PROPERTY SDLRENDER_FOLDERS sdl_grammar)
# ANTLR 4.7 writes C++17.
set_target_properties(sdl_grammar PROPERTIES CXX_STANDARD 17)
target_compile_options(sdl_grammar PRIVATE -w)

# Only the tests ask for this. They run the grammar from its tables, so the generated Java is never compiled.
file(GLOB scene_grammars CONFIGURE_DEPENDS scene/*.g4)
add_custom_command(
  OUTPUT scene/Scene.interp
  COMMAND ${ANTLR4_TOOL} -Werror -no-listener -o ${CMAKE_CURRENT_BINARY_DIR}/scene Scene.g4
  DEPENDS ${scene_grammars}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/scene
  COMMENT "Generating the tables of the scene grammar")
add_custom_target(sdl_scene_grammar DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/scene/Scene.interp)
