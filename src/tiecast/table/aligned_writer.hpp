#pragma once

#include "tiecast/files/output.hpp"
#include "tiecast/table/table.hpp"

namespace tiecast {

/// Lines columns up for a terminal, a page at a time.
class AlignedWriter final : public TableSink {
 public:
  explicit AlignedWriter(Output& output) : output_(output) {}

  void start(std::string_view name, const Columns& columns) override;
  void row(std::span<const Cell> cells) override;
  void finish() override;

 private:
  Output& output_;
  Table page_;
};

}  // namespace tiecast
