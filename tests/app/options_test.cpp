#include <catch2/catch.hpp>
#include <iterator>
#include <sstream>

#include "app/options/command_line.h"
#include "app/options/table.h"

namespace sdl {
namespace {

/// With blanks in place of line ends.
std::string settings_after(const std::string& command) {
  std::istringstream words(command);
  const std::vector<std::string> arguments(std::istream_iterator<std::string>(words), {});
  Options options;
  REQUIRE(read_command_line(arguments, options));
  std::string text = picture_settings(options);
  std::replace(text.begin(), text.end(), '\n', ' ');
  return text;
}

// Released state files hold checksums of such texts. Never change them.
TEST_CASE("The picture's settings read as they did in format 1") {
  CHECK(settings_after("sdlrender s.pov") ==
        "0.1.0 s.pov  0 800 600 0 0 0 0 9 false false 1 3 0.3 1 2.5 -1 0 true false 0 "
        "false 0 0 1 1 0 0 1 false 8 false false true 2.2 95 false ");
  CHECK(settings_after(
            "sdlrender a/s.pov +HIb/h.inc +MV3.6 --declare A=1 --declare B=x --size 50x40 +SC3 +SR5 +EC30 "
            "+ER20 +Q7 +UA +AM2 +R6 +A0.25 -A +J0.5 +AG1.5 --integrator path --samples 11 --denoise "
            "--no-light-sampling --tonemap +K0.75 +KI12 +KF13 +KFI14 +KFF19 +SF15 +STP4 +FC10 +TH "
            "File_Gamma=1.8 Compression=60") ==
        "0.1.0 s.pov b/h.inc 3.6 A 1 B x 50 40 2 4 30 20 7 true false 2 6 0.25 0.5 1.5 1 11 false true 2 "
        "true 0.75 12 13 14 19 15 4 false 10 false true false 1.8 60 true ");
  CHECK(settings_after("sdlrender s.pov -J") == settings_after("sdlrender s.pov +J0"));
}

TEST_CASE("Options that leave the picture alone do not stop it from being resumed") {
  CHECK(settings_after("sdlrender s.pov --threads 3 --continue --time-limit 5 --quiet --stats -L lib +EF9") ==
        settings_after("sdlrender s.pov"));
}

TEST_CASE("A new option counts only away from its default, wherever its row is") {
  std::vector<OptionRow> rows(option_rows().begin(), option_rows().end());
  const PictureEffect effect{[](const Options& options) { return std::to_string(options.port); }};
  rows.insert(rows.begin(), OptionRow(LongOption{"--new"}, nullptr, effect));
  Options options;
  CHECK(picture_settings(options, rows) == picture_settings(options));
  options.port = 7;
  CHECK(picture_settings(options, rows) == picture_settings(options) + "--new=7");
}

}  // namespace
}  // namespace sdl
