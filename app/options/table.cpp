#include "app/options/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "core/error.h"
#include "core/limits.h"
#include "interpreter/diagnostics/diagnostic.h"

namespace sdl {
namespace {

std::optional<double> to_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

/// An option's value, and the ways to read it.
struct Value {
  std::string_view key;
  std::string_view text;

  [[noreturn]] void needs(std::string_view what) const {
    throw InputError(fmt::format("{} needs {}, found '{}'", key, what, text));
  }

  bool flag() const {
    const std::optional<bool> value = to_bool(text);
    if (!value) needs("on or off");
    return *value;
  }

  double number() const {
    const std::optional<double> value = to_number(text);
    if (!value) needs("a number");
    return *value;
  }

  double number(double least, double most) const {
    if (number() < least || number() > most) needs(fmt::format("a number from {} to {}", least, most));
    return number();
  }

  /// Fractions are cut off: ASE writes heights such as 189.57.
  int integer(int least, int most) const { return static_cast<int>(number(least, most)); }
  /// For ranges to which POV-Ray holds a value without complaint.
  int held_to(int least, int most) const {
    return static_cast<int>(std::clamp<double>(number(), least, most));
  }
  float amount() const { return static_cast<float>(std::clamp(number(), 0.0, 1e6)); }

  std::optional<int> frame() const {
    const int frame = integer(-1, limits::frame_number);
    return frame < 0 ? std::nullopt : std::optional(frame);
  }

  Gamma gamma() const {
    return same_letters(text, "sRGB") ? Gamma::srgb() : Gamma::power(static_cast<float>(number(0.01, 100)));
  }

