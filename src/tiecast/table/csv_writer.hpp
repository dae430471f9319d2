#pragma once

#include <string>
#include <string_view>

#include "tiecast/files/output.hpp"
#include "tiecast/table/table.hpp"

namespace tiecast {

/// Text that a spreadsheet would run gets a leading apostrophe. An empty line parts two tables.
class CsvWriter final : public TableSink {
 public:
  explicit CsvWriter(Output& output, char separator = ',')
      : output_(output), separator_(separator) {}

  void start(std::string_view name, const Columns& columns) override;
  void row(std::span<const Cell> cells) override;

 private:
  Output& output_;
  char separator_;
  Columns columns_;
  std::string line_;
};

/// Takes off the apostrophe that CsvWriter puts before such text.
std::string_view without_formula_guard(std::string_view field);

}  // namespace tiecast
