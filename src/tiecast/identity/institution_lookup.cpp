#include "tiecast/identity/institution_lookup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/bibliography/institution_names.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {

std::vector<std::uint32_t> find_institution(std::string_view typed, const Interner& names) {
  const InstitutionName wanted(typed);
  const InstitutionName nowhere("");
  const std::string folded = fold_case(typed);
  std::vector<std::uint32_t> best;
  int fewest = 0;
  for (std::uint32_t i = 0; i < names.size(); ++i) {
    const InstitutionName name(names[i]);
    std::optional<int> extra = name.words_beyond(wanted, nowhere);
    if (!extra && name.is_acronym()) extra = wanted.words_beyond(name, nowhere);
    // "University of York" is rather "University of York - UK" than "York University".
    if (extra && !wanted.is_acronym())
      extra = 2 * *extra + (name.key().starts_with(wanted.key()) ? 0 : 1);
    // And "Oxford" is rather the university than "Oxford Archaeology".
    if (extra &&
        (name.key() == "university " + wanted.key() || name.key() == wanted.key() + " university"))
      extra = 1;
    // A branch that only ever writes the acronym must not hide the institution itself.
    if (name.words() == wanted.words()) extra = wanted.is_acronym() ? 0 : -1;
    if (fold_case(names[i]) == folded && !wanted.is_acronym()) extra = -2;
    if (!extra || (!best.empty() && *extra > fewest)) continue;
    if (*extra < fewest) best.clear();
    best.push_back(i);
    fewest = *extra;
  }
  const auto spelt_out = std::ranges::count_if(
      best, [&](std::uint32_t i) { return InstitutionName(names[i]).words() != wanted.words(); });
  if (!best.empty() && spelt_out <= 1) return best;
  Fields all;
  for (std::uint32_t i = 0; i < names.size(); ++i) all.push_back(names[i]);
  if (best.empty()) {
    throw InputError(fmt::format("nobody is at {}.{}", excerpt(typed), did_you_mean(typed, all)));
  }
  constexpr std::size_t kShown = 8;
  std::vector<std::string> quoted;
  for (const std::uint32_t i : std::span(best).first(std::min(best.size(), kShown)))
    quoted.push_back(fmt::format("\"{}\"", names[i]));
  throw InputError(fmt::format("{} fits {} institutions, such as {}. Write one in full.",
                               excerpt(typed), best.size(), listed(quoted)));
}

}  // namespace tiecast
