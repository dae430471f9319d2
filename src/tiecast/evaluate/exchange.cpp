#include "tiecast/evaluate/exchange.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <numeric>
#include <tuple>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/evaluate/score_key.hpp"
#include "tiecast/table/csv_writer.hpp"

namespace tiecast {
namespace {

Cell name_cell(const Candidates& candidates, NodeId author) {
  return std::string(candidates.training.names[author]);
}

Cell label_cell(const Candidates& candidates, Pair pair) {
  return std::int64_t{candidates.test.linked(pair.u, pair.v) ? 1 : 0};
}

// Sorted together, so that a row's place does not give its label away.
std::vector<Pair> with_test_links(const Candidates& candidates, std::span<const Pair> sample) {
  std::vector<Pair> pairs(candidates.test_links.size() + sample.size());
  std::ranges::merge(candidates.test_links, sample, pairs.begin());
  return pairs;
}

void write_labels(TableSink& sink, const Candidates& candidates, std::span<const Pair> pairs) {
  sink.start("labels", {"source", "target", "label"});
  for (const Pair pair : pairs) {
    sink.row(std::vector{name_cell(candidates, pair.u), name_cell(candidates, pair.v),
                         label_cell(candidates, pair)});
  }
}

class ScoreTable : public Model {
 public:
  ScoreTable(const PairTable& table, const Dataset& data, const std::string& path)
      : offsets_(data.author_count() + 1) {
    // Of the entries for one ordered pair, those given that way round come first.
    std::vector<std::tuple<Pair, bool, double>> entries;
    for (std::size_t i = 0; i < table.pairs.size(); ++i) {
      if (table.scores[i] == ScoreExport::kBottom) continue;
      const Pair pair = table.pairs[i];
      entries.emplace_back(pair, false, table.scores[i]);
      entries.emplace_back(Pair{pair.v, pair.u}, true, table.scores[i]);
    }
    std::ranges::sort(entries);
    Pair last{kNoNode, kNoNode};
    for (const auto& [pair, mirrored, score] : entries) {
      if (std::exchange(last, pair) != pair) {
        ++offsets_[pair.u + 1];
        targets_.push_back(pair.v);
        scores_.push_back(score);
        own_.push_back(score);
      } else if (mirrored) {
        scores_.back() = std::max(scores_.back(), score);
      } else if (score != own_.back()) {
        throw InputError(
            fmt::format("{}: \"{}\" and \"{}\" have two scores, {} and {}. Give each pair one.",
                        path, data.names[pair.u], data.names[pair.v], own_.back(), score));
      }
    }
    std::inclusive_scan(offsets_.begin(), offsets_.end(), offsets_.begin());
  }

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<Reader>(*this);
  }

 private:
  class Reader : public Scorer {
   public:
    explicit Reader(const ScoreTable& table) : table_(table) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& /*request*/,
                    RowSink sink) override {
      for (const NodeId u : sources) {
        const std::size_t first = table_.offsets_[u];
        const std::size_t size = table_.offsets_[u + 1] - first;
        sink({u, std::span(table_.targets_).subspan(first, size),
              std::span(table_.scores_).subspan(first, size),
              std::span(table_.own_).subspan(first, size)});
      }
    }

   private:
    const ScoreTable& table_;
  };

  std::vector<std::size_t> offsets_;
  std::vector<NodeId> targets_;
  std::vector<double> scores_;
  std::vector<double> own_;
};

class ScoreTableMethod : public Method {
 public:
  ScoreTableMethod(std::string path, InputOptions options)
      : path_(std::move(path)), options_(std::move(options)) {}

  [[nodiscard]] std::unique_ptr<Model> fit(const Dataset& training, const Task& /*task*/,
                                           const Context& context) const override {
    const AuthorIndex authors(training, options_.exact_lookup);
    const PairTable table = read_pairs(path_, authors, true, options_, context);
    if (table.pairs.empty()) throw InputError(fmt::format("{} holds no scores.", path_));
    return std::make_unique<ScoreTable>(table, training, path_);
  }

