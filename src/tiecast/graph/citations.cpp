#include "tiecast/graph/citations.hpp"

#include <algorithm>

#include "tiecast/base/interner.hpp"
#include "tiecast/base/scan.hpp"

namespace tiecast {
namespace {

/// From "Adler A, 2019, TIDES, V1, DOI 10.1000/A1." and the like. Empty without one.
std::string_view doi_in_reference(std::string_view text) {
  for (std::size_t at = 0; (at = text.find("10.", at)) != std::string_view::npos; ++at) {
    const std::size_t slash = text.find_first_not_of("0123456789.", at);
    if (slash == std::string_view::npos) break;
    if (text[slash] != '/') {
      at = slash;
      continue;
    }
    text.remove_prefix(at);
    const std::string_view word = take_word(text);
    return word.substr(0, word.find_last_not_of(".,]") + 1);
  }
  return {};
}

}  // namespace

IdLists cited_papers(const Corpus& corpus) {
  constexpr PaperId kNoPaper = ~PaperId{0};
  Interner keys;
  std::vector<PaperId> owners;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    for (const PaperField field : {PaperField::source_ids, PaperField::doi}) {
      for (const std::string_view id : corpus[field].items(paper)) {
        const std::uint32_t key = keys.intern(ascii_lower(id));
        owners.resize(keys.size(), paper);
        if (owners[key] != paper) owners[key] = kNoPaper;
      }
    }
  }
  IdLists::Builder lists;
  std::vector<PaperId> cited;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    cited.clear();
    for (const std::string_view reference : corpus[PaperField::references].items(paper)) {
      const std::string lower = ascii_lower(reference);
      std::uint32_t key = keys.find(lower);
      if (key == Interner::kAbsent) key = keys.find(doi_in_reference(lower));
      if (key != Interner::kAbsent && owners[key] != kNoPaper && owners[key] != paper)
        cited.push_back(owners[key]);
    }
    std::ranges::sort(cited);
    cited.erase(std::unique(cited.begin(), cited.end()), cited.end());
    lists.add(cited);
  }
  return std::move(lists).build();
}

}  // namespace tiecast
