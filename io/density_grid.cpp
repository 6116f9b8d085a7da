#include "io/density_grid.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <filesystem>
#include <fstream>

#include "core/error.h"
#include "core/limits.h"
#include "io/stored_numbers.h"

namespace sdl {
namespace {

/// What a file's header says of the samples after it.
struct GridLayout {
  std::array<std::size_t, 3> size{1, 1, 1};
  NumberForm form;
  std::endian order = std::endian::big;
  bool is_z_fastest = false;
  bool is_boolean = false;
};

class GridFile {
 public:
  explicit GridFile(const std::string& path) : path_(path), stream_(path, std::ios::binary) {
    std::error_code error;
    bytes_left_ = std::filesystem::file_size(path, error);
    if (!stream_ || error) throw InputError(fmt::format("cannot read '{}' as a df3 or .npy file", path));
  }

  DensityGrid read() {
    const std::string start = take(6);
    const GridLayout layout = start == "\x93NUMPY" ? read_npy_header() : df3_layout(start);
    const auto [nx, ny, nz] = layout.size;
    const int bytes = layout.form.bits / 8;
    const double count = static_cast<double>(nx) * ny * nz;
    const bool is_whole = count > 0 && bytes > 0 && count * bytes <= static_cast<double>(bytes_left_);
    if (!is_whole || count > limits::density_samples) {
      fail(fmt::format("claims {} x {} x {} samples, which {}", nx, ny, nz,
                       is_whole ? "is too many" : "its length does not match"));
    }
    const bool is_share = layout.form.kind == NumberForm::Kind::Unsigned && !layout.is_boolean;
    const double scale = is_share ? 1 / layout.form.largest() : 1;
    DensityGrid grid{{nx, ny, nz}, std::vector<float>(nx * ny * nz)};
    const std::size_t row_size = layout.is_z_fastest ? nz : nx;
    for (std::size_t row = 0; row < grid.samples.size() / row_size; ++row) {
      const std::string words = take(row_size * bytes);
      float* sample = &grid.samples[layout.is_z_fastest ? row % ny * nx + row / ny : row * nx];
      for (std::size_t i = 0; i < row_size; ++i) {
        const double value = scale * layout.form.value_of(word_at(&words[i * bytes], bytes, layout.order));
        if (!(std::abs(value) <= std::numeric_limits<float>::max()))
          fail("holds a sample that is not a finite number in single precision");
        sample[layout.is_z_fastest ? i * nx * ny : i] = static_cast<float>(value);
      }
    }
    return grid;
  }

 private:
  [[noreturn]] void fail(std::string_view fault) const {
    throw InputError(fmt::format("'{}' {}", path_, fault));
  }

  std::string take(std::size_t count) {
    std::string bytes(std::min(count, bytes_left_), '\0');
    if (count > bytes_left_ || !stream_.read(bytes.data(), std::ssize(bytes))) fail("is cut short");
    bytes_left_ -= count;
    return bytes;
  }

  /// Three big-endian 16-bit sizes, then samples of 1, 2 or 4 bytes each, as the file's length tells.
  GridLayout df3_layout(const std::string& header) const {
    if (header.starts_with("PK\3\4") && path_.ends_with(".npz"))
      fail("is an archive of arrays; write one array with numpy.save");
    GridLayout layout;
    std::size_t bytes = bytes_left_;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      layout.size[axis] = word_at(&header[2 * axis], 2, std::endian::big);
      bytes /= std::max<std::size_t>(layout.size[axis], 1);
    }
    layout.form.bits = bytes == 1 || bytes == 2 || bytes == 4 ? 8 * static_cast<int>(bytes) : 0;
    return layout;
  }

  /// The header is a Python dictionary of three known keys. This gives all that follows one's colon.
  std::string_view npy_value(std::string_view header, std::string_view key) const {
    const std::size_t colon = header.find(':', header.find(key));
    const std::size_t start = header.find_first_not_of(": '\"", colon);
    if (start == std::string_view::npos) fail(fmt::format("has no '{}' in its header", key));
    return header.substr(start);
  }

  GridLayout read_npy_header() {
    const int length_bytes = take(2)[0] == 1 ? 2 : 4;
    const std::string header = take(word_at(take(length_bytes).data(), length_bytes, std::endian::little));
    GridLayout layout{.is_z_fastest = !npy_value(header, "fortran_order").starts_with("True")};

    std::string_view type = npy_value(header, "descr");
    type = type.substr(0, type.find_first_of("'\""));
    const char kind = type.size() == 3 ? type[1] : '?';
    layout.form = {kind == 'f'   ? NumberForm::Kind::Float
                   : kind == 'i' ? NumberForm::Kind::Signed
                                 : NumberForm::Kind::Unsigned,
                   type.size() == 3 ? 8 * (type[2] - '0') : 0};
    if (std::string_view("biuf").find(kind) == std::string_view::npos || !layout.form.is_known())
      fail("does not hold booleans, whole numbers or floats of up to 64 bits");
    layout.order = type[0] == '>' ? std::endian::big : std::endian::little;
    layout.is_boolean = kind == 'b';

    std::string_view shape = npy_value(header, "shape");
    shape = shape.substr(0, shape.find(')'));
    for (std::size_t axis = 0, at = 0; (at = shape.find_first_of("0123456789", at)) != shape.npos; ++axis) {
      if (axis == 3) fail("has more than three dimensions");
      const auto [end, error] = std::from_chars(&shape[at], shape.data() + shape.size(), layout.size[axis]);
      if (error != std::errc()) fail("has a damaged header");
      at = end - shape.data();
    }
    return layout;
  }

  const std::string& path_;
  std::ifstream stream_;
  std::size_t bytes_left_ = 0;
};

}  // namespace

DensityGrid read_density_grid(const std::string& path) { return GridFile(path).read(); }

}  // namespace sdl
