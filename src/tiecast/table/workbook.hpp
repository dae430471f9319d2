#pragma once

#include <map>
#include <string>
#include <string_view>

#include "tiecast/files/archive.hpp"
#include "tiecast/table/sheet_rows.hpp"

namespace tiecast {

/// The parts of an xlsx file, which come out of its zip archive in any order.
class Workbook {
 public:
  explicit Workbook(std::string name) : name_(std::move(name)) {}

  /// False, having read nothing, for a member that is no part of a workbook.
  bool take(const ArchiveMember& member);
  [[nodiscard]] bool empty() const { return !seen_; }

  /// The first visible sheet that holds anything.
  [[nodiscard]] SheetRows first_sheet(const Context& context) const;

 private:
  std::string name_;
  bool seen_ = false;
  std::size_t bytes_ = 0;
  std::map<std::string, std::string> parts_;
};

}  // namespace tiecast
