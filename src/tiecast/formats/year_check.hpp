#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/base/year.hpp"
#include "tiecast/files/origin.hpp"

namespace tiecast {

class TableReader;

/// From the first printed books to two years ahead of today.
bool is_plausible_year(int year);

/// Every year of an input passes through here. One that cannot be right leaves its paper undated,
/// and "in press" becomes the latest year of the input.
class YearCheck {
 public:
  /// From a date of any spelling. `position` is its place in `source`.
  std::int16_t read(std::string_view date, const Origin& source, std::uint64_t position);
  /// From a table, whose years may be numbered periods.
  std::int16_t read(const TableReader& row, std::size_t column, const Origin& source);
  /// From a year or a period that is a number already.
  std::int16_t take(std::int16_t year, const Origin& source, std::uint64_t position);

  /// Once all is read, gives the final value to each year that had to wait for that.
  void settle(std::span<std::int16_t> years) const;
  void report(const Context& context) const;

 private:
  /// A count, and the places of the first few.
  struct Faults {
    std::uint64_t count = 0;
    std::vector<std::string> places;

    void add(std::string_view year, const Origin& source, std::uint64_t position);
  };

  std::int16_t read_words(std::string_view date);
  [[nodiscard]] bool has_periods() const { return latest_ == kNoYear && impossible_.count == 0; }
  [[nodiscard]] std::int16_t newest() const { return has_periods() ? last_period_ : latest_; }

  std::int16_t latest_ = kNoYear;
  std::int16_t last_period_ = kNoYear;
  std::uint64_t in_press_ = 0;
  Faults impossible_;
  /// Numbers of up to three digits: periods if the input has nothing else, and slips otherwise.
  Faults short_;
};

}  // namespace tiecast
