#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "tiecast/base/text.hpp"
#include "tiecast/methods/covariates/from_papers.hpp"
#include "tiecast/workflow/ergm/parts.hpp"

namespace tiecast::ergm {
namespace {

std::vector<NodeId> kept_authors(const Dataset& data, const ErgmOptions& options,
                                 const Context& context) {
  std::vector<NodeId> kept(data.author_count());
  std::iota(kept.begin(), kept.end(), 0);
  if (options.only.empty() && !options.best_connected) return kept;
  if (!options.only.empty()) {
    const AuthorIndex authors(data, options.input.exact_lookup);
    kept = read_author_list(options.only, authors, options.input, context);
    std::ranges::sort(kept);
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
  }
  if (options.best_connected && *options.best_connected < kept.size()) {
    std::ranges::sort(kept, {},
                      [&](NodeId u) { return std::pair(-std::int64_t{data.graph.degree(u)}, u); });
    kept.resize(*options.best_connected);
    std::ranges::sort(kept);
  }
  context.note(fmt::format("Kept {} and the {} among them.", counted(kept.size(), "author"),
                           counted(among(data.graph, kept).link_count(), "link")));
  return kept;
}

/// A file's name up to its first dot. A table in memory is called <name>.
std::string covariate_name(const std::string& path) {
  if (path.starts_with('<') && path.ends_with('>')) return path.substr(1, path.size() - 2);
  const std::string name = std::filesystem::path(path).filename();
  return name.substr(0, name.find('.'));
}

}  // namespace

Material::Material(const Dataset& whole, const ErgmOptions& options, const Context& context)
    : data(whole), kept(kept_authors(whole, options, context)) {
  if ((options.temporal || options.past) && !data.dated()) {
    throw InputError(message("{} needs papers or links with years, and this input has none.",
                             option(options.temporal ? "temporal" : "past")));
  }
  for (const std::string& path : options.pair_tables) {
    const PairTable table = read_pairs(path, AuthorIndex(data, options.input.exact_lookup), true,
                                       options.input, context);
    const std::string name = covariate_name(path);
    if (own.pairs.contains(name)) {
      throw UsageError(
          message("two tables of {} are called \"{}\". Rename one.", option("edgecov"), name));
    }
    try {
      own.pairs.emplace(name, PairCovariate::of_pairs(data.names, table.pairs, table.scores));
    } catch (const InputError& error) {
      throw InputError(path + ": " + error.message());
    }
  }
}

void Material::add_own(Covariates& covariates) const {
  for (const auto& [name, values] : own.pairs) covariates.pairs.insert_or_assign(name, values);
}

std::vector<NodeId> Material::kept_with(const std::vector<bool>& one,
                                        const std::vector<bool>& other) const {
  std::vector<NodeId> authors = kept;
  std::erase_if(authors, [&](NodeId u) { return !one[u] || !other[u]; });
  return authors;
}

Observation Material::observe(const ErgmOptions& options, const Context& context) const {
  if (!options.past) {
    Observation whole{data.names, data.graph, covariates_for(data, options.terms, context)};
    add_own(whole.covariates);
    return kept.size() == data.author_count() ? whole : whole.among(kept);
  }
  const YearRange years = year_range(*data.corpus).value();
  if (*options.past < years.first || *options.past >= years.last) {
    throw InputError(message("{} leaves no papers on one side: they are from {} to {}.",
                             option("past", *options.past), years.first, years.last));
  }
  Period period(data, {*options.past + 1, years.last}, options.terms, context);
  add_own(period.past.covariates);
  period.past.graph = period.links;
  Observation later = period.past.among(kept_with(period.known, period.active));
  context.note(fmt::format("Explaining {} after {}, among the {} with papers before and since.",
                           counted(later.graph.link_count(), "link"), *options.past,
                           counted(later.names.size(), "author")));
  return later;
}

}  // namespace tiecast::ergm
