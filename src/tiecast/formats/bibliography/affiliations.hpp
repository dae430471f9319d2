#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tiecast/formats/records.hpp"

namespace tiecast {

/// The English name of a country, from its ISO code or one of its spellings. Other text is kept.
std::string_view country_name(std::string_view text);

/// Gathers a paper's addresses, institutions and countries, author by author. E-mail addresses
/// are taken out of them all.
class Affiliations {
 public:
  /// Stands for the paper as a whole.
  static constexpr std::size_t kWholePaper = ~std::size_t{0};

  explicit Affiliations(const ParsedRecords& parsed)
      : keeps_addresses_(parsed.wants(PaperField::addresses) ||
                         parsed.wants(PaperField::other_addresses)) {}

  /// Whether an address also gives an institution and a country. Some sources name those
  /// themselves.
  bool parses_addresses = true;

  [[nodiscard]] bool keeps_addresses() const { return keeps_addresses_; }

  /// `field` has lists by author.
  void add(PaperField field, std::size_t author, std::string_view text);
  void add_address(std::size_t author, std::string_view address) {
    add(PaperField::addresses, author, address);
  }

  /// "[Adler, Ana; Brandt, Bo] address; address", as Web of Science writes them.
  void add_bracketed(const PaperRecord& paper, std::string_view text);
  /// "Adler, Ana (address; address); Brandt, Bo (address)", as Dimensions writes them.
  void add_parenthesised(std::size_t author_count, std::string_view text);

  /// Writes what was gathered into `paper`, and starts afresh.
  void move_into(PaperRecord& paper);

 private:
  struct Entry {
    PaperField field;
    std::string text;
  };
  void add_once(PaperField field, std::size_t author, std::string_view text);
  void add_parts_of(std::size_t author, std::string_view address);

  bool keeps_addresses_;

  std::vector<std::vector<Entry>> authors_;
  std::vector<Entry> paper_;
};

}  // namespace tiecast
