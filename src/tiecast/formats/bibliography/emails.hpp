#pragma once

#include <string>
#include <string_view>

namespace tiecast {

/// An address less its e-mail addresses, with their labels and the punctuation around them.
std::string without_emails(std::string_view address);

}  // namespace tiecast
