#include "preview/server/routes.h"

#include "core/error.h"
#include "preview/server/protocol.h"
#include "preview/session.h"

namespace sdl::preview {
namespace {

struct PageFile {
  std::string_view path;
  std::string_view text;
};

constexpr PageFile page_files[] = {
#include "page_rows.inl"
};

std::string type_of(std::string_view path) {
  if (path.ends_with(".svg")) return "image/svg+xml";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  return path.ends_with(".js") ? "text/javascript; charset=utf-8" : "text/html; charset=utf-8";
}

HttpReply refusal(int status, std::string reason) { return {.status = status, .body = std::move(reason)}; }

/// Four 32-bit numbers, then the samples, a byte each. On loopback that is quicker than any compression.
std::string raw(const EncodedPicture& picture) {
  const ImageFile& image = picture.image;
  const std::int32_t head[] = {image.width, image.height, image.channels, picture.number};
  std::string bytes(reinterpret_cast<const char*>(head), sizeof head);
  for (const std::uint16_t sample : image.samples16) bytes += static_cast<char>((sample + 128) / 257);
  return bytes.append(reinterpret_cast<const char*>(image.samples8.data()), image.samples8.size());
}

HttpReply answer_page(const HttpRequest& request, Session& session) {
  constexpr const char* json = "application/json";
  if (request.is_post && request.path == "/command") {
    run_command(request.body, session);
    return {.type = json, .body = state_text(session)};
  }
  if (!request.is_post && request.path == "/state") {
    session.wait_for_news(std::atoi(request.after.c_str()));
    return {.type = json, .body = state_text(session)};
  }
  if (!request.is_post && (request.path == "/picture" || request.path == "/picture.png")) {
    const std::shared_ptr<const EncodedPicture> picture = session.lock()->picture;
    if (!picture) return refusal(404, "There is no picture yet.");
    if (request.path == "/picture") return {.type = "application/octet-stream", .body = raw(*picture)};
    return {.type = "image/png", .body = encode_image(picture->image)};
  }
  return refusal(404, "There is nothing at this address.");
}

}  // namespace

HttpReply answer(const HttpRequest& request, const Guard& guard, Session& session) {
  if (!guard.is_local(request)) return refusal(403, "Only this preview's own page may use it.");
  const std::string path = request.path == "/" ? "/index.html" : request.path;
  for (const PageFile& file : page_files) {
    if (!request.is_post && file.path == path)
      return {.type = type_of(path),
              .body = std::string(file.text),
              .may_be_framed = guard.is_token(request.framed)};
  }
  if (!guard.is_token(request.token)) return refusal(403, "Open the whole address that sdlrender printed.");
  try {
    return answer_page(request, session);
  } catch (const BadCommand& error) {
    return refusal(400, error.what());
  } catch (const InputError& error) {
    return refusal(409, error.what());
  }
}

}  // namespace sdl::preview
