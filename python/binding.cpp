// The package's Python code checks and converts its arguments; this only passes them to the C++ library.
// Arrays come through the buffer protocol, so that the extension works with any version of NumPy, or none.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <sdlrender/sdlrender.h>

#include <condition_variable>
#include <future>
#include <utility>

namespace py = pybind11;

namespace sdlrender {
namespace {

/// The fields of a dictionary, each of which becomes whatever type it is assigned to.
class Fields {
 public:
  explicit Fields(py::handle fields) : fields_(py::reinterpret_borrow<py::dict>(fields)) {}

  py::object operator[](const char* name) const { return fields_[name]; }

  template <class T>
  const Fields& take(const char* name, T& target) const {
    if (fields_.contains(name) && !fields_[name].is_none()) convert(fields_[name], target);
    return *this;
  }

 private:
  template <class T>
  static void convert(const py::object& value, T& target) {
    if constexpr (std::is_enum_v<T>) {
      target = static_cast<T>(value.cast<int>());
    } else {
      target = value.cast<T>();
    }
  }

  template <class T>
  static void convert(const py::object& value, std::optional<T>& target) {
    convert(value, target.emplace());
  }

  template <class T>
  static void convert(const py::object& values, std::vector<T>& target) {
    for (const py::handle value : values)
      convert(py::reinterpret_borrow<py::object>(value), target.emplace_back());
  }

  /// The array is flat, and outlives the call.
  template <class T>
  static void convert(const py::object& value, data::View<T>& target) {
    const py::buffer_info array = py::buffer(value).request();
    if (array.ndim != 1 || array.itemsize != sizeof(T) || (array.size > 1 && array.strides[0] != sizeof(T)))
      throw py::type_error("an array is not of the type or layout that it was made with");
    target = {static_cast<const T*>(array.ptr), static_cast<std::size_t>(array.size)};
  }

  static void convert(const py::object& value, std::filesystem::path& target) {
    target = value.cast<std::string>();
  }

  static void convert(const py::object& value, data::Colours& target) {
    Fields(value).take("numbers", target.numbers).take("channels", target.channels);
  }

  static void convert(const py::object& value, Region& target) {
    const auto [left, top, right, bottom] = value.cast<std::array<int, 4>>();
    target = {left, top, right, bottom};
  }

  static void convert(const py::object& value, Frame& target) {
    std::tie(target.number, target.count) = value.cast<std::pair<int, int>>();
  }

  static void convert(const py::object& values, std::map<std::string, data::Value>& target) {
    for (const auto& [name, value] : py::dict(values))
      convert(py::reinterpret_borrow<py::object>(value), target[name.cast<std::string>()]);
  }

  static void convert(const py::object& value, data::Value& target) {
    const Fields from(value);
    const auto kind = from["kind"].cast<std::string>();
    if (kind == "number") from.take("value", target.emplace<double>());
    if (kind == "string") from.take("value", target.emplace<std::string>());
    if (kind == "vector") from.take("value", target.emplace<data::Vector>().terms);
    if (kind == "list") from.take("value", target.emplace<data::List>().items);
    if (kind == "dictionary") from.take("value", target.emplace<data::Dictionary>().entries);
    if (kind == "array") from.fill(target.emplace<data::Array>());
    if (kind == "spheres") from.fill(target.emplace<data::Spheres>());
    if (kind == "cylinders") from.fill(target.emplace<data::Cylinders>());
    if (kind == "mesh") from.fill(target.emplace<data::Mesh>());
    if (kind == "volume") from.fill(target.emplace<data::Volume>());
    if (kind == "image") from.fill(target.emplace<data::Image>());
  }

  void fill(data::Array& array) const {
    take("numbers", array.numbers).take("sizes", array.sizes).take("terms", array.terms);
  }

  void fill(data::Spheres& spheres) const {
    take("centres", spheres.centres).take("radii", spheres.radii).take("colours", spheres.colours);
  }

  void fill(data::Cylinders& cylinders) const {
    take("starts", cylinders.starts).take("ends", cylinders.ends);
    take("radii", cylinders.radii).take("colours", cylinders.colours);
  }

  void fill(data::Mesh& mesh) const {
    take("vertices", mesh.vertices).take("faces", mesh.faces).take("corners", mesh.corners);
    take("normals", mesh.normals).take("uv", mesh.uv).take("solid", mesh.solid);
    take("colours", mesh.colours).take("colours_by_face", mesh.colours_by_face);
  }

  void fill(data::Volume& volume) const {
    take("samples", volume.samples).take("size", volume.size).take("interpolation", volume.interpolation);
  }

  void fill(data::Image& image) const {
    take("width", image.width).take("height", image.height).take("channels", image.channels);
    const int bytes = (*this)["samples"].attr("itemsize").cast<int>();
    if (bytes == 2) image.samples.emplace<data::View<std::uint16_t>>();
    if (bytes == 4) image.samples.emplace<data::View<float>>();
    std::visit([&](auto& samples) { take("samples", samples); }, image.samples);
  }

  py::dict fields_;
};

/// Runs the library on another thread, while the caller's thread runs Python's signal handlers and `watch`.
/// Whatever those raise cancels the work.
class Attendance {
 public:
  std::atomic<bool> cancel = false;

  void report(double share) {
    const std::scoped_lock lock(mutex_);
    share_ = share;
    has_news_ = true;
    news_.notify_one();
  }

