#include <png.h>

#include <bit>
#include <csetjmp>
#include <cstdio>
#include <cstring>

#include "io/images/codecs.h"

namespace sdl {
namespace {

class PngDecoder {
 public:
  explicit PngDecoder(std::string_view bytes) : file_size_(bytes.size()), rest_(bytes) {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    info_ = png_create_info_struct(png_);
  }
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// libpng reports errors by a long jump, so nothing with a destructor may live in the calls below.
  ImageFile decode() {
    if (info_ == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png_)) != 0) throw InputError(error_);
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // Ours give the better message.
    // libpng would unpack and keep gigabytes of compressed text.
    constexpr png_byte unwanted[] = "iTXt\0sPLT\0tEXt\0zTXt";
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, unwanted, sizeof unwanted / 5);
    png_read_info(png_, info_);
    choose_layout();
    read_gamma();
    read_samples();
    return std::move(image_);
  }

 private:
  static void on_error(png_structp png, png_const_charp message) {
    auto& error = static_cast<PngDecoder*>(png_get_error_ptr(png))->error_;
    std::snprintf(error, sizeof error, "%s", message);  // Nothing may be thrown through libpng.
    png_longjmp(png, 1);
  }

  static void on_read(png_structp png, png_bytep target, std::size_t size) {
    std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
    if (size > rest.size()) png_error(png, cut_short);
    std::memcpy(target, rest.data(), size);
    rest.remove_prefix(size);
  }

  void choose_layout() {
    constexpr double best_deflate_ratio = 1032;
    const int pixel_bits = png_get_bit_depth(png_, info_) * png_get_channels(png_, info_);
    image_ =
        sized_image(ImageFile::Format::Png, png_get_image_width(png_, info_),
                    png_get_image_height(png_, info_), 0, file_size_, best_deflate_ratio * 8 / pixel_bits);
    if (png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE) {
      read_palette();
      png_set_packing(png_);
    } else {
      png_set_expand(png_);
    }
    if (std::endian::native == std::endian::little) png_set_swap(png_);
    passes_ = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    image_.channels = png_get_channels(png_, info_);
  }

  void read_palette() {
    png_colorp colors = nullptr;
    png_bytep alphas = nullptr;
    int color_count = 0;
    int alpha_count = 0;
    png_get_PLTE(png_, info_, &colors, &color_count);
    png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr);
    for (int i = 0; i < color_count; ++i) {
      image_.palette.push_back(
          {colors[i].red, colors[i].green, colors[i].blue, i < alpha_count ? alphas[i] : png_byte{255}});
    }
  }

  void read_gamma() {
    double encoding = 0;
    if (png_get_valid(png_, info_, PNG_INFO_sRGB) != 0) {
      image_.declared_gamma = Gamma::srgb();
    } else if (png_get_gAMA(png_, info_, &encoding) != 0 && encoding > 0) {
      image_.declared_gamma = Gamma::power(static_cast<float>(1 / encoding));
    }
  }

  void read_samples() {
    png_bytep rows = nullptr;
    if (png_get_bit_depth(png_, info_) == 16) {
      image_.samples16.resize(image_.sample_count());
      rows = reinterpret_cast<png_bytep>(image_.samples16.data());
    } else {
      image_.samples8.resize(image_.sample_count());
      rows = image_.samples8.data();
    }
    const std::size_t row_bytes = png_get_rowbytes(png_, info_);
    for (int pass = 0; pass < passes_; ++pass) {
      for (int y = 0; y < image_.height; ++y) png_read_row(png_, rows + y * row_bytes, nullptr);
    }
  }

  std::size_t file_size_;
  std::string_view rest_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
  int passes_ = 1;
  char error_[256] = "";
  ImageFile image_;
};

}  // namespace

ImageFile decode_png(std::string_view bytes) { return PngDecoder(bytes).decode(); }

}  // namespace sdl
