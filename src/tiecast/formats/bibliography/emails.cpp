#include "tiecast/formats/bibliography/emails.hpp"

#include <algorithm>

#include "tiecast/base/scan.hpp"

namespace tiecast {
namespace {

constexpr std::string_view kAroundEmail = " \t\n,;:|()<>[]";

void drop_email_label(std::string& text) {
  const auto drop_punctuation = [&] { text.erase(text.find_last_not_of(" \t\n.,;:|(<[") + 1); };
  drop_punctuation();
  for (const std::string_view label : {"electronic address", "e-mail address", "email address",
                                       "e-mails", "e-mail", "emails", "email", "mailto"}) {
    if (text.size() < label.size() || ascii_lower(text.substr(text.size() - label.size())) != label)
      continue;
    text.resize(text.size() - label.size());
    drop_punctuation();
  }
}

}  // namespace

std::vector<std::string_view> emails_in(std::string_view text) {
  std::vector<std::string_view> emails;
  while (contains(text, "@")) {
    const std::string_view word = text.substr(0, text.find_first_of(kAroundEmail));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    const std::string_view email = word.substr(0, word.find_last_not_of('.') + 1);
    const std::size_t at = email.find('@');
    if (at != std::string_view::npos && at > 0 && email[at - 1] != '}' &&
        contains(email.substr(at), "."))
      emails.push_back(email);
  }
  return emails;
}

std::string without_emails(std::string_view address) {
  std::string rest;
  for (std::size_t at = 0; (at = address.find('@')) != std::string_view::npos;) {
    const std::size_t end = std::min(address.find_first_of(kAroundEmail, at), address.size());
    // "Health@Home" is a name.
    if (!contains(address.substr(at, end - at - 1), ".")) {
      rest += address.substr(0, end);
      address.remove_prefix(end);
      continue;
    }
    // Several people may share one, as in "{ana, bo}@example.org".
    const std::size_t brace =
        address.substr(0, at).ends_with('}') ? address.rfind('{', at) : std::string_view::npos;
    rest += address.substr(
        0, brace != std::string_view::npos ? brace : address.find_last_of(kAroundEmail, at) + 1);
    drop_email_label(rest);
    address.remove_prefix(std::min(address.find_first_not_of(")>]", end), address.size()));
  }
  rest += address;
  return rest.substr(std::min(rest.find_first_not_of(" .,;"), rest.size()));
}

}  // namespace tiecast
