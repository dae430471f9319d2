#include "scripts/start_model/sources.hpp"

#include <filesystem>
#include <fstream>
#include <set>

#include "tiecast/base/error.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/input/input.hpp"
#include "tiecast/methods/auto/terms.hpp"

namespace tiecast::forecaster {
namespace {

namespace fs = std::filesystem;

/// The same papers, with only their own authors.
Dataset part_of(const Dataset& data, const std::vector<bool>& papers, const Context& context) {
  Corpus corpus = select_papers(*data.corpus, papers);
  std::vector<NodeId> number(data.author_count(), kNoNode);
  std::vector<NodeId> members;
  Strings::Builder names;
  for (const NodeId u : corpus.teams.items()) {
    if (number[u] == kNoNode) {
      number[u] = names.size();
      names.add(data.names[u]);
    }
    members.push_back(number[u]);
  }
  corpus.teams = {corpus.teams.offsets(), std::move(members)};
  return Dataset::from_papers(std::move(names).build(), std::move(corpus), data.max_team, context);
}

/// Adds the papers of a few terms, as a search for an institution, a country or a word would.
void add_exports(const Source& whole, const Terms& terms, bool by_author, std::size_t wanted,
                 std::vector<Source>& sources, const Context& context) {
  const IdLists& teams = whole.data.corpus->teams;
  std::vector<std::vector<PaperId>> papers_of(terms.size());
  for (PaperId paper = 0; paper < teams.size(); ++paper) {
    for (std::size_t i = 0; i < (by_author ? teams[paper].size() : 1); ++i) {
      for (const std::uint32_t term :
           terms.of_row[by_author ? teams.offsets()[paper] + i : paper]) {
        if (papers_of[term].empty() || papers_of[term].back() != paper)
          papers_of[term].push_back(paper);
      }
    }
  }
  std::vector<std::uint32_t> usual;
  for (std::uint32_t term = 0; term < terms.size(); ++term) {
    if (papers_of[term].size() >= 250 && papers_of[term].size() <= 2500) usual.push_back(term);
  }
  std::ranges::sort(usual, {}, [&](std::uint32_t term) { return hash_text(terms.spelling[term]); });
  for (const std::uint32_t term : std::span(usual).first(std::min(wanted, usual.size()))) {
    std::vector<bool> chosen(teams.size());
    for (const PaperId paper : papers_of[term]) chosen[paper] = true;
    sources.push_back(
        {whole.field, std::string(terms.spelling[term]), part_of(whole.data, chosen, context)});
  }
}

}  // namespace

std::vector<Source> public_sources(const std::string& folder, const Context& context) {
  std::vector<Source> sources;
  const auto add = [&](const std::string& field, const std::string& path, int until) {
    const Source whole{
        field, "all",
        Input::read({.files = {folder + path}, .until = until}, context).dataset(context), true};
    sources.push_back(whole);
    const Corpus& corpus = *whole.data.corpus;
    add_exports(whole, field_items(corpus, PaperField::institutions), true, 2, sources, context);
    add_exports(whole, field_items(corpus, PaperField::countries), true, 2, sources, context);
    add_exports(whole, text_words(corpus), false, 2, sources, context);
  };
  std::ifstream splits(folder + "/fields/splits.tsv");
  std::string field;
  if (!std::getline(splits, field)) throw InputError(folder + " has no fields/splits.tsv.");
  for (int year = 0; splits >> field >> year;) {
    add(field, "/fields/" + field + ".csv.gz", year);
    if (field != "archaeology") continue;
    // These are the only ones with departments.
    for (const fs::path& path :
         std::set<fs::path>(fs::directory_iterator(folder + "/addresses"), {})) {
      if (path.extension() != ".gz") continue;
      sources.push_back({field, path.filename(),
                         Input::read({.files = {path}, .until = year}, context).dataset(context)});
    }
  }
  for (const auto& [name, year] :
       {std::pair("nber", 2017), {"vis-dblp", 2021}, {"acl-to-2015", 2012}}) {
    add(name, fmt::format("/papers/{}.csv.gz", name), year);
  }
  return sources;
}

}  // namespace tiecast::forecaster
