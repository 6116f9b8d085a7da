// libjpeg's header needs <cstdio> before it.
#include <cstdio>
//
#include <gif_lib.h>
#include <jpeglib.h>
//
#include <jerror.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>
#include <memory>

#include "io/images/codecs.h"

namespace sdl {
namespace {

/// Without a colour profile. Adobe's programs, which write nearly all such files, store what the inks leave.
void turn_inks_to_light(ImageFile& image, bool is_inverted) {
  std::vector<std::uint8_t>& samples = image.samples8;
  const auto left_by = [&](std::size_t ink) { return is_inverted ? samples[ink] : 255 - samples[ink]; };
  std::size_t count = 0;
  for (std::size_t pixel = 0; pixel < samples.size(); pixel += 4) {
    const int left_by_black = left_by(pixel + 3);
    for (int ink = 0; ink < 3; ++ink) samples[count++] = (left_by(pixel + ink) * left_by_black + 127) / 255;
  }
  samples.resize(count);
  image.channels = 3;
}

class JpegDecoder {
 public:
  JpegDecoder() {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = on_error;
    errors_.emit_message = [](j_common_ptr jpeg, int) {
      if (jpeg->err->msg_code == JWRN_JPEG_EOF) on_error(jpeg);
    };
  }
  ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

  /// libjpeg reports errors by a long jump, so nothing with a destructor may live across its calls.
  ImageFile decode(std::string_view bytes) {
    if (setjmp(failure_) != 0) throw InputError(message_);
    jpeg_create_decompress(&jpeg_);
    jpeg_.progress = &progress_;
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_read_header(&jpeg_, TRUE);
    image_ = sized_image(ImageFile::Format::Jpeg, jpeg_.image_width, jpeg_.image_height, jpeg_.num_components,
                         bytes.size(), 1024);
    jpeg_.out_color_space = image_.channels == 1 ? JCS_GRAYSCALE : image_.channels == 4 ? JCS_CMYK : JCS_RGB;
    image_.samples8.resize(image_.sample_count());
    jpeg_start_decompress(&jpeg_);
    while (jpeg_.output_scanline < jpeg_.output_height) {
      JSAMPROW row = &image_.samples8[jpeg_.output_scanline * image_.row_samples()];
      jpeg_read_scanlines(&jpeg_, &row, 1);
    }
    if (image_.channels == 4) turn_inks_to_light(image_, jpeg_.saw_Adobe_marker != 0);
    return std::move(image_);
  }

 private:
  [[noreturn]] static void on_error(j_common_ptr jpeg) {
    auto* const decoder = static_cast<JpegDecoder*>(jpeg->client_data);
    jpeg->err->format_message(jpeg, decoder->message_);
    std::longjmp(decoder->failure_, 1);
  }

  /// Each scan of a progressive file takes a few bytes, and a pass over the whole picture.
  static void limit_scans(j_common_ptr jpeg) {
    auto* const decoder = static_cast<JpegDecoder*>(jpeg->client_data);
    if (decoder->jpeg_.input_scan_number <= limits::jpeg_scans) return;
    std::snprintf(decoder->message_, JMSG_LENGTH_MAX, "it has more than %d scans", limits::jpeg_scans);
    std::longjmp(decoder->failure_, 1);
  }

  jpeg_decompress_struct jpeg_{};
  jpeg_progress_mgr progress_{limit_scans};
  jpeg_error_mgr errors_{};
  std::jmp_buf failure_{};
  char message_[JMSG_LENGTH_MAX] = "";
  ImageFile image_;
};

int read_gif_bytes(GifFileType* gif, GifByteType* target, int size) {
  auto& rest = *static_cast<std::string_view*>(gif->UserData);
  const std::size_t count = rest.copy(reinterpret_cast<char*>(target), size);
  rest.remove_prefix(count);
  return static_cast<int>(count);
}

[[noreturn]] void fail_gif(int code) {
  const char* const reason = code == D_GIF_ERR_READ_FAILED ? cut_short : GifErrorString(code);
  throw InputError(reason != nullptr ? reason : "the file is damaged");
}

void check(GifFileType* gif, int status) {
  if (status == GIF_ERROR) fail_gif(gif->Error);
}

/// Skips to the first picture, and returns its transparent index.
int find_first_picture(GifFileType* gif) {
  GraphicsControlBlock control{.TransparentColor = NO_TRANSPARENT_COLOR};
  for (;;) {
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    check(gif, DGifGetRecordType(gif, &record));
    if (record == IMAGE_DESC_RECORD_TYPE) return control.TransparentColor;
    if (record != EXTENSION_RECORD_TYPE) throw InputError("it has no pixels");
    int kind = 0;
    GifByteType* block = nullptr;
    check(gif, DGifGetExtension(gif, &kind, &block));
    if (kind == GRAPHICS_EXT_FUNC_CODE && block != nullptr) DGifExtensionToGCB(block[0], block + 1, &control);
    while (block != nullptr) check(gif, DGifGetExtensionNext(gif, &block));
  }
}

}  // namespace

ImageFile decode_jpeg(std::string_view bytes) { return JpegDecoder().decode(bytes); }

ImageFile decode_gif(std::string_view bytes) {
  std::string_view rest = bytes;
  int code = 0;
  const std::unique_ptr<GifFileType, void (*)(GifFileType*)> file(
      DGifOpen(&rest, read_gif_bytes, &code), [](GifFileType* gif) { DGifCloseFile(gif, nullptr); });
  GifFileType* const gif = file.get();
  if (gif == nullptr) fail_gif(code);
  const int transparent = find_first_picture(gif);
  check(gif, DGifGetImageDesc(gif));

  ImageFile image =
      sized_image(ImageFile::Format::Gif, gif->Image.Width, gif->Image.Height, 1, bytes.size(), 4096);
  const ColorMapObject* const colors = gif->Image.ColorMap != nullptr ? gif->Image.ColorMap : gif->SColorMap;
  if (colors == nullptr) throw InputError("it has no palette");
  for (int i = 0; i < colors->ColorCount; ++i) {
    const GifColorType& color = colors->Colors[i];
    image.palette.push_back(
        {color.Red, color.Green, color.Blue, static_cast<std::uint8_t>(i == transparent ? 0 : 255)});
  }

  image.samples8.resize(image.sample_count());
  const auto read_rows = [&](int first, int step) {
    for (int y = first; y < image.height; y += step) {
      check(gif, DGifGetLine(gif, &image.samples8[y * image.row_samples()], image.width));
    }
  };
  if (gif->Image.Interlace) {
    read_rows(0, 8);
    for (const int step : {8, 4, 2}) read_rows(step / 2, step);
  } else {
    read_rows(0, 1);
  }
  return image;
}

}  // namespace sdl
