#include "tiecast/report/report.hpp"
#include "tiecast/table/csv_writer.hpp"

namespace tiecast::report {

std::size_t write_figures(const Report& report, OutputSet& files, const std::string& folder,
                          const std::string& prefix) {
  std::size_t count = 0;
  const auto write = [&](const std::vector<Figure>& figures) {
    for (const auto& [heading, svg, data] : figures) {
      files.file_in(folder, prefix + heading.name + ".svg").write(svg);
      CsvWriter values(files.file_in(folder, prefix + heading.name + ".csv"));
      data.write(heading.name, values);
      ++count;
    }
  };
  write(report.explorer_figures);
  for (const Section& section : report.sections) write(section.figures);
  return count;
}

}  // namespace tiecast::report
