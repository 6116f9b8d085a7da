# Every build replays the findings. Only one with libFuzzer has the program that looks for more.
add_library(sdl_fuzz_targets STATIC scratch.cpp targets.cpp)
target_link_libraries(sdl_fuzz_targets PUBLIC sdl_app)
target_compile_options(sdl_fuzz_targets PRIVATE -O0)
target_compile_definitions(sdl_fuzz_targets PUBLIC SDL_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

add_executable(fuzz_tests replay_test.cpp)
target_link_libraries(fuzz_tests PRIVATE sdl_test_main sdl_fuzz_targets)
add_test(NAME fuzz/findings COMMAND fuzz_tests [findings])
add_test(NAME fuzz/cut_examples COMMAND fuzz_tests [cuts])

if(SDLRENDER_SANITIZE STREQUAL "address")
  add_executable(fuzzer fuzzer.cpp)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzzer OBJECT fuzzer.cpp)
endif()
target_link_libraries(fuzzer PRIVATE sdl_fuzz_targets)
