#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// The protocol's envelope: messages on standard input and output, and the names of files.
namespace sdl::lsp {

/// The next message's body, or nothing once the input ends. Throws `InputError` if it has no length.
std::optional<std::string> receive_message();
/// Any thread may call it.
void send_message(std::string_view body);

/// For a buffer that is on no disk, a made-up name in the working directory.
std::filesystem::path path_of_uri(std::string_view uri);
std::string uri_of_path(const std::filesystem::path& path);

}  // namespace sdl::lsp
