#pragma once

#include "tiecast/files/text_source.hpp"
#include "tiecast/table/csv_splitter.hpp"
#include "tiecast/table/row_source.hpp"

namespace tiecast {

/// The rows of CSV and the like, streamed once. Formula guards are taken off.
class DelimitedRows final : public RowSource {
 public:
  explicit DelimitedRows(TextSource& text)
      : RowSource(text.name(), counted_as("line")), text_(text) {}

  void offer_headers(FunctionRef<bool(std::span<const Header>)> visit) override;
  void start(const Header& header) override;
  bool next(Fields& cells) override;
  void preview(FunctionRef<void(RowSource&)> visit) override;
  std::string_view text_head() override { return text_.head(); }
  [[nodiscard]] bool cut_short() const override { return text_.cut_short(); }

 private:
  [[nodiscard]] bool is_comment(std::string_view line) const;

  TextSource& text_;
  Header header_;
  CsvSplitter splitter_{',', true};
};

}  // namespace tiecast
