#pragma once

#include "lsp/name_scopes.h"
#include "lsp/workspace.h"

namespace sdl::lsp {

/// All that may stand for the same variable as the name at an offset, in each file's order. A macro sees its
/// callers' variables, so two that are spelt alike count as one wherever a call might mix them up.
std::vector<Mention> references_to(Workspace& workspace, const Document& document, std::uint32_t offset);

/// The same, for renaming. Throws `InputError` if the name is not the scene's own to change.
std::vector<Mention> renamable_mentions(Workspace& workspace, const Document& document, std::uint32_t offset);

/// It also throws unless the variable can take the new name, with no other meaning changed.
std::vector<Mention> mentions_to_rename(Workspace& workspace, const Document& document, std::uint32_t offset,
                                        const std::string& new_name);

}  // namespace sdl::lsp
