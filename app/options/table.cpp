#include "app/options/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "app/options/lookup.h"
#include "core/limits.h"

namespace sdl {
namespace {

void set_bits(Options& options, OptionValue value) {
  options.output.picture.bits = value.held_to(1, 16);
  options.output.picture.has_bits = true;
  options.output.encoding.exr_floats = value.number() >= 32;
}

void set_file_gamma(Options& options, OptionValue value) {
  options.output.picture.gamma = value.gamma();
  options.output.picture.has_gamma = true;
}

void set_dither_method(Options& options, OptionValue value) {
  const std::optional<DitherMethod> method = dither_method_named(value.text);
  if (!method) value.needs(fmt::format("one of {}", fmt::join(dither_method_names, ", ")));
  options.output.picture.dither_method = *method;
}

void set_file_type(Options& options, OptionValue value) {
  using Format = ImageFile::Format;
  constexpr std::pair<char, Format> types[] = {{'B', Format::Bmp}, {'C', Format::Tga},  {'E', Format::Exr},
                                               {'H', Format::Hdr}, {'J', Format::Jpeg}, {'N', Format::Png},
                                               {'P', Format::Pnm}, {'S', Format::Tga},  {'T', Format::Tga}};
  const int letter = value.text.empty() ? 0 : std::toupper(static_cast<unsigned char>(value.text[0]));
  const auto* const type =
      std::find_if(std::begin(types), std::end(types), [&](auto row) { return row.first == letter; });
  if (type == std::end(types)) value.needs("one of the letters B, C, E, H, J, N, P, S and T");
  OutputOptions& output = options.output;
  output.type = type->second;
  output.encoding.tga_run_lengths = letter == 'C';
  std::string_view depth = value.text.substr(1);
  if (same_letters(depth.substr(0, 1), "G")) {
    output.picture.grey = true;
    depth.remove_prefix(1);
  }
  if (depth.empty()) return;
  if (!to_number(depth)) value.needs("one letter, then perhaps a number of bits");
  set_bits(options, {value.name, depth});
}

void set_compression(Options& options, OptionValue value) {
  const int amount = value.held_to(0, 100);
  options.output.compression = amount;
  options.output.encoding.jpeg_quality = amount > 1 ? amount : EncodingOptions{}.jpeg_quality;
}

void add_declare(Options& options, OptionValue value) {
  const std::size_t equals = value.text.find('=');
  const std::string_view name = trimmed(value.text.substr(0, equals));
  const std::string_view definition =
      equals == std::string_view::npos ? "" : trimmed(value.text.substr(equals + 1));
  if (name.empty() || definition.empty()) value.needs("NAME=VALUE");
  options.declares.emplace_back(name, definition);
}

void set_size(Options& options, OptionValue value) {
  const std::size_t cross = value.text.find_first_of("xX");
  if (cross == std::string_view::npos) value.needs("WIDTHxHEIGHT");
  apply_key(options, "Width", value.text.substr(0, cross));
  apply_key(options, "Height", value.text.substr(cross + 1));
}

void set_integrator(Options& options, OptionValue value) {
  if (value.text != "path" && value.text != "classic") value.needs("'path' or 'classic'");
  options.render.integrator = value.text == "path" ? Integrator::Path : Integrator::Classic;
}

void set_device(Options& options, OptionValue value) {
  if (!same_letters(value.text, "cpu") && !same_letters(value.text, "cuda")) value.needs("'cpu' or 'cuda'");
  options.render.device = same_letters(value.text, "cuda") ? Device::Cuda : Device::Cpu;
}

void set_tone_map(Options& options, OptionValue value) {
  constexpr std::pair<std::string_view, ToneMap> maps[] = {{"aces", ToneMap::Aces},
                                                           {"neutral", ToneMap::Neutral},
                                                           {"reinhard", ToneMap::Reinhard},
                                                           {"clip", ToneMap::Clip}};
  const auto* const map =
      std::find_if(std::begin(maps), std::end(maps), [&](auto row) { return row.first == value.text; });
  if (map == std::end(maps)) value.needs("'aces', 'neutral', 'reinhard' or 'clip'");
  options.output.picture.tone_map = map->second;
}

void choose_bits(Options& options, OptionValue value) {
  if (value.text != "8" && value.text != "16" && value.text != "32") value.needs("8, 16 or 32");
  apply_key(options, "Bits_Per_Color", value.text);
}

void add_passes(Options& options, OptionValue value) {
  for (std::size_t start = 0; start <= value.text.size();) {
    const std::size_t comma = std::min(value.text.find(',', start), value.text.size());
    options.output.passes.insert(pass_named(trimmed(value.text.substr(start, comma - start))));
    start = comma + 1;
  }
}

std::string passes_as_text(const Options& options) {
  std::string text;
  for (const Pass pass : options.output.passes) text += fmt::format("{}\n", name_of(pass));
  return text;
}

void set_frames(Options& options, OptionValue value) {
  value.number(1, limits::frame_number);
  apply_key(options, "Initial_Frame", "1");
  apply_key(options, "Final_Frame", value.text);
}

void set_quiet(Options& options, OptionValue) {
  apply_key(options, "All_Console", "off");
  apply_key(options, "Fatal_Console", "on");
  apply_key(options, "Verbose", "off");
}

template <Stream stream>
void set_console(Options& options, OptionValue value) {
  options.text[stream].console = value.flag();
  if (stream == Stream::All) {
    for (StreamOptions& each : options.text.streams) each.console = value.flag();
  }
}

template <Stream stream>
void set_log(Options& options, OptionValue value) {
  constexpr std::string_view usual_names[] = {"debug.out", "fatal.out",   "render.out",
                                              "stats.out", "warning.out", "alltext.out"};
  options.text[stream].file = value.file_or(usual_names[static_cast<int>(stream)]);
}

/// For options that tune POV-Ray's window or its own algorithms, and never change a picture.
void ignore(Options&, OptionValue) {}

void unsupported(Options& options, OptionValue value) {
  if (to_bool(value.text).value_or(true)) {
    options.warnings.push_back(fmt::format("{} is not supported, and is ignored", value.name));
  }
}

void refuse_command(Options& options, OptionValue value) {
  if (!value.text.empty())
    options.warnings.push_back(fmt::format("{} is refused: sdlrender runs no shell commands", value.name));
}

template <class... Values>
std::string one_to_a_line(const Values&... values) {
  return (fmt::format("{}\n", values) + ...);
}

std::string declares_as_text(const Options& options) {
  std::string text;
  for (const auto& [name, value] : options.declares) text += one_to_a_line(name, value);
  return text;
}

PixelRect region_in(const Options& options) { return options.render.region.value_or(PixelRect{}); }

// clang-format off
#define SET(member, value) [](Options& o, OptionValue v) { o.member = v.value; }

// A row ends with one of these four. A new option that shapes the picture says `SHAPES(o.its_member)`. The rows
// that say `FORMAT_1` shape it too, and must keep their order and their values.
#define SHAPES(...) PictureEffect{[](const Options& o) { return one_to_a_line(__VA_ARGS__); }}
#define FORMAT_1(...) PictureEffect{SHAPES(__VA_ARGS__).text, true}
constexpr PictureEffect same_picture{nullptr};
constexpr PictureEffect through_other_rows{nullptr};

constexpr IniKey::From Sign = IniKey::Sign;

constexpr OptionRow all_options[] = {
    // Scene
    {IniKey{"Input_File_Name", "I"},           SET(scene, text), FORMAT_1(o.scene.filename().string())},
    {IniKey{"Include_Header", "HI"},           SET(header, text), FORMAT_1(o.header.string())},
    {IniKey{"Version", "MV"},                  SET(version, number(0, 100)), FORMAT_1(o.version.value_or(0))},
    {IniKey{"Declare"}, LongOption{"--declare", "NAME=VALUE", "Declare a name before the scene is read"},
     add_declare, PictureEffect{declares_as_text, true}},
    {IniKey{"Library_Path", "L"}, LongOption{"-L,--library", "FOLDER", "Another place to look for included files"},
     [](Options& o, OptionValue v) { o.library_folders.emplace_back(v.text); }, same_picture},
    // Picture
    {LongOption{"--size", "WxH", "The picture's size in pixels (800x600)"},
     set_size, through_other_rows},
    {IniKey{"Width", "W"},                     SET(render.width, integer(1, limits::picture_side)),
     FORMAT_1(o.render.width)},
    {IniKey{"Height", "H"},                    SET(render.height, integer(1, limits::picture_side)),
     FORMAT_1(o.render.height)},
    {IniKey{"Start_Column", "SC"},             SET(region.start_column, amount()), FORMAT_1(region_in(o).left)},
    {IniKey{"Start_Row", "SR"},                SET(region.start_row, amount()), FORMAT_1(region_in(o).top)},
    {IniKey{"End_Column", "EC"},               SET(region.end_column, amount()), FORMAT_1(region_in(o).right)},
    {IniKey{"End_Row", "ER"},                  SET(region.end_row, amount()), FORMAT_1(region_in(o).bottom)},
    {IniKey{"Quality", "Q"},                   SET(render.quality, held_to(0, 11)), FORMAT_1(o.render.quality)},
    {IniKey{"Output_Alpha", "UA", Sign},       SET(render.alpha, flag()), FORMAT_1(o.render.alpha)},
    {IniKey{"Antialias", "A", Sign},           SET(render.antialiasing.on, flag()), FORMAT_1(o.render.antialiasing.on)},
    {IniKey{"Sampling_Method", "AM"},          SET(render.antialiasing.method, held_to(1, 3)),
     FORMAT_1(o.render.antialiasing.method)},
    {IniKey{"Antialias_Depth", "R"},           SET(render.antialiasing.depth, held_to(1, 9)),
     FORMAT_1(o.render.antialiasing.depth)},
    {IniKey{"Antialias_Threshold", "A"},       SET(render.antialiasing.threshold, amount()),
     FORMAT_1(o.render.antialiasing.threshold)},
    {IniKey{"Jitter", "J", Sign},              SET(jitter, flag()), through_other_rows},
    {IniKey{"Jitter_Amount", "J"},             SET(render.antialiasing.jitter, amount()),
     FORMAT_1(o.render.antialiasing.jitter)},
    {IniKey{"Antialias_Gamma", "AG"},          SET(render.antialiasing.gamma, gamma().exponent),
     FORMAT_1(o.render.antialiasing.gamma)},
    {IniKey{"Antialias_Confidence", "AC"},     SET(render.antialiasing.confidence, number(0, 1)),
     SHAPES(o.render.antialiasing.confidence)},
    {IniKey{"Stochastic_Seed", "SS"},          SET(render.antialiasing.seed, held_to(0, INT32_MAX)),
     SHAPES(o.render.antialiasing.seed)},
    {LongOption{"--integrator", "path|classic", "Override the scene's way of shading"},
     set_integrator, FORMAT_1(o.render.integrator ? static_cast<int>(*o.render.integrator) : -1)},
    {LongOption{"--samples", "N", "Paths per pixel, for the path tracer"},
     SET(render.samples, integer(1, limits::path_samples)), FORMAT_1(o.render.samples.value_or(0))},
    {LongOption{"--no-light-sampling", "", "Let paths find emitters and the sky by chance alone"},
     [](Options& o, OptionValue) { o.render.light_sampling = false; }, FORMAT_1(o.render.light_sampling)},
    {LongOption{"--denoise", "", "Remove noise with Intel Open Image Denoise"},
     SET(denoise, flag()), FORMAT_1(o.denoise)},
    {LongOption{"--tonemap", "[aces|neutral|reinhard|clip]", "Fit bright light into the picture, where it is not EXR or HDR"},
     set_tone_map, FORMAT_1(static_cast<int>(o.output.picture.tone_map))},
    {LongOption{"--exposure", "STOPS", "Double the light this many times; below 0, halve it"},
     SET(output.picture.exposure, number(-24, 24)), SHAPES(o.output.picture.exposure)},
    {LongOption{"--clamp", "LEVEL", "Limit the indirect light in a path, against fireflies"},
     SET(render.clamp, number(0.001, 1e30)), SHAPES(o.render.clamp.value_or(0))},
    {LongOption{"--pass", "NAMES", "Also write any of depth,normal,albedo,id"},
     add_passes, PictureEffect{passes_as_text}},
    {IniKey{"Radiosity_File_Name", "RF"},      SET(radiosity_file, text), same_picture},
    {IniKey{"Radiosity_From_File", "RFI", Sign}, SET(loads_radiosity, flag()), same_picture},  // The light is the scene's.
    {IniKey{"Radiosity_To_File", "RFO", Sign}, SET(saves_radiosity, flag()), same_picture},
    // Animation
    {LongOption{"--frames", "N", "Render frames 1 to N, as clock goes from 0 to 1"},
     set_frames, through_other_rows},
    {IniKey{"Clock", "K"},                     SET(animation.clock, number()),
     FORMAT_1(o.animation.clock.has_value(), o.animation.clock.value_or(0))},
    {IniKey{"Initial_Clock", "KI"},            SET(animation.initial_clock, number()), FORMAT_1(o.animation.initial_clock)},
    {IniKey{"Final_Clock", "KF"},              SET(animation.final_clock, number()), FORMAT_1(o.animation.final_clock)},
    {IniKey{"Initial_Frame", "KFI"},           SET(animation.initial_frame, frame()),
     FORMAT_1(o.animation.initial_frame.value_or(1))},
    {IniKey{"Final_Frame", "KFF"},             SET(animation.final_frame, frame()),
     FORMAT_1(o.animation.final_frame.value_or(0))},
    {IniKey{"Subset_Start_Frame", "SF"},       SET(animation.subset_start, number(0, limits::frame_number)),
     FORMAT_1(o.animation.subset_start.value_or(0))},
    {IniKey{"Subset_End_Frame", "EF"},         SET(animation.subset_end, number(0, limits::frame_number)), same_picture},
    {IniKey{"Frame_Step", "STP"},              SET(animation.step, integer(1, limits::frame_number)),
     FORMAT_1(o.animation.step)},
    {IniKey{"Cyclic_Animation", "KC", Sign},   SET(animation.cyclic, flag()), FORMAT_1(o.animation.cyclic)},
    {LongOption{"--fps", "N", "Frames per second of a film (25)"},
     SET(output.frames_per_second, number(0.01, 1000)), same_picture},
    // Output file
    {IniKey{"Output_File_Name", "O"},
     LongOption{"-o,--output", "FILE", "A picture, a film (.mp4, .gif), a folder, or - for standard output"},
     SET(output.name, text), same_picture},
    {IniKey{"Output_to_File", "F", Sign},      SET(output.on, flag()), same_picture},
    {IniKey{"Bits_Per_Color"},                 set_bits, FORMAT_1(o.output.picture.grey ? 16 : o.output.picture.bits)},
    {LongOption{"--bits", "8|16|32", "Bits for each colour: 16 for PNG and PPM, 32 for EXR"},
     choose_bits, SHAPES(o.output.encoding.exr_floats)},
    {IniKey{"Grayscale_Output"},               SET(output.picture.grey, flag()), FORMAT_1(o.output.picture.grey)},
    {IniKey{"Greyscale_Output"},               SET(output.picture.grey, flag()), through_other_rows},
    {IniKey{"Dither", "TH", Sign},             SET(output.picture.dither, flag()), FORMAT_1(o.output.picture.dither)},
    {IniKey{"Dither_Method", "TH"},            set_dither_method, same_picture},  // A state holds light, not levels.
    {IniKey{"File_Gamma"},                     set_file_gamma,
     FORMAT_1(o.output.picture.gamma == Gamma::srgb(), o.output.picture.gamma.exponent)},
    {IniKey{"Compression"},                    set_compression, FORMAT_1(o.output.encoding.jpeg_quality)},
    {IniKey{"Output_File_Type", "F"},          set_file_type, FORMAT_1(o.output.encoding.tga_run_lengths)},
    {IniKey{"Create_Ini", "GI"},               SET(create_ini, text), same_picture},
    // Running
    {IniKey{"Continue_Trace", "C", Sign}, LongOption{"--continue", "", "Resume an interrupted picture or animation"},
     SET(resume, flag()), same_picture},
    {IniKey{"Create_Continue_Trace_Log", "CC", Sign}, SET(keep_state, flag()), same_picture},
    {IniKey{"Work_Threads", "WT"}, LongOption{"--threads", "N", "How many threads to use (one per core)"},
     SET(threads, integer(1, limits::threads)), same_picture},
    {LongOption{"--device", "cpu|cuda", "Render on the processor (the default) or on an NVIDIA GPU"},
     set_device, same_picture},
    {LongOption{"--mpi", "", "Share the work between MPI ranks (automatic if mpirun starts sdlrender itself)"},
     SET(mpi, flag()), same_picture},
    {LongOption{"--time-limit", "SECONDS", "Stop after this long"},
     SET(time_limit_seconds, number(0.001, 1e8)), same_picture},
    {LongOption{"--memory-limit", "MIB", "Stop rather than use more memory"},
     SET(memory_limit_mib, integer(16, 1 << 30)), same_picture},
    {LongOption{"--sandbox", "", "Confine a stranger's scene: its files, time and memory"},
     SET(sandbox, flag()), same_picture},
    {LongOption{"--watch", "", "Show the scene in a browser, and render it again at each save"},
     SET(watch, flag()), same_picture},
    {LongOption{"--port", "N", "The port for --watch (any free one)"},
     SET(port, integer(0, 65535)), same_picture},
    {LongOption{"--check", "", "Read the scene, and render nothing"},
     SET(check_only, flag()), same_picture},
    {LongOption{"--lsp", "", "Serve an editor, by the Language Server Protocol"},
     SET(language_server, flag()), same_picture},
    {LongOption{"--format", "", "Tidy the white space of the scene files named; with --check, only ask"},
     SET(format, flag()), same_picture},
    // Messages
    {LongOption{"--strict", "", "Make warnings errors"},
     SET(strict, flag()), same_picture},
    {LongOption{"--stats", "", "Print counts, times and memory"},
     SET(text.statistics, flag()), same_picture},
    {LongOption{"--profile", "", "Say which lines of the scene took the time"},
     SET(profile, flag()), same_picture},
    {LongOption{"--quiet", "", "Print errors only"},
     set_quiet, same_picture},
    {IniKey{"Debug_Console", "GD", Sign},      set_console<Stream::Debug>, same_picture},
    {IniKey{"Debug_File", "GD"},               set_log<Stream::Debug>, same_picture},
    {IniKey{"Fatal_Console", "GF", Sign},      set_console<Stream::Fatal>, same_picture},
    {IniKey{"Fatal_File", "GF"},               set_log<Stream::Fatal>, same_picture},
    {IniKey{"Render_Console", "GR", Sign},     set_console<Stream::Render>, same_picture},
    {IniKey{"Render_File", "GR"},              set_log<Stream::Render>, same_picture},
    {IniKey{"Statistic_Console", "GS", Sign},  set_console<Stream::Statistic>, same_picture},
    {IniKey{"Statistic_File", "GS"},           set_log<Stream::Statistic>, same_picture},
    {IniKey{"Warning_Console", "GW", Sign},    set_console<Stream::Warning>, same_picture},
    {IniKey{"Warning_File", "GW"},             set_log<Stream::Warning>, same_picture},
    {IniKey{"All_Console", "GA", Sign},        set_console<Stream::All>, same_picture},
    {IniKey{"All_File", "GA"},                 set_log<Stream::All>, same_picture},
    {IniKey{"Append_File", "GP", Sign},        SET(text.append, flag()), same_picture},
    {IniKey{"Warning_Level", "WL"},            SET(text.warnings, number() > 0), same_picture},
    {IniKey{"Verbose", "V", Sign},             SET(text.progress, flag()), same_picture},
    // Shell commands
    {IniKey{"Pre_Scene_Command"},              refuse_command, same_picture},
    {IniKey{"Pre_Frame_Command"},              refuse_command, same_picture},
    {IniKey{"Post_Scene_Command"},             refuse_command, same_picture},
    {IniKey{"Post_Frame_Command"},             refuse_command, same_picture},
    {IniKey{"User_Abort_Command"},             refuse_command, same_picture},
    {IniKey{"Fatal_Error_Command"},            refuse_command, same_picture},
    {IniKey{"Pre_Scene_Return"},               ignore, same_picture},
    {IniKey{"Pre_Frame_Return"},               ignore, same_picture},
    {IniKey{"Post_Scene_Return"},              ignore, same_picture},
    {IniKey{"Post_Frame_Return"},              ignore, same_picture},
    {IniKey{"User_Abort_Return"},              ignore, same_picture},
    {IniKey{"Fatal_Error_Return"},             ignore, same_picture},
    // Kinds of animation that only POV-Ray has
    {IniKey{"Field_Render", "UF", Sign},       unsupported, same_picture},
    {IniKey{"Odd_Field", "UO", Sign},          ignore, same_picture},
    {IniKey{"Clockless_Animation", "KLA", Sign}, unsupported, same_picture},
    {IniKey{"Real_Time_Raytracing", "RTR", Sign}, unsupported, same_picture},
    // POV-Ray's window
    {IniKey{"Display", "D", Sign},             ignore, same_picture},
    {IniKey{"Video_Mode", "D"},                ignore, same_picture},
    {IniKey{"Palette"},                        ignore, same_picture},
    {IniKey{"Display_Gamma"},                  ignore, same_picture},
    {IniKey{"Pause_When_Done", "P", Sign},     ignore, same_picture},
    {IniKey{"Draw_Vistas", "UD", Sign},        ignore, same_picture},
    {IniKey{"Preview_Start_Size", "SP"},       ignore, same_picture},
    {IniKey{"Preview_End_Size", "EP"},         ignore, same_picture},
    {IniKey{"Test_Abort", "X", Sign},          ignore, same_picture},
    {IniKey{"Test_Abort_Count", "X"},          ignore, same_picture},
    // POV-Ray's algorithms
    {IniKey{"Max_Image_Buffer_Memory", "MI"},  ignore, same_picture},
    {IniKey{"Buffer_Output", "B", Sign},       ignore, same_picture},
    {IniKey{"Buffer_Size", "B"},               ignore, same_picture},
    {IniKey{"Render_Block_Size", "BS"},        ignore, same_picture},
    {IniKey{"Render_Block_Step", "RS"},        ignore, same_picture},
    {IniKey{"Render_Pattern", "RP"},           ignore, same_picture},
    {IniKey{"Bounding", "MB", Sign},           ignore, same_picture},
    {IniKey{"Bounding_Threshold", "MB"},       ignore, same_picture},
    {IniKey{"Bounding_Method", "BM"},          ignore, same_picture},
    {IniKey{"Light_Buffer", "UL", Sign},       ignore, same_picture},
    {IniKey{"Vista_Buffer", "UV", Sign},       ignore, same_picture},
    {IniKey{"Remove_Bounds", "UR", Sign},      ignore, same_picture},
    {IniKey{"Split_Unions", "SU", Sign},       ignore, same_picture},
    {IniKey{"BSP_MaxDepth"},                   ignore, same_picture},
    {IniKey{"BSP_BaseAccessCost"},             ignore, same_picture},
    {IniKey{"BSP_ChildAccessCost"},            ignore, same_picture},
    {IniKey{"BSP_IsectCost"},                  ignore, same_picture},
    {IniKey{"BSP_MissChance"},                 ignore, same_picture},
    {IniKey{"High_Reproducibility", "HR", Sign}, ignore, same_picture},
    {IniKey{"Radiosity_Vain_Pretrace", "RVP", Sign}, ignore, same_picture},
    // Dropped by POV-Ray, but still in old INI files
    {IniKey{"Radiosity", "QR", Sign},          ignore, same_picture},
    {IniKey{"Create_Histogram"},               unsupported, same_picture},
    {IniKey{"Histogram_Type", "HT"},           ignore, same_picture},
    {IniKey{"Histogram_Name", "HN"},           ignore, same_picture},
    {IniKey{"Histogram_Grid_Size", "HS"},      ignore, same_picture},
};
// clang-format on

#undef SET
#undef SHAPES
#undef FORMAT_1

}  // namespace

std::span<const OptionRow> option_rows() { return all_options; }

bool is_shell_command(const OptionRow& row) { return row.set == refuse_command; }

std::string picture_settings(const Options& options, std::span<const OptionRow> rows) {
  std::string text = "0.1.0\n";  // The release that began format 1.
  std::set<std::string> newer;   // Sorted, so that their rows may move.
  for (const OptionRow& row : rows) {
    if (row.effect.text == nullptr) continue;
    const std::string value = row.effect.text(options);
    if (row.effect.is_in_format_1) {
      text += value;
    } else if (value != row.effect.text(Options{})) {
      newer.insert(fmt::format("{}={}", row.name(), value));
    }
  }
  for (const std::string& line : newer) text += line;
  return text;
}

}  // namespace sdl
