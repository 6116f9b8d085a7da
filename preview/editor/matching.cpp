#include "preview/editor/matching.h"

#include <algorithm>
#include <array>
#include <queue>
#include <unordered_map>

#include "preview/editor/words.h"

// After Heckel, "A technique for isolating differences between files" (1978): what occurs once on each side
// is a pair, and pairs spread to equal neighbours.
namespace sdl::preview {
namespace {

constexpr std::uint32_t unpaired = ~0U;

struct Piece {
  std::size_t key;
  int depth = 0;  ///< Of the brackets around the seam before it.
  std::uint32_t partner = unpaired;
};

using Pieces = std::vector<Piece>;

std::size_t mixed_key(std::size_t key, std::size_t more) {
  return (key ^ more ^ key >> 29) * 0x9E3779B97F4A7C15U;
}

void pair_unique(Pieces& before, Pieces& now) {
  struct Seen {
    std::array<std::uint32_t, 2> count{};
    std::array<std::uint32_t, 2> index{};
  };
  std::unordered_map<std::size_t, Seen> seen;
  for (const int side : {0, 1}) {
    const Pieces& pieces = side == 0 ? before : now;
    for (std::uint32_t i = 0; i < pieces.size(); ++i) {
      if (pieces[i].partner != unpaired) continue;
      Seen& entry = seen[pieces[i].key];
      ++entry.count[side];
      entry.index[side] = i;
    }
  }
  for (const auto& [key, entry] : seen) {
    if (entry.count[0] != 1 || entry.count[1] != 1) continue;
    before[entry.index[0]].partner = entry.index[1];
    now[entry.index[1]].partner = entry.index[0];
  }
}

/// The deepest seams are crossed first. So an object's own pairs reach its first line before those of its
/// neighbour do, which might give that line to a new object that begins alike.
void spread_pairs(Pieces& before, Pieces& now) {
  struct Offer {
    int depth;
    bool is_backward;
    std::uint32_t from;
    std::uint32_t to;

    auto operator<=>(const Offer&) const = default;  // NOLINT(modernize-use-nullptr)
  };
  std::priority_queue<Offer> offers;
  const auto can_pair = [&](std::uint32_t from, std::uint32_t to) {
    return from < before.size() && to < now.size() && before[from].partner == unpaired &&
           now[to].partner == unpaired && before[from].key == now[to].key;
  };
  const auto offer_before = [&](std::uint32_t from, std::uint32_t to) {
    if (can_pair(from - 1, to - 1))
      offers.push({from < before.size() ? before[from].depth : 0, true, from - 1, to - 1});
  };
  const auto offer_after = [&](std::uint32_t from, std::uint32_t to) {
    if (can_pair(from + 1, to + 1)) offers.push({before[from + 1].depth, false, from + 1, to + 1});
  };
  offer_after(unpaired, unpaired);
  offer_before(before.size(), now.size());
  for (std::uint32_t from = 0; from < before.size(); ++from) {
    if (before[from].partner == unpaired) continue;
    offer_before(from, before[from].partner);
    offer_after(from, before[from].partner);
  }
  while (!offers.empty()) {
    const auto [depth, is_backward, from, to] = offers.top();
    offers.pop();
    if (!can_pair(from, to)) continue;
    before[from].partner = to;
    now[to].partner = from;
    is_backward ? offer_before(from, to) : offer_after(from, to);
  }
}

void pair_up(Pieces& before, Pieces& now) {
  pair_unique(before, now);
  spread_pairs(before, now);
}

struct DividedText {
  std::vector<Word> words;
  Pieces by_word;
  Pieces by_line;
  std::vector<std::uint32_t> first_words;  ///< Of each line, and then their count.

  explicit DividedText(std::string_view text) : words(words_of(text)) {
    for (const Word& word : words) {
      if (word.starts_line) {
        first_words.push_back(by_word.size());
        by_line.push_back({1, word.depth});
      }
      by_word.push_back({std::hash<std::string_view>()(word.text), word.depth});
      by_line.back().key = mixed_key(by_line.back().key, by_word.back().key);
    }
    first_words.push_back(words.size());
  }

  void pair_words_as_lines(const DividedText& other) {
    for (std::size_t line = 0; line < by_line.size(); ++line) {
      if (by_line[line].partner == unpaired) continue;
      std::uint32_t partner = other.first_words[by_line[line].partner];
      const std::uint32_t end = other.first_words[by_line[line].partner + 1];
      for (std::uint32_t word = first_words[line]; word < first_words[line + 1] && partner < end; ++word) {
        by_word[word].partner = partner++;
      }
    }
  }

  void make_numbers_alike() {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i].text.find_first_not_of("-.0123456789eE") == std::string_view::npos) by_word[i].key = 0;
    }
  }
};

Pieces pieces_of(std::span<const Vec3> points) {
  const std::hash<double> hash;
  Pieces pieces;
  for (const Vec3& p : points)
    pieces.push_back({mixed_key(mixed_key(mixed_key(1, hash(p.x)), hash(p.y)), hash(p.z))});
  return pieces;
}

}  // namespace

Matching::Matching(std::string_view before, std::string_view now) : is_unchanged_(before == now) {
  if (is_unchanged_) return;
  DividedText from(before);
  DividedText to(now);
  pair_up(from.by_line, to.by_line);
  from.pair_words_as_lines(to);
  to.pair_words_as_lines(from);
  pair_up(from.by_word, to.by_word);
  from.make_numbers_alike();
  to.make_numbers_alike();
  pair_up(from.by_word, to.by_word);
  for (std::size_t i = 0; i < from.words.size(); ++i) {
    if (const std::uint32_t partner = from.by_word[i].partner; partner != unpaired) {
      places_.emplace_back(from.words[i].text.data() - before.data(),
                           to.words[partner].text.data() - now.data());
    }
  }
}

Matching::Matching(std::span<const Vec3> before, std::span<const Vec3> now)
    : is_unchanged_(std::equal(before.begin(), before.end(), now.begin(), now.end())) {
  if (is_unchanged_) return;
  Pieces from = pieces_of(before);
  Pieces to = pieces_of(now);
  pair_up(from, to);
  for (Pieces* side : {&from, &to}) {
    for (Piece& piece : *side) piece.key = 0;
  }
  spread_pairs(from, to);
  for (std::uint32_t i = 0; i < from.size(); ++i) {
    if (from[i].partner != unpaired) places_.emplace_back(i, from[i].partner);
  }
}

std::optional<std::uint32_t> Matching::follow(std::uint32_t place) const {
  if (is_unchanged_) return place;
  const auto found = std::lower_bound(places_.begin(), places_.end(), std::pair(place, 0U));
  return found != places_.end() && found->first == place ? std::optional(found->second) : std::nullopt;
}

}  // namespace sdl::preview