  /// A file's name, or on for `usual`, or off.
  std::string file_or(std::string_view usual) const {
    const std::optional<bool> on = to_bool(text);
    return std::string(!on ? text : *on ? usual : "");
  }
};

void set_file_type(Options& options, Value value) {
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
  output.picture.bits = Value{value.key, depth}.held_to(1, 16);
}

void set_compression(Options& options, Value value) {
  const int amount = value.held_to(0, 100);
  options.output.encoding.jpeg_quality = amount > 1 ? amount : EncodingOptions{}.jpeg_quality;
}

void add_declare(Options& options, Value value) {
  const std::size_t equals = value.text.find('=');
  const std::string_view name = trimmed(value.text.substr(0, equals));
  const std::string_view definition =
      equals == std::string_view::npos ? "" : trimmed(value.text.substr(equals + 1));
  if (name.empty() || definition.empty()) value.needs("NAME=VALUE");
  options.declares.emplace_back(name, definition);
}

template <Stream stream>
void set_console(Options& options, Value value) {
  options.text[stream].console = value.flag();
  if (stream == Stream::All) {
    for (StreamOptions& each : options.text.streams) each.console = value.flag();
  }
}

template <Stream stream>
void set_log(Options& options, Value value) {
  constexpr std::string_view usual_names[] = {"debug.out", "fatal.out",   "render.out",
                                              "stats.out", "warning.out", "alltext.out"};
  options.text[stream].file = value.file_or(usual_names[static_cast<int>(stream)]);
}

/// For options that tune POV-Ray's window or its own algorithms, and never change a picture.
void ignore(Options&, Value) {}

void unsupported(Options& options, Value value) {
  if (to_bool(value.text).value_or(true)) {
    options.warnings.push_back(fmt::format("{} is not supported, and is ignored", value.key));
  }
}

void refuse_command(Options& options, Value value) {
  if (!value.text.empty())
    options.warnings.push_back(fmt::format("{} is refused: sdlrender runs no shell commands", value.key));
}

/// A switch's sign gives the value of its `Sign` row, and what follows its letters that of its `Rest` row.
enum From { Sign, Rest };

struct Row {
  std::string_view key;
  std::string_view letters;
  From from;
  void (*apply)(Options&, Value);
};

#define SET(member, value) [](Options& options, Value v) { options.member = v.value; }

// clang-format off
constexpr Row rows[] = {
    // Scene
    {"Input_File_Name",         "I",   Rest, SET(scene, text)},
    {"Include_Header",          "HI",  Rest, SET(header, text)},
    {"Library_Path",            "L",   Rest, [](Options& options, Value v) { options.library_folders.emplace_back(v.text); }},
    {"Declare",                 "",    Rest, add_declare},
    {"Version",                 "MV",  Rest, SET(version, number(0, 100))},
    // Picture
    {"Width",                   "W",   Rest, SET(render.width, integer(1, limits::picture_side))},
    {"Height",                  "H",   Rest, SET(render.height, integer(1, limits::picture_side))},
    {"Start_Column",            "SC",  Rest, SET(region.start_column, amount())},
    {"End_Column",              "EC",  Rest, SET(region.end_column, amount())},
    {"Start_Row",               "SR",  Rest, SET(region.start_row, amount())},
    {"End_Row",                 "ER",  Rest, SET(region.end_row, amount())},
    {"Quality",                 "Q",   Rest, SET(render.quality, held_to(0, 11))},
    {"Antialias",               "A",   Sign, SET(render.antialiasing.on, flag())},
    {"Antialias_Threshold",     "A",   Rest, SET(render.antialiasing.threshold, amount())},
    {"Sampling_Method",         "AM",  Rest, SET(render.antialiasing.method, held_to(1, 2))},
    {"Antialias_Depth",         "R",   Rest, SET(render.antialiasing.depth, held_to(1, 9))},
    {"Antialias_Gamma",         "AG",  Rest, SET(render.antialiasing.gamma, gamma().exponent)},
    {"Jitter",                  "J",   Sign, SET(jitter, flag())},
    {"Jitter_Amount",           "J",   Rest, SET(render.antialiasing.jitter, amount())},
    {"Work_Threads",            "WT",  Rest, SET(threads, integer(1, limits::threads))},
    // Output file
    {"Output_to_File",          "F",   Sign, SET(output.on, flag())},
    {"Output_File_Type",        "F",   Rest, set_file_type},
    {"Output_File_Name",        "O",   Rest, SET(output.name, text)},
    {"Output_Alpha",            "UA",  Sign, SET(render.alpha, flag())},
    {"Bits_Per_Color",          "",    Rest, SET(output.picture.bits, held_to(1, 16))},
    {"Grayscale_Output",        "",    Sign, SET(output.picture.grey, flag())},
    {"File_Gamma",              "",    Rest, SET(output.picture.gamma, gamma())},
    {"Compression",             "",    Rest, set_compression},
    {"Dither",                  "TH",  Sign, SET(output.picture.dither, flag())},
    {"Dither_Method",           "TH",  Rest, ignore},
    {"Continue_Trace",          "C",   Sign, SET(resume, flag())},
    {"Create_Continue_Trace_Log", "CC", Sign, SET(keep_state, flag())},
    {"Create_Ini",              "GI",  Rest, SET(create_ini, text)},
    // Animation
    {"Clock",                   "K",   Rest, SET(animation.clock, number())},
    {"Initial_Frame",           "KFI", Rest, SET(animation.initial_frame, frame())},
    {"Final_Frame",             "KFF", Rest, SET(animation.final_frame, frame())},
    {"Initial_Clock",           "KI",  Rest, SET(animation.initial_clock, number())},
    {"Final_Clock",             "KF",  Rest, SET(animation.final_clock, number())},
    {"Subset_Start_Frame",      "SF",  Rest, SET(animation.subset_start, number(0, limits::frame_number))},
    {"Subset_End_Frame",        "EF",  Rest, SET(animation.subset_end, number(0, limits::frame_number))},
    {"Frame_Step",              "STP", Rest, SET(animation.step, integer(1, limits::frame_number))},
    {"Cyclic_Animation",        "KC",  Sign, SET(animation.cyclic, flag())},
    {"Field_Render",            "UF",  Sign, unsupported},
    {"Odd_Field",               "UO",  Sign, ignore},
    {"Clockless_Animation",     "KLA", Sign, unsupported},
    {"Real_Time_Raytracing",    "RTR", Sign, unsupported},
    // Messages
    {"Debug_Console",           "GD",  Sign, set_console<Stream::Debug>},
    {"Debug_File",              "GD",  Rest, set_log<Stream::Debug>},
    {"Fatal_Console",           "GF",  Sign, set_console<Stream::Fatal>},
    {"Fatal_File",              "GF",  Rest, set_log<Stream::Fatal>},
    {"Render_Console",          "GR",  Sign, set_console<Stream::Render>},
    {"Render_File",             "GR",  Rest, set_log<Stream::Render>},
    {"Statistic_Console",       "GS",  Sign, set_console<Stream::Statistic>},
    {"Statistic_File",          "GS",  Rest, set_log<Stream::Statistic>},
    {"Warning_Console",         "GW",  Sign, set_console<Stream::Warning>},
    {"Warning_File",            "GW",  Rest, set_log<Stream::Warning>},
    {"All_Console",             "GA",  Sign, set_console<Stream::All>},
    {"All_File",                "GA",  Rest, set_log<Stream::All>},
    {"Append_File",             "GP",  Sign, SET(text.append, flag())},
    {"Warning_Level",           "WL",  Rest, SET(text.warnings, number() > 0)},
    {"Verbose",                 "V",   Sign, SET(text.progress, flag())},
    // Shell commands
    {"Pre_Scene_Command",       "",    Rest, refuse_command},
    {"Pre_Frame_Command",       "",    Rest, refuse_command},
    {"Post_Scene_Command",      "",    Rest, refuse_command},
    {"Post_Frame_Command",      "",    Rest, refuse_command},
    {"User_Abort_Command",      "",    Rest, refuse_command},
    {"Fatal_Error_Command",     "",    Rest, refuse_command},
    {"Pre_Scene_Return",        "",    Rest, ignore},
    {"Pre_Frame_Return",        "",    Rest, ignore},
    {"Post_Scene_Return",       "",    Rest, ignore},
    {"Post_Frame_Return",       "",    Rest, ignore},
    {"User_Abort_Return",       "",    Rest, ignore},
    {"Fatal_Error_Return",      "",    Rest, ignore},
    // POV-Ray's window
    {"Display",                 "D",   Sign, ignore},
    {"Video_Mode",              "D",   Rest, ignore},
    {"Palette",                 "",    Rest, ignore},
    {"Display_Gamma",           "",    Rest, ignore},
    {"Pause_When_Done",         "P",   Sign, ignore},
    {"Draw_Vistas",             "UD",  Sign, ignore},
    {"Preview_Start_Size",      "SP",  Rest, ignore},
    {"Preview_End_Size",        "EP",  Rest, ignore},
    {"Test_Abort",              "X",   Sign, ignore},
    {"Test_Abort_Count",        "X",   Rest, ignore},
    // POV-Ray's algorithms
    {"Max_Image_Buffer_Memory", "MI",  Rest, ignore},
    {"Buffer_Output",           "B",   Sign, ignore},
    {"Buffer_Size",             "B",   Rest, ignore},
    {"Render_Block_Size",       "BS",  Rest, ignore},
    {"Render_Block_Step",       "RS",  Rest, ignore},
    {"Render_Pattern",          "RP",  Rest, ignore},
    {"Bounding",                "MB",  Sign, ignore},
    {"Bounding_Threshold",      "MB",  Rest, ignore},
    {"Bounding_Method",         "BM",  Rest, ignore},
    {"Light_Buffer",            "UL",  Sign, ignore},
    {"Vista_Buffer",            "UV",  Sign, ignore},
    {"Remove_Bounds",           "UR",  Sign, ignore},
    {"Split_Unions",            "SU",  Sign, ignore},
    {"BSP_MaxDepth",            "",    Rest, ignore},
    {"BSP_BaseAccessCost",      "",    Rest, ignore},
    {"BSP_ChildAccessCost",     "",    Rest, ignore},
    {"BSP_IsectCost",           "",    Rest, ignore},
    {"BSP_MissChance",          "",    Rest, ignore},
    {"High_Reproducibility",    "HR",  Sign, ignore},
    {"Radiosity_Vain_Pretrace", "RVP", Sign, ignore},
    {"Radiosity_File_Name",     "RF",  Rest, ignore},
    {"Radiosity_From_File",     "RFI", Sign, unsupported},
    {"Radiosity_To_File",       "RFO", Sign, unsupported},
    // Dropped by POV-Ray, but still in old INI files
    {"Radiosity",               "QR",  Sign, ignore},
    {"Create_Histogram",        "",    Sign, unsupported},
    {"Histogram_Type",          "HT",  Rest, ignore},
    {"Histogram_Name",          "HN",  Rest, ignore},
    {"Histogram_Grid_Size",     "HS",  Rest, ignore},
};
// clang-format on

#undef SET

template <class Test>
const Row* find_row(Test test) {
  const Row* const row = std::find_if(std::begin(rows), std::end(rows), test);
  return row != std::end(rows) ? row : nullptr;
}

const Row* find_key(std::string_view key) {
  return find_row([&](const Row& row) { return same_letters(row.key, key); });
}

void apply(Options& options, const Row& row, std::string_view value) {
  value = trimmed(value);
  if (value.starts_with('"') || (value.starts_with('\'') && value.ends_with('\''))) {
    if (value.size() < 2 || value.back() != value.front()) Value{row.key, value}.needs("a closing quote");
    value = value.substr(1, value.size() - 2);
  }
  row.apply(options, {row.key, value});
  const bool plain =
      value.find_first_of(" \t;'") == std::string_view::npos || value.find('"') != std::string_view::npos;
  options.settings.push_back(fmt::format("{0}={1}{2}{1}", row.key, plain ? "" : "\"", value));
}

}  // namespace

void apply_key(Options& options, std::string_view key, std::string_view value) {
  if (const Row* const row = find_key(key)) return apply(options, *row, value);
  const std::optional<std::string_view> meant = key_like(key);
  throw InputError(
      fmt::format("unknown option '{}'{}", key, meant ? fmt::format("; did you mean '{}'?", *meant) : ""));
}

void apply_switch(Options& options, std::string_view word) {
  std::string_view letters;
  for (const Row& row : rows) {
    if (row.letters.size() > letters.size() &&
        same_letters(word.substr(1, row.letters.size()), row.letters)) {
      letters = row.letters;
    }
  }
  const auto row_from = [&](From from) {
    return find_row([&](const Row& row) { return row.letters == letters && row.from == from; });
  };
  const std::string_view rest = word.substr(1 + letters.size());
  const Row* const sign_row = row_from(Sign);
  const Row* const rest_row = row_from(Rest);
  if (letters.empty() || (!rest.empty() && rest_row == nullptr))
    throw InputError(fmt::format("unknown switch '{}'", word));
  if (rest.empty() && sign_row == nullptr)
    throw InputError(fmt::format("'{}' needs a value, with no space before it", word));
  if (sign_row != nullptr) apply(options, *sign_row, word[0] == '+' ? "on" : "off");
  if (!rest.empty()) apply(options, *rest_row, rest);
}

bool is_key(std::string_view word) { return find_key(word) != nullptr; }

std::optional<std::string_view> key_like(std::string_view word) {
  std::vector<std::string_view> keys;
  for (const Row& row : rows) keys.push_back(row.key);
  return closest_spelling(word, keys);
}

bool is_command_key(std::string_view word) {
  const Row* const row = find_key(word);
  return row != nullptr && row->apply == refuse_command;
}

double number_between(std::string_view name, std::string_view text, double least, double most) {
  return Value{name, text}.number(least, most);
}

std::optional<bool> to_bool(std::string_view text) {
  for (const std::string_view word : {"on", "true", "yes"}) {
    if (same_letters(text, word)) return true;
  }
  for (const std::string_view word : {"off", "false", "no"}) {
    if (same_letters(text, word)) return false;
  }
  const std::optional<double> number = to_number(text);
  return number ? std::optional(*number != 0) : std::nullopt;
}

bool same_letters(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

}  // namespace sdl
