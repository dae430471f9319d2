#include "cli/printer.hpp"

#include <unistd.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "tiecast/base/text.hpp"
#include "tiecast/table/aligned_writer.hpp"
#include "tiecast/table/csv_writer.hpp"

namespace tiecast::cli {

/// Opens the object, and streams each table into it as an array. The summary closes it.
class Printer::JsonRows final : public TableSink {
 public:
  explicit JsonRows(Output& output) : output_(output) {}

  void start(std::string_view name, const Columns& columns) override {
    output_.write((columns_.empty() ? "{" : "],\n") + json_text(name) + ":[");
    columns_ = columns;
    before_row_ = "\n";
  }
  void row(std::span<const Cell> cells) override {
    output_.write(std::exchange(before_row_, ",\n") + json_text(to_json(columns_, cells)));
  }

 private:
  Output& output_;
  Columns columns_;
  const char* before_row_ = "";
};

Printer::Printer(bool json, std::vector<std::string> words)
    : reader_(json                           ? kJson
              : ::isatty(STDOUT_FILENO) == 1 ? kTerminal
                                             : kPipe),
      words_(std::move(words)) {
  if (reader_ == kJson) sink_ = std::make_unique<JsonRows>(out_);
  if (reader_ == kTerminal) sink_ = std::make_unique<AlignedWriter>(out_);
  if (reader_ == kPipe) sink_ = std::make_unique<CsvWriter>(out_);
}

void Printer::begin_block() {
  sink_->finish();
  if (std::exchange(printed_, true) && reader_ == kTerminal) out_.write("\n");
}

TableSink& Printer::show(const std::string& heading) {
  begin_block();
  if (reader_ == kTerminal && !heading.empty()) out_.write(printable(heading) + '\n');
  return *sink_;
}

void Printer::say(const std::vector<Message>& lines) {
  if (!lines.empty()) begin_block();
  for (const Message& line : lines) out_.write(printable(line) + '\n');
}

void Printer::finish(const Result& result) {
  sink_->finish();
  if (reader_ == kJson) {
    const std::string object =
        json_text(result.summary(), !printed_ && ::isatty(STDOUT_FILENO) == 1);
    out_.write((printed_ ? "],\n" + object.substr(1) : object) + '\n');
  }
  out_.close();
}

}  // namespace tiecast::cli
