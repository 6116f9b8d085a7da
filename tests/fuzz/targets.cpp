#include "tests/fuzz/targets.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/checkpoint.h"
#include "app/options/command_line.h"
#include "app/options/table.h"
#include "app/output.h"
#include "interpreter/diagnostics/sources.h"
#include "interpreter/interpret.h"
#include "interpreter/syntax/tape.h"
#include "lsp/check.h"
#include "lsp/format.h"
#include "lsp/help.h"
#include "lsp/outline.h"
#include "lsp/references.h"
#include "lsp/server.h"
#include "lsp/swatches.h"
#include "preview/server/protocol.h"
#include "preview/session.h"
#include "render/cpu/driver.h"
#include "scene/scene.h"
#include "tests/fuzz/scratch.h"

namespace sdl::fuzz {
namespace {

constexpr RenderSettings few_pixels{.width = 4, .height = 3, .samples = 1};

void require(bool claim, const char* fault) {
  if (!claim) throw std::logic_error(fault);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// For readers that have no sandbox: a name without slashes stays in the scratch folder.
std::string without_slashes(std::string_view bytes) {
  std::string text(bytes);
  std::replace(text.begin(), text.end(), '/', '_');
  return text;
}

void render(const Scene& scene) {
  const Renderer renderer(scene, few_pixels, Allowance::is_spent);
  Film film(few_pixels.width, few_pixels.height);
  if (!Allowance::is_spent) renderer.render_tile(0, film);
  encode_image(develop(film, scene.settings.gamma, {}));
}

void run_syntax(std::string_view bytes) {
  const Allowance allowance;
  Sources sources;
  SymbolTable symbols;
  try {
    const auto tape = TapeReader(sources, sources.add(std::string(bytes), "fuzzed.pov"), symbols).next();
    const std::vector<Token>& tokens = tape->tokens;
    require(tokens.back().kind == TokenKind::End, "the tape has no end");
    for (const Token& token : tokens) {
      require(token.offset <= bytes.size(), "a token lies outside the text");
      if (token.kind != TokenKind::Directive || token.jumps.end == 0) continue;
      require(tokens.at(token.jumps.next).kind == TokenKind::Directive, "a jump misses its directive");
      require(tokens.at(token.jumps.end).directive == Keyword::end, "a jump misses its #end");
    }
  } catch (const SceneError& error) {
    require(error.diagnostic.place.line > 0, "an error has no place");
    to_text(error.diagnostic);
  }
}

void run_scene(std::string_view bytes) {
  const std::optional<Diagnostic> error = try_scene(std::string(bytes));
  require(!error || error->place.line > 0 || Allowance::is_spent, "an error has no place");
}

void run_json(std::string_view bytes) { try_scene(std::string(bytes), "fuzzed.json"); }

/// The bytes are a function's body, which then meets both the plain and the batch evaluator.
void run_function(std::string_view bytes) {
  const bool needs_library = bytes.find("f_") != std::string_view::npos;
  try_scene(fmt::format(R"({}
    #declare Pair = function(a, b) {{ a*b - sin(a) }}
    #declare Paint = function {{ pigment {{ bozo }} }}
    #declare F = function {{ {} }}
    #declare Values = <F(0, 0, 0), F(-1, 0.5, 3), F(1e300, -1e300, 1e-300)>;
    isosurface {{ function {{ F(x, y, z) }} pigment {{ function {{ F(z, y, x) }} }} translate 2*z }})",
                        needs_library ? R"(#include "functions.inc")" : "", bytes));
}

/// The bytes are tried as an INI file, and as arguments, one to a line.
void run_options(std::string_view bytes) {
  const std::string text = without_slashes(bytes);
  const ScratchFile ini("ini", text);
  std::vector<std::string> lines{"sdlrender"};
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    lines.emplace_back(line.substr(0, line.find('\0')));
  }
  const Allowance allowance;
  for (const std::vector<std::string>& arguments :
       {lines, {"sdlrender", ini.name.string() + "[a]"}, {"sdlrender", ini.name}}) {
    try {
      Options options;
      if (!read_command_line(arguments, options)) continue;
      const Frames frames(options.animation);
      const Output output(options, frames);
      frames.clock(frames.count() - 1);
      output.description();
      picture_settings(options);
    } catch (const InputError&) {
    } catch (const SceneError& error) {
      to_text(error.diagnostic);
    }
  }
}

/// Random bytes never pass a checksum, so unless they claim to be a whole file, each line becomes a record:
/// a byte for its kind, two for the halves of its number, and its contents.
void run_state(std::string_view bytes) {
  static const auto scene = interpret({.file = "empty.pov", .text = ""});
  const std::string text = without_slashes(bytes);
  const ScratchFile file("state", text);
  if (!text.starts_with("sdlrender")) {
    std::filesystem::remove(file.name);
    StateFile records(file.name);
    records.create({StateFile::Kind::Settings, hash_of(picture_settings({}))});
    for (std::string_view rest = text; rest.size() >= 3;) {
      const auto digit = [&](int i) { return static_cast<std::uint32_t>(rest[i] - '0'); };
      StateFile::Record record{StateFile::Kind{digit(0)}, std::uint64_t{digit(1)} << 32 | digit(2)};
      rest.remove_prefix(3);
      record.bytes = take_line(rest);
      records.append(record);
    }
  }
  const Allowance allowance;
  Options options;
  Console console(options);
  console.silence();
  const Renderer renderer(*scene, {.width = Renderer::tile_side + 1, .height = 1}, Allowance::is_spent);
  Film film(Renderer::tile_side + 1, 1);
  try {
    const std::optional<std::string> no_text;
    Checkpoint checkpoint(file.name, options, no_text, console);
    checkpoint.resume();
    for (int frame = 0; frame < 3; ++frame) {
      if (checkpoint.has_frame(frame)) {
        checkpoint.frame_bytes(frame);
        continue;
      }
      checkpoint.check_sources(frame);
      for (const int tile : checkpoint.start_tiles(frame, renderer, film)) checkpoint.add_tile(tile);
      checkpoint.save_tiles(renderer, film);
      checkpoint.add_frame(frame, encode_image(develop(film, std::nullopt, {})));
    }
  } catch (const InputError&) {
  }
}

void run_image(std::string_view bytes) {
  try {
    const Allowance allowance;
    const ImageFile image = decode_image(bytes);
    require(
        image.samples8.size() + image.samples16.size() + image.samples_float.size() == image.sample_count(),
        "an image has the wrong number of samples");
    require(std::all_of(image.samples_float.begin(), image.samples_float.end(),
                        [](float sample) { return std::isfinite(sample); }),
            "an image holds a sample that is not finite");
    if (image.sample_count() > 1000) return;
  } catch (const InputError&) {
    return;
  }
  const ScratchFile file("image", bytes);
  try_scene(fmt::format(R"(light_source {{ 9*y, 1 }}
    height_field {{ "{0}" smooth translate <-0.5, -1, 1> material_map {{ "{0}" texture {{}} texture {{}} }} }}
    plane {{ z, 3 pigment {{ image_map {{ "{0}" interpolate 4 }} }} normal {{ bump_map {{ "{0}" }} }} }})",
                        file.name.string()));
}

