#include "tiecast/formats/network/node_attributes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tiecast/base/limits.hpp"
#include "tiecast/base/scan.hpp"

namespace tiecast {
namespace {

/// One column over all files.
struct MergedAttribute {
  std::string_view title;
  std::vector<std::string_view> values;
  std::vector<bool> disputed;

  void offer(NodeId author, std::string_view value) {
    if (author == Interner::kAbsent || value.empty()) return;
    if (!values[author].empty() && values[author] != value) disputed[author] = true;
    values[author] = value;
  }
};

}  // namespace

std::string_view attribute_value(std::string_view text) {
  text = trim(text);
  return is_one_of(text, "NaN nan NAN") ? "" : text;
}

std::uint32_t NodeAttributes::column(std::string_view title) {
  const std::uint32_t number = titles_.intern(title);
  columns_.resize(titles_.size());
  return number;
}

void NodeAttributes::set_default(std::uint32_t column, std::string_view value) {
  columns_[column].fallback = attribute_value(value);
}

void NodeAttributes::set(NodeId node, std::uint32_t column, std::string_view value) {
  columns_[column].nodes.push_back(node);
  columns_[column].values.add(attribute_value(value));
}

bool NodeAttributes::finish(const Interner& names, const Origin& source, const Context& context) {
  std::uint64_t row_bytes = 0;
  for (const Column& column : columns_) row_bytes += sizeof(std::uint64_t) + column.fallback.size();
  if (row_bytes * names.size() > limits::kExpansionAllowance + 10 * source.bytes_decoded()) {
    context.note(message(
        "Left out the node attributes of {}, which expand beyond the limit. Give them with {}.",
        source.name(), option("nodes")));
    return false;
  }
  for (NodeId u = 0; u < names.size() && !columns_.empty(); ++u) names_.add(names[u]);
  return !columns_.empty();
}

void NodeAttributes::rename(FunctionRef<std::string_view(std::string_view)> new_name) {
  Strings::Builder renamed;
  for (std::size_t u = 0; u < names_.size(); ++u) renamed.add(new_name(names_[u]));
  names_ = std::move(renamed);
}

void add_attributes(const std::vector<NodeAttributes>& files, Dataset& data) {
  if (files.empty()) return;
  Interner authors;
  for (NodeId u = 0; u < data.author_count(); ++u) authors.intern(data.names[u]);
  // By title in lower case, as columns are looked up.
  std::map<std::string, MergedAttribute> merged;
  for (const NodeAttributes& file : files) {
    std::vector<NodeId> author_of(file.names_.size());
    for (NodeId u = 0; u < author_of.size(); ++u) author_of[u] = authors.find(file.names_[u]);
    for (std::uint32_t c = 0; c < file.columns_.size(); ++c) {
      const NodeAttributes::Column& column = file.columns_[c];
      if (column.nodes.empty() && column.fallback.empty()) continue;
      MergedAttribute& all = merged[ascii_lower(file.titles_[c])];
      all.title = std::max(all.title, file.titles_[c]);
      all.values.resize(authors.size());
      all.disputed.resize(authors.size());
      std::vector<bool> given(author_of.size());
      for (std::size_t i = 0; i < column.nodes.size(); ++i) {
        given[column.nodes[i]] = true;
        all.offer(author_of[column.nodes[i]], column.values[i]);
      }
      for (NodeId u = 0; u < given.size(); ++u) {
        if (!given[u]) all.offer(author_of[u], column.fallback);
      }
    }
  }
  for (const NodeTable::Column& column : data.attributes.columns)
    merged.erase(ascii_lower(column.name));
  for (const auto& [key, all] : merged) {
    Strings::Builder values;
    for (NodeId u = 0; u < authors.size(); ++u) values.add(all.disputed[u] ? "" : all.values[u]);
    data.attributes.columns.push_back({.name = std::string(all.title),
                                       .values = std::move(values).build(),
                                       .from_network = true});
  }
}

}  // namespace tiecast
