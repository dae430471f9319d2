#include "tiecast/formats/year_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <limits>

#include "tiecast/base/scan.hpp"
#include "tiecast/table/table_reader.hpp"

namespace tiecast {
namespace {

constexpr int kFirstPrintedYear = 1450;
constexpr int kFourDigits = 1000;
constexpr std::int16_t kInPress = std::numeric_limits<std::int16_t>::max();

// Journals fill their issues up to two years ahead.
int last_plausible_year() {
  using namespace std::chrono;
  static const int last =
      static_cast<int>(year_month_day(floor<days>(system_clock::now())).year()) + 2;
  return last;
}

}  // namespace

bool is_plausible_year(int year) {
  return year >= kFirstPrintedYear && year <= last_plausible_year();
}

void YearCheck::Faults::add(std::string_view year, const Origin& source, std::uint64_t position) {
  constexpr std::uint64_t kNamed = 10;
  if (++count <= kNamed)
    places.push_back(fmt::format("{} ({}, {})", year, source.name(), source.place(position)));
}

std::int16_t YearCheck::take(std::int16_t year, const Origin& source, std::uint64_t position) {
  if (is_plausible_year(year)) {
    latest_ = std::max(latest_, year);
  } else if (year >= kFourDigits) {
    impossible_.add(std::to_string(year), source, position);
    return kNoYear;
  } else if (year != kNoYear) {
    short_.add(std::to_string(year), source, position);
    last_period_ = std::max(last_period_, year);
  }
  return year;
}

std::int16_t YearCheck::read_words(std::string_view date) {
  if (date.empty()) return kNoYear;
  const std::string key = column_key(date);
  const auto says = [&](std::string_view words) { return contains(key, words); };
  if (std::ranges::none_of(split_words("inpress forthcoming toappear accepted aheadofprint "
                                       "earlyaccess onlinefirst submitted underreview imdruck "
                                       "imerscheinen enprensa souspresse aparaitre noprelo "
                                       "впечати 印刷中"),
                           says))
    return kNoYear;
  ++in_press_;
  return kInPress;
}

std::int16_t YearCheck::read(std::string_view date, const Origin& source, std::uint64_t position) {
  if (const std::int16_t year = year_in(date); year != kNoYear) return take(year, source, position);
  // RIS writes a year alone as "2020///".
  const std::string_view number = trim(date.substr(0, date.find_last_not_of('/') + 1));
  if (!all_digits(number)) return read_words(date);
  if (number.find_first_not_of('0') != std::string_view::npos)
    impossible_.add(number.substr(0, 8), source, position);
  return kNoYear;
}

std::int16_t YearCheck::read(const TableReader& row, std::size_t column, const Origin& source) {
  const std::int16_t year = row.year(column);
  return year == kNoYear ? read_words(row[column]) : take(year, source, source.position());
}

void YearCheck::settle(std::span<std::int16_t> years) const {
  if (in_press_ + short_.count == 0) return;
  for (std::int16_t& year : years) {
    if (year < kFourDigits && !has_periods()) year = kNoYear;
    if (year == kInPress) year = newest();
  }
}

void YearCheck::report(const Context& context) const {
  if (in_press_ > 0 && newest() != kNoYear) {
    context.note(fmt::format("Gave the latest year of the input, {}, to {} in press.", newest(),
                             counted(in_press_, "record")));
  }
  if (has_periods() || impossible_.count + short_.count == 0) return;
  const std::uint64_t count = impossible_.count + short_.count;
  std::vector<std::string> places = impossible_.places;
  places.insert(places.end(), short_.places.begin(), short_.places.end());
  if (count > places.size()) places.push_back(with_commas(count - places.size()) + " more");
  context.note(fmt::format("Took {} as undated, for a year outside {} to {}: {}.",
                           counted(count, "record"), kFirstPrintedYear, last_plausible_year(),
                           listed(places)));
}

}  // namespace tiecast
