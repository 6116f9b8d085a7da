#include <sdlrender/sdlrender.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>
#include <thread>

namespace {

using sdlrender::Diagnostic;
using sdlrender::Scene;

constexpr const char* ball =
    "sphere { 4 * z, 1 pigment { rgb Shade } finish { emission 1 ambient 0 diffuse 0 } }";
const sdlrender::LoadOptions small{.width = 96, .height = 64, .declares = {{"Shade", "<0.5, 2, 0>"}}};

TEST_CASE("A scene from text renders with its declares, as bytes and as light") {
  const std::optional<sdlrender::Picture> picture = Scene::from_text(ball, small).render({.alpha = true});
  REQUIRE(picture);
  REQUIRE(picture->srgb.size() == 96 * 64 * 4);
  const int middle = (32 * 96 + 48) * 4;
  CHECK(std::vector<int>(&picture->srgb[middle], &picture->srgb[middle + 4]) ==
        std::vector{188, 255, 0, 255});
  CHECK(picture->linear[middle + 1] == Approx(2));
  CHECK(picture->srgb[3] == 0);
  CHECK(picture->png().starts_with("\x89PNG"));
}

TEST_CASE("Warnings, errors and debug text come back as values") {
  const Scene scene =
      Scene::from_text("#warning \"careful\"\n#debug \"hello\"\nsphere { 0, Radius }", {}, "ball.sdl");
  CHECK_FALSE(scene);
  CHECK_FALSE(scene.render());
  CHECK(scene.debug_text() == "hello");
  REQUIRE(scene.diagnostics().size() == 2);
  CHECK(scene.diagnostics()[0].severity == Diagnostic::Severity::Warning);
  const Diagnostic& error = scene.diagnostics()[1];
  CHECK(error.severity == Diagnostic::Severity::Error);
  CHECK(error.text.starts_with("ball.sdl:3:13: error: "));
  CHECK(error.line == 3);
}

TEST_CASE("A missing file and an absurd size are diagnostics too") {
  CHECK_THAT(Scene::from_file("absent.sdl").diagnostics().at(0).message, Catch::Contains("absent.sdl"));
  CHECK_FALSE(Scene::from_text("", {.width = -1}));
  CHECK_FALSE(Scene::from_text("", {.width = 100'000, .height = 100'000}));
}

TEST_CASE("Progress rises to 1") {
  std::vector<double> reports;
  Scene::from_text(ball, small).render({.on_progress = [&](double done) { reports.push_back(done); }});
  REQUIRE(reports.size() > 1);
  CHECK(std::is_sorted(reports.begin(), reports.end()));
  CHECK(reports.back() == 1);
}

TEST_CASE("Cancelling ends a render, and an endless scene") {
  std::atomic<bool> cancel = false;
  int reports = 0;
  const auto on_progress = [&](double) {
    ++reports;
    cancel = true;
  };
  CHECK_FALSE(Scene::from_text(ball, small).render({.on_progress = on_progress, .cancel = &cancel}));
  CHECK(reports == 1);
  CHECK_FALSE(Scene::from_text("#while (1) #end", {.cancel = &cancel}));
}

TEST_CASE("Two threads can load scenes at once") {
  const auto load = [] {
    return Scene::from_text(
        std::string("#macro Open() union { #end #for (I, 1, 9) Open() ") + ball + "} #end", small);
  };
  std::optional<Scene> theirs;
  std::thread other([&] { theirs = load(); });
  const Scene ours = load();
  other.join();
  CHECK(ours.render().value().linear == theirs.value().render().value().linear);
}

TEST_CASE("A sandbox hides the files outside it") {
  const std::string text = "#debug str(file_exists(\"main.cpp\"), 0, 0)";
  CHECK(Scene::from_text(text).debug_text() == "1");
  CHECK(Scene::from_text(text, {.sandbox = true}).debug_text() == "0");
}

TEST_CASE("Values reach the scene without passing through text") {
  namespace data = sdlrender::data;
  const std::vector<double> centres{0, 0, 4, 9, 0, 4};
  const std::vector<double> radius{1};
  const std::vector<float> colours{0, 1, 0, 1, 0, 0};
  sdlrender::LoadOptions options{.width = 9, .height = 9};
  options.values = {{"Balls", data::Spheres{centres, radius, {colours}}},
                    {"Points", data::Array{centres, {2}, 3}},
                    {"Mixed", data::List{{"\" #error", 7}}}};
  const Scene scene = Scene::from_text(
      "object { Balls finish { emission 1 ambient 0 } } #debug concat(Mixed[0], str(Points[1].x + Mixed[1], "
      "0, 0))",
      options);
  CHECK(scene.debug_text() == "\" #error16");
  const std::vector<float> light = scene.render().value().linear;
  CHECK(std::vector(&light[40 * 4], &light[41 * 4]) == std::vector<float>{0, 1, 0, 1});
}

TEST_CASE("Values that do not fit are diagnostics that name them") {
  namespace data = sdlrender::data;
  const std::vector<double> three{0, 1, 2};
  const std::vector<double> nan{0, NAN, 0};
  const std::vector<std::uint32_t> face{0, 0, 1};
  const std::pair<data::Value, const char*> faults[] = {
      {data::Spheres{nan, three}, "'centres' holds a NaN"},
      {data::Spheres{three, three}, "'radii' needs 1 rows, but has 3"},
      {data::Cylinders{three}, "'ends' needs 1 rows"},
      {data::Mesh{three, face}, "'faces' holds 1, but there are 1 vertices"},
      {data::Array{three, {2, 2}}, "'numbers' needs 4 rows"},
      {data::Volume{{}, {2, 2, 2}}, "'samples' needs 8 rows"},
      {data::Image{{}, 2, 2}, "'samples' needs 2 rows"},
      {data::Vector{}, "the number of terms"},
      {"\xff", "not UTF-8"}};
  for (const auto& [value, reason] : faults) {
    CHECK_THAT(Scene::from_text("", {.values = {{"Thing", value}}}).diagnostics().back().message,
               Catch::StartsWith("cannot declare \"Thing\": ") && Catch::Contains(reason));
  }
}

TEST_CASE("A picture is encoded in any format, and wrong options throw") {
  const Scene scene = Scene::from_text(ball, small);
  const sdlrender::Picture picture = scene.render().value();
  CHECK(picture.encode("PGM", {.bits = 16}).starts_with("P5\n96 64\n65535\n"));
  CHECK_THROWS_AS(picture.encode("xyz"), std::invalid_argument);
  CHECK_THROWS_AS(picture.save("absent/ball.png"), sdlrender::Error);
  CHECK_THROWS_AS(scene.render({.region = sdlrender::Region{0, 0, 97, 1}}), std::invalid_argument);
}

TEST_CASE("Two threads can render one scene at once") {
  const Scene scene = Scene::from_text(ball, small);
  std::optional<sdlrender::Picture> theirs;
  std::thread other([&] { theirs = scene.render({.threads = 1}); });
  const std::optional<sdlrender::Picture> ours = scene.render({.threads = 3});
  other.join();
  CHECK(ours.value().linear == theirs.value().linear);
}

}  // namespace
