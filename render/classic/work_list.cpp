#include "render/classic/work_list.h"

#include "render/classic/context.h"
#include "render/classic/radiosity/irradiance.h"

namespace sdl::classic {

SDL_KERNEL int WorkList::open(const Join& join) {
  const int index = joins_.acquire();
  setup_->limits.note_if(index < 0, LimitLog::Limit::WaitingRays);
  if (index < 0) return index;
  joins_[index] = join;
  if (join.joined) ++joins_[join.target].holders;
  return index;
}

SDL_KERNEL void WorkList::let_go(int join) {
  for (bool joined = true; joined && --joins_[join].holders == 0;) {
    const Join done = joins_[join];
    joins_.release(join);
    const Rgb result = done.exponent != Join::radiosity_sample
                           ? pow(glm::max(done.sum, 0.0F), Rgb(1 / done.exponent))
                           : as_radiosity_sample(*setup_->scene.settings.radiosity, done.sum);
    add_to(done.joined, done.target, {done.share * result});
    joined = done.joined;
    join = done.target;
  }
}

}  // namespace sdl::classic
