# Builds for finding faults, with clang: see docs/testing.md.

set(SDLRENDER_SANITIZE "" CACHE STRING "address (with undefined behaviour and libFuzzer) or thread")
if(NOT SDLRENDER_SANITIZE)
  return()
endif()

# Most of the time of a build goes on headers, which a unity file reads once.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

add_compile_definitions(SDLRENDER_SANITIZER)
if(SDLRENDER_SANITIZE STREQUAL "thread")
  set(sanitizer_flags -fsanitize=thread)
  foreach(name enumerable_thread_specific global_control parallel_for parallel_invoke task_arena task_group
               task_scheduler_observer)
    foreach(folder tbb oneapi/tbb)
      file(CONFIGURE OUTPUT stand_ins/${folder}/${name}.h CONTENT "#include \"tests/plain_threads.h\"\n")
    endforeach()
  endforeach()
  include_directories(${PROJECT_BINARY_DIR}/stand_ins)
  set(sanitized_without_optimising "^(app|function|interpreter|io|lsp|preview|scene)$")
else()
  # Checking every use of a pointer takes long to compile, and AddressSanitizer catches a wild one anyway.
  set(sanitizer_flags -fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-sanitize=alignment,function,null,object-size,pointer-overflow,vptr -fsanitize=fuzzer-no-link)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  set(sanitized_without_optimising "^(app|lsp|preview)$")
endif()
add_compile_options(${sanitizer_flags} -gline-tables-only -fno-omit-frame-pointer)
# Inlining makes the tests quick, in the folders where they spend their time.
# Care over the choice of instructions would add little but time to compile.
add_compile_options(-O1 "SHELL:-mllvm -fast-isel")
add_link_options(${sanitizer_flags} -fuse-ld=lld)