/// The other files that a scene can name. The first line is the extension.
void run_data(std::string_view bytes) {
  const std::string_view kind = take_line(bytes);
  constexpr std::string_view kinds[] = {"obj", "stl", "ply", "gltf", "glb", "mtl", "df3", "txt"};
  if (std::find(std::begin(kinds), std::end(kinds), kind) == std::end(kinds)) return;
  const ScratchFile file(kind, bytes);
  const std::string name = file.name;
  if (kind == "df3") {
    try_scene(fmt::format(R"(plane {{ z, 0.5 pigment {{ density_file df3 "{}" interpolate 2 }} }})", name));
  } else if (kind == "txt") {
    try_scene(fmt::format(R"(#fopen F "{}" read #while (defined(F)) #read (F, A) #end)", name));
  } else if (kind == "mtl") {
    const ScratchFile mesh("obj",
                           fmt::format("mtllib {}\nusemtl a\nv 0 0 1\nv 2 0 1\nv 0 3 1\nf 1 2 3\n", name));
    try_scene(fmt::format(R"(mesh {{ file "{}" }})", mesh.name.string()));
  } else {
    try_scene(fmt::format(R"(mesh {{ file "{}" centered translate 2*z }})", name));
    try_scene(std::nullopt, name);
  }
}

void try_formatting(const lsp::Document& document) {
  std::string tidy;
  try {
    tidy = lsp::formatted(document);
  } catch (const SyntaxError&) {
    return;
  }
  const auto ink_of = [](std::string text) {
    std::erase_if(text, [](unsigned char byte) { return std::isspace(byte) != 0; });
    return text;
  };
  const lsp::Document again(document.path, tidy);
  require(ink_of(tidy) == ink_of(document.text), "formatting changes more than white space");
  require(std::ranges::equal(again.tape.tokens, document.tape.tokens, {}, &Token::kind, &Token::kind),
          "formatting changes the tokens");
  require(lsp::formatted(again) == tidy, "formatting is not stable");
}

