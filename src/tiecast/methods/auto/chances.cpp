#include "tiecast/methods/auto/chances.hpp"

namespace tiecast::forecaster {

PairModel::PairModel(Weights fitted, const Snapshot& snapshot) : weights(std::move(fitted)) {
  std::vector<float> terms(snapshot.history.data.author_count());
  for (NodeId u = 0; u < terms.size(); ++u) {
    terms[u] = weights.margin(snapshot.features_of(u)) - weights.intercept / 2;
  }
  author_terms = std::move(terms);
}

std::span<float> PairModel::chances(PairTable& table, PairKind kind) const {
  const FeatureList& list = feature_list();
  const std::span<float> margins = table.spare_column();
  const float own = author_terms[table.source()];
  std::ranges::transform(table.targets(), margins.begin(),
                         [&](NodeId v) { return own + author_terms[v]; });
  for (std::size_t f = list.author_count; f < list.width(kind); ++f) {
    columns::add_scaled(margins, table[f - list.author_count].data(), weights.slopes[f]);
  }
  // A copy, since the compiler could not tell that the margins do not overwrite it.
  const Weights curve{.slopes = {}, .level = weights.level, .bends = weights.bends};
  for (float& margin : margins) margin = curve.log_odds(margin);
  columns::inverse_logit(margins);
  return margins;
}

}  // namespace tiecast::forecaster
