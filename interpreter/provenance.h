#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "geometry/shapes/bicubic_patch.h"
#include "interpreter/blocks/camera.h"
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
    bool is_centred = false;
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

  /// A place that names a declared object.
  struct Use {
    Site site;
    std::uint32_t earlier;  ///< The use that the declared object was itself made from; 0 for none.
  };

  struct CameraItem {
    Keyword keyword;
    Location at;
  };

  struct WrittenCamera {
    Site site;
    Location closing_brace;
    std::vector<CameraItem> items;
    DeclaredCamera value;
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
  std::vector<Use> uses{1};              ///< Indexed by `Object::use`.
  std::vector<WrittenCamera> cameras;    ///< The last few statements; the very last is in force.
  std::vector<CameraItem> camera_items;  ///< Of the block that is being read.
  /// By `min_extent`, `trace` or the like. One shape may then decide where anything else goes.
  bool measures_objects = false;
  /// If set, is called as soon as a shape has joined `shapes`, and may change it.
  std::function<void()> on_shape;

  /// `at`, with the calls that are running.
  Site site(Reader& in, Location at);
  void begin_shape(Keyword keyword, Site site);
  /// An empty shape is forgotten.
  void end_shape(Shape shape);
  /// Of the shape that is being read.
  Points& points();
  /// To be called just after a declared object's name. Returns its new `Object::use`.
  std::uint32_t note_use(Reader& in, std::uint32_t earlier);
  /// To be called just after a statement's `camera`, and just after its closing brace.
  void begin_camera(Reader& in);
  void end_camera(Reader& in, const DeclaredCamera& value);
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
