#pragma once

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfRgbaFile.h>

#include <map>

#include "io/images/codecs.h"

// Finds the picture among an EXR file's parts and layers, and reads it.
namespace sdl {

struct ExrLayer {
  int part = 0;
  std::string name;                             ///< In small letters, like the keys below.
  std::map<std::string, std::string> channels;  ///< By the last word of each, its whole name.

  /// Empty if there is none.
  std::string channel(const std::string& word) const {
    auto found = channels.find(word.substr(0, 1));
    if (found == channels.end()) found = channels.find(word);
    return found != channels.end() ? found->second : "";
  }

  bool has_colors() const { return !(channel("red") + channel("green") + channel("blue")).empty(); }

  /// The finished picture is in the layer without a name, or in one that renderers call by these.
  int merit() const {
    const bool is_picture = has_colors() || channels.contains("y");
    if (name.empty() && is_picture && !channels.contains("x")) return 3;
    for (const std::string_view usual : {"combined", "beauty", "rgba", "rgb", "image"}) {
      if (name.ends_with(usual) && is_picture) return 2;
    }
    return has_colors() ? 1 : 0;
  }

  /// In the order of an image's samples. Data other than colours are grey, or red, green and blue if vectors.
  std::vector<std::string> samples() const {
    std::vector<std::string> names{channels.contains("y") ? channel("y") : channels.rbegin()->second};
    if (channels.contains("x") && channels.contains("y")) names = {channel("x"), channel("y"), channel("z")};
    if (has_colors()) names = {channel("red"), channel("green"), channel("blue")};
    if (!channel("alpha").empty() && channels.size() > 1) names.push_back(channel("alpha"));
    return names;
  }
};

inline ExrLayer best_exr_layer(const Imf::MultiPartInputFile& file) {
  std::map<std::pair<int, std::string>, ExrLayer> layers;
  for (int part = 0; part < file.parts(); ++part) {
    const Imf::ChannelList& channels = file.header(part).channels();
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
      std::string name = channel.name();
      for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
      const std::size_t last_word = name.rfind('.') + 1;
      const std::string layer = name.substr(0, std::max<std::size_t>(last_word, 1) - 1);
      layers.try_emplace({part, layer}, ExrLayer{part, layer})
          .first->second.channels[name.substr(last_word)] = channel.name();
    }
  }
  if (layers.empty()) throw InputError("it has no channels");
  return std::max_element(layers.begin(), layers.end(),
                          [](const auto& a, const auto& b) { return a.second.merit() < b.second.merit(); })
      ->second;
}

/// Only OpenEXR's reader of halves turns luminance and coarser chroma into colours.
inline void read_exr_chroma(Imf::IStream& stream, ImageFile& image) {
  stream.seekg(0);
  Imf::RgbaInputFile file(stream);
  std::vector<Imf::Rgba> row(image.width);
  file.setFrameBuffer(row.data() - file.dataWindow().min.x, 1, 0);
  for (int y = 0; y < image.height; ++y) {
    file.readPixels(file.dataWindow().min.y + y);
    for (const Imf::Rgba& pixel : row) {
      const float samples[] = {pixel.r, pixel.g, pixel.b, pixel.a};
      image.samples_float.insert(image.samples_float.end(), samples, samples + image.channels);
    }
  }
}

inline void read_exr_channels(Imf::InputPart& part, const std::vector<std::string>& names, ImageFile& image) {
  const Imath::Box2i window = part.header().dataWindow();
  image.samples_float.resize(image.sample_count());
  Imf::FrameBuffer buffer;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) continue;
    buffer.insert(names[i], Imf::Slice::Make(Imf::FLOAT, &image.samples_float[i], window,
                                             sizeof(float) * image.channels));
  }
  part.setFrameBuffer(buffer);
  part.readPixels(window.min.y, window.max.y);
}

inline ImageFile read_exr(Imf::IStream& stream, std::size_t file_bytes) {
  Imf::MultiPartInputFile file(stream);
  const ExrLayer layer = best_exr_layer(file);
  const std::vector<std::string> names = layer.samples();
  const bool has_chroma =
      layer.part == 0 && layer.name.empty() && layer.channels.contains("ry") && names.size() < 3;
  const Imath::Box2i window = file.header(layer.part).dataWindow();
  ImageFile image = sized_image(ImageFile::Format::Exr, std::int64_t{window.max.x} - window.min.x + 1,
                                std::int64_t{window.max.y} - window.min.y + 1,
                                static_cast<int>(names.size()) + (has_chroma ? 2 : 0), file_bytes, 16384);
  if (!file.partComplete(layer.part)) throw InputError(cut_short);
  if (has_chroma) {
    read_exr_chroma(stream, image);
  } else {
    Imf::InputPart part(file, layer.part);
    read_exr_channels(part, names, image);
  }
  for (float& sample : image.samples_float) sample = finite_sample(sample);
  return image;
}

}  // namespace sdl
