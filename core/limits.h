#pragma once

#include <cstddef>

/// Every limit on input. Each is far above what real scenes need; docs/limits.md lists them for users.
namespace sdl::limits {

inline constexpr int bracket_depth = 1000;    ///< Parentheses, vectors, signs and operators.
inline constexpr int directive_depth = 1000;  ///< Conditionals and loops inside each other.
inline constexpr int macro_depth = 1000;
inline constexpr int include_depth = 200;
inline constexpr int block_depth = 1000;           ///< Braces, textures of textures, kinds of CSG in turn.
inline constexpr unsigned object_depth = 100'000;  ///< Objects made of declared ones.
inline constexpr std::size_t evaluation_stack = std::size_t{64} << 20;  ///< Bytes, for all nesting together.
inline constexpr int array_dimensions = 5;
inline constexpr std::size_t array_elements = 100'000'000;
inline constexpr std::size_t string_length = std::size_t{16} << 20;
inline constexpr std::size_t random_streams = 100'000'000;
inline constexpr int warnings = 100;  ///< More are not shown.
inline constexpr std::size_t source_bytes = 4'000'000'000;
inline constexpr std::size_t function_instructions = 1'000'000;
inline constexpr int function_registers = 4096;                 ///< Values that a function holds at once.
inline constexpr std::size_t function_loop_turns = 10'000'000;  ///< Of all `sum`s and `prod`s in one call.
inline constexpr std::size_t scene_shapes = 20'000'000;
inline constexpr std::size_t mesh_triangles = 200'000'000;
inline constexpr std::size_t face_corners = 10'000;  ///< Of one polygon in a mesh file.
inline constexpr std::size_t spline_points = 10'000'000;
inline constexpr double curve_coordinate = 1e30;  ///< In blobs, lathes, prisms, sweeps and texts.
inline constexpr int patch_steps = 8;             ///< More are cut to this, with a warning.
inline constexpr int polynomial_order = 35;
inline constexpr int fractal_octaves = 100;  ///< Of `f_ridge` and the multifractals; more are left out.
inline constexpr int isosurface_samples = 1'000'000;   ///< Along one ray, which then gives up.
inline constexpr unsigned parametric_cells = 1 << 21;  ///< A surface that needs more is drawn with these.
inline constexpr int fractal_iterations = 10'000;
inline constexpr int fractal_precision = 10'000;  ///< More is cut to this.
inline constexpr int mandelbulb_power = 64;
inline constexpr std::size_t texture_patterns = 10'000'000;  ///< In one texture, counting each use.
inline constexpr std::size_t texture_layers = 1000;
inline constexpr int fractal_pattern_iterations = 10'000'000;
inline constexpr int media_aa_level = 20;
inline constexpr int dispersion_samples = 1000;
inline constexpr int area_light_side = 256;
inline constexpr int samples = 1'000'000;   ///< Of a pixel, a medium or a radiosity estimate.
inline constexpr int photons = 20'000'000;  ///< Shot in one scene; more are cut to this.
inline constexpr int waves = 1000;
inline constexpr int trace_level = 256;                ///< More are cut to this, with a warning.
inline constexpr std::size_t volumes_at_a_point = 31;  ///< Objects with an interior that matters.
inline constexpr std::size_t media_at_a_point = 32;
inline constexpr int visible_layers = 32;    ///< Of one texture, at one point.
inline constexpr int blended_textures = 16;  ///< Of a blob's components, at one point.
inline constexpr int waiting_rays = 8192;    ///< On one thread, beside those in packets.
inline constexpr int frame_number = 100'000'000;
inline constexpr int ini_files = 100;  ///< Read through one argument.
inline constexpr int threads = 4096;
inline constexpr int path_samples = 1'000'000;  ///< Per pixel.
inline constexpr int picture_side = 131'072;
inline constexpr std::size_t picture_pixels = std::size_t{1} << 28;     ///< Read or written.
inline constexpr std::size_t idle_image_pixels = std::size_t{1} << 26;  ///< Kept decoded for later scenes.
inline constexpr std::size_t density_samples = std::size_t{1} << 30;
inline constexpr int image_tile_side = 4096;  ///< In EXR and TIFF files.
inline constexpr int jpeg_scans = 500;
inline constexpr int sandbox_seconds = 60;
inline constexpr int sandbox_mebibytes = 2048;
inline constexpr int seconds_to_stop = 5;  ///< Past the time limit, for work that does not watch the clock.

}  // namespace sdl::limits
