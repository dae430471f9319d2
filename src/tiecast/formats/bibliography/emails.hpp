#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tiecast {

/// An address less its e-mail addresses, with their labels and the punctuation around them.
std::string without_emails(std::string_view address);

/// The e-mail addresses in a text.
std::vector<std::string_view> emails_in(std::string_view text);

}  // namespace tiecast
