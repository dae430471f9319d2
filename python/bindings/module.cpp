#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "cli/run.hpp"
#include "python/bindings/caller.hpp"
#include "python/bindings/commands.hpp"
#include "python/bindings/values.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/files/output_set.hpp"
#include "tiecast/report/figure_formats.hpp"
#include "tiecast/workflow/fitted_model.hpp"

namespace tiecast::python {
namespace {

// Bytes, since a file's name need not be UTF-8.
int run_words(const std::vector<nb::bytes>& arguments) {
  std::vector<std::string> words{"tiecast"};
  for (const nb::bytes& argument : arguments) words.emplace_back(text_in(argument));
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  const nb::gil_scoped_release released;
  return cli::run_command_line(static_cast<int>(words.size()), argv.data());
}

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const char* kind = dynamic_cast<const UsageError*>(&error)   ? "UsageError"
                       : dynamic_cast<const InputError*>(&error) ? "InputError"
                       : dynamic_cast<const FitError*>(&error)   ? "FitError"
                                                                 : "Error";
    const nb::object type = nb::module_::import_("tiecast._errors").attr(kind);
    PyErr_SetObject(type.ptr(), spelled(error.message()).ptr());
  }
}

void save_model(const FittedModel& model, const nb::bytes& path, nb::handle watcher) {
  const std::string destination(text_in(path));
  Caller caller(watcher);
  caller.run([&] { model.file()->save(destination, caller.context()); });
}

void save_figure(const std::string& svg, const std::string& format, const nb::bytes& path) {
  const std::string destination(text_in(path));
  const nb::gil_scoped_release released;
  const std::string bytes = report::figure_file(svg, format);
  OutputSet files({.outputs = {destination}});
  files.file(destination).write(bytes);
  files.commit();
}

void bind(nb::module_& module) {
  nb::register_exception_translator(translate_error);
  module.attr("__version__") = TIECAST_VERSION;
  module.def("main", &run_words, nb::arg("argv"));
  module.def("save_figure", &save_figure);
  bind_commands(module);
  nb::class_<FittedModel>(module, "FittedModel")
      .def_static("open",
                  [](const nb::bytes& path) -> FittedModel {
                    return SavedModel::open(std::string(text_in(path)));
                  })
      .def_prop_ro("method", [](const FittedModel& model) { return to_python(model.method()); })
      .def_prop_ro("horizon", &FittedModel::horizon)
      .def_prop_ro("seed", &FittedModel::seed)
      .def_prop_ro("checksum", [](const FittedModel& model) { return model.file()->checksum(); })
      .def("labels", [](const FittedModel& model) { return to_python(model.file()->labels()); })
      .def("save", &save_model);
}

}  // namespace
}  // namespace tiecast::python

NB_MODULE(_core, module) {
  tiecast::python::bind(module);
}
