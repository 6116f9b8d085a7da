#include "render/classic/context.h"

#include <memory>

#include "render/classic/work_list.h"
#include "render/renderer.h"

namespace sdl::classic {
namespace {

static_assert(sizeof(WorkList) <= Renderer::work_list_bytes);

WorkList& list_of_this_thread() {
  thread_local const std::unique_ptr<WorkList> list = std::make_unique_for_overwrite<WorkList>();
  return *list;
}

}  // namespace

ClassicContext::ClassicContext(const RenderSetup& all, const Prepass& found)
    : ClassicContext(all, found, list_of_this_thread()) {}

}  // namespace sdl::classic
