#include "tiecast/table/csv_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tiecast {
namespace {

// Apostrophes before the trigger are skipped, so that guarding can always be undone.
bool runs_as_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

void append_csv_text(std::string& line, std::string_view text) {
  // Any of these may be the separator of the spreadsheet that opens the file.
  const auto special = [](char c) {
    return c == ',' || c == ';' || c == '\t' || c == '"' || c == '\r' || c == '\n';
  };
  const bool quoted = std::ranges::any_of(text, special) || text.starts_with(' ') ||
                      text.ends_with(' ') || text.starts_with('#');
  if (quoted) line += '"';
  if (runs_as_formula(text)) line += '\'';
  for (std::size_t at = 0; (at = text.find('"')) != std::string_view::npos;) {
    line.append(text.substr(0, at + 1)) += '"';
    text.remove_prefix(at + 1);
  }
  line += text;
  if (quoted) line += '"';
}

}  // namespace

void CsvWriter::start(std::string_view /*name*/, const Columns& columns) {
  if (!columns_.empty()) output_.write("\n");
  columns_ = columns;
  std::vector<Cell> header;
  for (const Column& column : columns) header.emplace_back(column.name);
  row(header);
}

void CsvWriter::row(std::span<const Cell> cells) {
  line_.clear();
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i > 0) line_ += separator_;
    if (const auto* text = std::get_if<std::string>(&cells[i])) {
      append_csv_text(line_, *text);
    } else if (const auto* count = std::get_if<std::int64_t>(&cells[i])) {
      line_ += std::to_string(*count);
    } else if (const auto* real = std::get_if<double>(&cells[i]); real && !std::isnan(*real)) {
      columns_[i].type == Column::single
          ? fmt::format_to(std::back_inserter(line_), "{}", static_cast<float>(*real))
          : fmt::format_to(std::back_inserter(line_), "{:.7g}", *real);
    }
  }
  line_ += '\n';
  output_.write(line_);
}

std::string_view without_formula_guard(std::string_view field) {
  return field.starts_with('\'') && runs_as_formula(field) ? field.substr(1) : field;
}

}  // namespace tiecast
