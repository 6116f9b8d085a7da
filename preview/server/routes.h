#pragma once

#include "preview/server/guard.h"

namespace sdl::preview {

class Session;

HttpReply answer(const HttpRequest& request, const Guard& guard, Session& session);

}  // namespace sdl::preview
