#include "python/bindings/commands.hpp"

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <nlohmann/json.hpp>

#include "python/bindings/encoder.hpp"
#include "python/bindings/frames.hpp"
#include "python/bindings/memory.hpp"
#include "python/bindings/scorer.hpp"
#include "python/bindings/values.hpp"
#include "tiecast/commands/runner.hpp"

namespace tiecast::python {
namespace {

/// By command, its summary and the fields of a tiecast._declarations.Option for each option.
nb::dict declarations() {
  constexpr std::array kKinds{"flag",   "whole", "real",   "text",  "author",
                              "choice", "input", "output", "folder"};
  constexpr std::array kContents{"",       "data",    "attributes", "corrections", "pairs",
                                 "scores", "authors", "model",      "texts"};
  nb::dict commands;
  for (const Command& declared : command_table()) {
    const auto fields = [&](const OptionSpec& spec) {
      return nb::make_tuple(spec.name, kKinds[spec.type.kind], kContents[spec.type.content],
                            spec.type.words, spec.type.range(), spec.default_value, spec.many,
                            spec.unnamed, spec.group, spec.placeholder,
                            std::string(spec.letter == 0 ? 0 : 1, spec.letter), spelled(spec.help),
                            spec.help.text(), declared.worker && declared.worker_needs(spec));
    };
    commands[declared.name.c_str()] =
        nb::make_tuple(declared.summary, list_of(declared.options, fields));
  }
  return commands;
}

Arguments arguments_in(const nb::dict& given) {
  Arguments arguments;
  for (const auto& [name, texts] : given) {
    auto& into = arguments[std::string(text_in(name))];
    for (const nb::handle text : texts) into.emplace_back(text_in(text));
  }
  return arguments;
}

Cluster cluster_of(nb::handle tasks, Caller& caller) {
  return {nb::cast<std::size_t>(tasks.attr("least")),
          std::string(text_in(nb::object(tasks.attr("model_path")))),
          [tasks, &caller](const std::vector<std::string>& all, bool streamed) {
            caller.in_python([&] { tasks.attr("start")(list_of(all, as_bytes), streamed); });
          },
          [tasks, &caller] {
            std::string result;
            caller.in_python([&] { result = text_in(tasks.attr("next")()); });
            return result;
          }};
}

/// `request` and `caller` must outlive the result.
Attachments attachments_in(const nb::dict& request, Caller& caller) {
  Attachments attached{memory_files(request), nb::cast<bool>(request["exact_lookup"]),
                       nb::cast<std::string>(request.get("labels", nb::str("")))};
  for (const auto& [name, scorer] : nb::cast<nb::dict>(request["methods"])) {
    attached.methods.emplace(text_in(name), python_method(scorer, caller));
  }
  if (request.contains("model")) attached.model = nb::cast<FittedModel>(request["model"]);
  if (request.contains("encoder")) attached.encoder = python_encoder(request["encoder"], caller);
  if (request.contains("cluster")) attached.cluster = cluster_of(request["cluster"], caller);
  if (request.contains("parquet")) {
    attached.parquet_writer = [encoders = nb::handle(request["parquet"]), &caller](Output& output) {
      return batch_writer(output, encoders, caller);
    };
  }
  return attached;
}

struct Gatherer final : Frontend {
  explicit Gatherer(bool keep_rows) : frames(keep_rows) {}
  [[nodiscard]] Reader reader() const override { return kProgram; }
  TableSink& show(const std::string& /*heading*/) override { return frames; }

  Frames frames;
};

/// The fields of a tiecast._request.Outcome.
nb::tuple run(const std::string& name, const nb::dict& request, nb::handle watcher,
              bool keep_rows) {
  Caller caller(watcher);
  Arguments arguments = arguments_in(request["arguments"]);
  Attachments attached = attachments_in(request, caller);
  Gatherer gatherer(keep_rows);
  Result result;
  caller.run([&] {
    result = run_command(find_command(name), arguments, gatherer, caller.context(), attached);
  });
  return nb::make_tuple(gatherer.frames.take(), to_python(json_text(result.summary())),
                        list_of(result.lead, spelled), list_of(result.remarks, spelled), result);
}

/// The arguments of tiecast._report.Report.
nb::tuple draw(const Result& result, nb::handle watcher) {
  Caller caller(watcher);
  report::Report drawn;
  if (result.report) caller.run([&] { drawn = result.report(caller.context()); });
  nb::list parts;
  const auto columns_of = [](const Table& table) -> nb::object {
    Frames frames;
    table.write("", frames);
    return frames.take()[""];
  };
  const auto add_figures = [&](const std::vector<report::Figure>& figures) {
    for (const auto& [heading, svg, data] : figures) {
      parts.append(nb::make_tuple("figure", to_python(heading.name), to_python(heading.title),
                                  to_python(heading.caption), to_python(svg), columns_of(data)));
    }
  };
  add_figures(drawn.explorer_figures);
  for (const report::Section& section : drawn.sections) {
    for (const Message& text : section.paragraphs)
      parts.append(nb::make_tuple("text", spelled(text)));
    add_figures(section.figures);
    for (const auto& [title, caption, table] : section.tables) {
      if (table.rows.empty()) continue;
      parts.append(
          nb::make_tuple("table", to_python(title), to_python(caption), columns_of(table)));
    }
  }
  for (const Message& text : drawn.method) parts.append(nb::make_tuple("text", spelled(text)));
  return nb::make_tuple(list_of(drawn.finding, spelled), parts);
}

/// A cluster's worker, which reads its input for its first task. It does one task at a time.
class TaskWorker {
 public:
  TaskWorker(const std::string& name, const nb::dict& request, nb::handle watcher)
      : held_(nb::make_tuple(request, watcher)),
        command_(find_command(name)),
        caller_(watcher),
        call_(Values(command_.options, arguments_in(request["arguments"])),
              attachments_in(request, caller_), kProgram, caller_.context()) {}

  nb::bytes run(const nb::bytes& task) {
    const std::string_view bytes = text_in(task);
    std::string result;
    caller_.run([&] {
      if (!work_) work_ = command_.worker(call_);
      result = work_(bytes);
    });
    return as_bytes(result);
  }

 private:
  nb::object held_;
  const Command& command_;
  Caller caller_;
  Call call_;
  Worker work_;
};

}  // namespace

void bind_commands(nb::module_& module) {
  module.def("declarations", &declarations);
  module.def("run", &run);
  module.def("pack_texts", &pack_texts);
  module.def("adjacency_links", &adjacency_links);
  module.def("table_layout", [](const std::vector<std::string>& titles, const nb::dict& arguments) {
    return layout_of(titles, arguments_in(arguments));
  });
  nb::class_<Result>(module, "Drawing").def("draw", &draw);
  nb::class_<TaskWorker>(module, "Worker")
      .def(nb::init<const std::string&, const nb::dict&, nb::handle>())
      .def("run", &TaskWorker::run);
}

}  // namespace tiecast::python
