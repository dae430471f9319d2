#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/report/report.hpp"
#include "tiecast/table/json.hpp"

namespace tiecast {

/// Who reads a result, as bits. Each may want the same figures in tables of another shape.
using Reader = unsigned;
inline constexpr Reader kTerminal = 1;
/// CSV, in a pipe or a file.
inline constexpr Reader kPipe = 2;
inline constexpr Reader kWorkbook = 4;
/// A caller that gets the tables as objects, such as Python.
inline constexpr Reader kProgram = 8;
/// One object: the summary, after any table that is streamed into it.
inline constexpr Reader kJson = 16;
inline constexpr Reader kAllButJson = kTerminal | kPipe | kWorkbook | kProgram;

struct ResultTable {
  /// Starts the table and hands over its rows, which may be computed only now. Called at most once.
  std::function<void(TableSink&)> write;
  Reader readers = kAllButJson;
  /// Above it on a terminal.
  std::string heading = {};
  /// The option whose file is this table's alone. Without one it goes to `output`, with the others.
  std::string option = {};
};

struct Result {
  /// What a reader has to know, before and after the tables.
  std::vector<Message> lead = {};
  std::vector<Message> remarks = {};
  std::vector<ResultTable> tables = {};
  /// Asked for after the tables and any report.
  std::function<Json()> summary = {};
  /// Drawn on demand, perhaps after the call has ended, since figures may cost more than the rest.
  std::function<report::Report(const Context&)> report = {};
  /// For a report that needs the call, or that would keep a whole model alive.
  bool draw_at_once = false;
  /// Noted once the files are in place.
  Message written = {};
  /// Why a fit failed. The summary is still given, no file is written, and FitError is thrown.
  Message failure = {};
  /// Called once the files are in place.
  std::function<void()> committed = {};

  /// Adds a table that is held whole. Without rows, only a program gets it.
  void add(std::string name, Table table, Reader readers = kAllButJson, std::string heading = {});
};

}  // namespace tiecast
