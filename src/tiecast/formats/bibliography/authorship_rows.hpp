#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/formats/records.hpp"
#include "tiecast/table/table_reader.hpp"

namespace tiecast {

/// What tells a paper that has no id: its DOI, or else its year and title. Empty without either.
std::string work_key(std::string_view doi, std::int16_t year, std::string_view title);

/// Holds rows of one author each until it is known which belong together.
class AuthorshipRows {
 public:
  /// The columns are those of the paper's id and of the author's position, or kNoColumn.
  AuthorshipRows(std::size_t paper_column, std::size_t position_column, FieldSet fields)
      : paper_column_(paper_column),
        position_column_(position_column),
        rows_(fields | kFingerprintFields | kMarkedFields | FieldSet{PaperField::type}) {}

  void add(const TableReader& row, const PaperRecord& record);
  void flush(const Origin& source, ParsedRecords& parsed);

 private:
  struct Row {
    std::uint32_t paper;
    std::int64_t position;
    PaperId row;
  };
  std::size_t paper_column_;
  std::size_t position_column_;
  Interner keys_;
  std::vector<std::int16_t> years_;
  PaperStore rows_;
  std::vector<Row> order_;
};

}  // namespace tiecast
