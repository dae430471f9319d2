#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "tests/support/support.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/formats/names.hpp"
#include "tiecast/input/input.hpp"

namespace tiecast::test {

using ::testing::ElementsAre;
using Texts = std::vector<std::string>;

/// The files are named "input1", "input2" and so on, so that only their content tells the format.
inline Input input_of(const Texts& files, InputOptions options = {}) {
  const TempDir dir;
  for (const std::string& text : files) {
    options.files.push_back(dir.write(fmt::format("input{}", options.files.size() + 1), text));
  }
  return Input::read(options, {});
}

inline Dataset read_all(const Texts& files, const InputOptions& options = {}) {
  return input_of(files, options).dataset({});
}
inline Dataset read_one(const std::string& text, const InputOptions& options = {}) {
  return read_all({text}, options);
}

/// The same with each id in its author's name, to show what a reader has found.
inline Dataset with_ids(Dataset data) {
  if (data.people.ids.empty()) return data;
  std::vector<std::tuple<std::size_t, std::string, NodeId>> order;
  for (NodeId u = 0; u < data.author_count(); ++u) {
    const TextSpan ids = data.people.ids.items(u);
    const std::string name =
        ids.empty() ? std::string(data.names[u])
                    : name_with_id({without_qualifier(data.names[u]), ids[ids.size() - 1]});
    order.emplace_back(name.size(), name, u);
  }
  std::ranges::sort(order);
  Strings::Builder names;
  std::vector<NodeId> number(order.size());
  for (const auto& [size, name, u] : order) {
    number[u] = names.size();
    names.add(name);
  }
  Corpus corpus = data.corpus.value();
  std::vector<NodeId> members;
  for (const NodeId u : corpus.teams.items()) members.push_back(number[u]);
  corpus.teams = {corpus.teams.offsets(), std::move(members)};
  return Dataset::from_papers(std::move(names).build(), corpus, data.max_team, {});
}
inline Dataset read_with_ids(const std::string& text, const InputOptions& options = {}) {
  return with_ids(read_one(text, options));
}

inline std::string sample(const std::string& name) {
  return read_file(project_path("tests/fuzz/corpus/" + name));
}

inline Texts texts_of(const Strings& strings) {
  Texts texts;
  for (std::size_t i = 0; i < strings.size(); ++i) texts.emplace_back(strings[i]);
  return texts;
}

/// By paper or by authorship, with " + " between the items of a list. Empty without any value.
inline Texts field_of(const Dataset& data, PaperField field) {
  const Corpus& corpus = data.corpus.value();
  const bool by_author = spec_of(field).shape == FieldSpec::list_by_author;
  Texts rows(corpus[field].empty() ? 0
             : by_author           ? corpus.teams.items().size()
                                   : corpus.paper_count());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const std::string_view item : corpus[field].items(row))
      rows[row].append(rows[row].empty() ? "" : " + ").append(item);
  }
  return rows;
}

/// "Ana - Bo 2"
inline Texts links_of(const Dataset& data) {
  Texts texts;
  for (const Link& link : data.graph.links()) {
    texts.push_back(fmt::format("{} - {} {}", data.names[link.u], data.names[link.v], link.weight));
  }
  return texts;
}

inline double weight_sum(const Dataset& data) {
  double sum = 0;
  for (const Link& link : data.graph.links()) sum += link.weight;
  return sum;
}

/// Everything in a dataset, in its order.
inline Texts contents_of(const Dataset& data, FieldSet fields = FieldSet::all()) {
  Texts all = texts_of(data.names);
  for (const std::string& link : links_of(data)) all.push_back(link);
  if (!data.corpus) return all;
  const Corpus& corpus = *data.corpus;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    all.push_back(std::to_string(corpus.years[paper]));
    for (const NodeId u : corpus.teams[paper]) all.back() += fmt::format(" {}", u);
  }
  for (const FieldSpec& spec : kPaperFields) {
    if (fields.has(spec.field))
      std::ranges::copy(field_of(data, spec.field), std::back_inserter(all));
  }
  return all;
}

/// A paper list without titles, from bylines.
inline std::string table_of(const Texts& bylines) {
  std::string text = "year,authors\n";
  for (const std::string& byline : bylines) text += "2020,\"" + byline + ";\"\n";
  return text;
}

}  // namespace tiecast::test
