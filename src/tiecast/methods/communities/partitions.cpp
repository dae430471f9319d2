#include "tiecast/methods/communities/partitions.hpp"

#include <utility>

#include "tiecast/base/interner.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/graph/statistics/communities.hpp"
#include "tiecast/store/model_reader.hpp"
#include "tiecast/store/model_writer.hpp"

namespace tiecast {
namespace {

/// An author without a value is alone.
std::vector<std::uint32_t> labels_of(const NodeTable::Column& column) {
  Interner values;
  std::vector<std::uint32_t> labels(column.values.size());
  std::uint32_t alone = labels.size();
  for (std::size_t u = 0; u < labels.size(); ++u) {
    labels[u] = column.values[u].empty() ? --alone : values.intern(column.values[u]);
  }
  return labels;
}

}  // namespace

CommunityMethod::CommunityMethod(const MethodOptions& given, Fit fit)
    : view_(given.author_view()), source_(given.text("communities")), fit_(std::move(fit)) {}

FieldSet CommunityMethod::fields() const {
  return fields_for_attributes(source_);
}

Partitions CommunityMethod::partitions(const Dataset& data, const Graph& view,
                                       const Context& context) const {
  Partitions levels;
  if (source_ == "louvain") {
    for (auto& level : louvain_levels(view, context)) levels.emplace_back(std::move(level));
    return levels;
  }
  const NodeTable attributes = attributes_for(data, source_);
  for (const std::string_view name : split_at(source_, '+')) {
    const NodeTable::Column& column = attributes.column(trim(name));
    require_values(column, data.names);
    if (column.from_network) {
      context.note(
          message("If \"{}\" was computed from all links, it gives away any that a test hides.",
                  column.name));
    }
    levels.emplace_back(labels_of(column));
  }
  return levels;
}

std::unique_ptr<Model> CommunityMethod::fit(const Dataset& training, const Task& /*task*/,
                                            const Context& context) const {
  const Graph view = project(training, view_, context);
  return fit_(view, partitions(training, view, context));
}

void CommunityMethod::save(const Dataset& training, int /*horizon*/, const ModelWriter& file,
                           const Context& context) const {
  const Graph view = project(training, view_, context);
  file.field("view", view);
  const Partitions levels = partitions(training, view, context);
  for (std::size_t i = 0; i < levels.size(); ++i)
    file.in("levels").field(std::to_string(i), levels[i]);
}

std::unique_ptr<Model> CommunityMethod::load(const Dataset& training, const Task& /*task*/,
                                             const ModelReader& file,
                                             const Context& /*context*/) const {
  auto view = file.get<Graph>("view");
  file.require(view.node_count() == training.author_count(), "view");
  Partitions levels;
  do {
    levels.push_back(
        file.in("levels").get<SharedArray<std::uint32_t>>(std::to_string(levels.size())));
    file.require(levels.back().size() == view.node_count(), "levels");
  } while (file.in("levels").has(std::to_string(levels.size())));
  return fit_(std::move(view), std::move(levels));
}

OptionSpecs with_communities(OptionSpecs options) {
  options.insert(
      options.begin(),
      {"communities", takes::text(),
       message("louvain, or columns of {} joined by +, the finest first", option("nodes")),
       "louvain"});
  return with_author_view(std::move(options));
}

}  // namespace tiecast
