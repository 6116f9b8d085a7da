#include "interpreter/evaluator/shared_string.h"

#include <catch2/catch.hpp>

namespace sdl {
namespace {

TEST_CASE("a long part of a string is not copied, and a short one lets go of the whole") {
  const SharedString whole("\u00e9" + std::string(99, 'a'));
  const SharedString rest = whole.part(1, 99);
  CHECK(rest.bytes().data() - whole.bytes().data() == 2);
  CHECK(rest.part(1, 98).bytes().data() - whole.bytes().data() == 3);
  const SharedString letter = whole.part(0, 1);
  CHECK(letter.bytes() == "\u00e9");
  CHECK((letter.bytes().data() != whole.bytes().data()));
}

TEST_CASE("a byte that is not text counts as a space") {
  const SharedString text("a\xffz");
  CHECK(text.length() == 3);
  CHECK(text.part(0, 3).bytes() == "a z");
  CHECK(text.bytes() == "a\xffz");
}

}  // namespace
}  // namespace sdl
