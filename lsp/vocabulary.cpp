#include "lsp/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "interpreter/shallow.h"
#include "lsp/glossary.h"

namespace sdl::lsp {
namespace {

/// Values that must stand at the start of a block before some of its keywords can.
struct Lead {
  Keyword block;
  std::string_view text;
};

constexpr std::string_view tiny_image = "function 2, 2 { 0 }";

constexpr Lead leads[] = {
    {Keyword::none, "0"},
    {Keyword::bump_map, tiny_image},
    {Keyword::cone, "0, 1, y, 0"},
    {Keyword::cylinder, "0, y, 1"},
    {Keyword::cylinder, "0, y, 1, 1"},
    {Keyword::density, "bozo"},
    {Keyword::height_field, tiny_image},
    {Keyword::image_map, tiny_image},
    {Keyword::image_pattern, tiny_image},
    {Keyword::isosurface, "function { x }"},
    {Keyword::julia_fractal, "<0, 0, 0, 0>"},
    {Keyword::light_source, "0, 1"},
    {Keyword::material_map, tiny_image},
    {Keyword::mesh, "triangle { 0, x, y }"},
    {Keyword::mesh2, "vertex_vectors { 3, 0, x, y }"},
    {Keyword::mesh2, "vertex_vectors { 3, 0, x, y } face_indices { 1, <0, 1, 2> }"},
    {Keyword::normal, "bozo"},
    {Keyword::parametric, "function { u }, function { v }, function { 0 } <0, 0>, <1, 1>"},
    {Keyword::pigment, "bozo"},
    {Keyword::prism, "0, 1, 4, <0, 0>, u, v, <0, 0>"},
    {Keyword::reflection, "1"},
    {Keyword::scattering, "1, 1"},
    {Keyword::smooth_triangle, "0, z, x, z, y, z"},
    {Keyword::sor, "4, <1, 0>, <1, 1>, <1, 2>, <1, 3>"},
    {Keyword::sphere, "0, 1"},
    {Keyword::sphere, "0, 1, 1"},
    {Keyword::sphere_sweep, "linear_spline 2, 0, 1, x, 1"},
    {Keyword::texture, "bozo"},
    {Keyword::texture_list, "1"},
    {Keyword::triangle, "0, x, y"},
    {Keyword::warp, "black_hole 0, 1"},
    {Keyword::warp, "repeat x"},
    {Keyword::warp, "spherical"},
    {Keyword::warp, "toroidal"},
    {Keyword::warp, "turbulence 1"},
};

/// For the shapes that have no keywords of their own after their values: any shape's block may hold an
/// object.
constexpr std::string_view usual_lead = "#declare Shape = box { 0, 1 } Shape";

std::vector<std::string_view> leads_of(Keyword block) {
  std::vector<std::string_view> texts;
  for (const Lead& lead : leads) {
    if (lead.block == block) texts.push_back(lead.text);
  }
  if (texts.empty()) texts.push_back(usual_lead);
  return texts;
}

/// Where the outermost block may be meant to stand.
constexpr std::string_view surroundings[] = {"",
                                             "#declare Name = ",
                                             "sphere { 0, 1 ",
                                             "global_settings { ",
                                             "mesh2 { ",
                                             "#declare Name = finish { ",
                                             "#declare Name = pigment { bozo ",
                                             "media { ",
                                             "isosurface { function { x } "};

/// The ways to begin the innermost block. There are none if the blocks cannot nest so.
std::vector<std::string> beginnings(std::string_view surrounding, std::span<const Keyword> blocks) {
  const std::shared_ptr<FileCache> cache = make_file_cache();
  std::vector<std::string> texts{std::string(surrounding)};
  for (const Keyword block : blocks) {
    const std::string opening = block == Keyword::none ? "[ " : fmt::format("{} {{ ", spelling(block));
    const auto outer = std::find_if(texts.begin(), texts.end(), [&](const std::string& text) {
      return is_read_to_end(text + opening, cache);
    });
    if (outer == texts.end()) return {};
    texts = {*outer + opening};
    for (const std::string_view lead : leads_of(block)) {
      std::string text = fmt::format("{}{} ", texts.front(), lead);
      if (is_read_to_end(text, cache)) texts.push_back(std::move(text));
    }
  }
  return texts;
}

void add_missing(Vocabulary::Keywords& keywords, const Vocabulary::Keywords& more) {
  for (const Keyword keyword : more) {
    if (std::count(keywords.begin(), keywords.end(), keyword) == 0) keywords.push_back(keyword);
  }
}

/// Each trial is a reading of its own, so only the keywords that `is_candidate` picks get one.
template <class Filter>
Vocabulary::Keywords try_after(const std::string& text, Filter is_candidate) {
  Vocabulary::Keywords accepted;
  const std::shared_ptr<FileCache> cache = make_file_cache();
  for (int number = 0; number < static_cast<int>(Keyword::end_of_list); ++number) {
    const auto keyword = static_cast<Keyword>(number);
    const bool is_bare_directive =
        keyword == Keyword::declare || keyword == Keyword::include || keyword == Keyword::default_;
    if (spelling(keyword).empty() || is_bare_directive || !is_candidate(keyword)) continue;
    if (is_read_to_end(text + std::string(spelling(keyword)), cache)) accepted.push_back(keyword);
  }
  return accepted;
}

}  // namespace

// A stray character is an error only once it is reached, so the error's place tells how far the readers got.
bool is_read_to_end(const std::string& text, const std::shared_ptr<FileCache>& cache) {
  try {
    interpret_shallow({.file = "probe.sdl", .text = text + " @", .dry_run = true, .cache = cache});
  } catch (const SceneError& error) {
    return error.diagnostic.place.location.offset > text.size();
  }
  return false;
}

Vocabulary::Keywords Vocabulary::accepted_after(const std::string& text) {
  return try_after(text, [](Keyword) { return true; });
}

const Vocabulary::Keywords& Vocabulary::items_after(const std::string& text) {
  const auto [answer, is_new] = answers_.try_emplace(text);
  if (is_new)
    answer->second =
        try_after(text, [&](Keyword keyword) { return std::ranges::count(values(), keyword) == 0; });
  return answer->second;
}

const Vocabulary::Keywords& Vocabulary::values() {
  if (values_.empty()) {
    const auto may_be_value = [](Keyword keyword) {
      const GlossaryEntry* const entry = look_up(spelling(keyword), {}, TokenKind::End);
      return entry == nullptr || entry->kind == GlossaryEntry::Kind::Value;
    };
    values_ = try_after("#declare Name = (", may_be_value);
    add_missing(values_, try_after("#debug concat(", [&](Keyword keyword) {
                  return may_be_value(keyword) && std::ranges::count(values_, keyword) == 0;
                }));
  }
  return values_;
}

Vocabulary::Keywords Vocabulary::in_block(const Keywords& blocks) {
  if (blocks.empty()) return items_after("");
  constexpr std::size_t most_that_matter = 3;
  for (std::size_t count = std::min(blocks.size(), most_that_matter); count > 0; --count) {
    for (const std::string_view surrounding : surroundings) {
      Keywords keywords;
      for (const std::string& text : beginnings(surrounding, std::span(blocks).last(count))) {
        add_missing(keywords, items_after(text));
      }
      if (!keywords.empty()) return keywords;
    }
  }
  return {};
}

}  // namespace sdl::lsp
