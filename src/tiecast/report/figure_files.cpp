#include "tiecast/report/figure_formats.hpp"
#include "tiecast/report/report.hpp"
#include "tiecast/table/csv_writer.hpp"

namespace tiecast::report {

std::vector<const Figure*> figures_of(const Report& report) {
  std::vector<const Figure*> all;
  const auto add = [&](const std::vector<Figure>& figures) {
    for (const Figure& figure : figures) all.push_back(&figure);
  };
  add(report.explorer_figures);
  for (const Section& section : report.sections) add(section.figures);
  return all;
}

std::size_t write_figures(const Report& report, OutputSet& files, const std::string& folder,
                          const std::string& prefix, const std::string& format) {
  const std::vector<const Figure*> figures = figures_of(report);
  for (const Figure* figure : figures) {
    const std::string stem = prefix + figure->heading.name + '.';
    files.file_in(folder, stem + format).write(figure_file(figure->svg, format));
    CsvWriter values(files.file_in(folder, stem + "csv"));
    figure->data.write(figure->heading.name, values);
  }
  return figures.size();
}

}  // namespace tiecast::report
