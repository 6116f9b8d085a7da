#include "interpreter/blocks/global_settings.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/limits.h"
#include "interpreter/blocks/block.h"
#include "interpreter/blocks/materials.h"
#include "interpreter/evaluator/evaluator.h"
#include "scene/scene.h"

namespace sdl {
namespace {

/// Reads one number or switch into a field.
template <auto field, class Settings>
void read_field(Reader& in, Settings& settings) {
  using Field = std::remove_reference_t<decltype(settings.*field)>;
  if constexpr (std::is_same_v<Field, bool>) {
    settings.*field = in.read_switch();
  } else if constexpr (std::is_same_v<Field, int>) {
    settings.*field = in.read_int();
  } else if constexpr (std::is_same_v<Field, Rgb>) {
    settings.*field = in.read_color().rgb;
  } else {
    settings.*field = static_cast<Field>(in.read_float());
  }
}

/// For settings that tune a method of POV-Ray's that we do not use.
template <class Settings>
void skip_numbers(Reader& in, Settings&) {
  while (in.accept_float()) in.skip_comma();
}

/// The renderer reads and writes these files. One that is not there yet may be by then.
template <auto kind, class Settings>
void read_load_file(Reader& in, Settings&) {
  const Location at = in.location();
  const std::string name = in.read_file_name();
  const Evaluator& ev = in.evaluator();
  const std::optional<Folders::Found> found = ev.folders.find(name, ev.files.sources.path(at.file));
  if (!found && ev.request.sandbox)
    return in.warn(at, fmt::format("cannot find the file '{}'; the light is worked out afresh", name));
  (in.scene().light_files.*kind).load = found ? found->path : std::filesystem::path(name);
}

template <auto kind, class Settings>
void read_save_file(Reader& in, Settings&) {
  const Location at = in.location();
  const std::string name = in.read_file_name();
  try {
    (in.scene().light_files.*kind).save = in.evaluator().folders.writable(name);
  } catch (const InputError& error) {
    in.warn(at, error.what());
  }
}

template <class Settings>
void skip_subsurface_radiosity(Reader& in, Settings&) {
  const Location at = in.last_location();
  if (in.read_switch()) in.warn(at, "radiosity treats a 'subsurface' finish as a plain diffuse one");
}

/// An optional further number of the same item.
std::optional<double> next_number(Reader& in) {
  in.skip_comma();
  return in.accept_float();
}

int read_count(Reader& in, int least, int most) {
  const Location at = in.location();
  const int count = in.read_int();
  if (count < least || count > most)
    in.fail(at, fmt::format("expected {} to {}, found {}", least, most, count));
  return count;
}

/// POV-Ray lets too small a count pass.
int read_raised_count(Reader& in, int least, int most) {
  const Location at = in.location();
  const int count = in.read_int();
  if (count > most) in.fail(at, fmt::format("expected {} to {}, found {}", least, most, count));
  if (count < least) in.warn(at, fmt::format("{} is too few; {} is used", count, least));
  return std::max(count, least);
}

int read_trace_level(Reader& in) {
  const Location at = in.location();
  const int level = in.read_int();
  if (level > limits::trace_level)
    in.warn(at, fmt::format("max_trace_level is cut to {}", limits::trace_level));
  return std::clamp(level, 1, limits::trace_level);
}

void read_radiosity(Reader& in, GlobalSettings& settings) {
  using R = RadiositySettings;
  static const Items<R> items{
      {Keyword::brightness, read_field<&R::brightness>},
      {Keyword::gray_threshold, read_field<&R::gray_threshold>},
      {Keyword::grey_threshold, read_field<&R::gray_threshold>},
      {Keyword::brilliance, read_field<&R::brilliance>},  // 3.8
      {Keyword::error_bound, read_field<&R::error_bound>},
      {Keyword::low_error_factor, read_field<&R::low_error_factor>},
      {Keyword::minimum_reuse, read_field<&R::minimum_reuse>},
      {Keyword::maximum_reuse, read_field<&R::maximum_reuse>},
      {Keyword::max_sample, read_field<&R::max_sample>},
      {Keyword::adc_bailout, read_field<&R::adc_bailout>},
      {Keyword::pretrace_start, read_field<&R::pretrace_start>},
      {Keyword::pretrace_end, read_field<&R::pretrace_end>},
      {Keyword::count,
       [](Reader& in, R& r) {
         r.count = read_count(in, 1, limits::samples);
         next_number(in);
       }},
      {Keyword::nearest_count,
       [](Reader& in, R& r) {
         r.nearest_count = in.read_int();
         next_number(in);
       }},
      {Keyword::recursion_limit, [](Reader& in, R& r) { r.recursion_limit = read_count(in, 1, 20); }},
      {Keyword::normal, read_field<&R::normal>},
      {Keyword::media, read_field<&R::media>},
      {Keyword::subsurface, skip_subsurface_radiosity},
      {Keyword::always_sample, skip_numbers},
      {Keyword::load_file, read_load_file<&LightFiles::radiosity>},
      {Keyword::save_file, read_save_file<&LightFiles::radiosity>},
  };
  if (!settings.radiosity) settings.radiosity.emplace();
  Block(in, Keyword::radiosity).read_to_end(items.into(*settings.radiosity));
}

void read_photons(Reader& in, GlobalSettings& settings) {
  using P = PhotonSettings;
  static const Items<P> items{
      {Keyword::spacing, read_field<&P::spacing>},
      {Keyword::count, read_field<&P::count>},
      {Keyword::jitter, read_field<&P::jitter>},
      {Keyword::gather,
       [](Reader& in, P& p) {
         p.gather_min = in.read_int();
         in.skip_comma();
         p.gather_max = in.read_int();
       }},
      {Keyword::media,
       [](Reader& in, P& p) {
         p.media_steps = read_count(in, 0, limits::samples);
         p.media_factor = next_number(in).value_or(1);
       }},
      {Keyword::radius,
       [](Reader& in, P& p) {
         p.radius = in.accept_float().value_or(0);
         p.radius_factor = next_number(in).value_or(1);
         p.media_radius = next_number(in).value_or(0);
         p.media_radius_factor = next_number(in).value_or(1);
       }},
      {Keyword::max_trace_level, [](Reader& in, P& p) { p.max_trace_level = read_trace_level(in); }},
      {Keyword::adc_bailout, [](Reader& in, P& p) { p.adc_bailout = static_cast<float>(in.read_float()); }},
      {Keyword::autostop, skip_numbers},
      {Keyword::expand_thresholds, skip_numbers},
      {Keyword::load_file, read_load_file<&LightFiles::photons>},
      {Keyword::save_file, read_save_file<&LightFiles::photons>},
  };
  Block(in, Keyword::photons).read_to_end(items.into(settings.photons.emplace()));
}

void read_subsurface(Reader& in, GlobalSettings& settings) {
  using S = SubsurfaceSettings;
  static const Items<S> items{
      {Keyword::samples,
       [](Reader& in, S& s) {
         s.diffuse_samples = read_raised_count(in, 1, limits::samples);
         in.skip_comma();
         s.single_samples = read_raised_count(in, 0, limits::samples);
       }},
      {Keyword::radiosity, skip_subsurface_radiosity},
  };
  Block(in, Keyword::subsurface).read_to_end(items.into(settings.subsurface.emplace()));
}

void read_path_tracing(Reader& in, GlobalSettings& settings) {
  static const Items<PathSettings> items{
      {Keyword::samples, [](Reader& in, PathSettings& p) { p.samples = read_count(in, 1, limits::samples); }},
      {Keyword::max_bounces,
       [](Reader& in, PathSettings& p) { p.max_bounces = read_count(in, 0, limits::samples); }},
  };
  Block(in, Keyword::path_tracing).read_to_end(items.into(settings.path_tracing.emplace()));
}

/// The first one counts.
void read_assumed_gamma(Reader& in, GlobalSettings& settings) {
  const Location at = in.location();
  const Gamma gamma = read_gamma(in);
  if (!(gamma.exponent < 100)) in.fail(at, "assumed_gamma must be above 0 and below 100");
  if (!settings.gamma) settings.gamma = gamma;
}

void read_charset(Reader& in, GlobalSettings& settings) {
  settings.utf8 = in.accept(Keyword::utf8);
  if (!settings.utf8 && !in.accept(Keyword::ascii) && !in.accept(Keyword::sys)) {
    in.fail_expected("'ascii', 'utf8' or 'sys'");
  }
}

}  // namespace

void read_global_settings(Reader& in) {
  using G = GlobalSettings;
  static const Items<G> items{
      {Keyword::adc_bailout, read_field<&G::adc_bailout>},
      {Keyword::ambient_light, read_field<&G::ambient_light>},
      {Keyword::irid_wavelength, read_field<&G::irid_wavelength>},
      {Keyword::mm_per_unit, read_field<&G::mm_per_unit>},
      {Keyword::assumed_gamma, read_assumed_gamma},
      {Keyword::charset, read_charset},
      {Keyword::max_trace_level, [](Reader& in, G& g) { g.max_trace_level = read_trace_level(in); }},
      {Keyword::number_of_waves,
       [](Reader& in, G& g) { g.noise.wave_count = read_raised_count(in, 1, limits::waves); }},
      {Keyword::noise_generator,
       [](Reader& in, G& g) {
         g.noise.generator = read_count(in, 1, 3);
         g.noise_generator_is_set = true;
       }},
      {Keyword::hf_gray_16,
       [](Reader& in, G&) {
         const Location at = in.last_location();
         if (in.read_switch())
           in.warn(at, "'hf_gray_16' is ignored; use the option +FNg for 16-bit grey output");
       }},
      {Keyword::max_intersections, skip_numbers},
      {Keyword::radiosity, read_radiosity},
      {Keyword::photons, read_photons},
      {Keyword::subsurface, read_subsurface},
      {Keyword::path_tracing, read_path_tracing},
  };
  Block(in, Keyword::global_settings).read_to_end(items.into(in.scene().settings));
}

}  // namespace sdl
