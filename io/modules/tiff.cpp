#include <tiffio.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "io/images/codecs.h"
#include "io/images/orientation.h"
#include "io/stored_numbers.h"

namespace sdl {
namespace {

/// A file in memory, as libtiff wants one described.
struct TiffSource {
  std::string_view bytes;
  toff_t position = 0;

  static TiffSource& of(thandle_t handle) { return *static_cast<TiffSource*>(handle); }

  static tmsize_t read(thandle_t handle, void* target, tmsize_t size) {
    TiffSource& self = of(handle);
    const std::size_t count =
        self.bytes.copy(static_cast<char*>(target), size, std::min<toff_t>(self.position, self.bytes.size()));
    self.position += count;
    return static_cast<tmsize_t>(count);
  }

  static toff_t seek(thandle_t handle, toff_t offset, int origin) {
    TiffSource& self = of(handle);
    if (origin != SEEK_SET) offset += origin == SEEK_CUR ? self.position : self.bytes.size();
    return self.position = offset;
  }

  /// Without this, libtiff 4.5 refuses small tiles that are not compressed. It only reads the bytes.
  static int map(thandle_t handle, void** start, toff_t* size) {
    *start = const_cast<char*>(of(handle).bytes.data());
    *size = of(handle).bytes.size();
    return 1;
  }

  TIFF* open() {
    return TIFFClientOpen(
        "image", "r", this, read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; }, seek,
        [](thandle_t) { return 0; }, [](thandle_t handle) -> toff_t { return of(handle).bytes.size(); }, map,
        [](thandle_t, void*, toff_t) {});
  }
};

constexpr const char* damaged = "the file is damaged or cut short";

template <class T>
T field(TIFF* tiff, ttag_t tag, T usual = 0) {
  T value = usual;
  TIFFGetField(tiff, tag, &value);
  return value;
}

/// What a file's pixels hold.
struct TiffLayout {
  NumberForm form;
  int samples;
  int photometric;
  int colors;  ///< How many of the samples. The alpha follows them.
  bool has_alpha = false;
  bool is_premultiplied = false;

  explicit TiffLayout(TIFF* tiff)
      : form{.bits = field<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE, 1)},
        samples(field<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL, 1)),
        photometric(field<std::uint16_t>(tiff, TIFFTAG_PHOTOMETRIC,
                                         samples >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK)),
        colors(photometric == PHOTOMETRIC_RGB         ? 3
               : photometric == PHOTOMETRIC_SEPARATED ? 4
                                                      : 1) {
    const int format = field<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    if (format == SAMPLEFORMAT_INT) form.kind = NumberForm::Kind::Signed;
    if (format == SAMPLEFORMAT_IEEEFP) form.kind = NumberForm::Kind::Float;
    if (format > SAMPLEFORMAT_VOID) throw InputError("its samples are complex numbers");
    std::uint16_t count = 0;
    std::uint16_t* extras = nullptr;
    const bool is_named = TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &extras) != 0 && count > 0;
    const int first_extra = is_named ? extras[0] : EXTRASAMPLE_UNSPECIFIED;
    has_alpha = samples > colors && (first_extra != EXTRASAMPLE_UNSPECIFIED || samples == colors + 1);
    is_premultiplied = first_extra != EXTRASAMPLE_UNASSALPHA;
  }

  int used_samples() const { return colors + (has_alpha ? 1 : 0); }

  /// libtiff's own reader of whole pictures knows the rarer colour spaces, but gives only 8 bits, and
  /// does not multiply grey by alpha.
  bool suits_libtiff() const {
    if (photometric > PHOTOMETRIC_PALETTE && photometric != PHOTOMETRIC_SEPARATED) return true;
    return form.kind == NumberForm::Kind::Unsigned &&
           (colors > 1 ? form.bits == 8 : samples == 1 && form.bits > 0 && 8 % form.bits == 0);
  }

  /// Sample `index` of a row, as a share of the largest value if it is a whole number.
  float sample(const char* row, std::size_t index) const {
    const std::size_t first_bit = index * form.bits;
    std::uint64_t word = 0;
    if (form.bits % 8 == 0) {
      word = word_at(row + first_bit / 8, form.bits / 8, std::endian::native);
    } else {
      for (std::size_t bit = first_bit; bit < first_bit + form.bits; ++bit)
        word = word << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    }
    return finite_sample(form.value_of(word) / (form.kind == NumberForm::Kind::Float ? 1 : form.largest()));
  }
};

void read_with_libtiff(TIFF* tiff, ImageFile& image) {
  char reason[1024] = "";
  if (TIFFRGBAImageOK(tiff, reason) == 0) throw InputError(reason);
  std::vector<std::uint32_t> pixels(image.sample_count() / 4);
  if (TIFFReadRGBAImageOriented(tiff, image.width, image.height, pixels.data(), ORIENTATION_TOPLEFT, 1) == 0)
    throw InputError(damaged);
  image.samples8.reserve(image.sample_count());
  for (const std::uint32_t pixel : pixels) {
    for (const int shift : {0, 8, 16, 24}) image.samples8.push_back(pixel >> shift);
  }
}

