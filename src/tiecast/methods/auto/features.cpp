#include "tiecast/methods/auto/features.hpp"

#include <algorithm>

namespace tiecast::forecaster {
namespace {

// Two kinds of evidence for one pair say less than their sum, which a sum of terms cannot express.
constexpr std::pair<const char*, const char*> kProducts[] = {
    {"same small institution", "walk"},
    {"same small institution", "topics of their circles"},
    {"same country", "walk"},
    {"topics of their circles", "walk"},
    {"topics of their circles", "topics of their circles"},
    {"same references", "walk"},
    {"gap in papers", "same small institution"},
    {"larger share of co-authors in common", "larger share of co-authors in common"},
    {"larger share of co-authors in common", "common co-authors"},
    {"shares of co-authors in common", "gap in co-authors"},
    {"resource allocation", "gap in co-authors"},
    {"other co-authors of the lesser", "other co-authors of the greater"},
    {"common co-authors", "other co-authors of the lesser"},
    {"common co-authors", "other co-authors of the greater"},
    {"close-knit common co-authors", "other co-authors of the lesser"},
    {"close-knit common co-authors", "common co-authors"},
    {"several common co-authors", "resource allocation"}};

FeatureList list_features() {
  FeatureList list;
  for (const auto declare :
       {walk_evidence, coauthor_evidence, topic_evidence, venue_evidence, reference_evidence,
        place_evidence, activity_evidence, position_evidence, past_work_evidence}) {
    list.kinds.push_back(declare());
  }
  list.starts.resize(list.kinds.size());
  const auto add_all = [&](auto names, auto start) {
    for (std::size_t kind = 0; kind < list.kinds.size(); ++kind) {
      list.starts[kind].*start = list.names.size() - list.author_count;
      for (const std::string& name : list.kinds[kind].*names) list.names.push_back(name);
      list.kind_of.resize(list.names.size(), kind);
    }
    return list.names.size();
  };
  list.author_count = add_all(&EvidenceKind::author_features, &FeatureList::Starts::author);
  list.quick_count =
      add_all(&EvidenceKind::quick_features, &FeatureList::Starts::quick) - list.author_count;
  add_all(&EvidenceKind::pair_features, &FeatureList::Starts::pair);
  for (const auto& [one, other] : kProducts) {
    list.products.push_back(
        {list.feature(one) - list.author_count, list.feature(other) - list.author_count});
    list.kind_of.push_back(list.kind_of.at(list.feature(one)));
    list.names.push_back(fmt::format("{} × {}", one, other));
  }
  return list;
}

}  // namespace

std::size_t FeatureList::feature(std::string_view name) const {
  return std::ranges::find(names, name) - names.begin();
}

std::size_t FeatureList::kind(std::string_view name) const {
  return std::ranges::find(kinds, name, &EvidenceKind::name) - kinds.begin();
}

const FeatureList& feature_list() {
  static const FeatureList list = list_features();
  return list;
}

}  // namespace tiecast::forecaster
