#pragma once

#include <array>
#include <initializer_list>
#include <vector>

#include "interpreter/reader.h"

namespace sdl {

/// The keywords that a block accepts, and how each is read. One table drives the reader, the error messages
/// and the spelling suggestions. An item's keyword has been passed when its function is called.
template <class Target>
class Items {
 public:
  struct Item {
    Keyword keyword;
    void (*read)(Reader&, Target&);
  };

  Items(std::initializer_list<Item> items) {
    for (const Item& item : items) add(item);
  }

  void add(const Item& item) {
    items_.push_back(item);
    slots_[static_cast<std::size_t>(item.keyword)] = static_cast<std::uint8_t>(items_.size());
  }

  bool has(Keyword keyword) const { return slots_[static_cast<std::size_t>(keyword)] != 0; }

  void list(std::vector<Keyword>& keywords) const {
    for (const Item& item : items_) keywords.push_back(item.keyword);
  }

  /// A table and what it writes to.
  struct Bound {
    const Items& table;
    Target& target;

    bool read(Reader& in, Keyword keyword) const {
      const std::uint8_t slot = table.slots_[static_cast<std::size_t>(keyword)];
      if (slot == 0) return false;
      in.advance();
      table.items_[slot - 1].read(in, target);
      return true;
    }

    void list(std::vector<Keyword>& keywords) const { table.list(keywords); }
  };

  Bound into(Target& target) const { return {*this, target}; }

  /// Reads an item of this table whose keyword has been passed.
  void read(Reader& in, Keyword keyword, Target& target) const {
    items_[slots_[static_cast<std::size_t>(keyword)] - 1].read(in, target);
  }

 private:
  std::vector<Item> items_;
  std::array<std::uint8_t, static_cast<std::size_t>(Keyword::end_of_list)> slots_{};
};

void expect_opening_brace(Reader& in, Keyword name);

/// A pair of braces being read. It limits nesting, and reports a missing `}` where the block opens.
///
///     Block block(in, Keyword::fog);
///     block.read_to_end(fog_items.into(fog), turbulence_items.into(fog.turbulence));
class Block {
 public:
  /// Passes the `{`. The block's keyword must be the token last passed.
  Block(Reader& in, Keyword name);
  ~Block();
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  /// Of the block's keyword.
  Location location() const { return location_; }
  bool at_end() { return in_.peek().kind == TokenKind::RightBrace; }

  /// Reads one item if the next keyword is in one of the tables, earlier tables first. A table is anything
  /// with the `read` and `list` of `Items::Bound`.
  template <class... Tables>
  bool read_item(Tables&&... tables) {
    const Keyword keyword = in_.peek_keyword();
    return (tables.read(in_, keyword) || ...);
  }

  /// Reads items up to and including the `}`.
  template <class... Tables>
  void read_to_end(Tables&&... tables) {
    while (read_item(tables...) || in_.accept(TokenKind::Comma)) {
    }
    close(tables...);
  }

  /// Passes the `}`. The tables only improve the message if something else is there.
  template <class... Tables>
  void close(Tables&&... tables) {
    if (in_.accept(TokenKind::RightBrace)) return;
    std::vector<Keyword> accepted;
    (tables.list(accepted), ...);
    reject_next(accepted);
  }

 private:
  [[noreturn]] void reject_next(const std::vector<Keyword>& accepted);

  Reader& in_;
  Keyword name_;
  Keyword outer_name_ = Keyword::none;
  Location location_;
};

}  // namespace sdl