/// The used samples of every pixel. A strip is taken for a tile as wide as the picture.
std::vector<float> read_samples(TIFF* tiff, const TiffLayout& layout, std::size_t width, std::size_t height) {
  const bool is_tiled = TIFFIsTiled(tiff) != 0;
  const std::size_t columns = field<std::uint32_t>(tiff, TIFFTAG_TILEWIDTH, width);
  const std::size_t rows =
      field<std::uint32_t>(tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, height);
  const bool has_planes = field<std::uint16_t>(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const int used = layout.used_samples();
  const int stride = has_planes ? 1 : layout.samples;
  const std::size_t row_bytes = (columns * stride * layout.form.bits + 7) / 8;
  if (columns == 0 || rows == 0) throw InputError(damaged);
  if (row_bytes * std::min(rows, height) > limits::source_bytes) throw InputError("its strips are too large");

  std::vector<float> samples(width * height * used);
  std::vector<char> block;
  for (int plane = 0; plane < (has_planes ? used : 1); ++plane) {
    for (std::size_t top = 0; top < height; top += rows) {
      block.resize(row_bytes * std::min(rows, height - top));
      const auto size = static_cast<tmsize_t>(block.size());
      for (std::size_t left = 0; left < width; left += columns) {
        const tmsize_t read =
            is_tiled
                ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), block.data(), size)
                : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block.data(), size);
        if (read != size) throw InputError(damaged);
        for (std::size_t y = 0; y < block.size() / row_bytes; ++y) {
          for (std::size_t x = 0; x < std::min(columns, width - left); ++x) {
            float* const pixel = &samples[((top + y) * width + left + x) * used + plane];
            for (int i = 0; i < std::min(stride, used); ++i)
              pixel[i] = layout.sample(&block[y * row_bytes], x * stride + i);
          }
        }
      }
    }
  }
  return samples;
}

void read_in_full_depth(TIFF* tiff, const TiffLayout& layout, ImageFile& image) {
  const NumberForm& form = layout.form;
  if (!form.is_known()) throw InputError(fmt::format("samples of {} bits are not supported", form.bits));
  const bool fits_16_bits = form.kind == NumberForm::Kind::Unsigned && form.bits <= 16;
  const bool is_indexed = layout.photometric == PHOTOMETRIC_PALETTE;
  std::uint16_t* palette[3] = {};
  if (layout.samples < layout.colors ||
      (is_indexed &&
       (!fits_16_bits || TIFFGetField(tiff, TIFFTAG_COLORMAP, &palette[0], &palette[1], &palette[2]) == 0)))
    throw InputError(damaged);

  const std::vector<float> samples = read_samples(tiff, layout, image.width, image.height);
  const auto light = [&](const float* pixel, int channel) -> float {
    if (is_indexed) return static_cast<float>(palette[channel][std::lround(*pixel * form.largest())]) / 65535;
    if (layout.photometric == PHOTOMETRIC_SEPARATED) return (1 - pixel[channel]) * (1 - pixel[3]);
    return layout.photometric == PHOTOMETRIC_MINISWHITE ? 1 - *pixel : pixel[channel];
  };
  const auto add = [&](float value) {
    if (fits_16_bits) return image.samples16.push_back(std::lround(value * 65535));
    image.samples_float.push_back(finite_sample(value));
  };
  const int colors = layout.colors == 1 && !is_indexed ? 1 : 3;
  image.channels = colors + (layout.has_alpha ? 1 : 0);
  for (std::size_t first = 0; first < samples.size(); first += layout.used_samples()) {
    const float alpha = layout.has_alpha ? samples[first + layout.colors] : 1;
    // Multiplied by alpha, as libtiff's reader leaves them.
    for (int i = 0; i < colors; ++i) add(light(&samples[first], i) * (layout.is_premultiplied ? 1 : alpha));
    if (layout.has_alpha) add(alpha);
  }
}

/// Leaves libtiff with nothing to turn, since it can only flip.
Orientation take_orientation(TIFF* tiff) {
  const int number = field<std::uint16_t>(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  const int corner = (number - 1) % 4;  // Of the first pixel, clockwise from the top left.
  return {number >= ORIENTATION_LEFTTOP, corner == 1 || corner == 2, corner >= 2};
}

ImageFile decode(std::string_view bytes) {
  static std::once_flag global_settings;
  std::call_once(global_settings, [] {
    TIFFSetErrorHandler(nullptr);
    TIFFSetWarningHandler(nullptr);
  });
  TiffSource stream{bytes};
  const std::unique_ptr<TIFF, void (*)(TIFF*)> file(stream.open(), TIFFClose);
  TIFF* const tiff = file.get();
  if (tiff == nullptr) throw InputError(damaged);
  ImageFile image = sized_image(ImageFile::Format::Tiff, field<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH),
                                field<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH), 4, bytes.size(), 16384);
  // libtiff allocates a whole tile, however small the picture is.
  for (const ttag_t tag : {TIFFTAG_TILEWIDTH, TIFFTAG_TILELENGTH}) {
    if (field<std::uint32_t>(tiff, tag) > limits::image_tile_side)
      throw InputError(fmt::format("its tiles are more than {} pixels a side", limits::image_tile_side));
  }
  const Orientation orientation = take_orientation(tiff);
  const TiffLayout layout(tiff);
  layout.suits_libtiff() ? read_with_libtiff(tiff, image) : read_in_full_depth(tiff, layout, image);
  return upright(std::move(image), orientation);
}

}  // namespace

extern "C" const TiffModule sdlrender_tiff{decode};

}  // namespace sdl
