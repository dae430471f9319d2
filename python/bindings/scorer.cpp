#include "python/bindings/scorer.hpp"

#include <algorithm>
#include <utility>

#include "python/bindings/values.hpp"
#include "tiecast/base/error.hpp"

namespace tiecast::python {
namespace {

nb::dict training_side(const Dataset& data) {
  const auto add_lists = [](nb::dict& to, const IdLists& lists) {
    to["offsets"] = to_array(lists.offsets());
    to["items"] = to_array(lists.items());
  };
  nb::dict side;
  side["names"] = list_of(data.names);
  add_lists(side, data.graph.adjacency());
  side["weights"] = to_array(data.graph.weights());
  nb::dict attributes;
  for (const NodeTable::Column& column : data.attributes.columns) {
    attributes[to_python(column.name)] = list_of(column.values);
  }
  side["attributes"] = attributes;
  side["papers"] = nb::none();
  if (!data.corpus) return side;
  const Corpus& corpus = *data.corpus;
  nb::dict papers;
  add_lists(papers, corpus.teams);
  papers["year"] = to_array(corpus.years);
  nb::dict fields;
  for (const FieldSpec& spec : kPaperFields) {
    if (corpus[spec.field].empty()) continue;
    const auto& [starts, texts] = corpus[spec.field].arrays();
    fields[to_python(spec.name)] = nb::make_tuple(
        as_bytes({texts.items().data(), texts.items().size()}), to_array(texts.offsets()),
        to_array(starts), spec.shape == FieldSpec::list_by_author);
  }
  papers["fields"] = fields;
  side["papers"] = papers;
  return side;
}

/// Scores that Python worked out. The arrays take the GIL by themselves when they are freed.
struct FetchedScores {
  /// Whether `scores` has each pair of `authors`, in the order of SciPy's condensed distances.
  /// If not, it is symmetric CSR over the training ids, with `authors` as the column indices.
  bool all_pairs = false;
  ArrayOf<std::uint64_t> offsets;
  ArrayOf<NodeId> authors;
  ArrayOf<double> scores;
};

class FetchedRows final : public Scorer {
 public:
  explicit FetchedRows(const FetchedScores& fetched) : fetched_(fetched) {}

  void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                  RowSink sink) override {
    for (const NodeId source : sources) {
      targets_.clear();
      scores_.clear();
      fetched_.all_pairs ? gather_dense(source, request.upper_only) : gather_sparse(source);
      sink({source, targets_, scores_, scores_});
    }
  }

 private:
  void add(NodeId target, double score) {
    if (score == kUnscored) return;
    targets_.push_back(target);
    scores_.push_back(score);
  }

  void gather_sparse(NodeId source) {
    for (std::uint64_t i = fetched_.offsets(source); i < fetched_.offsets(source + 1); ++i) {
      add(fetched_.authors(i), fetched_.scores(i));
    }
  }

  void gather_dense(NodeId source, bool upper_only) {
    const std::span authors(fetched_.authors.data(), fetched_.authors.size());
    const std::size_t count = authors.size();
    const std::size_t row = std::ranges::lower_bound(authors, source) - authors.begin();
    if (row == count || authors[row] != source) return;
    const double* scores = fetched_.scores.data();
    const auto place = [&](std::size_t i, std::size_t j) {
      return i * (2 * count - i - 1) / 2 + (j - i - 1);
    };
    for (std::size_t i = 0; i < row && !upper_only; ++i) add(authors[i], scores[place(i, row)]);
    for (std::size_t j = row + 1; j < count; ++j) add(authors[j], scores[place(row, j)]);
  }

  const FetchedScores& fetched_;
  std::vector<NodeId> targets_;
  std::vector<double> scores_;
};

class FetchedModel final : public Model {
 public:
  explicit FetchedModel(FetchedScores fetched) : fetched_(std::move(fetched)) {}

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<FetchedRows>(fetched_);
  }

 private:
  FetchedScores fetched_;
};

class PythonMethod final : public Method {
 public:
  PythonMethod(nb::handle adapter, Caller& caller) : adapter_(adapter), caller_(caller) {}

  [[nodiscard]] FieldSet fields() const override { return FieldSet::all(); }

  [[nodiscard]] std::unique_ptr<Model> fit(const Dataset& training, const Task& task,
                                           const Context& context) const override {
    FetchedScores fetched;
    caller_.in_python([&] {
      const nb::object result =
          adapter_(training_side(training), task.horizon, context.seed, caller_.watcher());
      fetched.all_pairs = nb::object(result[0]).is_none();
      if (!fetched.all_pairs) fetched.offsets = nb::cast<ArrayOf<std::uint64_t>>(result[0]);
      fetched.authors = nb::cast<ArrayOf<NodeId>>(result[1]);
      fetched.scores = nb::cast<ArrayOf<double>>(result[2]);
    });
    return std::make_unique<FetchedModel>(std::move(fetched));
  }

 private:
  nb::handle adapter_;
  Caller& caller_;
};

}  // namespace

std::shared_ptr<const Method> python_method(nb::handle adapter, Caller& caller) {
  return std::make_shared<PythonMethod>(adapter, caller);
}

}  // namespace tiecast::python
