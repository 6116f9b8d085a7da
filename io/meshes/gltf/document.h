#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "io/meshes/formats.h"

namespace sdl::gltf {

/// A value in a glTF file's JSON, or the lack of one. Asked for what it is not, it throws an `InputError`
/// that names its place, such as `meshes[0].primitives[2].indices`.
class Value {
 public:
  Value() = default;

  explicit operator bool() const { return json_ != nullptr; }
  /// A member, which may be lacking, as may this object.
  Value operator[](std::string_view key) const;
  Value required(std::string_view key) const;
  Value extension(std::string_view name) const { return (*this)["extensions"][name]; }
  /// None if the array is lacking.
  std::vector<Value> elements() const;

  // Each gives `usual` for a value that is lacking.
  double number(double usual = 0) const;
  std::size_t whole(std::size_t usual = 0) const;
  bool flag(bool usual = false) const;
  std::string_view text(std::string_view usual = "") const;
  template <int N>
  glm::vec<N, double> vector(glm::vec<N, double> usual) const {
    read_numbers({&usual.x, N});
    return usual;
  }
  /// Leaves them as they are if the array is lacking.
  void read_numbers(std::span<double> numbers) const;

  /// This number, checked as an index into one of the file's lists, such as "accessors".
  std::size_t index_in(std::string_view list) const;
  /// What it stands for there. Lacking if this is.
  Value entry_of(std::string_view list) const;

  [[noreturn]] void fail(std::string_view message) const;

 private:
  friend class Document;
  Value(const nlohmann::json* root, const nlohmann::json* json) : root_(root), json_(json) {}

  const nlohmann::json* root_ = nullptr;
  const nlohmann::json* json_ = nullptr;
};

/// A `.gltf` or `.glb` file, told apart by its contents.
class Document {
 public:
  explicit Document(const std::filesystem::path& path);
  ~Document();

  Value root() const { return {json_.get(), json_.get()}; }
  /// The binary chunk of a `.glb` file.
  std::string_view binary() const { return binary_; }

 private:
  std::string_view take_chunks();

  std::string bytes_;
  std::string_view binary_;
  std::unique_ptr<nlohmann::json> json_;
};

}  // namespace sdl::gltf
