#include "tiecast/methods/embedding/vector_model.hpp"

#include <algorithm>
#include <utility>

#include "tiecast/methods/embedding/examples.hpp"
#include "tiecast/methods/embedding/indexed_model.hpp"

namespace tiecast::embedding {
namespace {

// A block of sources meets a tile of targets at a time, so that both stay in cache.
constexpr std::size_t kSourceBlock = 24;
constexpr std::size_t kTargetTile = 64;

class VectorScorer final : public Scorer {
 public:
  VectorScorer(const VectorModel::Arrays& model, std::span<const NodeId> authors)
      : model_(model),
        authors_(authors),
        // The extra columns keep the rows from falling into the same cache sets.
        features_(model.vectors.feature_count(), kSourceBlock * kTargetTile + learn::kRowBlock),
        decoded_(features_.stride()) {}

  void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                  RowSink sink) override {
    if (request.linked_only) {
      for (const NodeId& u : sources)
        score_block({&u, 1}, model_.links.neighbors(u), request, sink);
    } else if (request.upper_only && !sources.empty()) {
      const auto above = std::ranges::upper_bound(authors_, std::ranges::min(sources));
      score_block(sources, {above, authors_.end()}, request, sink);
    } else {
      score_block(sources, authors_, request, sink);
    }
  }

  void score_pairs(std::span<const Pair> pairs, std::span<double> scores) override {
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const Pair& pair = pairs[i];
      const bool scored = known(pair.u) && known(pair.v);
      scores[i] = scored ? *score_tile({&pair.u, 1}, {&pair.v, 1}) : kUnscored;
    }
  }

  /// Writes a row of logits for each source.
  void score_targets(std::span<const NodeId> sources, std::span<const NodeId> targets,
                     float* rows) {
    for (std::size_t first = 0; first < targets.size(); first += kTargetTile) {
      const auto tile = targets.subspan(first, std::min(kTargetTile, targets.size() - first));
      const float* logits = score_tile(sources, tile);
      for (std::size_t i = 0; i < sources.size(); ++i)
        std::copy_n(logits + i * tile.size(), tile.size(), rows + i * targets.size() + first);
    }
  }

 private:
  [[nodiscard]] bool known(NodeId u) const { return model_.links.degree(u) > 0; }

  void score_block(std::span<const NodeId> sources, std::span<const NodeId> targets,
                   const RowRequest& request, RowSink sink) {
    logits_.resize(sources.size() * targets.size());
    score_targets(sources, targets, logits_.data());
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const auto row = known(sources[i]) ? targets : targets.first(0);
      hand_over(sources[i], row, logits_.data() + i * targets.size(), request.floor, sink);
    }
  }

  const float* score_tile(std::span<const NodeId> sources, std::span<const NodeId> targets) {
    model_.vectors.features(sources, targets, features_);
    if (!model_.decoder) return features_[0];
    learn::apply_to_columns(*model_.decoder, features_, sources.size() * targets.size(),
                            decoded_.data());
    return decoded_.data();
  }

  void hand_over(NodeId source, std::span<const NodeId> targets, const float* logits, double floor,
                 RowSink sink) {
    if (floor == kUnscored) {
      scores_.assign(logits, logits + targets.size());
      return sink({source, targets, scores_, scores_});
    }
    kept_.clear();
    scores_.clear();
    for (std::size_t j = 0; j < targets.size(); ++j) {
      if (logits[j] < floor) continue;
      kept_.push_back(targets[j]);
      scores_.push_back(logits[j]);
    }
    sink({source, kept_, scores_, scores_});
  }

  const VectorModel::Arrays& model_;
  std::span<const NodeId> authors_;
  learn::Matrix features_;
  std::vector<float> decoded_;
  std::vector<float> logits_;
  std::vector<NodeId> kept_;
  std::vector<double> scores_;
};

}  // namespace

void NodeVectors::features(std::span<const NodeId> sources, std::span<const NodeId> targets,
                           learn::Matrix& features) const {
  std::size_t row = 0;
  for (const learn::Matrix& space : spaces) {
    learn::dot_products(space, sources, targets, features[row++]);
  }
  for (const std::vector<float>& trait : traits) {
    float* lower = features[row++];
    float* higher = features[row++];
    // The first source's part holds the targets' values until it is the last to be filled.
    for (std::size_t j = 0; j < targets.size(); ++j) lower[j] = trait[targets[j]];
    for (std::size_t i = sources.size(); i-- > 0;) {
      const float own = trait[sources[i]];
      const std::size_t first = i * targets.size();
      for (std::size_t j = 0; j < targets.size(); ++j) higher[first + j] = std::max(own, lower[j]);
      for (std::size_t j = 0; j < targets.size(); ++j) lower[first + j] = std::min(own, lower[j]);
    }
  }
}

void NodeVectors::append_features(std::span<const Pair> pairs, learn::Matrix& rows) const {
  const std::size_t first = rows.rows();
  learn::Matrix longer(first + pairs.size(), feature_count());
  std::copy(rows[0], rows[first], longer[0]);
  learn::Matrix column(feature_count(), 1);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    features({&pairs[i].u, 1}, {&pairs[i].v, 1}, column);
    for (std::size_t k = 0; k < column.rows(); ++k) longer[first + i][k] = column[k][0];
  }
  rows = std::move(longer);
}

VectorModel::VectorModel(Arrays arrays, bool may_index)
    : arrays_(std::move(arrays)),
      linked_authors_(linked_nodes(arrays_.links)),
      may_index_(may_index) {}

std::unique_ptr<Scorer> VectorModel::scorer(const Context& /*context*/) const {
  return std::make_unique<VectorScorer>(arrays_, linked_authors_);
}

std::size_t VectorModel::block_size() const {
  return kSourceBlock;
}

std::unique_ptr<Model> VectorModel::shortcut(const Task& task, const Context& context) const {
  if (!may_index_ || !repays_index(arrays_.links, task)) return nullptr;
  const std::vector<learn::Matrix>& spaces = arrays_.vectors.spaces;
  const std::size_t width = spaces.front().columns();
  IndexedSpace space{learn::Matrix(arrays_.links.node_count(), spaces.size() * width)};
  for (const NodeId u : linked_authors_) {
    for (std::size_t i = 0; i < spaces.size(); ++i)
      std::copy_n(spaces[i][u], width, space.points[u] + i * width);
  }
  space.scorer = [this] {
    return [scorer = std::make_shared<VectorScorer>(arrays_, linked_authors_)](
               NodeId u, std::span<const NodeId> targets, float* scores) {
      scorer->score_targets({&u, 1}, targets, scores);
    };
  };
  return indexed_model(*this, arrays_.links, std::move(space), context);
}

VectorModel::Arrays dot_product_arrays(const Graph& graph, learn::Matrix vectors) {
  VectorModel::Arrays arrays{graph.unweighted()};
  arrays.vectors.spaces.push_back(std::move(vectors));
  return arrays;
}

}  // namespace tiecast::embedding
