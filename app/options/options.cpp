#include "app/options/options.h"

#include <fmt/format.h>

namespace sdl {

std::string picture_settings(const Options& options) {
  std::string text;
  const auto add = [&](const auto&... values) { ((text += fmt::format("{}\n", values)), ...); };
  constexpr std::string_view first_line_of_format_1 = "0.1.0";
  add(first_line_of_format_1, options.scene.filename().string(), options.header.string(),
      options.version.value_or(0));
  for (const auto& [name, value] : options.declares) add(name, value);

  const RenderSettings& render = options.render;
  const PixelRect region = render.region.value_or(PixelRect{});
  const Antialiasing& antialiasing = render.antialiasing;
  add(render.width, render.height, region.left, region.top, region.right, region.bottom, render.quality,
      render.alpha);
  add(antialiasing.on, antialiasing.method, antialiasing.depth, antialiasing.threshold, antialiasing.jitter,
      antialiasing.gamma);
  add(render.integrator ? static_cast<int>(*render.integrator) : -1, render.samples.value_or(0));
  add(render.light_sampling, options.denoise, static_cast<int>(options.output.picture.tone_map));

  const AnimationOptions& animation = options.animation;
  add(animation.clock.has_value(), animation.clock.value_or(0), animation.initial_clock,
      animation.final_clock);
  add(animation.initial_frame.value_or(1), animation.final_frame.value_or(0),
      animation.subset_start.value_or(0), animation.step, animation.cyclic);

  const PictureFormat& picture = options.output.picture;
  add(picture.bits, picture.grey, picture.dither, picture.gamma == Gamma::srgb(), picture.gamma.exponent);
  add(options.output.encoding.jpeg_quality, options.output.encoding.tga_run_lengths);
  return text;
}

std::vector<std::filesystem::path> named_inputs(const Options& options) {
  std::vector<std::filesystem::path> files = options.ini_files;
  files.push_back(options.scene == "-" ? "/dev/stdin" : options.scene);
  if (!options.header.empty()) files.push_back(options.header);
  return files;
}

}  // namespace sdl
