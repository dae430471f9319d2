#include "python/bindings/reports.hpp"

#include <utility>

#include "python/bindings/options.hpp"
#include "python/bindings/values.hpp"
#include "tiecast/evaluate/exchange.hpp"
#include "tiecast/io/network_writer.hpp"

namespace tiecast::python {

nb::tuple report_to_python(const report::Report& report) {
  nb::list parts;
  const auto add_figures = [&](const std::vector<report::Figure>& figures) {
    for (const auto& [heading, svg, data] : figures) {
      parts.append(nb::make_tuple("figure", to_python(heading.name), to_python(heading.title),
                                  to_python(heading.caption), to_python(svg), to_python(data)));
    }
  };
  add_figures(report.explorer_figures);
  for (const report::Section& section : report.sections) {
    for (const std::string& text : section.paragraphs) {
      parts.append(nb::make_tuple("paragraph", to_python(text)));
    }
    add_figures(section.figures);
    for (const auto& [title, caption, table] : section.tables) {
      if (table.rows.empty()) continue;
      parts.append(nb::make_tuple("table", to_python(title), to_python(caption), to_python(table)));
    }
  }
  return nb::make_tuple(to_python(report.finding), parts);
}

Reporter::Reporter(const nb::dict& options, const Call& call)
    : call_(call),
      provenance_{.inputs = text_options(options, "read"), .seed = call.context().seed} {
  std::vector<std::string> spared = provenance_.inputs;
  const std::string page = text_option(options, "report");
  FilePlan plan{provenance_.inputs, {page}, {split_folder(text_option(options, "export_split"))}};
  for (const std::string& output : text_options(options, "written")) {
    for (const std::string& path : files_written_for(output)) {
      if (path != plan.folders[0].path) plan.outputs.push_back(path);
      spared.push_back(path);
    }
  }
  refuse_clashes(plan);
  const std::string folder = text_option(options, "figures");
  wants_page_ = !page.empty();
  if (wants_page_ || !folder.empty()) files_.emplace(page, folder, std::move(spared));
}

void Reporter::write(const report::Report& report) {
  if (!files_) return;
  provenance_.notes = call_.notes();
  files_->write(report, provenance_);
}

Drawing Reporter::write(Drawing drawing) {
  if (!files_) return drawing;
  report::Report report = drawing.draw(call_.context());
  write(report);
  return {[drawn = std::move(report)](const Context&) { return drawn; }};
}

}  // namespace tiecast::python
