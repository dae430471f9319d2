#pragma once

#include <memory>

#include "tiecast/commands/runner.hpp"

namespace tiecast::cli {

/// Results on standard output: JSON if it is asked for, aligned on a terminal, and CSV otherwise.
class Printer final : public Frontend {
 public:
  Printer(bool json, std::vector<std::string> words);

  [[nodiscard]] Reader reader() const override { return reader_; }
  [[nodiscard]] std::vector<std::string> words() const override { return words_; }
  TableSink& show(const std::string& heading) override;
  void say(const std::vector<Message>& lines) override;
  void finish(const Result& result) override;

 private:
  class JsonRows;

  /// On a terminal, an empty line parts this from what came before.
  void begin_block();

  Output out_{stdout, "standard output"};
  Reader reader_;
  std::vector<std::string> words_;
  std::unique_ptr<TableSink> sink_;
  bool printed_ = false;
};

}  // namespace tiecast::cli
