// Single rays are the oracle for packets, over scenes that are put together at random from these parts.
#include <fmt/format.h>

#include <catch2/catch.hpp>

#include "core/math/random.h"
#include "interpreter/interpret.h"
#include "render/cpu/driver.h"
#include "scene/scene.h"

namespace sdl {
namespace {

using Parts = std::vector<std::string>;

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long parts run over two lines.
const Parts shapes = {
    "sphere { 0, 1 }",
    "box { -0.8, 0.8 }",
    "cylinder { -y, y, 0.7 }",
    "cylinder { -y, y, 0.7 open }",
    "cone { -y, 1, y, -0.4 }",
    "disc { 0, <1, 1, -1>, 1.2, 0.3 }",
    "quadric { <1, -1, 2>, 0, 0, -0.3 clipped_by { box { -1, 1 } } }",
    "torus { 0.8, 0.35 }",
    "torus { 1, 0.008 rotate 70 * x }",
    "superellipsoid { <0.3, 0.7> }",
    "difference { superellipsoid { <1.5, 0.2> } torus { 0.7, 0.4 translate y } }",
    "julia_fractal { <-0.1, 0.6, 0.1, 0> max_iteration 4 }",
    "julia_fractal { <0.2, 0.1, 0.5, 0> hypercomplex max_iteration 3 clipped_by { plane { x, 0.3 } } }",
    "quartic { <1, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, "
    "1, 0, -0.5, 0, -0.1> }",
    "polynomial { 3, xyz(2, 1, 0): 3, xyz(0, 3, 0): -1, xyz(0, 0, 1): 1 clipped_by { sphere { 0, 1 } } }",
    "prism { -0.5, 0.5, 6, <-1, -1>, <1, -0.5>, <0, 0>, <0.8, 1>, <-0.6, 0.7>, <-1, -1> }",
    "prism { cubic_spline conic_sweep -0.6, 1, 7, <-1, 1>, <-1, -1>, <1, -1>, <0, 0.2>, <-1, 1>, <-1, -1>, "
    "<1, -1> }",
    "difference { prism { quadratic_spline -0.5, 0.5, 5, <0, 1>, <-1, -1>, <1, -1>, <0, 1>, <-1, -1> } "
    "sphere { y, 0.8 } }",
    "text { ttf \"timrom.ttf\" \"B&g\" 0.4, 0 translate <-0.9, -0.3, 0> scale 1.4 }",
    "lathe { 5, <0.3, -1>, <1, -0.6>, <0.5, 0>, <0.9, 0.8>, <0.3, -1> }",
    "lathe { cubic_spline 6, <0, -2>, <0.2, -1>, <1, -0.4>, <0.4, 0.3>, <0.8, 1>, <1, 2> clipped_by { plane "
    "{ x, 0.4 } } }",
    "mesh { #for (I, 0, 39) triangle { -y, vrotate(x, 9 * I * y), vrotate(<0.6, 0.9, 0>, (9 * I + 12) * y) } "
    "#end }",
    "bicubic_patch { type 1 u_steps 3 v_steps 3 #for (I, 0, 15) <mod(I, 4) - 1.5, div(I, 4) - 1.5, sin(I)> * "
    "0.6 #end }",
    "smooth_triangle { <-1, -1, 0>, -z, <1, -1, 0>, <1, 0, -1>, y, <0, 1, -1> }",
    "blob { threshold 0.4 sphere { 0, 1.4, 1 pigment { red 1 } } sphere { x, 1, 1 } }",
    "difference { box { -0.8, 0.8 } sphere { 0, 1 } plane { -y, -0.6 } }",
    "difference { sphere { 0, 1 } #for (I, 0, 11) cylinder { -2*z, 2*z, 0.1 translate 0.6*x rotate 30*I*z } "
    "#end }",
    "merge { sphere { 0, 0.8 } difference { torus { 0.8, 0.3 } box { 0, 2 } } cone { 0, 0.5, 1.4*y, 0 } }",
    "intersection { sphere { 0, 1 } union { box { -1, 0 } merge { sphere { x, 0.8 } sphere { y, 0.8 } } "
    "inverse } }",
    "intersection { plane { z, 0 } sphere { 0, 1 } bounded_by { sphere { 0, 1.1 } } }",
    "union { box { -0.8, 0.8 } box { <-0.4, -0.4, -0.8>, <0.4, 0.8, 0.8> pigment { blue 1 } } }",
};

/// These would change every random scene if they were among the above.
const Parts searched_shapes = {
    "height_field { function 70, 45 { 0.5 + 0.2 * sin(19 * x) * cos(23 * y) } translate -0.5 scale 2 }",
    "height_field { function 9, 130 { 0.5 + 0.4 * sin(9 * x * y) } smooth water_level 0.4 translate -0.5 "
    "scale 2 }",
    "difference { height_field { function 30, 30 { 0.9 * x * y } translate -0.5 scale 2 } sphere { 0, 0.8 } "
    "}",
    "superellipsoid { <3, 2.5> scale 1.3 }",
    "difference { superellipsoid { <0.4, 3> } sphere { y, 0.8 } }",
    "superellipsoid { <3, 0.5> }",
    "blob { threshold 0.5 cylinder { -x, x, 0.7, 1 } sphere { y / 2, 1, 1 } sphere { -z / 2, 0.4, -2 } }",
    "difference { blob { #for (I, 0, 9) sphere { vrotate(0.8 * x, 36 * I * z), 0.6, 2 } #end } box { 0, -2 } "
    "}",
    "blob { #for (I, 0, 199) sphere { vrotate(I / 200 * x, <I, 7 * I, 0>), 0.3, 2 } #end }",
    "isosurface { function { x * x + y * y + z * z - 1.3 + 0.2 * sin(9 * x) } max_gradient 6 }",
    "isosurface { function { abs(y) + x * z - 0.3 } open contained_by { sphere { 0, 1 } } max_gradient 2 }",
    "isosurface { function { sum(I, 1, 2, pow(x * y, I)) + z * z - 0.3 } max_gradient 8 }",
    "difference { isosurface { function { sum(I, 1, 1, x * y + z * z) } max_gradient 3 all_intersections } "
    "sphere { -z, 0.7 } }",
    "julia_fractal { <0.3, 0.5, 0.5, 0.3> cube max_iteration 3 }",
    "union { #for (I, 0, 299) sphere { vrotate(x, <7 * I, 11 * I, 0>), 0.11 } #end }",
};

const Parts patterns = {
    "bozo",
    "granite",
    "wrinkles",
    "dents",
    "bumps",
    "agate",
    "marble turbulence 0.5",
    "ripples",
    "waves",
    "leopard",
    "quilted",
    "spherical",
    "crackle",
    "crackle metric 1 form <0, -1, 1>",
    "onion triangle_wave",
    "mandel 40 interior 1, 2 rotate 60*x",
    "julia <0.3, 0.4>, 60 exponent 3 rotate 60*x",
    "magnet 1 mandel 30 interior 1, 1 rotate 60*x",
    "magnet 2 julia <1.1, 1>, 50 exterior 1, 1 rotate 60*x",
    "wood turbulence 0.1",
    "bozo turbulence 0.4 lambda 3",
    "bozo noise_generator 3",
    "gradient y frequency 2 phase 0.2 sine_wave",
    "radial scallop_wave warp { turbulence 0.2 }",
    "spotted frequency 0 poly_wave 2 warp { black_hole 0, 1 }",
    "pigment_pattern { bozo color_map { [0 rgb 0] [1 rgb 1] } } cubic_wave",
};

const Parts finishes = {
    "",
    "phong 0.8 phong_size 13",
    "specular 0.6 roughness 0.03 metallic brilliance 2.5",
    "specular 1 roughness 0.0002 brilliance 3",
    "diffuse 0.5, 0.3 emission 0.1 brilliance 0",
    "crand 0.2",
    "irid { 0.3 thickness 0.2 }",
    "reflection 0.4",
    "reflection { 0.1, 0.8 falloff 2 metallic } conserve_energy",
    "reflection { 0, 1 fresnel }",
    "reflection { 0.5 exponent 0.8 }",
    "subsurface { translucency 3 } reflection 0.1",
};

const Parts object_modifiers = {
    "",
    "",
    "no_shadow",
    "no_image",
    "no_reflection",
    "double_illuminate",
    "uv_mapping",
    "inverse hollow",
    "interior { ior 1.5 }",
    "interior { ior 1.3 fade_distance 1 fade_power 2 caustics 0.5 }",
    "interior { ior 1.4 dispersion 1.05 dispersion_samples 2 }",
    "hollow interior { media { emission 0.2 absorption 0.3 samples 3 method 1 } }",
    "hollow interior { media { scattering { 2, 0.5 } jitter 0.3 aa_threshold 0.01 density { spherical } } }",
    "hollow interior { media { scattering { 1, 2 } samples 20 intervals 2 method 2 density { boxed } } }",
    "interior { ior 1.4 dispersion 1.05 dispersion_samples 20 }",
    "interior { ior 1.5 } photons { target refraction on reflection on }",
    "motion { translate 0.3 * y }",
    "interior_texture { pigment { green 1 } }",
};

const Parts lights = {
    "",
    "",
    "shadowless",
    "media_attenuation on",
    "parallel point_at 0",
    "fade_distance 8 fade_power 2",
    "spotlight point_at 0 radius 8 falloff 16",
    "cylinder point_at 0 radius 1 falloff 3",
    "area_light 2*x, 2*z, 4, 3",
    "area_light 2*x, 2*z, 9, 9 adaptive 1 jitter circular orient",
    "area_light 3*x, 3*z, 5, 7 adaptive 0 jitter",
    "spotlight point_at 0 radius 5 falloff 20 tightness 7.5 fade_distance 6 fade_power 1.5",
    "area_light x, z, 2, 2 area_illumination",
    "projected_through { sphere { <0, 5, -3>, 3 } }",
};

const Parts surroundings = {
    "",
    "background { rgbft <0.2, 0.3, 0.5, 0.1, 0.4> }",
    "fog { distance 20 rgb 0.5 }",
    "fog { fog_type 2 distance 6 fog_offset -1 fog_alt 0.7 turbulence 0.6 rgbf 0.5 }",
    "box { -9, 9 hollow pigment { rgbt 1 } interior { media { scattering { 1, 0.02 } samples 3 } } }",
    "sky_sphere { pigment { gradient y } pigment { bozo color_map { [0 rgbt 1] [1 rgbf 0.5] } } }",
    "rainbow { angle 10 width 9 distance 20 direction z jitter 0.2 color_map { [0 red 1] [1 blue 1] } }",
};

const Parts cameras = {"angle 40",
                       "angle 40",
                       "orthographic angle 40",
                       "fisheye angle 50",
                       "cylinder 3 angle 50",
                       "spherical angle 60",
                       "angle 40 normal { bumps 0.1 scale 0.2 }",
                       "angle 40 aperture 0.3 focal_point 0 blur_samples 3 shutter 0, 1"};

const Parts bounced_light = {
    "",
    "",
    "",
    "",
    "",
    "photons { count 2000 }",
    "subsurface { samples 4, 1 } mm_per_unit 10",
    "radiosity { recursion_limit 2 error_bound 0.8 minimum_reuse 0.02 max_sample 0.7 gray_threshold 0.3 "
    "normal on }",
};

const Parts matt_textures = {
    "pigment { rgb <0.9, 0.6, 0.3> }",
    "pigment { checker rgb <2, 1, -0.2>, rgb 0 translate 0.123 } finish { diffuse 0.9 }",
    "pigment { rgb 0.8 } normal { bumps 0.7 } finish { brilliance 2 }",
};

const Parts path_lights = {
    "sphere { <1, 4, 0>, 0.7 pigment { rgb 1 } finish { emission 9 } }",
    "torus { 1, 0.05 translate 3 * y pigment { rgb 1 } finish { emission 9 } }",
    "box { 2.5 * y, <1, 3, 1> pigment { rgbt <1, 1, 1, 0.5> } finish { emission 9 } no_shadow }",
    "#for (I, 1, 9) mesh { triangle { 0, x, z } triangle { x, z, x + z } scale 0.3 translate <I / 2 - 3, 2, "
    "0> pigment { rgb 1 } finish { emission 9 } } #end",
    "sky_sphere { pigment { gradient y color_map { [0.8 rgb 0.2] [0.9 rgb 9] } } }",
    "background { rgb 0.7 } light_source { <-4, 9, -6> rgb 0.5 area_light 2 * x, 2 * z, 3, 3 }",
    "light_source { <-4, 9, -6> rgb 0.5 } light_source { <5, 6, -3> rgb 0.5 spotlight point_at 0 radius 8 "
    "falloff 16 }",
};

class SceneMaker {
 public:
  explicit SceneMaker(int seed) : random_(seed) {}

