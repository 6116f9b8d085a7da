#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "geometry/shapes/bicubic_patch.h"
#include "interpreter/reader.h"
#include "scene/object.h"

namespace sdl {

/// Where each part of a scene was written, for a program that shows and edits it. It is recorded only if the
/// request holds one. Such a scene is left unfinished: its objects wait here, to be placed as often as
/// needed.
struct Provenance {
  static constexpr std::uint32_t no_call = ~0U;

  /// A macro call or include.
  struct Call {
    Location from;
    Symbol macro;          ///< That of `Keyword::none` for an include.
    std::uint32_t caller;  ///< An index into `calls`, like `Site::call`.
  };

  struct Site {
    Location at;
    std::uint32_t call = no_call;
  };

  struct Vertex {
    Vec3 position;
    Location first;  ///< The first and last tokens of its expression.
    Location last;
  };

  /// What a shape that is made of points needs in order to be made again.
  struct Points {
    std::vector<Vertex> vertices;     ///< In the order written; none for a mesh from a file.
    std::filesystem::path mesh_file;  ///< Empty for any other shape.
    Vec3 mesh_origin{0};              ///< Before `centered` moved it.
    std::optional<BicubicPatch> patch;
    BicubicPatch::EdgeHalvings patch_edges{};
  };

  struct WrittenShape {
    Keyword keyword;
    Site site;
    Shape shape;
    std::unique_ptr<Points> points;  ///< Null for a shape that has none.
  };

  struct Statement {
    Site site;
    Object object;
    const Texture* default_texture;
  };

  /// `#ifndef (Name) #declare Name = 1.5; #end`, where the scene itself has not declared the name before.
  struct NumberDefault {
    std::string name;
    Location number;
    double written;
    double in_force;
  };

  std::vector<Call> calls;
  std::deque<WrittenShape> shapes;
  std::deque<Statement> statements;
  std::vector<NumberDefault> defaults;
  Vec3 camera_sky{0, 1, 0};
  Vec3 camera_look_at{0, 0, 1};

  /// `at`, with the calls that are running.
  Site site(Reader& in, Location at);
  void begin_shape(Keyword keyword, Site site);
  /// An empty shape is forgotten.
  void end_shape(Shape shape);
  /// Of the shape that is being read.
  Points& points();
  /// To be called just after an `#ifndef`.
  void note_default(Evaluator& ev, const Token& directive);

 private:
  std::vector<WrittenShape> open_shapes_;
  std::vector<std::uint32_t> last_calls_;  ///< Outermost first. Neighbours mostly share them.
};

/// Null unless it is being recorded.
Provenance* provenance_of(Reader& in);

/// Reads a vector that is one of a shape's points.
Vec3 read_vertex(Reader& in, Vec3 (Reader::*read)() = &Reader::read_vector);

}  // namespace sdl