  void run(const std::function<void()>& work, const py::function& watch) {
    std::packaged_task<void()> task(work);
    const py::gil_scoped_release released;
    std::thread worker([&] {
      task();
      const std::scoped_lock lock(mutex_);
      is_over_ = has_news_ = true;
      news_.notify_one();
    });
    try {
      while (attend(watch)) {
      }
    } catch (...) {
      cancel = true;
      worker.join();
      throw;
    }
    worker.join();
    task.get_future().get();
  }

 private:
  /// False once the work is over.
  bool attend(const py::function& watch) {
    std::unique_lock lock(mutex_);
    news_.wait_for(lock, std::chrono::milliseconds(50), [&] { return has_news_; });
    has_news_ = false;
    const auto [share, is_over] = std::pair(share_, is_over_);
    lock.unlock();
    const py::gil_scoped_acquire acquired;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    watch(share);
    return !is_over;
  }

  std::mutex mutex_;
  std::condition_variable news_;
  double share_ = 0;
  bool has_news_ = false;
  bool is_over_ = false;
};

Scene load(const std::string& path, std::optional<std::string> text, const py::dict& settings,
           const py::function& watch) {
  Attendance attendance;
  LoadOptions options{.cancel = &attendance.cancel};
  const Fields from(settings);
  from.take("width", options.width).take("height", options.height).take("values", options.values);
  from.take("library_folders", options.library_folders).take("header", options.header);
  from.take("version", options.version).take("clock", options.clock).take("frame", options.frame);
  from.take("strict", options.strict).take("sandbox", options.sandbox);
  from.take("time_limit", options.time_limit_seconds).take("threads", options.threads);
  std::optional<Scene> scene;
  attendance.run(
      [&] {
        scene = text ? Scene::from_text(std::move(*text), options, path) : Scene::from_file(path, options);
      },
      watch);
  return *scene;
}

std::optional<Picture> render(const Scene& scene, const py::dict& settings, const py::function& watch) {
  Attendance attendance;
  RenderOptions options{.on_progress = [&](double share) { attendance.report(share); },
                        .cancel = &attendance.cancel};
  const Fields from(settings);
  from.take("antialias_threshold", options.antialias_threshold)
      .take("antialias_method", options.antialias_method);
  from.take("antialias_depth", options.antialias_depth).take("antialias_gamma", options.antialias_gamma);
  from.take("antialias_confidence", options.antialias_confidence).take("seed", options.seed);
  from.take("jitter", options.jitter).take("quality", options.quality).take("region", options.region);
  from.take("alpha", options.alpha).take("integrator", options.integrator).take("samples", options.samples);
  from.take("light_sampling", options.light_sampling).take("denoise", options.denoise);
  from.take("tone_map", options.tone_map).take("exposure", options.exposure).take("clamp", options.clamp);
  from.take("passes", options.passes).take("device", options.device);
  from.take("time_limit", options.time_limit_seconds).take("threads", options.threads);
  std::optional<Picture> picture;
  attendance.run([&] { picture = scene.render(options); }, watch);
  return picture;
}

FileOptions file_options(const py::dict& settings) {
  FileOptions options;
  const Fields from(settings);
  from.take("bits", options.bits).take("grey", options.grey).take("dither", options.dither);
  from.take("gamma", options.gamma).take("jpeg_quality", options.jpeg_quality);
  from.take("dither_method", options.dither_method);
  return options;
}

void save(const Picture& picture, const std::string& path, const py::dict& settings) {
  const FileOptions options = file_options(settings);
  const py::gil_scoped_release released;
  picture.save(path, options);
}

py::bytes encode(const Picture& picture, const std::string& extension, const py::dict& settings) {
  return picture.encode(extension, file_options(settings));
}

py::list diagnostics_of(const Scene& scene) {
  py::list all;
  for (const Diagnostic& one : scene.diagnostics()) {
    all.append(py::make_tuple(py::bytes(one.text), py::bytes(one.message), py::bytes(one.file), one.line,
                              one.column));
  }
  return all;
}

template <class T>
py::bytes bytes_of(const std::vector<T>& samples) {
  return {reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(T)};
}

py::dict passes_of(const Picture& picture) {
  py::dict all;
  for (const auto& [name, samples] : picture.passes) all[name.c_str()] = bytes_of(samples);
  return all;
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  module.attr("version") = SDLRENDER_VERSION;
  py::register_local_exception<Error>(module, "Error", PyExc_RuntimeError);
  py::class_<Picture>(module, "Picture", py::module_local())
      .def_readonly("width", &Picture::width)
      .def_readonly("height", &Picture::height)
      .def_readonly("warnings", &Picture::warnings)
      .def("srgb", [](const Picture& picture) { return bytes_of(picture.srgb); })
      .def("linear", [](const Picture& picture) { return bytes_of(picture.linear); })
      .def("passes", passes_of)
      .def("encode", encode)
      .def("save", save);
  py::class_<Scene>(module, "Scene", py::module_local())
      .def(py::init(&load))
      .def("__bool__", &Scene::operator bool)
      .def("diagnostics", diagnostics_of)
      .def("debug_text", [](const Scene& scene) { return py::bytes(scene.debug_text()); })
      .def("render", render);
}

}  // namespace sdlrender