  std::string scene() {
    std::string text =
        "#version " + one_of({"3.6", "3.7"}) + "; global_settings { assumed_gamma 1 max_trace_level 4 }\n";
    text += "global_settings { " + one_of(bounced_light) + " }\n";
    text += "camera { " + one_of(cameras) + " location <0, 3, -8> look_at 0 }\n";
    text += one_of(surroundings) + "\n";
    for (const char* place : {"<-4, 9, -6>", "<5, 6, -3>"})
      text += fmt::format("light_source {{ {} rgb 0.7 {} }}\n", place, one_of(lights));
    text += "plane { y, -1.01 " + texture() + " }\n";
    for (const double x : {-1.6, 0.0, 1.6}) {
      text += "object { " + one_of(shapes) + " ";
      text += texture() + " ";
      text += one_of(object_modifiers) + " ";
      text += one_of({"", "rotate <20, 30, 10> scale <1, 0.8, 1.2>"});
      text += fmt::format(" translate <{0}, 0.013, {0} / 3> }}\n", x);
    }
    return text;
  }

  /// Most of it is matt, since only there do paths go in lanes.
  std::string scene_for_paths() {
    std::string text = "global_settings { assumed_gamma 1 } camera { " + one_of(cameras) +
                       " location <0, 3, -8> look_at 0 }\n";
    text += one_of(path_lights) + "\n";
    text += one_of(path_lights) + "\n";
    text += "plane { y, -1.01 " + one_of(matt_textures) + " }\n";
    for (const double x : {-1.6, 0.0, 1.6}) {
      text += "object { " + one_of(shapes) + " ";
      text += x == 0 ? filled("pigment { $ } finish { phong 0.5 } ") : one_of(matt_textures) + " ";
      text += one_of({"", "", "no_shadow", "interior { ior 1.5 }"});
      text += fmt::format(" translate <{0}, 0.013, {0} / 3> }}\n", x);
    }
    return text;
  }

