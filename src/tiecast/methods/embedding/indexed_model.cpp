#include "tiecast/methods/embedding/indexed_model.hpp"

#include <algorithm>
#include <mutex>
#include <optional>

#include "tiecast/base/parallel.hpp"
#include "tiecast/learn/cell_index.hpp"
#include "tiecast/methods/embedding/examples.hpp"
#include "tiecast/methods/row_buffer.hpp"

namespace tiecast::embedding {
namespace {

/// Scores an author's new links, for one thread.
class NewLinkScores {
 public:
  NewLinkScores(const Graph& links, const IndexedSpace& space)
      : unlinked_(links, Links::fresh), score_(space.scorer()) {}

  void operator()(NodeId source, std::span<const NodeId> targets, float* scores,
                  unsigned /*worker*/) {
    if (std::exchange(source_, source) != source) unlinked_.select(source);
    score_(source, targets, scores);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (!unlinked_.wants(targets[i])) scores[i] = -std::numeric_limits<float>::infinity();
    }
  }

 private:
  LinkFilter unlinked_;
  IndexedSpace::ScoreTargets score_;
  NodeId source_ = kNoNode;
};

class IndexedModel final : public Model {
 public:
  IndexedModel(const Model& exact, Graph links, IndexedSpace space, const Context& context)
      : exact_(exact), links_(std::move(links)), space_(std::move(space)) {
    std::vector<std::optional<NewLinkScores>> scorers(worker_count(context));
    const auto score = [&](NodeId u, learn::RowIds targets, float* scores, unsigned worker) {
      if (!scorers[worker]) scorers[worker].emplace(links_, space_);
      (*scorers[worker])(u, targets, scores, worker);
    };
    index_ =
        learn::CellIndex::build(space_.points, linked_nodes(links_), space_.bonus, score, context);
  }

  [[nodiscard]] bool indexed() const { return index_.has_value(); }

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& context) const override {
    return std::make_unique<IndexedScorer>(*this, context);
  }
  [[nodiscard]] std::size_t block_size() const override { return exact_.block_size(); }

  // An estimate: the best that was found from either end. The few rows that it leaves are whole.
  [[nodiscard]] std::vector<double> new_link_bounds(const Context& context) const override {
    constexpr std::size_t kPartners = 2;
    std::vector<double> bounds(links_.node_count(), kUnscored);
    std::mutex mutex;
    const auto raise = [&](const Row& row, unsigned) {
      const std::scoped_lock lock(mutex);
      for (std::size_t i = 0; i < row.targets.size(); ++i) {
        for (const NodeId end : {row.source, row.targets[i]})
          bounds[end] = std::max(bounds[end], row.scores[i]);
      }
    };
    for_each_row(*this, index_->rows(), {.best = kPartners}, context, raise);
    return bounds;
  }

 private:
  class IndexedScorer final : public Scorer {
   public:
    IndexedScorer(const IndexedModel& model, const Context& context)
        : links_(model.links_),
          exact_(model.exact_.scorer(context)),
          scores_(model.links_, model.space_),
          search_(*model.index_, 0) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      if (request.best == 0) return exact_->score_rows(sources, request, sink);
      for (const NodeId u : sources) {
        if (links_.degree(u) > 0) add_head(u, request.best);
        row_.flush(u, sink);
      }
    }

    void score_pairs(std::span<const Pair> pairs, std::span<double> scores) override {
      exact_->score_pairs(pairs, scores);
    }

   private:
    void add_head(NodeId u, std::size_t count) {
      const auto score = [&](auto... arguments) { scores_(arguments...); };
      for (const auto& [rough, v] : search_.best(u, count, score)) {
        const Pair pair{std::min(u, v), std::max(u, v)};
        double exact = 0;
        exact_->score_pairs({&pair, 1}, {&exact, 1});
        row_.add(v, exact);
      }
    }

    const Graph& links_;
    std::unique_ptr<Scorer> exact_;
    NewLinkScores scores_;
    learn::CellIndex::Search search_;
    RowBuffer row_;
  };

  const Model& exact_;
  Graph links_;
  IndexedSpace space_;
  std::optional<learn::CellIndex> index_;
};

}  // namespace

bool repays_index(const Graph& links, const Task& task) {
  return task.head_only && !task.filters && task.links == Links::fresh &&
         std::min<std::size_t>(task.rows, links.node_count()) >= learn::kLeastIndexedRows;
}

std::unique_ptr<Model> indexed_model(const Model& exact, const Graph& links, IndexedSpace space,
                                     const Context& context) {
  auto model = std::make_unique<IndexedModel>(exact, links, std::move(space), context);
  if (!model->indexed()) return nullptr;
  context.note(
      "The lists come from an index of the vectors, which finds about 99% of each author's exact "
      "top 10. A fit with mode=exact scores all pairs.");
  return model;
}

}  // namespace tiecast::embedding
