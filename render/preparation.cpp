#include "render/preparation.h"

#include <fmt/format.h>

#include <bit>
#include <fstream>
#include <utility>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/error.h"
#include "io/files.h"

namespace sdl {
namespace {

static_assert(std::endian::native == std::endian::little, "the files hold numbers as they lie in memory");

constexpr std::string_view format_line_end = "1\n";

std::uint64_t checksum(std::string_view contents) { return XXH64(contents.data(), contents.size(), 0); }

bool holds_other_than(const std::filesystem::path& path, std::string_view title) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  std::string start(title.size(), '\0');
  start.resize(std::ifstream(path).read(start.data(), std::ssize(start)).gcount());
  return !title.starts_with(start);
}

}  // namespace

LightCache::LightCache(std::string_view kind, LightFile names) : kind_(kind), names_(std::move(names)) {
  if (names_.load.empty()) return;
  // The first of a series of renders that load and save one file finds none.
  const auto in_full = [](const std::filesystem::path& path) { return absolute(path).lexically_normal(); };
  std::error_code ignored;
  if (saves() && in_full(names_.load) == in_full(names_.save) && !exists(names_.load, ignored)) return;
  try {
    bytes = read_file(names_.load);
    is_read_ = true;
  } catch (const InputError& error) {
    warnings.push_back(fmt::format("{}; the light is worked out afresh", error.what()));
  }
}

std::string LightCache::title() const { return fmt::format("sdlrender {}, format ", kind_); }

void LightCache::refuse(std::string_view reason) {
  warnings.push_back(fmt::format("cannot load {} from '{}': {}; the light is worked out afresh", kind_,
                                 names_.load.string(), reason));
}

bool LightCache::load(const std::function<bool(std::string_view)>& take) {
  if (saves() && holds_other_than(names_.save, title())) {
    warnings.push_back(
        fmt::format("'{}' is not sdlrender's file of {}, so it is left alone and nothing is saved",
                    names_.save.string(), kind_));
    save_nothing();
  }
  if (saves()) check_writable(names_.save, 0);

  const std::string whole = std::exchange(bytes, {});
  if (whole.empty() && !is_read_) return false;
  std::string_view rest = whole;
  const auto pass = [&](std::string_view start) {
    return rest.starts_with(start) && (rest.remove_prefix(start.size()), true);
  };
  if (!pass(title())) {
    refuse(title().starts_with(whole) ? "it is cut short" : "it is not sdlrender's file of that");
  } else if (!pass(format_line_end)) {
    refuse("its format version is not 1");
  } else if (std::uint64_t sum = 0;
             rest.size() < sizeof sum || (take_bytes(rest, sum), sum != checksum(rest)) || !take(rest)) {
    refuse("it is damaged");
  } else {
    return true;
  }
  return false;
}

void LightCache::save(std::string_view contents) const {
  std::string whole = title().append(format_line_end);
  append_bytes(whole, checksum(contents));
  replace_file(names_.save, whole.append(contents));
}

}  // namespace sdl