 private:
  std::string one_of(const Parts& parts) { return parts[random_.bits() % parts.size()]; }
  std::string color() {
    return one_of(
        {"rgb <1, 0.5, 0.2>", "rgb <0.2, 0.7, 0.9>", "rgbf <0.9, 1, 0.8, 0.8>", "rgbt <1, 0.3, 0.6, 0.5>"});
  }

  /// Draws one part for each `@`, `$` and `%`, in order: a pattern, a colour and a finish.
  std::string filled(const std::string& form) {
    std::string text;
    for (const char letter : form)
      text += letter == '@'   ? one_of(patterns)
              : letter == '$' ? color()
              : letter == '%' ? one_of(finishes)
                              : std::string{letter};
    return text;
  }

  std::string texture() {
    return filled(one_of({
        "texture { pigment { $ } finish { % } }",
        "texture { pigment { checker $, $ translate 0.123 } finish { % } }",
        "texture { pigment { @ color_map { [0.1 $] [0.4 $] [0.6 $] [0.9 $] } } finish { % } }",
        "texture { pigment { slope y pigment_map { [0.5 @ color_map { [0 $] [1 $] }] [0.9 $] } } finish { % "
        "} }",
        "texture { pigment { average pigment_map { [1 $] [2 @ color_map { [0 $] [1 $] }] } } finish { % } }",
        "texture { pigment { $ } normal { @ bump_size 0.3 scale <2, 1, 1> } finish { % } }",
        "texture { pigment { $ } finish { % } } texture { pigment { @ color_map { [0.3 rgbt 1] [0.7 $] } } "
        "finish { % } }",
        "texture { @ texture_map { [0.3 pigment { $ } finish { % }] [0.7 pigment { $ } normal { bumps } "
        "finish { % }] } }",
        "texture { average texture_map { [1 pigment { $ } finish { % }] [3 pigment { $ } finish { % }] } }",
    }));
  }

