#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tiecast {

/// The words that tell an institution's name, so that "Univ. of Oslo" is "Univ Oslo".
class InstitutionName {
 public:
  explicit InstitutionName(std::string_view name);

  /// Folded, without particles, and with the usual abbreviations and translations in English.
  [[nodiscard]] const std::vector<std::string>& words() const { return words_; }
  [[nodiscard]] std::string key() const;
  /// The first letters of the words.
  [[nodiscard]] std::string initials() const;
  /// Folded: the whole name where it is in capitals, or what it has in parentheses.
  [[nodiscard]] const std::string& acronym() const { return acronym_; }
  [[nodiscard]] bool is_acronym() const { return words_.size() == 1 && words_[0] == acronym_; }
  /// Whether it ends in "Ltd" or the like, which is not among the words.
  [[nodiscard]] bool is_firm() const { return firm_; }

  /// If this is a fuller form of `written`, the number of words that it adds. The words of `town`
  /// count in its favour.
  [[nodiscard]] std::optional<int> words_beyond(const InstitutionName& written,
                                                const InstitutionName& town) const;

 private:
  std::vector<std::string> words_;
  std::string acronym_;
  bool firm_ = false;
};

/// Whether one word abbreviates the other, or they differ only in their endings.
bool alike_words(std::string_view a, std::string_view b);

/// "National", "Institute", "Medicine" and the like, which many names have.
bool is_common_in_names(std::string_view word);

/// With a space between them.
std::string joined_words(std::span<const std::string> words);

/// "tuebingen" becomes "tubingen", as "Tübingen" does when it is folded.
std::string without_umlauts(std::string_view word);

}  // namespace tiecast
