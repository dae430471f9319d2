#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tiecast/formats/records.hpp"

namespace tiecast {

/// An item of a record's institutions. Which institution it is depends on the other papers.
struct WrittenInstitution {
  /// Empty where the source gives only an address.
  std::string_view name;
  std::string_view address;
  /// Where the source has unified the name.
  std::string_view id;

  [[nodiscard]] std::string packed() const;
  static WrittenInstitution unpack(std::string_view item);
};

/// Gathers a paper's addresses, institutions and countries, author by author. E-mail addresses
/// are taken out of them all, and serve only for matching.
class Affiliations {
 public:
  /// Stands for the paper as a whole.
  static constexpr std::size_t kWholePaper = ~std::size_t{0};

  explicit Affiliations(const ParsedRecords& parsed)
      : keeps_addresses_(parsed.wants(PaperField::addresses) ||
                         parsed.wants(PaperField::other_addresses)) {}

  /// Whether an address also gives an institution. Some sources name those themselves.
  bool parses_addresses = true;

  [[nodiscard]] bool keeps_addresses() const { return keeps_addresses_; }

  /// `field` has lists by author.
  void add(PaperField field, std::size_t author, std::string_view text);
  void add_address(std::size_t author, std::string_view address) {
    add(PaperField::addresses, author, address);
  }

  /// Takes the e-mail addresses in any text.
  void add_emails(std::size_t author, std::string_view text);
  /// An institution that the source has unified.
  void add_identified(std::size_t author, std::string_view name, std::string_view id,
                      std::string_view country);

  /// "[Adler, Ana; Brandt, Bo] address; address", as Web of Science writes them, and its list of
  /// the paper's `unified` institutions.
  void add_bracketed(const PaperRecord& paper, std::string_view text,
                     std::string_view unified = {});
  /// "Adler, Ana (address; address); Brandt, Bo (address)", as Dimensions writes them.
  void add_parenthesised(std::size_t author_count, std::string_view text);

  /// Writes what was gathered into `paper`, and starts afresh.
  void move_into(PaperRecord& paper);

 private:
  struct Entry {
    PaperField field;
    std::string text;
  };
  void add_once(PaperField field, std::size_t author, std::string text);

  bool keeps_addresses_;
  /// Of the address that is being added.
  std::string_view unified_;

  std::vector<std::vector<Entry>> authors_;
  std::vector<Entry> paper_;
  std::vector<std::pair<std::size_t, std::string>> emails_;
};

}  // namespace tiecast