/// The language server reads a text however broken it is, and answers questions about any place in it.
void run_editor(std::string_view bytes) {
  const SceneRequest settings{.sandbox = true, .time_limit_seconds = 1e6, .cancelled = &Allowance::is_spent};
  const Allowance allowance;
  const lsp::Document document(scratch_folder() / "fuzzed.pov", std::string(bytes));
  lsp::Workspace workspace(settings);
  constexpr std::size_t places = 8;
  for (std::size_t place = 0; place <= places; ++place) {
    const std::uint32_t offset =
        document.lines.offset_of(document.lines.position_of(bytes.size() * place / places));
    if (const auto explanation = lsp::explain(workspace, document, offset)) explanation->markdown();
    lsp::signature_at(workspace, document, offset);
    lsp::references_to(workspace, document, offset);
    workspace.included_at(document, offset);
  }
  lsp::outline_of(document);
  lsp::swatches_in(document);
  try_formatting(document);
  lsp::check(document, {}, settings);
}

/// Unless the bytes bring their own headers, each line becomes a message. A `|` is a method's slash.
void run_messages(std::string_view bytes) {
  std::string text = without_slashes(bytes);
  for (const char* const group : {"textDocument|", "workspace|"}) {
    for (std::size_t at = 0; (at = text.find(group, at)) != std::string::npos;)
      text[text.find('|', at)] = '/';
  }
  std::string stream = text.starts_with('{') ? "" : text;
  for (std::string_view rest = text; rest.starts_with('{');) {
    const std::string_view line = take_line(rest);
    stream += fmt::format("Content-Length: {}\r\n\r\n{}", line.size(), line);
  }
  const ScratchFile input("lsp", stream);
  require(std::freopen(input.name.c_str(), "r", stdin) != nullptr, "the messages cannot be read back");
  const Allowance allowance;
  try {
    lsp::serve({.sandbox = true});
  } catch (const InputError&) {
  }
}

/// The first lines, which start with a brace, are commands from the preview's page. The rest is its scene.
void run_preview(std::string_view bytes) {
  std::vector<std::string> commands;
  while (bytes.starts_with('{')) commands.emplace_back(take_line(bytes));
  const ScratchFile file("pov", bytes);
  const preview::Request request{
      .scene = {.file = scratch_folder() / file.name, .sandbox = true, .cancelled = &Allowance::is_spent}};
  preview::Session session(request);
  const auto read = [&](preview::State& state) {
    auto editor = std::make_unique<preview::Editor>();
    editor->read(request.scene, session.watcher,
                 state.editor ? state.editor->moves_to_read_with() : preview::Moves{});
    if (state.editor) editor->take_over(*state.editor);
    state.editor = std::move(editor);
  };
  const Allowance allowance;
  try {
    with_threads(1, [&] {
      session.change(preview::Effect::None, read);
      for (const std::string& command : commands) {
        try {
          preview::run_command(command, session);
        } catch (const preview::BadCommand&) {
        } catch (const InputError&) {
        }
        preview::state_text(session);
        if (Allowance::is_spent) return;
        session.change(preview::Effect::None, [](preview::State& state) { state.editor->prepare(); });
      }
      session.change(preview::Effect::None, [](preview::State& state) { render(state.editor->prepare()); });
      session.change(preview::Effect::None, read);
    });
  } catch (const SceneError&) {
  }
}

constexpr Target all_targets[] = {
    {"syntax", run_syntax},   {"scene", run_scene},       {"function", run_function}, {"json", run_json},
    {"options", run_options}, {"state", run_state},       {"image", run_image},       {"data", run_data},
    {"editor", run_editor},   {"messages", run_messages}, {"preview", run_preview}};

}  // namespace

std::span<const Target> targets() { return all_targets; }

std::optional<Diagnostic> try_scene(std::optional<std::string> text, std::string_view name,
                                    std::function<void(const Diagnostic&)> on_warning) {
  const SceneRequest request{.file = scratch_folder() / name,
                             .text = std::move(text),
                             .sandbox = true,
                             .cancelled = &Allowance::is_spent,
                             .on_warning = std::move(on_warning)};
  const Allowance allowance;
  try {
    with_threads(1, [&] { render(*interpret(request)); });
  } catch (const SceneError& error) {
    to_text(error.diagnostic);
    return error.diagnostic;
  }
  return std::nullopt;
}

}  // namespace sdl::fuzz
