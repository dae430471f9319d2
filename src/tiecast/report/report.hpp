#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tiecast/base/message.hpp"
#include "tiecast/files/output_set.hpp"
#include "tiecast/report/figure.hpp"

namespace tiecast::report {

struct TitledTable {
  std::string title;
  std::string caption;
  Table table;
};

struct Section {
  std::string heading;
  std::vector<Message> paragraphs = {};
  std::vector<Figure> figures = {};
  /// Those without rows are not shown.
  std::vector<TitledTable> tables = {};
};

/// All text is plain text, and is escaped when the page is written.
struct Report {
  std::string title;
  /// In plain words; the first paragraph is the headline.
  std::vector<Message> finding = {};
  std::vector<Section> sections = {};
  /// From explorer_data(), for the lists and the search box of a forecast. Its figures and the
  /// sections then show only where scripts do not run.
  std::string explorer = {};
  std::vector<Figure> explorer_figures = {};
  /// How the result was made, for the last section.
  std::vector<Message> method = {};
};

/// What it takes to make the report again.
struct Provenance {
  /// The words of the command line.
  std::vector<std::string> command;
  std::vector<std::string> inputs;
  std::uint64_t seed = 1;
  /// What was read, merged, set aside and chosen.
  std::vector<Message> notes;
};

/// The words as one line for a shell.
std::string shell_line(const std::vector<std::string>& words);

/// One page, with its figures, styles and scripts inside.
std::string html_page(const Report& report, const Provenance& provenance);

std::vector<const Figure*> figures_of(const Report& report);

/// Writes NAME.FORMAT and NAME.csv for each figure, after `prefix`. Returns how many figures there
/// are.
std::size_t write_figures(const Report& report, OutputSet& files, const std::string& folder,
                          const std::string& prefix = {}, const std::string& format = "svg");

}  // namespace tiecast::report