  Random random_;
};

// NOLINTEND(bugprone-suspicious-missing-comma)

Film picture_of(const Scene& scene, const RenderSettings& settings) {
  const std::atomic<bool> stop = false;
  const Renderer renderer(scene, settings, stop);
  Film film(settings.width, settings.height);
  for (int tile = 0; tile < renderer.tile_count(); ++tile) renderer.render_tile(tile, film);
  return film;
}

struct Difference {
  double share = 0;  ///< Of the pixels that differ by more than a twentieth of an 8-bit level.
  int plainly = 0;   ///< How many differ by five levels or more.
  float largest = 0;
};

Difference changed_by_packets(const std::string& text, RenderSettings settings) {
  Difference found;
  with_threads(1, [&] {
    const auto scene =
        interpret({.file = "scene.pov", .text = text, .width = settings.width, .height = settings.height});
    const Film quick = picture_of(*scene, settings);
    settings.packets = false;
    const Film plain = picture_of(*scene, settings);
    for (std::size_t i = 0; i < plain.pixels.size(); ++i) {
      const Pixel& a = quick.pixels[i];
      const Pixel& b = plain.pixels[i];
      const float change = max_component(abs(a.color - b.color)) + std::abs(a.transparency - b.transparency);
      if (!(change < 2e-4F)) found.share += 1.0 / static_cast<double>(plain.pixels.size());
      if (!(change < 0.02F)) ++found.plainly;
      if (std::isnan(change) || change > found.largest) found.largest = change;
    }
  });
  return found;
}

TEST_CASE("Packets give the pictures that single rays do") {
#ifdef SDLRENDER_SANITIZER
  constexpr int seeds = 40;
#else
  constexpr int seeds = 150;
#endif
  for (int seed = 0; seed < seeds; ++seed) {
    const std::string text = SceneMaker(seed).scene();
    INFO("seed " << seed << "\n" << text);
    const RenderSettings settings{.width = 45,
                                  .height = 34,
                                  .antialiasing = {.on = seed % 8 == 0},
                                  .alpha = seed % 3 == 0,
                                  .samples = 4};
    // Noise differs in its last digits, and bumps can turn that into another way for a ray.
    const Difference difference = changed_by_packets(text, settings);
    CHECK(difference.share < 0.004);
    CHECK(difference.plainly <= 1);
    CHECK(difference.largest < 0.05F);
  }
}

TEST_CASE("Packets cross every shape where single rays do, from outside and inside") {
  Parts all = shapes;
  all.insert(all.end(), searched_shapes.begin(), searched_shapes.end());
  for (const std::string& shape : all) {
    INFO(shape);
    const std::string text =
        "camera { angle 20 location <1, 3, -8> look_at 0 } light_source { <-4, 9, -6> 1 }"
        "plane { y, -1.01 pigment { rgb 1 } } object { " +
        shape +
        " pigment { rgbt <1, 0.5, 0.2, 0.5> } finish { reflection 0.3 }"
        "interior_texture { pigment { rgbt <0, 1, 0, 0.5> } } interior { ior 1.3 } }";
    CHECK(changed_by_packets(text, {.width = 64, .height = 48}).share == 0);
  }
}

TEST_CASE("Functions give packets the values that they give single points") {
  for (const std::string pattern : {
           "function { select(x, mod(y, 0.3), max(x, y, 0.2) + min(x, 0.1)) + floor(3 * y) / 7 }",
           "function { pow(2, floor(4 * abs(x))) / 16 + (x < y) * atan2(y, x) + bitwise_and(5, 9 * x) / 9 }",
           "function { sum(I, 1, 3, prod(J, 1, I, x + J * y)) / 9 + sum(I, 0, 3 * abs(x), I / 7) }",
           "function { Tint(x, y, 0).green * Cells(y, x, 0.5) + Tint(y, x, 0).transmit + Curve(x).y }",
           "function { f_noise3d(3 * x, 3 * y, 0) * f_noise_generator(x, y, 1, 2 + (x > 0)) }",
           "function { f_ridged_mf(x, y, 0, 1, 2, 2, 1, 1, 2) / 9 }",
           "user_defined { function { x * y }, , function { Cells(x, y, 0) } }",
           "crackle metric 3.3 scale 0.5",
           "mandel 900 interior 1, 2 translate <0.75, -0.1, 0> scale 30",
       }) {
    INFO(pattern);
    const std::string text =
        "#include \"functions.inc\"\n"
        "#declare Tint = function { pigment { onion color_map { [0 rgbt <1, 0, 0, 0.3>] [1 green 1] } } }"
        "#declare Cells = function { pattern { crackle scale 0.4 } }"
        "#declare Curve = function { spline { -2, <0, 0.1, 0>, 2, <0, 0.4, 0> } }"
        "camera { location -2 * z } plane { z, 0 finish { ambient 1 } pigment { " +
        pattern + " translate 0.0123 } }";
    CHECK(changed_by_packets(text, {.width = 64, .height = 48}).share == 0);
  }
}

TEST_CASE("Rays that are put together again see what single ones do, under each way of antialiasing") {
  const std::string text =
      "camera { angle 25 location <1, 3, -8> look_at 0 } light_source { <-4, 9, -6> 1 } background { blue 1 }"
      "union { #for (I, 0, 399) #declare Place = vrotate((0.5 + I / 400) * x, <7 * I, 11 * I, 0>);"
      "  #switch (mod(I, 4)) #case (0) box { Place, Place + 0.15 } #break"
      "  #case (1) smooth_triangle { Place, y, Place + 0.3 * x, y - z, Place + 0.3 * y, -z } #break"
      "  #else sphere { Place, 0.1 } #end #end pigment { bozo scale 9 } finish { reflection 0.5 phong 1 } }"
      "sphere { -2 * z + y, 0.5 pigment { rgbf 0.9 } finish { reflection 0.2 } interior { ior 1.5 } }";
  for (const int method : {1, 2, 3}) {
    INFO(method);
    RenderSettings settings{.width = 64, .height = 48, .antialiasing = {.on = true}};
    settings.antialiasing.method = method;
    CHECK(changed_by_packets(text, settings).share == 0);
  }
}

TEST_CASE("Scattered rays find their hits among thousands of solids that all overlap") {
  const std::string text =
      "camera { spherical location 0 } light_source { 0, 1 }"
      "union { #for (I, 1, 20000) sphere { vrotate(x, <7 * I, 11 * I, 0>), 3 + I / 1e5 } #end pigment { "
      "radial } }";
  CHECK(changed_by_packets(text, {.width = 9, .height = 9}).share == 0);
}

TEST_CASE("Paths in lanes find the light that single paths do") {
  for (int seed = 0; seed < 40; ++seed) {
    const std::string text = SceneMaker(seed).scene_for_paths();
    INFO("seed " << seed << "\n" << text);
    RenderSettings settings{.width = 32, .height = 24, .alpha = seed % 3 == 0, .samples = 4};
    settings.integrator = Integrator::Path;
    CHECK(changed_by_packets(text, settings).share < 0.01);
  }
}

TEST_CASE("Packets follow mirrors as deep as single rays do") {
  const std::string text =
      "global_settings { max_trace_level 256 adc_bailout 0 } camera { angle 0.1 }"
      "#for (Side, -1, 1, 2) plane { -z, -1 rotate 90 * (Side - 1) * y pigment { checker rgb 1, red 1 scale "
      "0.01 }"
      "  finish { ambient 0.004 reflection 1 } } #end";
  CHECK(changed_by_packets(text, {.width = 8, .height = 8}).share == 0);
}

}  // namespace
}  // namespace sdl
