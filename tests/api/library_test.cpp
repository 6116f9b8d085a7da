#include <sdlrender/sdlrender.h>

#include <algorithm>
#include <catch2/catch.hpp>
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

TEST_CASE("Two threads can render one scene at once") {
  const Scene scene = Scene::from_text(ball, small);
  std::optional<sdlrender::Picture> theirs;
  std::thread other([&] { theirs = scene.render({.threads = 1}); });
  const std::optional<sdlrender::Picture> ours = scene.render({.threads = 3});
  other.join();
  CHECK(ours.value().linear == theirs.value().linear);
}

}  // namespace
