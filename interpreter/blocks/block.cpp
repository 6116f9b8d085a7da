#include "interpreter/blocks/block.h"

#include <fmt/format.h>

#include <utility>

#include "core/limits.h"
#include "interpreter/blocks/scene_builder.h"
#include "interpreter/evaluator/messages.h"

namespace sdl {

void expect_opening_brace(Reader& in, Keyword name) {
  if (!in.accept(TokenKind::LeftBrace)) in.fail_expected(fmt::format("'{{' after '{}'", spelling(name)));
}

Block::Block(Reader& in, Keyword name) : in_(in), name_(name), location_(in.last_location()) {
  SceneBuilder& builder = in.builder();
  if (builder.opened_block) {
    location_ = *builder.opened_block;
    builder.opened_block.reset();
  } else {
    expect_opening_brace(in, name);
  }
  int& depth = builder.block_depth;
  if (depth >= limits::block_depth) {
    in.fail(location_, fmt::format("blocks are nested more than {} deep", limits::block_depth));
  }
  ++depth;
  outer_name_ = std::exchange(builder.innermost_block, name);
}

Block::~Block() {
  --in_.builder().block_depth;
  in_.builder().innermost_block = outer_name_;
}

void Block::reject_next(const std::vector<Keyword>& accepted) {
  in_.peek();
  fail_unclosed(in_.evaluator(), location_,
                accepted.empty() ? fmt::format("'}}' to close '{}'", spelling(name_))
                                 : fmt::format("an item of '{}' or its closing '}}'", spelling(name_)),
                accepted);
}

}  // namespace sdl