 private:
  std::string path_;
  InputOptions options_;
};

}  // namespace

std::vector<std::string> split_files() {
  std::vector<std::string> files;
  for (const std::string name : {"train.csv", "test.csv", "sample.csv", "authors.csv"}) {
    files.insert(files.end(), {name, "[-0-9]*/" + name});
  }
  return files;
}

void export_split(const Candidates& candidates, std::span<const Pair> sample,
                  FunctionRef<Output&(const std::string& name)> open) {
  const auto write = [&](const std::string& file, const auto& rows) {
    Output& output = open(file);
    CsvWriter writer(output);
    rows(writer);
    // A thousand splits would run out of descriptors.
    output.close();
  };
  const auto name = [&](NodeId author) { return name_cell(candidates, author); };
  write("train.csv", [&](TableSink& sink) {
    sink.start("train", {"source", "target", {"weight", Column::single}});
    for (const Link& link : candidates.training.graph.links()) {
      sink.row(std::vector<Cell>{name(link.u), name(link.v), double{link.weight}});
    }
  });
  write("test.csv",
        [&](TableSink& sink) { write_labels(sink, candidates, candidates.test_links); });
  // Non-links stay out of test.csv, where a reader of networks would take them for links.
  write("sample.csv", [&](TableSink& sink) {
    write_labels(sink, candidates,
                 sample.empty() ? std::vector<Pair>() : with_test_links(candidates, sample));
  });
  write("authors.csv", [&](TableSink& sink) {
    sink.start("authors", {{"author", Column::author}});
    for (const NodeId u : candidates.authors) sink.row(std::vector{name(u)});
  });
}

ScoreExport::ScoreExport(TableSink& sink) : sink_(sink) {
  sink.start("scores", {{"source", Column::author},
                        {"target", Column::author},
                        {"label", Column::count},
                        {"score", Column::real},
                        {"method", Column::text},
                        {"split", Column::text}});
}

void ScoreExport::require_room(const Candidates& candidates) {
  if (candidates.count <= kMaxPairs) return;
  throw InputError(
      message("{} would write {} pairs for each method, and the limit is {}. Sample them with {}, "
              "degree or hard.",
              option("export-scores"), with_commas(candidates.count), with_commas(kMaxPairs),
              option("negatives", "random")));
}

void ScoreExport::add(const std::string& method, const std::string& split, const Model& model,
                      const Candidates& candidates, std::span<const Pair> sample,
                      const Context& context) {
  std::vector<Cell> cells{{}, {}, {}, {}, method, split};
  const auto write = [&](const std::vector<Pair>& pairs) {
    const std::vector<double> scores = score_pairs(model, pairs, context.silent());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      cells[0] = name_cell(candidates, pairs[i].u);
      cells[1] = name_cell(candidates, pairs[i].v);
      cells[2] = label_cell(candidates, pairs[i]);
      cells[3] = scores[i] == kUnscored ? kBottom : key_score(score_key(scores[i]));
      sink_.row(cells);
    }
  };
  if (!sample.empty()) return write(with_test_links(candidates, sample));

  Progress progress(context, "Writing scores", candidates.count);
  RowLabels labels(candidates);
  std::vector<Pair> batch;
  for (const NodeId u : candidates.authors) {
    labels.select(u);
    for (const NodeId v : labels.row()) batch.push_back({u, v});
    if (batch.size() < 500'000 && u != candidates.authors.back()) continue;
    write(batch);
    progress.advance(batch.size());
    batch.clear();
  }
}

std::unique_ptr<Model> score_table_model(const PairTable& table, const Dataset& data,
                                         const std::string& name) {
  return std::make_unique<ScoreTable>(table, data, name);
}

std::unique_ptr<Method> score_table_method(std::string path, InputOptions options) {
  return std::make_unique<ScoreTableMethod>(std::move(path), std::move(options));
}

}  // namespace tiecast
