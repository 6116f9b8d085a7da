#pragma once

#include <memory>

namespace sdl {

/// Lets go of something. Whatever its destructor lets go of in the same way waits until that has returned.
void release_in_turn(std::shared_ptr<const void> owned);

/// A shared pointer for chains as long as a scene likes, whose destructors must not nest.
template <class T>
class Link : public std::shared_ptr<const T> {
 public:
  Link() = default;
  template <class U>
  Link(std::shared_ptr<U> owned) : std::shared_ptr<const T>(std::move(owned)) {}
  Link(const Link&) = default;
  Link(Link&&) noexcept = default;
  Link& operator=(const Link&) = default;
  Link& operator=(Link&&) noexcept = default;
  ~Link() {
    if (this->use_count() == 1) release_in_turn(std::move(*this));
  }
};

}  // namespace sdl
