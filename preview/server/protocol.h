#pragma once

#include <stdexcept>
#include <string>

// The JSON that passes between the program and its page. page/types.d.ts lists the fields.
namespace sdl::preview {

class Session;

/// A message that the page would never send.
struct BadCommand : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws `BadCommand`, or `InputError` for a command that cannot be carried out.
void run_command(const std::string& text, Session& session);
std::string state_text(Session& session);

}  // namespace sdl::preview
