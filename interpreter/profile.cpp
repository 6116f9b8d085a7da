#include "interpreter/profile.h"

#include <fmt/format.h>

#include <set>

#include "interpreter/evaluator/evaluator.h"

namespace sdl {

SiteNumber Profile::number(const Evaluator& ev, Location at, std::string_view name) {
  sources_ = &ev.files.sources;
  const auto [entry, is_new] =
      numbers_.try_emplace(std::uint64_t{at.file} << 32 | at.offset, sites_.size() + 1);
  if (is_new) sites_.push_back({at, std::string(name)});
  return entry->second;
}

void Profile::sample(Evaluator& ev) {
  const auto now = std::chrono::steady_clock::now();
  const double seconds = std::chrono::duration<double>(now - last_sample_).count();
  if (seconds < 1e-4) return;
  std::set<SiteNumber> running;  // A macro that calls itself counts once.
  for (const TokenStream::Call& call : ev.stream.calls()) {
    if (call.macro == TokenStream::no_macro) {
      running.insert(number(ev, call.from, "#include"));
      continue;
    }
    const Variable* const variable = ev.scopes.find(call.macro);
    const Macro* const macro = variable != nullptr ? std::get_if<Macro>(&variable->value) : nullptr;
    const Location at = macro != nullptr ? Location{macro->tape->file, macro->name_offset} : call.from;
    running.insert(number(ev, at, fmt::format("#macro {}", ev.name(call.macro))));
  }
  for (const OpenDirective& open : ev.open_directives) {
    if (const Keyword kind = open.opener->directive; kind != Keyword::switch_)
      running.insert(number(ev, open.location, fmt::format("#{}", spelling(kind))));
  }
  for (const SiteNumber site : running) reading_[site] += seconds;
  last_sample_ = std::chrono::steady_clock::now();
}

SourcePlace Profile::place(SiteNumber site) const { return sources_->place(sites_[site - 1].at); }

SiteNumber site_number(Reader& in, Location at, Keyword block) {
  Profile* const profile = in.evaluator().request.profile;
  return profile != nullptr ? profile->number(in.evaluator(), at, spelling(block)) : 0;
}

}  // namespace sdl
