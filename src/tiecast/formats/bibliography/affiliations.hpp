#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tiecast/formats/records.hpp"

namespace tiecast {

/// The English name of a country, from its ISO code or one of its spellings. Other text is kept.
std::string_view country_name(std::string_view text);

/// Gathers a paper's institutions and countries, author by author.
class Affiliations {
 public:
  /// Stands for the paper as a whole.
  static constexpr std::size_t kWholePaper = ~std::size_t{0};

  void add_institution(std::size_t author, std::string_view institution);
  void add_country(std::size_t author, std::string_view country);
  /// Takes both from a postal address.
  void add_address(std::size_t author, std::string_view address);

  /// "[Adler, Ana; Brandt, Bo] address; address", as Web of Science writes them.
  void add_bracketed(const PaperRecord& paper, std::string_view text);
  /// "Adler, Ana (address; address); Brandt, Bo (address)", as Dimensions writes them.
  void add_parenthesised(std::size_t author_count, std::string_view text);

  /// Writes what was gathered into `paper`, and starts afresh.
  void move_into(PaperRecord& paper);

 private:
  struct Lists {
    std::string institutions;
    std::string countries;
  };
  Lists& of(std::size_t author);

  std::vector<Lists> authors_;
  Lists paper_;
};

}  // namespace tiecast
