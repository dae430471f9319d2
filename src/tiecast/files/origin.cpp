#include "tiecast/files/origin.hpp"

#include <algorithm>

#include "tiecast/base/error.hpp"

namespace tiecast {

void Origin::fail_at(std::uint64_t position, const Message& cause) const {
  const std::string where = place(position);
  throw InputError(message("{}{}{}: {}", name_, where.empty() ? "" : ", ", where, cause));
}

Origin::Wording counted_as(std::string unit) {
  return [unit = std::move(unit)](std::uint64_t position) {
    return fmt::format("{} {}", unit, std::max<std::uint64_t>(position, 1));
  };
}

}  // namespace tiecast
